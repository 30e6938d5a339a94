//! An episode's past, told by playing it again. So even a very long battle takes little memory.

use mokepon_bots::Policy;
use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::log::Line;
use mokepon_rules::game::Game;
use mokepon_rules::limits;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::Episode;
use crate::record::{Record, Recorder, TooLarge};
use crate::world::{MoveReport, Relay};

/// Why an [`Episode`] has no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRecord {
    /// It is too long.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// It was [taken up midway](Episode::imagine).
    #[error("this battle was taken up midway with other dice, so no seed gives it")]
    Imagined,
}

impl Episode {
    /// What the start did, and then what each action did.
    pub fn moves<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = MoveReport> + 'a {
        let mut events = Vec::new();
        let (battle, dice) = self.rewound(game, &mut Relay(&mut events));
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
    ) -> Result<Record, NoRecord> {
        let setup = self.setup().ok_or(NoRecord::Imagined)?;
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
                return Err(TooLarge.into());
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
