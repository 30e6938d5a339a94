//! One battle between bots or scripts, and what `simulate` reports of it.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::analysis::{Cancelled, Runner, Task, study};
use crate::battle::{Action, Battle, BySide, Setup, Side};
use crate::chooser::{ChooseError, Chooser};
use crate::dice::SeededDice;
use crate::game::Game;
use crate::limits;
use crate::log::Line;
use crate::policy::Policy;
use crate::record::{Record, Recorder, TooLarge};
use crate::world::{MoveReport, Relay};

/// A battle that has been played as far as its choosers took it.
///
/// It keeps only the actions, and plays them again for each view, so even a very long battle takes
/// little memory. Every method needs the [`Game`] that it was played in.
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
    setup: Setup,
    seed: u64,
    number: u64,
    enemy_policy: Policy,
    actions: Vec<Action>,
    battle: Battle,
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
        choosers: &mut BySide<Chooser>,
        runner: &dyn Runner,
    ) -> Result<Self, Cancelled> {
        Chooser::pair(&mut choosers.player, &mut choosers.enemy);
        study(Chooser::subject(choosers, game, setup), runner)?;
        let task = Task::begin(runner, "turns", setup.turn_limit(game).into());
        let (mut dice, mut actions) = (SeededDice::new(seed, number), Vec::new());
        let mut battle = Battle::start(game, setup, &mut dice, &mut ());
        let typo = |side| choosers[side].check_unused(game, &battle, side).err();
        let mut failure = Side::BOTH.into_iter().find_map(typo);
        while let Some(side) = battle.to_act().filter(|_| failure.is_none()) {
            // A copy of the dice, since only the action is kept.
            match choosers[side].choose(game, &battle, &mut dice.clone()) {
                Ok(Some(action)) => {
                    let turn = battle.turn();
                    battle
                        .act(game, action, &mut dice, &mut ())
                        .expect("a chooser picks a legal action");
                    actions.push(action);
                    task.advance((battle.turn() - turn).into())?;
                }
                Ok(None) => break,
                Err(error) => failure = Some(error),
            }
        }
        let enemy_policy = choosers.enemy.policy().unwrap_or_default();
        Ok(Self { setup: setup.clone(), seed, number, enemy_policy, actions, battle, failure })
    }

    /// The battle as it was left.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Why a side could not choose, if that is what stopped the battle.
    pub fn failure(&self) -> Option<&ChooseError> {
        self.failure.as_ref()
    }

    /// What the start did, and then what each action did.
    pub fn moves<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = MoveReport> + 'a {
        let (mut dice, mut events) = (SeededDice::new(self.seed, self.number), Vec::new());
        let mut battle = Battle::start(game, &self.setup, &mut dice, &mut Relay(&mut events));
        let player = battle.creatures().player;
        let start = MoveReport::new(player, events, Some(battle.clone()));
        std::iter::once(start).chain(self.actions.iter().map(move |&action| {
            let mut events = Vec::new();
            battle
                .act(game, action, &mut dice, &mut Relay(&mut events))
                .expect("it was legal before");
            MoveReport::new(player, events, Some(battle.clone()))
        }))
    }

    /// The log, and with `explain` what it hides.
    pub fn lines<'a>(&'a self, game: &'a Game, explain: bool) -> impl Iterator<Item = Line> + 'a {
        self.moves(game).flat_map(move |it| if explain { it.explain(game) } else { it.lines(game) })
    }

    /// Its record. On resuming that, the player's side is for a person to take.
    pub fn record(&self, game: &Game) -> Result<Record, TooLarge> {
        let mut recorder = Recorder::start(game, &self.setup, self.seed, self.number);
        recorder.set_policies(BySide { player: None, enemy: Some(self.enemy_policy) });
        let (mut lines, mut bytes) = (0, 0);
        for &action in &self.actions {
            recorder.act(game, action).expect("it was legal before");
            let log = recorder.record().log();
            // A file spends more on a line than its text: an indent, quotes, a comma and its end.
            bytes += log[lines..].iter().map(|line| line.len() + 8).sum::<usize>();
            lines = log.len();
            if bytes > limits::RECORD_BYTES {
                return Err(TooLarge);
            }
        }
        Ok(recorder.into_record())
    }

    /// What serialises as `simulate --format json`.
    pub fn report<'a>(&'a self, game: &'a Game, explain: bool) -> BattleReport<'a> {
        BattleReport { game, simulation: self, explain }
    }
}

/// A [`Simulation`] for serde. Its log and its events are made as they are written.
#[derive(Clone, Copy)]
pub struct BattleReport<'a> {
    game: &'a Game,
    simulation: &'a Simulation,
    explain: bool,
}

impl Serialize for BattleReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { game, simulation, explain }, battle) = (*self, &self.simulation.battle);
        let log = || simulation.lines(game, explain).map(|line| line.to_string());
        let events = || {
            let events = simulation.moves(game).flat_map(|report| report.events().to_vec());
            events.map(|event| game.to_json(&event))
        };
        let mut report = serializer.serialize_struct("BattleReport", 10)?;
        report.serialize_field("seed", &simulation.seed.to_string())?;
        report.serialize_field("battle", &simulation.number.to_string())?;
        let lead = |side| battle.team(side).next().map(|(_, it)| &game[it.creature()].name);
        report.serialize_field("player", &lead(Side::Player))?;
        report.serialize_field("enemy", &lead(Side::Enemy))?;
        report.serialize_field("terrain", &game[battle.terrain()].name)?;
        report.serialize_field("ending", &battle.ending())?;
        report.serialize_field("turns", &battle.turn())?;
        report.serialize_field("log", &Streamed(log))?;
        report.serialize_field("events", &Streamed(events))?;
        report.serialize_field("state", &battle.state(game))?;
        report.end()
    }
}

/// A list that is never held whole.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
