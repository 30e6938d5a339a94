//! One battle between bots or scripts, as `simulate` plays it.

use mokepon_bots::{Policy, watch};
use mokepon_engine::battle::{Battle, BySide, Setup, Side};
use mokepon_engine::log::Line;
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;

use crate::chooser::{ChooseError, Chooser, Seats};
use crate::episode::{BattleReport, Episode, NoRecord, advance};
use crate::record::Record;

/// A battle that has been played as far as its choosers took it.
///
/// Every method needs the [`Game`] that it was played in.
///
/// ```
/// # use mokepon_core::{*, analysis::OneThread, play::Simulation};
/// let (game, mut choosers) = (Game::classic(), BySide::default());
/// let simulation = Simulation::play(&game, &Setup::default(), 42, 0, &mut choosers, &OneThread)?;
/// simulation.lines(&game, false).for_each(|line| println!("{line}"));
/// let json = serde_json::to_value(simulation.report(&game, false))?;
/// assert_eq!(json["turns"], simulation.battle().turn());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    episode: Episode,
    enemy_policy: Policy,
    failure: Option<ChooseError>,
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
                runner
                    .advance((battle.turn() - std::mem::replace(&mut turn, battle.turn())).into());
            };
            let played = advance(
                game,
                std::slice::from_mut(&mut episode),
                choosers,
                &watch(runner),
                progress,
            );
            failure = played.err().map(|(_, why)| why);
        }
        task.check()?;
        Ok(Self { episode, enemy_policy: choosers.enemy.policy().unwrap_or_default(), failure })
    }

    /// The battle as it was left.
    pub fn battle(&self) -> &Battle {
        self.episode.battle()
    }

    /// The side whose script has run out, if that is what stopped the battle.
    pub fn waits_for(&self) -> Option<Side> {
        self.episode.to_act()
    }

    /// The battle with its past, to look into or to play on.
    pub fn into_episode(self) -> Episode {
        self.episode
    }

    /// Why a side could not choose, if that is what stopped the battle.
    pub fn failure(&self) -> Option<&ChooseError> {
        self.failure.as_ref()
    }

    /// The log, and with `explain` what it hides.
    pub fn lines<'a>(&'a self, game: &'a Game, explain: bool) -> impl Iterator<Item = Line> + 'a {
        self.episode.lines(game, explain)
    }

    /// Its record. On resuming that, the player's side is for a person to take.
    pub fn record(&self, game: &Game) -> Result<Record, NoRecord> {
        self.episode.record(game, BySide { player: None, enemy: Some(self.enemy_policy) })
    }

    /// What serialises as `simulate --format json`.
    pub fn report<'a>(&'a self, game: &'a Game, explain: bool) -> BattleReport<'a> {
        self.episode.report(game, explain)
    }
}
