//! What a run found, and the wording and the choice of highlights that the renderers share.

use std::collections::BTreeSet;

use mokepon_core::analysis::{Cell, Effort, Estimate, Matchup, Standing, Summary};
use mokepon_core::{BySide, Policy};

use super::repeat;
use super::versions::Version;
use crate::output::counted;

/// How many matchups a list of highlights has.
const HIGHLIGHTS: usize = 3;

pub struct Report<'g> {
    pub seed: u64,
    pub effort: Effort,
    /// The creature of `--player`.
    pub focus: Option<&'g str>,
    /// The key of `--sweep`.
    pub sweep: Option<&'g str>,
    /// What a `simulate` command needs in order to play the same game.
    pub flags: String,
    pub pairings: Vec<Pairing<'g>>,
}

/// The results under one pair of policies.
pub struct Pairing<'g> {
    pub policies: BySide<Policy>,
    /// One for each version that has any of the matchups.
    pub matrices: Vec<Matrix<'g>>,
}

pub struct Matrix<'g> {
    /// What was changed, unless it is the game as it is.
    pub change: Option<&'g str>,
    pub cells: Vec<Cell<'g>>,
    pub summary: Summary<'g>,
}

/// A matchup worth a look.
#[derive(serde::Serialize)]
pub struct Highlight<'g> {
    #[serde(flatten)]
    pub matchup: Matchup<'g>,
    pub finding: String,
    pub command: String,
}

/// One creature across the versions.
pub struct Row<'a> {
    pub creature: &'a str,
    pub before: Option<&'a Standing<'a>>,
    pub after: Vec<Option<&'a Standing<'a>>>,
}

impl Report<'_> {
    /// `1,000 battles a matchup, seed 42`.
    pub fn method(&self) -> String {
        let effort = match self.effort {
            Effort::Precision(precision) => {
                format!("each matchup to ±{}%", (100.0 * precision) as f32)
            }
            effort => format!("{} a matchup", counted(effort.most(), "battle")),
        };
        format!("{effort}, seed {}", self.seed)
    }

    /// What the win rates of a ranking are.
    pub fn scope(&self) -> String {
        match self.focus {
            Some(focus) => format!("{focus} against all, and each of the others against {focus}"),
            None => "Each creature against all the others".to_owned(),
        }
    }

    /// The matchups with the widest gap between the sides; among equals, the quickest.
    pub fn lopsided<'g>(&self, pairing: &Pairing, matrix: &Matrix<'g>) -> Vec<Highlight<'g>> {
        let gap = |Cell { tally, .. }: &Cell| {
            [tally.per_battle(tally.wins.abs_diff(tally.losses)), -tally.per_battle(tally.turns)]
        };
        let highlight = |cell: &Cell<'g>| {
            let side = cell.favourite();
            let (name, rate) =
                (cell.matchup.creature(side), cell.tally.per_battle(cell.wins(side)));
            let finding = format!("{name} wins {} as the {side}", rate_text(rate));
            Some(self.highlight(pairing, cell, finding, cell.first_win(side)?))
        };
        matrix.top(gap).into_iter().filter_map(highlight).collect()
    }

    pub fn drawn_out<'g>(&self, pairing: &Pairing, matrix: &Matrix<'g>) -> Vec<Highlight<'g>> {
        let turns = |cell: &Cell| cell.tally.per_battle(cell.tally.turns);
        let highlight = |cell: &Cell<'g>| {
            let mut finding = format!("{:.1} turns on average", turns(cell));
            if cell.tally.draws > 0 {
                finding +=
                    &format!(", {} drawn", rate_text(cell.tally.per_battle(cell.tally.draws)));
            }
            self.highlight(pairing, cell, finding, cell.longest_battle())
        };
        matrix.top(|cell| [turns(cell), 0.0]).into_iter().map(highlight).collect()
    }

    fn highlight<'g>(
        &self,
        pairing: &Pairing,
        cell: &Cell<'g>,
        finding: String,
        battle: u64,
    ) -> Highlight<'g> {
        let command = repeat::command(&self.flags, pairing.policies, cell, battle);
        Highlight { matchup: cell.matchup, finding, command }
    }
}

