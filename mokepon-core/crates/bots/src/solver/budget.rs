//! What a solve may cost, what it has cost so far, and why it may be given up.

use std::cell::Cell;

use mokepon_engine::runner::{Cancelled, Runner};

/// How many positions an exact answer may take, unless another budget is given. They fit in 1 GB.
pub const DEFAULT_BUDGET: u32 = 2_000_000;

/// A position in which `search` must choose takes as long as this many others.
pub const SEARCH_COST: u32 = 250;

/// A number of positions, and the memory and work that so many ordinary ones take. Long positions
/// and actions with many or busy outcomes use those up sooner, whatever their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget(pub u32);

/// Positions, and work in units of one ordinary outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub states: u64,
    pub work: u64,
}

/// Is told of each cost as it is met, and may stop the solve.
pub type Watch<'a> = &'a dyn Fn(Cost) -> Result<(), Unsolved>;

pub const UNWATCHED: Watch = &|_| Ok(());

impl Budget {
    pub fn states(self) -> u32 {
        self.0.min(1 << 31)
    }

    pub fn work(self) -> u64 {
        32 * u64::from(self.0.max(1 << 16))
    }

    pub fn words(self) -> u64 {
        (self.work() / 3).min(1 << 31)
    }

    pub fn transitions(self) -> usize {
        (self.0 as usize).saturating_mul(6).clamp(1 << 20, 1 << 31)
    }

    /// The work after which its pace can be trusted, and the most that one position may take.
    pub fn fair_trial(self) -> u64 {
        self.work() / 8
    }

    /// Whether `known` positions would take too much work, given that `expanded` of them took this.
    pub fn is_hopeless(self, work: u64, expanded: u64, known: u64) -> bool {
        work >= self.fair_trial() && (work / expanded.max(1)).saturating_mul(known) > self.work()
    }

    pub fn exceeded(self) -> Unsolved {
        Unsolved::TooLarge { budget: self.0 }
    }
}

/// The work left for a whole question, which takes in its solves and the choices made for them.
pub struct Allowance {
    budget: Budget,
    left: Cell<Option<u64>>,
}

impl Allowance {
    pub fn new(budget: u32, solves: u64) -> Self {
        // A solve may first count its positions, which takes up to half as much work again.
        Self { budget: Budget(budget), left: Cell::new(Some(2 * solves * Budget(budget).work())) }
    }

    pub fn spend(&self, work: u64) -> Result<(), Unsolved> {
        self.left.set(self.left.get().and_then(|left| left.checked_sub(work)));
        if self.is_spent() { Err(self.budget.exceeded()) } else { Ok(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.left.get().is_none()
    }
}

impl Cost {
    pub fn work(work: u64) -> Self {
        Self { states: 0, work }
    }
}

/// Lets a runner stop a bot, whose work is not counted.
pub fn watch(runner: &dyn Runner) -> impl Fn(Cost) -> Result<(), Unsolved> {
    |_| if runner.is_cancelled() { Err(Unsolved::Cancelled) } else { Ok(()) }
}

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// The positions, or the outcomes that join them, do not fit the budget.
    #[error("it does not fit a budget of {budget} states")]
    TooLarge {
        /// The most positions that were allowed.
        budget: u32,
    },
    /// The battle can go round in circles for so long that its chances do not settle.
    #[error("it can go on for too long")]
    TooLong,
    /// The turn limit, which exact chances ignore, could change them.
    #[error("the turn limit could change the result")]
    TurnLimit,
    /// A [custom bot](crate::Bot::custom) has not promised to choose by the position alone, or in
    /// some position it rolls too many dice or picks an illegal action.
    #[error("a custom policy's choices cannot be listed")]
    OwnPolicy,
    /// Whoever was waiting for it gave up.
    #[error("it was cancelled")]
    Cancelled,
    /// Members are drawn, and the teams that they can make would not all fit the budget.
    #[error("the drawn teams make too many matchups to solve")]
    TooManyMatchups,
}

impl From<Cancelled> for Unsolved {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
