//! Who beats whom, or what a change did to that, as a grid for a front end to colour.

mod labels;
mod square;

use std::collections::BTreeMap;

use mokepon_engine::battle::Side;
use mokepon_rules::prose::grouped;
pub use square::{Measure, Square};

use super::cell::Cell;
use super::report::{Matrix, Pairing, Report};

/// The squares that one page can hold and still open in a moment.
const MOST_SQUARES: usize = 150_000;

/// The creatures and the terrains that a report's heatmaps have room for.
#[derive(Clone, Debug)]
pub struct Atlas<'g> {
    /// The terrains that get a map each. `None` stands for all of them together.
    pub terrains: Vec<Option<&'g str>>,
    /// What there was no room for, in a sentence.
    pub omission: Option<String>,
    /// The most creatures along an edge.
    room: usize,
    focus: Option<&'g str>,
}

/// One version of a game on one terrain, or on all.
#[derive(Clone, Debug)]
pub struct Heatmap<'a> {
    /// What its squares show, and on what ground.
    pub caption: String,
    /// The creatures along the top.
    pub columns: Vec<&'a str>,
    /// Their names in little room. A long one keeps the parts that tell it from the others.
    pub labels: Vec<String>,
    /// Each row's name, and its square in each column that has such a matchup.
    pub rows: Vec<(String, Vec<Option<Square<'a>>>)>,
}

impl<'g> Atlas<'g> {
    /// The room in a page that has a map of every version under every pair of bots.
    pub fn of(report: &Report<'g>) -> Self {
        let matrices = || report.pairings.iter().flat_map(|pairing| &pairing.matrices);
        let mut names = Vec::new();
        for &(terrain, _) in matrices().flat_map(|matrix| &matrix.summary.terrains) {
            names.extend((!names.contains(&terrain)).then_some(terrain));
        }
        let all = (names.len() > 1).then_some(None);
        let mut terrains: Vec<_> = all.into_iter().chain(names.into_iter().map(Some)).collect();
        let creatures = matrices().map(|matrix| matrix.summary.ranking.len()).max().unwrap_or(0);
        let room = |grounds: usize| {
            let squares = MOST_SQUARES / (matrices().count() * grounds).max(1);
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

    /// One map. Every version of a pairing has its creatures in the order of the first's ranking.
    pub fn heatmap<'a>(
        &self,
        pairing: &'a Pairing,
        matrix: &'a Matrix,
        terrain: Option<&str>,
        measure: Measure,
    ) -> Heatmap<'a>
    where
        'g: 'a,
    {
        let mut pairs = BTreeMap::<_, Vec<&Cell>>::new();
        for cell in matrix.cells.iter().filter(|it| terrain.is_none_or(|t| t == it.matchup.terrain))
        {
            pairs.entry((cell.matchup.player, cell.matchup.enemy)).or_default().push(cell);
        }
        let (columns, ground) =
            (self.creatures(pairing, matrix), terrain.unwrap_or("all terrains"));
        let row = |own: &'a str, side: Side| {
            let square = |&other: &&'a str| {
                let cells =
                    pairs.get(&if side == Side::Player { (own, other) } else { (other, own) })?;
                let seat = self.focus.map(|_| format!(" as the {side}")).unwrap_or_default();
                Square::new(
                    format!("{own}{seat} against {other} on {ground}"),
                    cells,
                    side,
                    measure,
                )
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
        let first = if matrix.player_moves_first { ", who moves first," } else { "" };
        let who = self.focus.map_or(format!("the player (row){first}"), str::to_owned);
        let caption = match measure {
            Measure::Wins => format!("How often {who} beats each column on {ground}, in percent"),
            Measure::Change => {
                format!("The change in how often {who} beats each column on {ground}, in points")
            }
        };
        Heatmap { caption, labels: labels::of(&columns), columns, rows }
    }

    fn creatures<'a>(&self, pairing: &'a Pairing, matrix: &'a Matrix) -> Vec<&'a str> {
        let first = pairing.matrices.iter().take(1).flat_map(|it| &it.summary.ranking);
        let places: BTreeMap<_, _> = first.map(|it| it.creature).zip(0..).collect();
        let mut names: Vec<_> = matrix.summary.ranking.iter().map(|it| it.creature).collect();
        names.sort_by_key(|name| places.get(name).copied().unwrap_or(usize::MAX));
        // A team never meets itself.
        let has_mirror = matrix.cells.iter().any(|it| it.matchup.player == it.matchup.enemy);
        names.retain(|&name| has_mirror || Some(name) != self.focus);
        if let Some(excess @ 1..) = names.len().checked_sub(self.room) {
            names.drain(self.room / 2..self.room / 2 + excess);
        }
        names
    }
}
