//! The matchups of a report that are worth a look.

use foldhash::HashSet;
use mokepon_bots::Policy;
use mokepon_engine::battle::{BySide, Side};
use mokepon_rules::command::CommandLine;
use mokepon_rules::order::Order;

use super::cell::{Cell, Matchup};
use super::report::Results;
use crate::document::rate_text;

/// How many matchups a list of highlights has.
const HIGHLIGHTS: usize = 3;

/// A matchup worth a look.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Highlight<'g> {
    /// Who fought, and where.
    #[serde(flatten)]
    pub matchup: Matchup<'g>,
    /// What stands out, in words.
    pub finding: String,
    /// A command that prints one battle that shows it, unless a custom bot played that.
    pub command: Option<CommandLine>,
}

impl<'g> Results<'g> {
    /// Among equal gaps, the quickest come first.
    pub(super) fn most_lopsided(&self, simulate: &CommandLine) -> Vec<Highlight<'g>> {
        let gap = |Cell { tally, .. }: &Cell| {
            [tally.per_battle(tally.wins.abs_diff(tally.losses)), -tally.per_battle(tally.turns)]
        };
        self.top(gap, |cell @ Cell { matchup, tally, .. }| {
            let side = if tally.wins >= tally.losses { Side::Player } else { Side::Enemy };
            let (name, rate) = (matchup.creature(side), tally.per_battle(cell.wins(side)));
            let team = if self.team_size.is_some() { "the side of " } else { "" };
            let finding = format!("{team}{name} wins {} as the {side}", rate_text(rate));
            (cell.wins(side) > 0).then(|| {
                (finding, cell.first_win(side).and_then(|it| self.command(simulate, cell, it)))
            })
        })
    }

    pub(super) fn most_drawn_out(&self, simulate: &CommandLine) -> Vec<Highlight<'g>> {
        let turns = |cell: &Cell| [cell.tally.per_battle(cell.tally.turns), 0.0];
        self.top(turns, |cell @ Cell { tally, .. }| {
            let mut finding = format!("{:.1} turns on average", tally.per_battle(tally.turns));
            if tally.draws > 0 {
                finding += &format!(", {} drawn", rate_text(tally.per_battle(tally.draws)));
            }
            Some((finding, self.command(simulate, cell, cell.longest_battle())))
        })
    }

    /// The matchups that changed most, of those that changed beyond noise.
    pub(crate) fn most_changed(&self) -> Vec<Highlight<'g>> {
        let change = |cell: &Cell| cell.change().filter(|change| !change.is_within_noise());
        let size = |cell: &Cell| [change(cell).map_or(0.0, |change| change.value.abs()), 0.0];
        self.top(size, |cell| {
            let (change, now) = (change(cell)?.value, cell.score());
            Some((format!("from {} to {}", rate_text((now - change).abs()), rate_text(now)), None))
        })
    }

    fn command(&self, simulate: &CommandLine, cell: &Cell, battle: u64) -> Option<CommandLine> {
        // A named team's size is implied by the focus, which the command does not have.
        let usual_size = self.version.terms.size(&self.version.game, Side::Player);
        let size = Some(self.team_size.unwrap_or(1)).filter(|&size| size != usual_size);
        let policies =
            BySide { player: self.bots.player.built_in()?, enemy: self.bots.enemy.built_in()? };
        let policies =
            policies.map(|it| if cell.unsolved && it.solves() { Policy::Strong } else { it });
        let command = (simulate.clone())
            .flag("player", cell.matchup.player)
            .flag("enemy", cell.matchup.enemy)
            .flag("terrain", cell.matchup.terrain)
            .flags("team-size", size);
        Some(Policy::add_to(policies, command).flag("seed", cell.seed).flag("battle", battle))
    }

    /// The cells that score highest. A pair of creatures appears once, whatever its seats and ground.
    fn top(
        &self,
        score: impl Fn(&Cell) -> [f64; 2],
        tell: impl Fn(&Cell) -> Option<(String, Option<CommandLine>)>,
    ) -> Vec<Highlight<'g>> {
        let mut cells: Vec<_> = self.cells.iter().map(|cell| (score(cell), cell)).collect();
        cells.order_by(|(a, _), (b, _)| b[0].total_cmp(&a[0]).then(b[1].total_cmp(&a[1])));
        let mut seen = HashSet::default();
        let is_new = |&&Cell { matchup: Matchup { player, enemy, .. }, .. }: &&Cell<'g>| {
            seen.insert((player.min(enemy), player.max(enemy)))
        };
        let top = cells.into_iter().map(|(_, cell)| cell).filter(is_new).take(HIGHLIGHTS);
        top.filter_map(|cell| {
            tell(cell).map(|(finding, command)| Highlight {
                matchup: cell.matchup,
                finding,
                command,
            })
        })
        .collect()
    }
}
