//! Tables with error bars or colour.

use maud::{Markup, html};
use mokepon_core::analysis::tables::{self, margin, points};
use mokepon_core::analysis::{Estimate, Matrix, Measure, Pairing, Report, Row};

use super::heatmap::{key, shade};
use super::{headings, is_wide, marked_value, name, scrolled, table_with};

pub fn ranking(matrix: &Matrix, focus: Option<&str>) -> Markup {
    let (mut grid, places) = (tables::ranking(matrix, focus), tables::places(matrix, focus));
    // The seats are on the heatmap beside it.
    grid.columns.truncate(4);
    table_with("Ranking", &grid, |row| match row {
        None => axis(["0%", "50%", "100%"].map(str::to_owned)),
        Some(row) => error_bar(places[row].1.win, |share| share, 0.5, false),
    })
}

pub fn comparison(rows: &[Row]) -> Markup {
    let change = |row: &Row| row.after[0]?.change;
    let reach = reach(rows.iter().filter_map(change));
    let table =
        table_with("Win rates before and after", &tables::comparison(rows), |row| match row {
            None => axis([points(-reach), "0".to_owned(), points(reach)]),
            Some(row) => change(&rows[row]).map_or(html! { td.chart {} }, |change| {
                error_bar(change, |by| 0.5 + by / reach / 2.0, 0.0, change.is_within_noise())
            }),
        });
    html! { (table) p.aside { "Each creature’s win rate, and its change in percentage points." } }
}

pub fn sweep(report: &Report, pairing: &Pairing) -> Markup {
    let rows = pairing.rows(pairing.changed());
    let mut grid = tables::sweep(pairing, &rows);
    // The changed versions come after the name and the game as it is.
    let change = |row: usize, column: usize| rows.get(row)?.after[column.checked_sub(2)?]?.change;
    grid.columns[1].title = report.present.map_or("Now".to_owned(), |it| format!("Now: {it}"));
    for (column, matrix) in grid.columns[2..].iter_mut().zip(pairing.changed()) {
        column.title = marked_value(report, matrix);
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
        p.aside { (tables::SWEEP_KEY) " The colour is the change from now:" }
        (key(Measure::Change))
    }
}

/// The furthest from 0 that any interval goes.
fn reach(changes: impl Iterator<Item = Estimate>) -> f64 {
    changes.map(|change| change.high.max(-change.low)).fold(0.001, f64::max)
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
