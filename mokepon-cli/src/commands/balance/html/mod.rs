//! The report as one web page. It fetches nothing, and only the arrow keys need its script.

mod charts;
mod heatmap;
mod switch;

use heatmap::heatmaps;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use mokepon_analysis::document::{
    About, Body, Chapter, Document, Grid, Matchups, Measure, Part, Section,
};
use mokepon_core::analysis::{BalanceReport, Highlight};
use switch::Switch;

const STYLE: &str =
    concat!(include_str!("page.css"), include_str!("heatmap.css"), include_str!("print.css"));
const SCRIPT: &str = include_str!("squares.js");
/// It lets no script run but that one, by its SHA-256.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-OFBW0jP7RfR45THVtTdccH4jOP6WPe/UNYRz1nrnNEo='";

pub fn page(report: &BalanceReport) -> String {
    let document = &Document::of(report);
    let parts = document.chapters.iter().take(1).flat_map(|chapter| &chapter.parts);
    let swept = parts.filter(|part| part.about == About::Sweep).flat_map(|part| &part.matchups);
    let terrains = document.layout.terrains.iter().map(|it| it.unwrap_or("all"));
    let switches: [(_, Vec<&str>); 3] = [
        (Switch::POLICY, document.chapters.iter().map(|it| it.name.as_str()).collect()),
        (Switch::TERRAIN, terrains.collect()),
        (Switch::VALUE, swept.map(|it| it.value.as_str()).collect()),
    ];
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
                    p.aside { (words(&document.scope)) ": " (document.method) "." code { (words(&document.flags)) } }
                    .switches { @for (switch, labels) in &switches { (switch.buttons(labels)) } }
                    @for (place, it) in document.chapters.iter().enumerate() {
                        (Switch::POLICY.panel(place, chapter(document, it)))
                    }
                }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    mokepon_rules::seal::sealed(page.into_string() + "\n", ["<!-- ", " -->"], "balance")
}

fn chapter<'r>(document: &Document<'r>, chapter: &Chapter<'r>) -> Markup {
    let bots = &chapter.name;
    html! {
        @if let Some(caveat) = &chapter.caveat { p { (caveat) } }
        @for it in &chapter.parts { (part(document, bots, it)) }
        @if let Some(skills) = &chapter.skills { (section(bots, skills)) }
    }
}

fn part<'r>(document: &Document<'r>, bots: &str, part: &Part<'r>) -> Markup {
    let changes = |it: &Matchups<'r>| {
        let body = html! {
            (heatmaps(&document.layout, it, Measure::Change))
            @if !it.most_changed.is_empty() {
                h3 { "Most changed: the player’s win rate" }
                (highlights(&it.most_changed))
            }
        };
        titled(bots, &it.title, body)
    };
    html! {
        @if let (About::Game, Some(teams)) = (part.about, &part.teams) { p { (words(teams)) } }
        .columns {
            @match part.about {
                About::Game => {
                    @for it in &part.matchups { (titled(bots, &it.title, heatmaps(&document.layout, it, Measure::Wins))) }
                    (titled(bots, &part.title, charts::ranking(part)))
                },
                About::Change => {
                    (titled(bots, &part.title, charts::comparison(part)))
                    @for it in &part.matchups { (changes(it)) }
                },
                About::Sweep => {
                    (titled(bots, &part.title, charts::sweep(part, document.present)))
                    @for (place, it) in part.matchups.iter().enumerate() { (Switch::VALUE.panel(place, changes(it))) }
                },
            }
        }
        // A sweep's chart has them in its key.
        @if part.about != About::Sweep { @for line in &part.notes { p { (line) } } }
        @for it in part.sections.iter().filter(|it| !matches!(it.body, Body::Skills(_))) { (section(bots, it)) }
    }
}

fn section(bots: &str, Section { title, body, key }: &Section) -> Markup {
    let table = |label, grid| table(label, grid, |_| html! {});
    let body = match body {
        Body::Partners(grid) | Body::Skills(grid) => table(title.as_str(), grid),
        Body::Terrains(grid) => table("Terrains", grid),
        Body::Highlights(all) => highlights(all),
    };
    html! { (titled(bots, title, body)) @if let Some(key) = key { p.aside { (key) } } }
}

fn titled(bots: &str, title: &str, body: Markup) -> Markup {
    html! { section { h2 { (words(title)) " " small { (bots) } } (body) } }
}

fn highlights(highlights: &[Highlight]) -> Markup {
    html! {
        @if highlights.is_empty() { p.aside { "None." } } @else {
            ul {
                @for Highlight { matchup, finding, command } in highlights {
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

/// `last` gives what follows the cells of a row, by its number, or of the headings.
fn table(label: &str, grid: &Grid, last: impl Fn(Option<usize>) -> Markup) -> Markup {
    let table = html! {
        table.wide[is_wide(grid)] {
            thead { tr { (headings(grid)) (last(None)) } }
            @for (place, row) in grid.rows.iter().enumerate() {
                tr {
                    @for (cell, column) in row.iter().zip(&grid.columns) {
                        @match column.has_figures {
                            true => td.figure { (words(cell)) },
                            false if column.title == "Creature" => td { (name(cell)) },
                            false => td.words { (words(cell)) },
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
            th.figure[column.has_figures] scope="col" { (words(&column.title)) }
        }
    }
}

/// Text that may hold a user's names.
///
/// It sets apart each stretch that is written from right to left, which would otherwise draw the
/// figures beside it into its own order.
pub fn words(text: &str) -> Markup {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(is_right_to_left) {
        let (plain, stretch) = rest.split_at(start);
        let joins =
            |letter| is_right_to_left(letter) || matches!(letter, ' ' | '\u{200c}' | '\u{200d}');
        let stretch = stretch.split(|letter| !joins(letter)).next().unwrap_or(stretch).trim_end();
        parts.push((plain, stretch));
        rest = &rest[start + stretch.len()..];
    }
    html! { @for (plain, stretch) in parts { (plain) bdi { (stretch) } } (rest) }
}

/// By the blocks that Unicode keeps for such scripts.
fn is_right_to_left(letter: char) -> bool {
    matches!(u32::from(letter), 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x10800..=0x10fff | 0x1e800..=0x1efff)
}
