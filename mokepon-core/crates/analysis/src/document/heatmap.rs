//! Who beats whom, or what a change did to that, as a grid for a front end to colour.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use mokepon_engine::battle::Side;
use mokepon_rules::order::Order;
use mokepon_rules::prose::grouped;
use serde::Serialize;

use super::square::{Measure, Square};
use super::{Matchups, labels};
use crate::balance::{BalanceReport, Cell};

/// The squares that one page can hold and still open in a moment.
const MOST_SQUARES: usize = 150_000;

/// The creatures and the terrains that a report's heatmaps have room for.
pub struct HeatmapLayout<'r> {
    /// The terrains that get a map each. `None` stands for all of them together.
    pub terrains: Vec<Option<&'r str>>,
    /// What there was no room for, in a sentence.
    pub omission: Option<String>,
    /// The most creatures along an edge.
    room: usize,
    focus: Option<&'r str>,
}

/// One version's heatmaps of one measure.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Maps {
    /// Some labels with their leans, for a key to the colours.
    pub key: Vec<(String, f64)>,
    /// What to put beside that.
    pub explanation: String,
    pub terrains: Vec<Heatmap>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Heatmap {
    pub terrain: String,
    /// What its squares show, and on what ground.
    pub caption: String,
    /// The creatures along the top.
    pub columns: Vec<String>,
    /// Their names in little room. A long one keeps the parts that tell it from the others.
    pub labels: Vec<String>,
    /// Each row's name, and its square in each column that has such a matchup.
    pub rows: Vec<(String, Vec<Option<Square>>)>,
}

impl<'r> HeatmapLayout<'r> {
    /// The room in a page that has a map of every version under every pair of bots.
    pub(super) fn of(report: &'r BalanceReport) -> Self {
        let mut seen = HashSet::default();
        let grounds = report.results.iter().flat_map(|results| &results.terrains);
        let mut terrains: Vec<_> =
            grounds.map(|it| it.terrain).filter(|&it| seen.insert(it)).collect();
        if terrains.len() > 1 {
            terrains.insert(0, None);
        }
        let creatures = report.results.iter().map(|it| it.ranking.len()).max().unwrap_or(0);
        let room = |grounds: usize| {
            let squares = MOST_SQUARES / (report.results.len() * grounds).max(1);
            if report.focus.is_some() { squares / 2 } else { squares.isqrt() }
        };
        let mut omitted = Vec::new();
        if room(terrains.len()) < creatures && terrains.len() > 1 {
            terrains.truncate(1);
            omitted.push("a map of each terrain".to_owned());
        }
        let room = room(terrains.len());
        if room < creatures {
            omitted
                .push(format!("the middle {} of the ranking", grouped((creatures - room) as u64)));
        }
        let omission = (!omitted.is_empty()).then(|| {
            let omitted = omitted.join(", or for ");
            format!(
                "The heatmaps have no room for {omitted}. The CSV and the JSON hold every matchup."
            )
        });
        Self { terrains, omission, room, focus: report.focus }
    }

    pub fn maps(&self, matchups: &Matchups<'r>, measure: Measure) -> Maps {
        let terrains =
            self.terrains.iter().map(|&it| self.heatmap(matchups, it, measure)).collect();
        Maps { key: measure.key(), explanation: measure.explanation().to_owned(), terrains }
    }

    fn heatmap(&self, matchups: &Matchups<'r>, terrain: Option<&str>, measure: Measure) -> Heatmap {
        let mut pairs = BTreeMap::<_, Vec<&Cell>>::new();
        for cell in matchups.results.cells.iter().filter(|cell| cell.is_on(terrain)) {
            pairs.entry((cell.matchup.player, cell.matchup.enemy)).or_default().push(cell);
        }
        let (columns, ground) = (self.creatures(matchups), terrain.unwrap_or("all terrains"));
        let row = |own: &'r str, side: Side| {
            let square = |&other: &&'r str| {
                let cells =
                    pairs.get(&if side == Side::Player { (own, other) } else { (other, own) })?;
                let seat = self.focus.map(|_| format!(" as the {side}")).unwrap_or_default();
                let title = format!("{own}{seat} against {other} on {ground}");
                Square::new(title, cells, side, measure)
            };
            columns.iter().map(square).collect()
        };
        let rows = match self.focus {
            Some(focus) => {
                Side::BOTH.map(|side| (format!("as the {side}"), row(focus, side))).into()
            }
            None => {
                columns.iter().map(|&name| (name.to_owned(), row(name, Side::Player))).collect()
            }
        };
        let first = if matchups.results.player_moves_first() { ", who moves first," } else { "" };
        let who = self.focus.map_or(format!("the player (row){first}"), str::to_owned);
        let caption = match measure {
            Measure::Wins => format!("How often {who} beats each column on {ground}, in percent"),
            Measure::Change => {
                format!("The change in how often {who} beats each column on {ground}, in points")
            }
        };
        let (labels, columns) =
            (labels::of(&columns), columns.into_iter().map(str::to_owned).collect());
        Heatmap { terrain: ground.to_owned(), caption, columns, labels, rows }
    }

    fn creatures(&self, Matchups { results, first, .. }: &Matchups<'r>) -> Vec<&'r str> {
        let places: HashMap<_, _> = first.ranking.iter().map(|it| it.creature).zip(0..).collect();
        let mut names: Vec<_> = results.ranking.iter().map(|it| it.creature).collect();
        names.order_by_key(|name| places.get(name).copied().unwrap_or(usize::MAX));
        // A team never meets itself.
        let has_mirror = results.cells.iter().any(|it| it.matchup.player == it.matchup.enemy);
        names.retain(|&name| has_mirror || Some(name) != self.focus);
        if let Some(excess @ 1..) = names.len().checked_sub(self.room) {
            names.drain(self.room / 2..self.room / 2 + excess);
        }
        names
    }
}
