//! One battle between bots or scripts, as `simulate` plays it.

use mokepon_bots::{Policy, watch};
use mokepon_engine::battle::{Battle, BySide, Setup};
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;

use crate::chooser::{ChooseError, Chooser, Seats};
use crate::episode::{Episode, NoRecord, advance};
use crate::record::Record;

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
    pub fn record(&self, game: &Game) -> Result<Record, NoRecord> {
        self.episode.record(game, BySide { player: None, enemy: Some(self.enemy_policy) })
    }
}
