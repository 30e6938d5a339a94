//! A balance report as a reader gets it: every title, table and sentence. The terminal, the web
//! page and the Design screen each draw what they have room for.
#![allow(missing_docs, reason = "it is for the project's own front ends")]

mod grid;
mod heatmap;
mod labels;
mod partners;
mod skills;
mod square;
mod tables;

use std::slice;

pub use grid::{Column, Grid, margin, points, rate_text};
pub use heatmap::{Heatmap, HeatmapLayout, Maps};
use mokepon_rules::prose::counted;
pub use square::{Measure, Square};
pub use tables::Row;

use crate::balance::{BalanceReport, Highlight, Results};
use crate::effort::Effort;

pub struct Document<'r> {
    /// What the win rates of a ranking are.
    pub scope: String,
    /// `1,000 battles a matchup, seed 42`.
    pub method: String,
    /// How the first version's teams are made, if it has any.
    pub teams: Option<String>,
    /// The flags that give the same game and terms, each after a space.
    pub flags: String,
    /// What a sweep's key is in the game as it is, if the data gives that.
    pub present: Option<&'r str>,
    pub layout: HeatmapLayout<'r>,
    pub chapters: Vec<Chapter<'r>>,
}

/// The results under one pair of bots.
pub struct Chapter<'r> {
    /// `greedy against random`.
    pub name: String,
    pub caveat: Option<String>,
    /// The sweep or each change, and then the game as it is.
    pub parts: Vec<Part<'r>>,
    /// The skills of all its versions side by side, to show in place of each part's own.
    pub skills: Option<Section<'r>>,
}

pub struct Part<'r> {
    pub about: About,
    /// Whether it only tells how the game was before some change.
    pub is_background: bool,
    pub title: String,
    /// The creatures' win rates.
    pub table: Grid,
    /// The figures behind the first rows of that.
    pub rows: Vec<Row<'r>>,
    /// The sentences under it.
    pub notes: Vec<String>,
    pub teams: Option<String>,
    /// Those of its one version, or of each value of a sweep.
    pub matchups: Vec<Matchups<'r>>,
    pub sections: Vec<Section<'r>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum About {
    Game,
    Change,
    Sweep,
}

/// One version's matchups, of which a [`HeatmapLayout`] makes maps.
pub struct Matchups<'r> {
    pub title: String,
    /// In a sweep, its value, with a mark if the game has that already.
    pub value: String,
    pub most_changed: Vec<Highlight<'r>>,
    results: &'r Results<'r>,
    /// The first under the same bots, whose ranking gives every map its order.
    first: &'r Results<'r>,
}

pub struct Section<'r> {
    pub title: String,
    pub body: Body<'r>,
    /// How to read it.
    pub key: Option<String>,
}

pub enum Body<'r> {
    Partners(Grid),
    Skills(Grid),
    Terrains(Grid),
    Highlights(&'r [Highlight<'r>]),
}

impl<'r> Document<'r> {
    pub fn of(report: &'r BalanceReport) -> Self {
        let effort = match report.effort {
            Effort::Precision(share) => format!("each matchup to ±{}%", (100.0 * share) as f32),
            Effort::Battles(battles) => format!("{} a matchup", counted(battles, "battle")),
        };
        let scope = match (report.focus, report.has_teams()) {
            (Some(focus), true) => format!(
                "{focus} against drawn teams, and each creature by how its teams do against {focus}"
            ),
            (None, true) => "Each creature by how its drawn teams do".to_owned(),
            (Some(focus), false) => {
                format!("{focus} against all, and each of the others against {focus}")
            }
            (None, false) => "Each creature against all the others".to_owned(),
        };
        let (present, command) =
            (report.question.present_value(), report.question.simulate.to_string());
        let chapter = |all: &'r [Results<'r>]| {
            let base = all.first().filter(|it| it.change.is_none());
            Versions { report, present, all, base, changed: &all[base.iter().len()..] }.chapter()
        };
        Self {
            scope,
            method: format!("{effort}, seed {}", report.seed),
            teams: report.results.first().and_then(partners::teams),
            flags: command.trim_start_matches("mokepon simulate").to_owned(),
            present,
            layout: HeatmapLayout::of(report),
            chapters: report
                .results
                .chunk_by(|a, b| std::ptr::eq(a.bots, b.bots))
                .map(chapter)
                .collect(),
        }
    }
}

