//! The report as one web page. It fetches nothing, and only the arrow keys need its script.

mod charts;
mod heatmap;
mod switch;
mod words;

use std::slice;

use heatmap::heatmaps;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use mokepon_core::CommandLine;
use mokepon_core::analysis::{
    Align, Atlas, Grid, Highlight, Matrix, Measure, Pairing, Report, tables,
};
use switch::Switch;
use words::words;

const STYLE: &str =
    concat!(include_str!("page.css"), include_str!("heatmap.css"), include_str!("print.css"));
const SCRIPT: &str = include_str!("squares.js");
/// It lets no script run but that one, by its SHA-256.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-OFBW0jP7RfR45THVtTdccH4jOP6WPe/UNYRz1nrnNEo='";

pub fn page(report: &Report) -> String {
    let atlas = Atlas::of(report);
    let swept = report.pairings.first().filter(|_| report.sweep.is_some()).map(Pairing::changed);
    let switches = [
        (Switch::POLICY, report.pairings.iter().map(Pairing::name).collect::<Vec<_>>()),
        (Switch::TERRAIN, atlas.terrains.iter().map(|it| it.unwrap_or("all").to_owned()).collect()),
        (Switch::VALUE, swept.into_iter().flatten().map(|it| marked_value(report, it)).collect()),
    ];
    let (command, bare) = (report.simulate.to_string(), CommandLine::new("simulate").to_string());
    let flags = &command[bare.len()..];
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Mokepon balance" }
                style {
                    (PreEscaped(STYLE))
                    @for (switch, labels) in &switches { (PreEscaped(switch.style(labels.len()))) }
                }
            }
            body {
                main {
                    h1 { "Mokepon balance" }
                    p.aside { (words(&report.scope())) ": " (report.method()) "." code { (words(flags)) } }
                    .switches { @for (switch, labels) in &switches { (switch.buttons(labels)) } }
                    @for (place, pairing) in report.pairings.iter().enumerate() {
                        (Switch::POLICY.panel(place, results(report, &atlas, pairing)))
                    }
                }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    mokepon_core::seal::sealed(page.into_string() + "\n", ["<!-- ", " -->"], "balance")
}

fn marked_value(report: &Report, matrix: &Matrix) -> String {
    let mark = if report.present == Some(matrix.value()) { " (now)" } else { "" };
    format!("{}{mark}", matrix.value())
}

fn section(pairing: &Pairing, title: &str, body: Markup) -> Markup {
    html! { section { h2 { (words(title)) " " small { (pairing.name()) } } (body) } }
}

fn partners(pairing: &Pairing, title: &str, matrix: &Matrix) -> Markup {
    html! {
        @if let Some(partners) = tables::partners(matrix) {
            (section(pairing, title, table(title, &partners)))
            p.aside { (tables::partners_key(matrix)) }
        }
    }
}

fn results(report: &Report, atlas: &Atlas, pairing: &Pairing) -> Markup {
    let changed = pairing.changed();
    let skills = match (pairing.base(), changed) {
        (Some(base), []) => tables::skills(pairing, base),
        _ if report.sweep.is_some() => tables::skills_by_version(pairing, changed, Matrix::value),
        _ => tables::skills_by_version(pairing, changed, |it| it.change.unwrap_or_default()),
    };
    html! {
        @if let Some(caveat) = pairing.caveat { p { "In " (pairing.name()) ", " (caveat) "." } }
        @if let Some(key) = report.sweep {
            (sweep(report, atlas, pairing, key))
        } @else {
            @for matrix in changed { (comparison(atlas, pairing, matrix)) }
        }
        @if let Some(base) = pairing.base() { (overview(report, atlas, pairing, base)) }
        @if let Some(skills) = skills {
            (section(pairing, "Skills", table("Skills", &skills)))
            p.aside { (tables::skills_key(pairing)) }
        }
    }
}