impl<'g> Pairing<'g> {
    pub fn name(&self) -> String {
        format!("{} against {}", self.policies.player, self.policies.enemy)
    }

    /// The game as it is, unless `--player` names a creature that only a change brings.
    pub fn base(&self) -> Option<&Matrix<'g>> {
        self.matrices.first().filter(|matrix| matrix.change.is_none())
    }

    pub fn changed(&self) -> &[Matrix<'g>] {
        &self.matrices[usize::from(self.base().is_some())..]
    }

    /// Every creature of the game and of `changed`, from the largest gain in the last of those.
    pub fn rows<'a>(&'a self, changed: &'a [Matrix<'a>]) -> Vec<Row<'a>> {
        let mut seen = BTreeSet::new();
        let all = self.base().into_iter().chain(changed).flat_map(|it| &it.summary.ranking);
        let row = |creature| Row {
            creature,
            before: self.base().and_then(|base| base.summary.standing(creature)),
            after: changed.iter().map(|matrix| matrix.summary.standing(creature)).collect(),
        };
        let mut rows: Vec<_> =
            all.map(|it| it.creature).filter(|&name| seen.insert(name)).map(row).collect();
        let gain = |row: &Row| {
            row.after.last().and_then(|&last| last?.change).map_or(f64::MAX, |change| change.value)
        };
        rows.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        rows
    }
}

impl<'g> Matrix<'g> {
    /// Takes each matchup's cells, one for each version.
    pub fn of_each(
        versions: &'g [Version],
        matchups: impl Iterator<Item = Vec<Option<Cell<'g>>>>,
    ) -> Vec<Self> {
        let mut by_version = vec![Vec::new(); versions.len()];
        for cells in matchups {
            by_version.iter_mut().zip(cells).for_each(|(all, cell)| all.extend(cell));
        }
        let matrix = |(version, cells): (&'g Version, Vec<_>)| {
            Some(Self { change: version.change.as_deref(), summary: Summary::of(&cells)?, cells })
        };
        versions.iter().zip(by_version).filter_map(matrix).collect()
    }

    /// The value that a sweep gave its key.
    pub fn value(&self) -> &str {
        self.change.and_then(|change| change.split_once('=')).map_or("", |(_, value)| value)
    }

    /// The matchups that changed most, of those that changed beyond noise.
    pub fn most_changed(&self) -> impl Iterator<Item = String> {
        let change = |cell: &Cell| cell.change().filter(|change| !change.is_within_noise());
        let size = |cell: &Cell| [change(cell).map_or(0.0, |change| change.value.abs()), 0.0];
        self.top(size).into_iter().filter_map(move |cell| {
            let (change, now) = (change(cell)?.value, cell.tally.win_rate());
            let (from, to) = (rate_text((now - change).abs()), rate_text(now));
            Some(format!("{}: from {from} to {to}", describe(cell.matchup)))
        })
    }

    /// The cells that score highest. A pair of creatures appears once, whatever its seats and ground.
    fn top(&self, score: impl Fn(&Cell) -> [f64; 2]) -> Vec<&Cell<'g>> {
        let mut cells: Vec<_> = self.cells.iter().map(|cell| (score(cell), cell)).collect();
        cells.sort_by(|(a, _), (b, _)| b[0].total_cmp(&a[0]).then(b[1].total_cmp(&a[1])));
        let mut seen = BTreeSet::new();
        let is_new = |&&Cell { matchup: Matchup { player, enemy, .. }, .. }: &&Cell<'g>| {
            seen.insert((player.min(enemy), player.max(enemy)))
        };
        cells.into_iter().map(|(_, cell)| cell).filter(is_new).take(HIGHLIGHTS).collect()
    }
}

pub fn describe(matchup: Matchup) -> String {
    format!("{} against {} on {}", matchup.player, matchup.enemy, matchup.terrain)
}

/// `51.4%`.
pub fn rate_text(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A difference in points: `+1.25`.
pub fn points(difference: f64) -> String {
    format!("{:+.2}", 100.0 * difference)
}

/// `±0.20`, in points.
pub fn margin(estimate: Estimate) -> String {
    format!("±{:.2}", 100.0 * estimate.margin())
}
