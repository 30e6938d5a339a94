mod choice;
mod custom;
mod own;
mod pairing;

use std::collections::BTreeMap;

use custom::Custom;
pub use custom::Question;
use mokepon_engine::battle::{Action, Lineup, Position};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;

use crate::Policy;
use crate::exact::Solutions;
use crate::greedy::Greedy;
use crate::solver::{DEFAULT_BUDGET, Solver};
use crate::strong::{Lessons, Strong, Subject};

/// A policy at work. Keep one for many battles: it remembers what it has worked out, which makes
/// it quicker and never changes a choice.
///
/// ```
/// # use mokepon_core::*;
/// let game = Game::classic();
/// let (mut bot, mut dice) = (Bot::new(Policy::Greedy), SeededDice::new(42, 0));
/// let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut ());
/// while battle.ending().is_none() {
///     let action = bot.choose(&game, &battle, &mut dice)?;
///     battle.act(&game, action, &mut dice, &mut ())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    method: Method,
    budget: u32,
    /// By the game's fingerprint, too.
    decisions: BTreeMap<(u64, Position), Action>,
    solutions: Solutions,
    /// The bot that `best` replies to, unless that is `random`.
    rival: Option<Box<Bot>>,
    strong: Strong,
    greedy: Greedy,
}

#[derive(Clone, Debug)]
enum Method {
    BuiltIn(Policy),
    Custom(Custom),
}

impl Bot {
    /// A bot that follows `policy`.
    pub fn new(policy: Policy) -> Self {
        Self::with_budget(policy, DEFAULT_BUDGET)
    }

    /// As [`new`](Self::new), with the most positions that [`Policy::Best`] or
    /// [`Policy::Perfect`] may solve.
    pub fn with_budget(policy: Policy, budget: u32) -> Self {
        Self::of(Method::BuiltIn(policy), budget)
    }

    /// Has it go by these lessons and add to them, in place of ones of its own. Only `strong` reads them.
    #[must_use]
    pub fn with_lessons(self, lessons: &Lessons) -> Self {
        Self { strong: Strong::new(lessons), ..self }
    }

    /// What it has learnt, which its clones share.
    pub fn lessons(&self) -> &Lessons {
        &self.strong.lessons
    }

    fn of(method: Method, budget: u32) -> Self {
        let (decisions, solutions, rival, strong, greedy) = Default::default();
        Self { method, budget, decisions, solutions, rival, strong, greedy }
    }

    /// The policy that it follows. A custom bot gives `Greedy`, which is how hints imagine it.
    pub fn policy(&self) -> Policy {
        self.built_in().unwrap_or(Policy::Greedy)
    }

    /// The policy that it follows, unless it is a custom bot.
    pub fn built_in(&self) -> Option<Policy> {
        match self.method {
            Method::BuiltIn(policy) => Some(policy),
            Method::Custom(_) => None,
        }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        match &self.method {
            Method::BuiltIn(policy) => policy.name(),
            Method::Custom(custom) => &custom.name,
        }
    }

    /// The most positions that it may solve, if it solves any.
    #[doc(hidden)]
    pub fn solving_budget(&self) -> Option<u32> {
        self.built_in().is_some_and(Policy::solves).then_some(self.budget)
    }

    /// Drops what it and its clones have solved of other matchups.
    #[doc(hidden)]
    pub fn turn_to(&self, lineup: &Lineup) {
        self.solutions.turn_to(lineup);
    }

    /// Takes over a solver that has been given this bot's own plays.
    #[doc(hidden)]
    pub fn adopt(&self, solver: Solver) {
        self.solutions.adopt(solver.for_play());
    }

    /// Whether it must learn a game in order to play it.
    #[doc(hidden)]
    pub fn learns(&self) -> bool {
        self.built_in() == Some(Policy::Strong)
    }

    /// Learns a game for teams of this size now, if it must, where a runner can show and cancel that.
    #[doc(hidden)]
    pub fn prepare(
        &self,
        game: &Game,
        team_size: usize,
        runner: &dyn Runner,
    ) -> Result<(), Cancelled> {
        let subject = Subject { game, team_size, learning: self.strong.learning };
        self.lessons().study(self.learns().then_some(subject), runner)
    }
}

impl From<Policy> for Bot {
    fn from(policy: Policy) -> Self {
        Self::new(policy)
    }
}

impl Default for Bot {
    fn default() -> Self {
        Self::new(Policy::default())
    }
}