fn overview(report: &Report, atlas: &Atlas, pairing: &Pairing, base: &Matrix) -> Markup {
    let suffix = if pairing.changed().is_empty() { "" } else { " before the change" };
    let titled = |title: &str, body| section(pairing, &format!("{title}{suffix}"), body);
    html! {
        @if let Some(teams) = tables::teams(base) { p { (words(&teams)) } }
        .columns {
            (titled("Matchups", heatmaps(atlas, pairing, base, Measure::Wins)))
            (titled("Ranking", charts::ranking(base, report.focus)))
        }
        p { (tables::first_mover(base)) }
        (partners(pairing, &format!("Partners{suffix}"), base))
        @if let Some(terrains) = tables::terrains(base, report.focus) {
            (titled("Terrains", table("Terrains", &terrains)))
        }
        (titled("Most lopsided", highlights(report.lopsided(pairing, base))))
        (titled("Most drawn-out", highlights(report.drawn_out(pairing, base))))
    }
}

fn sweep(report: &Report, atlas: &Atlas, pairing: &Pairing, key: &str) -> Markup {
    html! {
        .columns {
            (section(pairing, &format!("Sweep of {key}"), charts::sweep(report, pairing)))
            @for (place, matrix) in pairing.changed().iter().enumerate() {
                @let title = format!("The change at {}", marked_value(report, matrix));
                (Switch::VALUE.panel(place, section(pairing, &title, changes(atlas, pairing, matrix))))
            }
        }
        @if let Some(partners) = tables::partners_by_value(pairing) {
            (section(pairing, "Partners", table("Partners", &partners)))
            p.aside { (tables::PARTNERS_BY_VALUE_KEY) }
        }
    }
}

fn comparison(atlas: &Atlas, pairing: &Pairing, changed: &Matrix) -> Markup {
    let with = format!("With {}", changed.change.unwrap_or_default());
    html! {
        .columns {
            (section(pairing, &with, charts::comparison(&pairing.rows(slice::from_ref(changed)))))
            (section(pairing, "The change in each matchup", changes(atlas, pairing, changed)))
        }
        @for line in tables::consequences(pairing, changed) { p { (line) } }
        (partners(pairing, "Partners after the change", changed))
    }
}

fn changes(atlas: &Atlas, pairing: &Pairing, changed: &Matrix) -> Markup {
    let most_changed: Vec<String> = changed.most_changed().collect();
    html! {
        (heatmaps(atlas, pairing, changed, Measure::Change))
        @if !most_changed.is_empty() {
            h3 { "Most changed: the player’s win rate" }
            ul { @for line in most_changed { li { (words(&line)) } } }
        }
    }
}

fn highlights(highlights: Vec<Highlight>) -> Markup {
    html! {
        @if highlights.is_empty() { p.aside { "None." } } @else {
            ul {
                @for Highlight { matchup, finding, command, .. } in highlights {
                    li {
                        (words(&format!("{matchup}: {finding}")))
                        @if let Some(command) = command { br; code { (words(&command.to_string())) } }
                    }
                }
            }
        }
    }
}

fn name(text: &str) -> Markup {
    html! { span.name { (words(text)) } }
}

/// What is wider than the screen scrolls on its own, by keyboard too.
fn scrolled(label: &str, body: Markup) -> Markup {
    html! { .scrolled tabindex="0" role="group" aria-label=(label) { (body) } }
}

fn table(label: &str, grid: &Grid) -> Markup {
    table_with(label, grid, |_| html! {})
}

/// `last` gives what follows the cells of a row, by its number, or of the headings.
fn table_with(label: &str, grid: &Grid, last: impl Fn(Option<usize>) -> Markup) -> Markup {
    let table = html! {
        table.wide[is_wide(grid)] {
            thead { tr { (headings(grid)) (last(None)) } }
            @for (place, row) in grid.rows.iter().enumerate() {
                tr {
                    @for (cell, column) in row.iter().zip(&grid.columns) {
                        @match column.align {
                            Align::Right => td.figure { (words(cell)) },
                            Align::Left if column.title == "Creature" => td { (name(cell)) },
                            Align::Left => td.words { (words(cell)) },
                        }
                    }
                    (last(Some(place)))
                }
            }
        }
    };
    scrolled(label, table)
}

/// Whether it has more columns than fit across a sheet of paper.
fn is_wide(grid: &Grid) -> bool {
    grid.columns.len() > 11
}

fn headings(grid: &Grid) -> Markup {
    html! {
        @for column in &grid.columns {
            th.figure[column.align == Align::Right] scope="col" { (words(&column.title)) }
        }
    }
}
