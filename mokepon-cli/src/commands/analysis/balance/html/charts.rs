//! Tables with error bars or colour.

use maud::{Markup, html};
use mokepon_core::analysis::tables::{self, margin, points};
use mokepon_core::analysis::{Estimate, Matrix, Pairing, Row};

use super::heatmap::shade;
use super::{headings, table};

pub fn ranking(matrix: &Matrix, focus: Option<&str>) -> Markup {
    let (mut grid, places) = (tables::ranking(matrix, focus), tables::places(matrix, focus));
    // The seats are on the heatmap beside it.
    grid.columns.truncate(4);
    table(&grid, |row| match row {
        None => axis(["0%", "50%", "100%"].map(str::to_owned)),
        Some(row) => error_bar(places[row].1.win, |share| share, 0.5, false),
    })
}

pub fn comparison(rows: &[Row]) -> Markup {
    let change = |row: &Row| row.after[0]?.change;
    let reach = reach(rows.iter().filter_map(change));
    table(&tables::comparison(rows), |row| match row {
        None => axis([points(-reach), "0".to_owned(), points(reach)]),
        Some(row) => change(&rows[row]).map_or(html! { td {} }, |change| {
            error_bar(change, |by| 0.5 + by / reach / 2.0, 0.0, change.is_within_noise())
        }),
    })
}

pub fn sweep(pairing: &Pairing) -> Markup {
    let rows = pairing.rows(pairing.changed());
    let grid = tables::sweep(pairing, &rows);
    let reach = reach(rows.iter().flat_map(|row| &row.after).filter_map(|&it| it?.change));
    // The changed versions come after the name and the game as it is.
    let change = |row: usize, column: usize| rows.get(row)?.after[column.checked_sub(2)?]?.change;
    html! {
        table.sweep {
            tr { (headings(&grid)) }
            @for (row, cells) in grid.rows.iter().enumerate() {
                tr {
                    @for (column, cell) in cells.iter().enumerate() {
                        @let change = change(row, column);
                        @let beyond_noise = change.filter(|change| !change.is_within_noise());
                        td.figure[column > 0]
                            style=[beyond_noise.map(|change| shade(change.value / reach))]
                            data-tip=[change.map(|it| format!("{} {} points", points(it.value), margin(it)))]
                        { (cell) }
                    }
                }
            }
        }
        p.aside { (tables::SWEEP_KEY) " Blue is a gain and orange a loss." }
    }
}

/// The furthest from 0 that any interval goes.
fn reach(changes: impl Iterator<Item = Estimate>) -> f64 {
    changes.map(|change| change.high.max(-change.low)).fold(0.001, f64::max)
}

fn axis(labels: [String; 3]) -> Markup {
    html! { th { .axis { @for label in labels { span { (label) } } } } }
}

/// A bar from `middle` to the value, with whiskers. `place` says how far across a figure lies.
fn error_bar(
    estimate: Estimate,
    place: impl Fn(f64) -> f64,
    middle: f64,
    is_noise: bool,
) -> Markup {
    let at = |figure| format!("{:.2}%", 100.0 * place(figure));
    let Estimate { value, low, high, .. } = estimate;
    let kind = if is_noise {
        "noise"
    } else if value > middle {
        "above"
    } else {
        "below"
    };
    html! {
        td {
            svg role="presentation" {
                line.middle x1=(at(middle)) x2=(at(middle)) y1="-10%" y2="110%" {}
                line class=(kind) x1=(at(middle)) x2=(at(value)) y1="50%" y2="50%" {}
                line x1=(at(low)) x2=(at(high)) y1="50%" y2="50%" {}
                @for end in [low, high] { line x1=(at(end)) x2=(at(end)) y1="15%" y2="85%" {} }
            }
        }
    }
}
