//! The matchups of a report that are worth a look.

use std::collections::BTreeSet;

use mokepon_bots::Policy;
use mokepon_rules::command::CommandLine;

use super::cell::{Cell, Matchup};
use super::report::{Matrix, Pairing, Report};
use super::wording::rate_text;

/// How many matchups a list of highlights has.
const HIGHLIGHTS: usize = 3;

/// A matchup worth a look, and one battle that shows why.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Highlight<'g> {
    /// Who fought, and where.
    #[serde(flatten)]
    pub matchup: Matchup<'g>,
    /// What stands out, in words.
    pub finding: String,
    /// The battle's seed.
    #[serde(skip)]
    pub seed: u64,
    /// Its number.
    #[serde(skip)]
    pub battle: u64,
    /// A command that prints it, unless a custom bot played it.
    pub command: Option<CommandLine>,
}

impl Report<'_> {
    /// The matchups with the widest gap between the sides; among equals, the quickest.
    pub fn lopsided<'g>(&self, pairing: &Pairing, matrix: &Matrix<'g>) -> Vec<Highlight<'g>> {
        let gap = |Cell { tally, .. }: &Cell| {
            [tally.per_battle(tally.wins.abs_diff(tally.losses)), -tally.per_battle(tally.turns)]
        };
        let highlight = |cell: &Cell<'g>| {
            let side = cell.favourite();
            let (name, rate) =
                (cell.matchup.creature(side), cell.tally.per_battle(cell.wins(side)));
            let team = if matrix.teams.is_some() { "the side of " } else { "" };
            let finding = format!("{team}{name} wins {} as the {side}", rate_text(rate));
            Some(self.highlight(pairing, matrix, cell, finding, cell.first_win(side)?))
        };
        matrix.top(gap).into_iter().filter_map(highlight).collect()
    }

    /// The matchups whose battles take the most turns.
    pub fn drawn_out<'g>(&self, pairing: &Pairing, matrix: &Matrix<'g>) -> Vec<Highlight<'g>> {
        let turns = |cell: &Cell| cell.tally.per_battle(cell.tally.turns);
        let highlight = |cell: &Cell<'g>| {
            let mut finding = format!("{:.1} turns on average", turns(cell));
            if cell.tally.draws > 0 {
                finding +=
                    &format!(", {} drawn", rate_text(cell.tally.per_battle(cell.tally.draws)));
            }
            self.highlight(pairing, matrix, cell, finding, cell.longest_battle())
        };
        matrix.top(|cell| [turns(cell), 0.0]).into_iter().map(highlight).collect()
    }

    fn highlight<'g>(
        &self,
        pairing: &Pairing,
        matrix: &Matrix,
        cell: &Cell<'g>,
        finding: String,
        battle: u64,
    ) -> Highlight<'g> {
        let Cell { matchup, seed, .. } = *cell;
        let command = pairing.policies.player.zip(pairing.policies.enemy).map(|(player, enemy)| {
            let command = (self.simulate.clone())
                .flag("player", matchup.player)
                .flag("enemy", matchup.enemy)
                .flag("terrain", matchup.terrain);
            let command = matrix
                .implied_size
                .into_iter()
                .fold(command, |it, size| it.flag("team-size", size));
            let policies = [("policy", player), ("enemy-policy", enemy)].into_iter();
            let unusual = policies.filter(|&(_, policy)| policy != Policy::default());
            let command =
                unusual.fold(command, |command, (name, policy)| command.flag(name, policy));
            command.flag("seed", seed).flag("battle", battle)
        });
        Highlight { matchup, finding, seed, battle, command }
    }
}

impl<'g> Matrix<'g> {
    /// The matchups that changed most, of those that changed beyond noise.
    pub fn most_changed(&self) -> impl Iterator<Item = String> {
        let change = |cell: &Cell| cell.change().filter(|change| !change.is_within_noise());
        let size = |cell: &Cell| [change(cell).map_or(0.0, |change| change.value.abs()), 0.0];
        self.top(size).into_iter().filter_map(move |cell| {
            let (change, now) = (change(cell)?.value, cell.tally.win_rate());
            let (from, to) = (rate_text((now - change).abs()), rate_text(now));
            Some(format!("{}: from {from} to {to}", cell.matchup))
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
