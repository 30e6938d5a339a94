//! An episode's past, told or restored by playing it again. So even a very long battle takes little
//! memory.

use std::sync::Arc;

use mokepon_bots::Policy;
use mokepon_engine::battle::{
    Action, Battle, BattleState, BySide, Refusal, Setup, Side, StateError,
};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::log::Line;
use mokepon_rules::game::Game;
use mokepon_rules::limits;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::{Episode, Origin};
use crate::record::{Record, RecordError, Recorder};
use crate::world::{MoveReport, Relay};

impl Episode {
    /// What the start did, and then what each action did.
    pub fn moves<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = MoveReport> + 'a {
        let (mut dice, mut events) = (SeededDice::new(self.seed, self.number), Vec::new());
        let battle = self.origin.begin(game, &mut dice, &mut Relay(&mut events));
        let start = MoveReport::of_battle(&battle, events);
        std::iter::once(start).chain(replay(game, (battle, dice), &self.actions))
    }

    /// The log, and with `explain` what it hides.
    pub fn lines<'a>(&'a self, game: &'a Game, explain: bool) -> impl Iterator<Item = Line> + 'a {
        self.moves(game).flat_map(move |it| it.told(game, explain))
    }

    /// Its record. `policies` go on choosing when that is resumed.
    pub fn record(
        &self,
        game: &Game,
        policies: BySide<Option<Policy>>,
    ) -> Result<Record, RecordError> {
        let setup = self.setup().ok_or(RecordError::Imagined)?;
        let mut recorder = Recorder::start(game, setup, self.seed(), self.number());
        recorder.set_policies(policies);
        let (mut lines, mut bytes) = (0, 0);
        for &action in self.actions() {
            recorder.act(game, action).expect("it was legal before");
            let log = recorder.record().log();
            // A file spends more on a line than its text: an indent, quotes, a comma and its end.
            bytes += log[lines..].iter().map(|line| line.len() + 8).sum::<usize>();
            lines = log.len();
            if bytes > limits::RECORD_BYTES {
                return Err(RecordError::TooLarge);
            }
        }
        Ok(recorder.into_record())
    }

    /// What serialises as `simulate --format json`.
    pub fn report<'a>(&'a self, game: &'a Game, explain: bool) -> BattleReport<'a> {
        BattleReport { game, episode: self, explain }
    }
}

/// What each of some actions did, which were taken in this battle with these dice.
pub(super) fn replay(
    game: &Game,
    (mut battle, mut dice): (Battle, SeededDice),
    actions: &[Action],
) -> impl Iterator<Item = MoveReport> {
    actions.iter().map(move |&action| {
        let mut events = Vec::new();
        battle.act(game, action, &mut dice, &mut Relay(&mut events)).expect("it was legal before");
        MoveReport::of_battle(&battle, events)
    })
}

/// An [`Episode`] for serde. Its log and its events are made as they are written.
#[derive(Clone, Copy)]
pub struct BattleReport<'a> {
    game: &'a Game,
    episode: &'a Episode,
    explain: bool,
}

impl Serialize for BattleReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { game, episode, explain }, battle) = (*self, self.episode.battle());
        let log = || episode.lines(game, explain).map(|line| line.to_string());
        let events = || episode.moves(game).flat_map(|report| report.events().to_vec());
        let mut report = serializer.serialize_struct("BattleReport", 10)?;
        report.serialize_field("seed", &episode.seed().to_string())?;
        report.serialize_field("battle", &episode.number().to_string())?;
        let lead = |side| battle.team(side).next().map(|(_, it)| &game[it.creature()].name);
        report.serialize_field("player", &lead(Side::Player))?;
        report.serialize_field("enemy", &lead(Side::Enemy))?;
        report.serialize_field("terrain", &game[battle.terrain()].name)?;
        report.serialize_field("ending", &battle.ending())?;
        report.serialize_field("turns", &battle.turn())?;
        report.serialize_field("log", &Streamed(log))?;
        report.serialize_field("events", &game.named(Streamed(events)))?;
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

/// An [`Episode`] for serde, without its set-up. It holds ids, so it serves to hand an episode to
/// another process with the same game. To keep one, use its [record](Episode::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedEpisode {
    midway: Option<BattleState>,
    seed: u64,
    number: u64,
    actions: Vec<Action>,
    forfeited_by: Option<Side>,
}

/// Why a [`SavedEpisode`] does not fit a game and a set-up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// The battle that it took up cannot be.
    #[error(transparent)]
    State(#[from] StateError),
    /// One of its actions cannot be taken.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Episode {
    /// It as plain data.
    pub fn save(&self, game: &Game) -> SavedEpisode {
        let midway = match &self.origin {
            Origin::Start(_) => None,
            Origin::Midway(battle) => Some(battle.state(game)),
        };
        let Self { seed, number, forfeited_by, .. } = *self;
        SavedEpisode { midway, seed, number, actions: self.actions.clone(), forfeited_by }
    }

    /// An episode as it was saved, given the game and the set-up that it had.
    pub fn restore(
        game: &Game,
        setup: impl Into<Arc<Setup>>,
        saved: &SavedEpisode,
    ) -> Result<Self, RestoreError> {
        let origin = match &saved.midway {
            None => Origin::Start(setup.into()),
            Some(state) => Origin::Midway(Arc::new(Battle::from_state(game, state)?)),
        };
        let mut episode = Self::new(game, origin, saved.seed, saved.number);
        saved.actions.iter().try_for_each(|&action| episode.act(game, action))?;
        Ok(Self { forfeited_by: saved.forfeited_by, ..episode })
    }
}
