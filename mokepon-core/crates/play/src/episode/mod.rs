//! A seeded battle that remembers its actions, and nothing else of its past.

mod driver;
mod history;
mod submit;

use std::sync::Arc;

pub(crate) use driver::{advance, ask_all};
pub use history::{BattleReport, RestoreError, SavedEpisode};
use mokepon_engine::battle::{Action, Battle, Ending, Refusal, Setup, Side, Sink};
use mokepon_engine::dice::SeededDice;
use mokepon_rules::game::Game;
use mokepon_rules::limits;
use mokepon_rules::text::UnknownName;
pub use submit::Illegal;

/// A battle with its dice and the actions so far. It is cheap to start, to step and to clone, and
/// plays those actions again when it is asked for its [log](Self::lines) or its
/// [record](Self::record). Every method needs the [`Game`] that it began in.
///
/// ```
/// # use mokepon_core::*;
/// let game = Game::classic();
/// let mut episode = Episode::start(&game, Setup::default(), 42, 0);
/// while let Some(action) = episode.battle().clone().legal_actions(&game).next() {
///     episode.act(&game, action)?;
/// }
/// episode.lines(&game, false).for_each(|line| println!("{line}"));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Episode {
    origin: Origin,
    seed: u64,
    number: u64,
    actions: Vec<Action>,
    pub(crate) battle: Battle,
    pub(crate) dice: SeededDice,
    forfeited_by: Option<Side>,
    tools_in_a_row: u32,
}

/// A record names what its set-up left to the dice, and still resumes as the same episode.
impl PartialEq for Episode {
    fn eq(&self, other: &Self) -> bool {
        let Self { origin: _, seed, number, actions, battle, dice, forfeited_by, tools_in_a_row } =
            self;
        (seed, number, actions, battle, dice)
            == (&other.seed, &other.number, &other.actions, &other.battle, &other.dice)
            && (forfeited_by, tools_in_a_row) == (&other.forfeited_by, &other.tools_in_a_row)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Start(Arc<Setup>),
    Midway(Arc<Battle>),
}

impl Origin {
    #[inline]
    fn begin(&self, game: &Game, dice: &mut SeededDice, sink: &mut impl Sink) -> Battle {
        match self {
            Self::Start(setup) => Battle::start(game, setup, dice, sink),
            Self::Midway(battle) => Battle::clone(battle),
        }
    }
}

impl Episode {
    /// Starts battle `number` of a seed.
    pub fn start(game: &Game, setup: impl Into<Arc<Setup>>, seed: u64, number: u64) -> Self {
        Self::new(game, Origin::Start(setup.into()), seed, number)
    }

    /// Takes up a battle [as it is seen](Battle::as_seen), with the dice of another seed. So a bot
    /// can look ahead without learning what will really happen. It has no record.
    pub fn imagine(game: &Game, battle: &Battle, seed: u64) -> Self {
        Self::new(game, Origin::Midway(Arc::new(battle.as_seen().into_owned())), seed, 0)
    }

    fn new(game: &Game, origin: Origin, seed: u64, number: u64) -> Self {
        let mut dice = SeededDice::new(seed, number);
        let battle = origin.begin(game, &mut dice, &mut ());
        let (actions, forfeited_by, tools_in_a_row) = Default::default();
        Self { origin, seed, number, actions, battle, dice, forfeited_by, tools_in_a_row }
    }

    /// Becomes another battle of the same seed and set-up, in the memory that it has.
    pub(crate) fn restart(&mut self, game: &Game, number: u64) {
        self.dice.restart(number);
        match &self.origin {
            Origin::Start(setup) => self.battle.restart(game, setup, &mut self.dice),
            Origin::Midway(battle) => self.battle.clone_from(battle),
        }
        self.actions.clear();
        (self.number, self.forfeited_by, self.tools_in_a_row) = (number, None, 0);
    }

    /// Takes an action for the side to act. A refused one changes nothing.
    pub fn act(&mut self, game: &Game, action: Action) -> Result<(), Refusal> {
        if self.to_act().is_some() { self.take(game, action, &mut ()) } else { Err(Refusal::Over) }
    }

    /// The same whatever but the rules has ended it, since a person may swap tools for ever.
    #[inline(always)]
    pub(crate) fn take(
        &mut self,
        game: &Game,
        action: Action,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        self.battle.act(game, action, &mut self.dice, sink)?;
        self.actions.push(action);
        self.tools_in_a_row = if action.is_tool(game) { self.tools_in_a_row + 1 } else { 0 };
        Ok(())
    }

    /// The action of this name for the side to act, whether or not it can be taken now.
    pub fn action_named(&self, game: &Game, name: &str) -> Result<Action, UnknownName> {
        let named = || self.battle.action_named(game, self.to_act().unwrap_or(Side::Player), name);
        self.battle.forced_pass_named(game, name).map_or_else(named, Ok)
    }

    /// Ends it as a loss for this side, unless it is over. Its log and its record stay unfinished.
    pub fn forfeit(&mut self, side: Side) {
        self.forfeited_by = self.forfeited_by.or(self.to_act().map(|_| side));
    }

    /// Who must choose an action, unless it is over.
    #[inline]
    pub fn to_act(&self) -> Option<Side> {
        self.battle.to_act().filter(|_| self.ending().is_none())
    }

    /// How it ended, if it has. Swapping tools [without end](limits::TOOLS_IN_A_ROW) is a draw.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        let stalemate = (self.tools_in_a_row > limits::TOOLS_IN_A_ROW).then_some(Ending::Draw);
        self.battle.ending().or(self.forfeited_by.map(Ending::after_faint_of)).or(stalemate)
    }

    /// The battle as it stands. It may hold a choice that [is secret](Battle::as_seen).
    #[inline]
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Its set-up, unless it was [taken up midway](Self::imagine).
    pub fn setup(&self) -> Option<&Setup> {
        match &self.origin {
            Origin::Start(setup) => Some(setup),
            Origin::Midway(_) => None,
        }
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Which of the seed's battles it is.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The actions of both sides in order, a secret one included.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }
}
