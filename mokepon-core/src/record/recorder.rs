use super::{Record, Start};
use crate::battle::{Action, Battle, Event, Refusal, Setup};
use crate::chooser::{ChooseError, Chooser};
use crate::dice::SeededDice;
use crate::game::Game;
use crate::log::Narrator;

/// A seeded battle that keeps its own [`Record`].
///
/// ```
/// # use mokepon_core::{*, record::*};
/// let game = Game::classic();
/// let mut recorder = Recorder::start(&game, &Setup::default(), 42, 0);
/// while let Some(action) = recorder.choose(&game, &mut Chooser::default())? {
///     recorder.act(&game, action)?;
/// }
/// let record = Record::from_json(&recorder.record().to_json())?;
/// assert_eq!(record.rerun(&game, |_| {})?.difference, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    battle: Battle,
    dice: SeededDice,
    events: Vec<Event>,
    record: Record,
}

impl Recorder {
    /// Starts battle number `battle` of a seed.
    pub fn start(game: &Game, setup: &Setup, seed: u64, battle: u64) -> Self {
        let (number, mut dice, mut events) = (battle, SeededDice::new(seed, battle), Vec::new());
        let battle = Battle::start(game, setup, &mut dice, &mut events);
        let start = Start::Battle {
            battle: number,
            player: game[battle.creatures().player].name.clone(),
            enemy: game[battle.creatures().enemy].name.clone(),
            terrain: game[battle.terrain()].name.clone(),
            inventory: setup.inventory.state(game),
            equipped: setup.inventory.equipped().map(|tool| game[tool].key.clone()),
            max_turns: setup.max_turns,
        };
        let record =
            Record { seed, start, actions: Vec::new(), log: Vec::new(), data: game.data().clone() };
        let mut recorder = Self { battle, dice, events, record };
        recorder.write_log(game);
        recorder
    }

    /// Asks a chooser for the next action, with this battle's dice.
    pub fn choose(
        &mut self,
        game: &Game,
        chooser: &mut Chooser,
    ) -> Result<Option<Action>, ChooseError> {
        chooser.choose(game, &self.battle, &mut self.dice)
    }

    /// Takes an action and records it. A refused action changes nothing.
    pub fn act(&mut self, game: &Game, action: Action) -> Result<(), Refusal> {
        let mut events = Vec::new();
        self.battle.act(game, action, &mut self.dice, &mut events)?;
        self.events = events;
        self.record.actions.push(action.name(game).to_owned());
        self.write_log(game);
        Ok(())
    }

    /// The battle as it stands.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The events of the last action, or of the battle's start.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The record so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    fn write_log(&mut self, game: &Game) {
        let lines = Narrator::new(game, &self.battle).lines(&self.events);
        self.record.log.extend(lines.iter().map(ToString::to_string));
    }
}
