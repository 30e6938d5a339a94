//! What `simulate --battles` reports.

use std::fmt;

use mokepon_engine::Tally;
use mokepon_engine::battle::{BySide, Setup};
use mokepon_rules::game::Game;
use mokepon_rules::prose::{counted, grouped, percent};
use mokepon_rules::text::as_string;
use serde::Serialize;

use crate::caveat;
use crate::chooser::Chooser;

/// The summary of many battles, for the player. `Display` gives it as a small table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BatchReport {
    /// The totals.
    #[serde(flatten)]
    pub tally: Tally,
    /// The turns begun in an average battle.
    pub mean_turns: f64,
    /// The share of battles won.
    pub win: f64,
    /// The low end of its 95% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// The seed.
    #[serde(with = "as_string")]
    pub seed: u64,
    /// Who chose for the player. See [`Chooser::describe`].
    pub policy: String,
    /// Who chose for the enemy.
    pub enemy_policy: String,
    /// A warning to show with the totals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
}

impl BatchReport {
    /// Sums up battles of this set-up and seed between these choosers.
    pub fn new(
        game: &Game,
        setup: &Setup,
        seed: u64,
        choosers: &BySide<Chooser>,
        tally: Tally,
    ) -> Self {
        let is_idle = |side| choosers[side].is_random() && setup.may_have_items_to_use(game, side);
        let (low, high) = tally.interval();
        Self {
            tally,
            mean_turns: tally.per_battle(tally.turns),
            win: tally.win_rate(),
            low,
            high,
            seed,
            policy: choosers.player.describe(),
            enemy_policy: choosers.enemy.describe(),
            caveat: caveat::of_idle_items(BySide::from_fn(is_idle)),
        }
    }
}

impl fmt::Display for BatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tally, seed, policy, enemy_policy, .. } = self;
        let (battles, width) = (counted(tally.battles, "battle"), grouped(tally.battles).len());
        let row = |name: &str, count| {
            format!(
                "{name:<10}  {:>width$}  {:>7}",
                grouped(count),
                percent(tally.per_battle(count))
            )
        };
        writeln!(f, "{battles} of seed {seed}, {policy} against {enemy_policy}")?;
        let [low, high] = [self.low, self.high].map(percent);
        writeln!(f, "{}  (95% interval {low} to {high})", row("wins", tally.wins))?;
        writeln!(f, "{}\n{}", row("losses", tally.losses), row("draws", tally.draws))?;
        if tally.unfinished > 0 {
            writeln!(f, "{}", row("unfinished", tally.unfinished))?;
        }
        writeln!(f, "mean turns  {:.2}", self.mean_turns)?;
        self.caveat.iter().try_for_each(|caveat| writeln!(f, "caveat      {caveat}"))
    }
}
