//! The report as one web page. It has no script and fetches nothing: its switches are radio buttons.

mod charts;
mod heatmap;

use std::slice;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use mokepon_core::CommandLine;
use mokepon_core::analysis::{Align, Grid, Highlight, Matrix, Pairing, Report, tables};

pub fn page(report: &Report) -> String {
    let pairings = report.pairings.iter().enumerate();
    let panels = pairings.map(|(place, it)| (it.name(), results(report, it, &format!("p{place}"))));
    let (command, bare) = (report.simulate.to_string(), CommandLine::new("simulate").to_string());
    let flags = &command[bare.len()..];
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Mokepon balance" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Mokepon balance" }
                p.aside { (report.scope()) ": " (report.method()) "." code { (flags) } }
                (switch("policies", panels))
            }
        }
    };
    page.into_string() + "\n"
}

/// A row of buttons, each of which shows its own panel. `id` must be unique on the page.
fn switch(id: &str, panels: impl Iterator<Item = (String, Markup)>) -> Markup {
    html! {
        .switch {
            @for (place, (label, panel)) in panels.enumerate() {
                input type="radio" name=(id) id={ (id) "-" (place) } checked[place == 0];
                label for={ (id) "-" (place) } { (label) }
                .panel { (panel) }
            }
        }
    }
}

fn results(report: &Report, pairing: &Pairing, id: &str) -> Markup {
    let section = |title: &str, body: Markup| {
        html! { section { h2 { (title) " " small { (pairing.name()) } } (body) } }
    };
    let partners = |title: &str, matrix| {
        html! {
            @if let Some(partners) = tables::partners(matrix) {
                (section(title, table(&partners, |_| html! {})))
                p.aside { (tables::partners_key(matrix)) }
            }
        }
    };
    let changed = pairing.changed();
    let skills = match (pairing.base(), changed) {
        (Some(base), []) => tables::skills(pairing, base),
        _ if report.sweep.is_some() => tables::skills_by_version(pairing, changed, Matrix::value),
        _ => tables::skills_by_version(pairing, changed, |it| it.change.unwrap_or_default()),
    };
    html! {
        @if let Some(caveat) = pairing.caveat { p { "In " (pairing.name()) ", " (caveat) "." } }
        @if let Some(key) = report.sweep {
            (section(&format!("Sweep of {key}"), charts::sweep(pairing)))
            @if let Some(partners) = tables::partners_by_value(pairing) {
                (section("Partners", table(&partners, |_| html! {})))
                p.aside { (tables::PARTNERS_BY_VALUE_KEY) }
            }
        } @else {
            @for matrix in changed {
                @let title = format!("With {}", matrix.change.unwrap_or_default());
                (section(&title, comparison(pairing, matrix)))
                (partners("Partners after the change", matrix))
            }
        }
        @if let Some(base) = pairing.base() {
            @let suffix = if changed.is_empty() { "" } else { " before the change" };
            @if let Some(teams) = tables::teams(base) { p { (teams) } }
            .columns {
                (section(&format!("Matchups{suffix}"), heatmap::heatmaps(base, report.focus, id)))
                (section(&format!("Ranking{suffix}"), charts::ranking(base, report.focus)))
            }
            p { (tables::first_mover(base)) }
            (partners(&format!("Partners{suffix}"), base))
            @if let Some(terrains) = tables::terrains(base, report.focus) {
                (section(&format!("Terrains{suffix}"), table(&terrains, |_| html! {})))
            }
            (section("Most lopsided", highlights(report.lopsided(pairing, base))))
            (section("Most drawn-out", highlights(report.drawn_out(pairing, base))))
        }
        @if let Some(skills) = skills {
            (section("Skills", table(&skills, |_| html! {})))
            p.aside { (tables::skills_key(pairing)) }
        }
    }
}

fn comparison(pairing: &Pairing, changed: &Matrix) -> Markup {
    html! {
        (charts::comparison(&pairing.rows(slice::from_ref(changed))))
        @for line in tables::consequences(pairing, changed) { p { (line) } }
        ul { @for line in changed.most_changed() { li { (line) } } }
    }
}

fn highlights(highlights: Vec<Highlight>) -> Markup {
    html! {
        ul {
            @for Highlight { matchup, finding, command, .. } in highlights {
                li { (matchup) ": " (finding) @if let Some(command) = command { br; code { (command) } } }
            }
        }
    }
}

/// `last` gives what follows the cells of a row, by its number, or of the headings.
fn table(grid: &Grid, last: impl Fn(Option<usize>) -> Markup) -> Markup {
    html! {
        table {
            tr { (headings(grid)) (last(None)) }
            @for (place, row) in grid.rows.iter().enumerate() {
                tr {
                    @for (cell, column) in row.iter().zip(&grid.columns) {
                        td.figure[column.align == Align::Right] { (cell) }
                    }
                    (last(Some(place)))
                }
            }
        }
    }
}

fn headings(grid: &Grid) -> Markup {
    html! {
        @for column in &grid.columns {
            th.figure[column.align == Align::Right] { (column.title) }
        }
    }
}