/// What one chapter is made from.
#[derive(Clone, Copy)]
struct Versions<'r> {
    report: &'r BalanceReport<'r>,
    present: Option<&'r str>,
    all: &'r [Results<'r>],
    /// The game as it is, unless the focus is a creature that only a change brings.
    base: Option<&'r Results<'r>>,
    changed: &'r [Results<'r>],
}

impl<'r> Versions<'r> {
    fn chapter(self) -> Chapter<'r> {
        let Results { policy, enemy_policy, caveat, .. } = &self.all[0];
        let name = format!("{policy} against {enemy_policy}");
        let mut parts: Vec<_> = match &self.report.question.swept_key {
            Some(key) => vec![self.sweep(key)],
            None => self.changed.iter().map(|it| self.comparison(it)).collect(),
        };
        parts.extend(self.base.map(|base| self.overview(base)));
        let skills = match (self.base, self.changed) {
            (Some(base), []) => skills::of_one(base),
            _ => skills::by_version(self.base, self.changed, Results::label),
        };
        let caveat = caveat.as_ref().map(|it| format!("In {name}, {it}."));
        Chapter { caveat, name, parts, skills }
    }

    fn overview(self, base: &'r Results) -> Part<'r> {
        let (focus, is_background) = (self.report.focus, !self.changed.is_empty());
        let titled =
            |title| format!("{title}{}", if is_background { " before the change" } else { "" });
        let section = |title, body| Section { title: titled(title), body, key: None };
        let highlights = |title, all: &'r Option<Vec<_>>| {
            Some(section(title, Body::Highlights(all.as_deref()?)))
        };
        let sections = [
            partners::best_and_worst(titled("Partners"), base, focus),
            skills::of_one(base),
            tables::terrains(base, focus).map(|grid| section("Terrains", Body::Terrains(grid))),
            highlights("Most lopsided", &base.lopsided),
            highlights("Most drawn-out", &base.drawn_out),
        ];
        let (table, rows) = tables::ranking(base, focus);
        Part {
            about: About::Game,
            is_background,
            title: titled("Ranking"),
            table,
            rows,
            notes: [tables::first_mover(base)].into_iter().chain(tables::draws([base])).collect(),
            teams: partners::teams(base),
            matchups: vec![self.matchups(base, |_| titled("Matchups"))],
            sections: sections.into_iter().flatten().collect(),
        }
    }

    fn comparison(self, changed: &'r Results) -> Part<'r> {
        let rows = Row::all(self.base, slice::from_ref(changed));
        let sections = [
            partners::best_and_worst(
                "Partners after the change".into(),
                changed,
                self.report.focus,
            ),
            skills::by_version(self.base, slice::from_ref(changed), |_| "After"),
        ];
        Part {
            about: About::Change,
            is_background: false,
            title: format!("With {}", changed.label()),
            table: tables::comparison(&rows),
            rows,
            notes: self.base.map(|base| tables::consequences(base, changed)).unwrap_or_default(),
            teams: partners::teams(changed),
            matchups: vec![self.matchups(changed, |_| "The change in each matchup".into())],
            sections: sections.into_iter().flatten().collect(),
        }
    }

    fn sweep(self, key: &str) -> Part<'r> {
        let rows = Row::all(self.base, self.changed);
        let sections = [
            skills::by_version(self.base, self.changed, Results::label),
            partners::by_value(self.all),
        ];
        let matchups = |it| self.matchups(it, |value| format!("The change at {value}"));
        Part {
            about: About::Sweep,
            is_background: self.changed.is_empty(),
            title: format!("Sweep of {key}"),
            table: tables::sweep(self.base, self.changed, &rows),
            rows,
            notes: ["Win rates; ~ marks one within noise of the game as it is.".into()]
                .into_iter()
                .chain(tables::draws(self.all))
                .collect(),
            teams: None,
            matchups: self.changed.iter().map(matchups).collect(),
            sections: sections.into_iter().flatten().collect(),
        }
    }

    fn matchups(self, results: &'r Results, title: impl Fn(&str) -> String) -> Matchups<'r> {
        let mark = if self.present == Some(results.label()) { " (now)" } else { "" };
        let (value, first) = (format!("{}{mark}", results.label()), &self.all[0]);
        Matchups {
            title: title(&value),
            value,
            most_changed: results.most_changed(),
            results,
            first,
        }
    }
}

impl<'g> Results<'g> {
    /// A sweep's value, or the name of a change.
    fn label(&self) -> &'g str {
        self.version.value.as_deref().or(self.change).unwrap_or("As it is")
    }
}
