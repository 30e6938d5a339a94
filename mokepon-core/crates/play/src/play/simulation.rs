//! What `simulate` plays and reports: one battle between bots or scripts, or the totals of many.

use std::fmt;

use mokepon_bots::{Policy, watch};
use mokepon_engine::Tally;
use mokepon_engine::battle::{Battle, BySide, Setup};
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;
use mokepon_rules::prose::{counted, grouped, percent};
use mokepon_rules::text::as_string;
use serde::Serialize;

use crate::caveat;
use crate::chooser::{ChooseError, Chooser, Seats};
use crate::episode::{Episode, advance};
use crate::record::{Record, RecordError};

/// A battle that has been played as far as its choosers took it.
///
/// ```
/// # use mokepon_core::{*, analysis::OneThread, play::Simulation};
/// let (game, mut choosers) = (Game::classic(), BySide::default());
/// let played = Simulation::play(&game, &Setup::default(), 42, 0, &mut choosers, &OneThread)?;
/// played.episode.lines(&game, false).for_each(|line| println!("{line}"));
/// let json = serde_json::to_value(played.episode.report(&game, false))?;
/// assert_eq!(json["turns"], played.episode.battle().turn());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The battle with its past, to look into or to play on. A side that is still to act has run out
    /// of script, or has failed.
    pub episode: Episode,
    /// Why a side could not choose, if that is what stopped the battle.
    pub failure: Option<ChooseError>,
    enemy_policy: Policy,
}

impl Simulation {
    /// Plays battle `number` of a seed until it ends, a script runs out or a chooser
    /// [fails](Self::failure).
    pub fn play(
        game: &Game,
        setup: &Setup,
        seed: u64,
        number: u64,
        choosers: &mut Seats,
        runner: &dyn Runner,
    ) -> Result<Self, Cancelled> {
        Chooser::pair(choosers);
        Chooser::prepare(choosers, game, setup.larger_team(game), runner)?;
        let task = Task::begin(runner, "turns", setup.turn_limit(game).into());
        let mut episode = Episode::start(game, setup.clone(), seed, number);
        let mut failure = Chooser::typo(choosers, game, episode.battle());
        if failure.is_none() {
            let mut turn = 1;
            let progress = |battle: &Battle, _, _| {
                let before = std::mem::replace(&mut turn, battle.turn());
                runner.advance((battle.turn() - before).into());
            };
            let episodes = std::slice::from_mut(&mut episode);
            let played = advance(game, episodes, choosers, &watch(runner), progress);
            failure = played.err().map(|(_, why)| why);
        }
        task.check()?;
        Ok(Self { episode, enemy_policy: choosers.enemy.policy().unwrap_or_default(), failure })
    }

    /// Its record. On resuming that, the player's side is for a person to take.
    pub fn record(&self, game: &Game) -> Result<Record, RecordError> {
        self.episode.record(game, BySide { player: None, enemy: Some(self.enemy_policy) })
    }
}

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
