//! Tables with error bars or colour.

use maud::{Markup, html};
use mokepon_analysis::document::{Measure, Part, Row, margin, points};
use mokepon_core::analysis::Estimate;

use super::heatmap::{key, shade};
use super::{headings, is_wide, name, scrolled, table};

pub fn ranking(part: &Part) -> Markup {
    let mut grid = part.table.clone();
    // The seats are on the heatmap beside it.
    grid.columns.truncate(4);
    table("Ranking", &grid, |row| match row.and_then(|row| part.rows[row].last()) {
        None => axis(["0%", "50%", "100%"].map(str::to_owned)),
        Some(standing) => error_bar(standing.score, |share| share, 0.5, false),
    })
}

pub fn comparison(part: &Part) -> Markup {
    // The furthest from 0 that any interval goes.
    let changes = part.rows.iter().filter_map(Row::change);
    let reach = changes.map(|change| change.high.max(-change.low)).fold(0.001, f64::max);
    let table = table("Win rates before and after", &part.table, |row| match row {
        None => axis([points(-reach), "0".to_owned(), points(reach)]),
        Some(row) => part.rows[row].change().map_or(html! { td.chart {} }, |change| {
            error_bar(change, |by| 0.5 + by / reach / 2.0, 0.0, change.is_within_noise())
        }),
    });
    html! { (table) p.aside { "Each creature’s win rate, and its change in percentage points." } }
}

pub fn sweep(part: &Part, present: Option<&str>) -> Markup {
    let mut grid = part.table.clone();
    // The changed versions come after the name and the game as it is.
    let change =
        |row: usize, column: usize| part.rows.get(row)?.after[column.checked_sub(2)?]?.change;
    grid.columns[1].title = present.map_or("Now".to_owned(), |it| format!("Now: {it}"));
    for (column, matchups) in grid.columns[2..].iter_mut().zip(&part.matchups) {
        column.title = matchups.value.clone();
    }
    let table = html! {
        table.sweep.wide[is_wide(&grid)] {
            thead { tr { (headings(&grid)) } }
            @for (row, cells) in grid.rows.iter().enumerate() {
                tr {
                    th scope="row" { (name(&cells[0])) }
                    @for (column, cell) in cells.iter().enumerate().skip(1) {
                        @let change = change(row, column);
                        @let tip = |it: Estimate| {
                            let title = &grid.columns[column].title;
                            format!("{} at {title}\n{} {} points", cells[0], points(it.value), margin(it))
                        };
                        td.figure tabindex=[change.map(|_| -1)] style=[change.map(|it| shade(it.lean(), None))]
                            data-tip=[change.map(tip)] { (cell) }
                    }
                }
            }
        }
    };
    html! {
        (scrolled("Win rates at each value", table))
        p.aside { (part.notes.join(" ")) " The colour is the change from now:" }
        (key(Measure::Change))
    }
}

fn axis(labels: [String; 3]) -> Markup {
    html! { th.chart { .axis { @for label in labels { span { (label) } } } } }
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
        td.chart {
            svg role="presentation" {
                line.middle x1=(at(middle)) x2=(at(middle)) y1="-10%" y2="110%" {}
                line class=(kind) x1=(at(middle)) x2=(at(value)) y1="50%" y2="50%" {}
                line x1=(at(low)) x2=(at(high)) y1="50%" y2="50%" {}
                @for end in [low, high] { line x1=(at(end)) x2=(at(end)) y1="15%" y2="85%" {} }
            }
        }
    }
}
