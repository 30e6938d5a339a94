use mokepon_bots::Policy;
use mokepon_engine::battle::{Action, Battle, BySide, Ending, Setup, Side};
use mokepon_rules::game::Game;
use mokepon_rules::text::UnknownName;

use super::Record;
use super::start::{PlayerStart, Start};
use crate::chooser::{ChooseError, Chooser};
use crate::episode::Episode;
use crate::world::{Adventure, Conclusion, Move, MoveError, MoveReport, NoMap, Relay, Situation};

/// A seeded battle or adventure that keeps its own [`Record`].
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recorder {
    play: Ongoing,
    report: MoveReport,
    record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Ongoing {
    Battle(Box<Episode>),
    Adventure(Adventure),
}

/// How a game ended. It serialises as `win`, `loss`, `draw`, `finished` or `game_over`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum GameResult {
    /// Of a battle on its own.
    Battle(Ending),
    /// Of an adventure.
    Adventure(Conclusion),
}

impl Recorder {
    /// Starts battle number `battle` of a seed.
    pub fn start(game: &Game, setup: &Setup, seed: u64, battle: u64) -> Self {
        let episode = Episode::start(game, setup.clone(), seed, battle);
        let start = Start::of_battle(game, setup, battle, episode.battle());
        let report = episode.moves(game).next().expect("it has begun");
        Self::new(game, seed, start, Ongoing::Battle(episode.into()), report)
    }

    /// Starts the adventure of a seed.
    pub fn start_adventure(game: &Game, setup: &Setup, seed: u64) -> Result<Self, NoMap> {
        let adventure = Adventure::start(game, setup, seed)?;
        let start = Start::Adventure(PlayerStart::new(game, setup, adventure.player()));
        let report = MoveReport::new(adventure.player(), Vec::new(), None);
        Ok(Self::new(game, seed, start, Ongoing::Adventure(adventure), report))
    }

    fn new(game: &Game, seed: u64, start: Start, play: Ongoing, report: MoveReport) -> Self {
        let record = Record {
            seed,
            start,
            policies: BySide { player: None, enemy: Some(Policy::default()) },
            actions: Vec::new(),
            log: Vec::new(),
            data: game.data().clone(),
        };
        let mut recorder = Self { play, report, record };
        recorder.write_log(game);
        recorder
    }

    /// Notes who chooses for each side in battle. See [`Record::policies`].
    pub fn set_policies(&mut self, policies: BySide<Option<Policy>>) {
        self.record.policies = policies;
    }

    /// Who must choose next, unless the game is over. On the map it is the player.
    pub fn to_act(&self) -> Option<Side> {
        self.situation().to_act()
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<GameResult> {
        match &self.play {
            Ongoing::Battle(it) => it.battle().ending().map(GameResult::Battle),
            Ongoing::Adventure(adventure) => adventure.conclusion().map(GameResult::Adventure),
        }
    }

    /// Every move that [`act`](Self::act) accepts now.
    pub fn legal_moves(&self, game: &Game) -> Vec<Move> {
        self.situation().legal_moves(game)
    }

    /// The move of this name, in any letter case, whether or not it can be made now.
    pub fn move_named(&self, game: &Game, name: &str) -> Result<Move, UnknownName> {
        match self.battle().and_then(|battle| battle.forced_pass_named(game, name)) {
            Some(pass) => Ok(pass.into()),
            None => self.situation().move_named(game, self.to_act().unwrap_or(Side::Player), name),
        }
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        match &self.play {
            Ongoing::Battle(episode) => Situation::Battle(episode.battle()),
            Ongoing::Adventure(adventure) => Situation::Adventure(adventure),
        }
    }

    /// Whether a move can be made now.
    pub fn check(&self, game: &Game, chosen: Move) -> Result<(), MoveError> {
        self.situation().check(game, chosen)
    }

    /// Asks a chooser for the next action of the battle. `None` outside a battle.
    pub fn choose(
        &mut self,
        game: &Game,
        chooser: &mut Chooser,
    ) -> Result<Option<Action>, ChooseError> {
        match &mut self.play {
            Ongoing::Battle(it) => chooser.choose(game, &it.battle, &mut it.dice),
            Ongoing::Adventure(adventure) => adventure.choose(game, chooser),
        }
    }

    /// Makes a move and records it. A refused move changes nothing.
    pub fn act(&mut self, game: &Game, chosen: impl Into<Move>) -> Result<(), MoveError> {
        let chosen = chosen.into();
        self.report = match &mut self.play {
            Ongoing::Battle(episode) => {
                let mut events = Vec::new();
                episode.take(game, chosen.action()?, &mut Relay(&mut events))?;
                MoveReport::of_battle(episode.battle(), events)
            }
            Ongoing::Adventure(adventure) => adventure.act(game, chosen)?,
        };
        self.record.actions.push(chosen.name(game).to_owned());
        self.write_log(game);
        Ok(())
    }

    /// The battle as it stands. An adventure has one only while it is being fought.
    pub fn battle(&self) -> Option<&Battle> {
        self.situation().battle()
    }

    /// The adventure as it stands, if this is one.
    pub fn adventure(&self) -> Option<&Adventure> {
        match &self.play {
            Ongoing::Battle(_) => None,
            Ongoing::Adventure(adventure) => Some(adventure),
        }
    }

    /// What the last move did, or else the start.
    pub fn report(&self) -> &MoveReport {
        &self.report
    }

    /// The record so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record, once the game goes no further.
    pub fn into_record(self) -> Record {
        self.record
    }

    fn write_log(&mut self, game: &Game) {
        self.record.log.extend(self.report.lines(game).iter().map(ToString::to_string));
    }
}
