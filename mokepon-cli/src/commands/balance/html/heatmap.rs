//! The heatmaps.

use maud::{Markup, html};
use mokepon_analysis::document::{Heatmap, HeatmapLayout, Matchups, Measure, Square};

use super::switch::Switch;
use super::{scrolled, words};

/// The columns that fit across a sheet of A4. A wider map is cut into blocks, each with its names.
const BLOCK: usize = 36;

/// One map for each terrain, of which the page shows the one that is chosen.
pub fn heatmaps<'r>(
    layout: &HeatmapLayout<'r>,
    matchups: &Matchups<'r>,
    measure: Measure,
) -> Markup {
    html! {
        @for (place, map) in layout.maps(matchups, measure).terrains.iter().enumerate() {
            (Switch::TERRAIN.panel(place, heatmap(map)))
        }
        (key(measure))
        @if let Some(omission) = &layout.omission { p.aside { (omission) } }
    }
}

pub fn key(measure: Measure) -> Markup {
    html! {
        p.aside {
            @for (label, lean) in measure.key() { span.swatch style=(shade(lean, None)) { (label) } }
            " " (measure.explanation())
        }
    }
}

fn heatmap(map: &Heatmap) -> Markup {
    let count = map.columns.len();
    let width = count.div_ceil(count.div_ceil(BLOCK).max(1)).max(1);
    let blocks = (0..count).step_by(width).map(|from| from..count.min(from + width));
    let heading = |scope, name: &str| {
        let label = map.columns.iter().position(|it| it == name).map_or(name, |at| &map.labels[at]);
        html! { th scope=(scope) { span.name title=[(label != name).then_some(name)] { (words(label)) } } }
    };
    let tables = html! {
        @for block in blocks {
            table.heatmap {
                thead { tr { td {} @for column in &map.columns[block.clone()] { (heading("col", column)) } } }
                tbody {
                    @for (row, squares) in &map.rows {
                        tr { (heading("row", row)) @for it in &squares[block.clone()] { (square(it.as_ref())) } }
                    }
                }
            }
        }
    };
    html! { figure { figcaption { (words(&map.caption)) } (scrolled(&map.caption, html! { .blocks { (tables) } })) } }
}

fn square(square: Option<&Square>) -> Markup {
    let Some(Square { label, lean, drawn, tip, .. }) = square else { return html! { td {} } };
    html! { td tabindex="-1" style=(shade(*lean, *drawn)) data-tip=(tip.join("\n")) { (label) } }
}

/// The properties from which `heatmap.css` makes a colour.
pub fn shade(lean: f64, drawn: Option<f64>) -> String {
    let stripes = drawn.map(|share| format!(";--drawn:{share:.2}")).unwrap_or_default();
    format!("--lean:{}{stripes}", (100.0 * lean).round() / 100.0 + 0.0)
}
