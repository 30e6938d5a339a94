//! A designer's questions: who wins this, what should I do now, and what did my change do.
//!
//! | To | Start at |
//! |---|---|
//! | get one matchup's chances, as `odds` does | [`OddsQuestion`] |
//! | weigh the actions of a battle in progress | [`Advisor`] |
//! | play every matchup in some versions of a game, as `balance` does | [`BalanceQuestion`] |
//! | find the numbers that even a game out, as `tune` does | [`TuneQuestion`] |
//! | use a policy of your own in any of these | [`Bot::custom`](mokepon_bots::Bot::custom) |
//! | lend them threads, show their progress or cancel them | [`Runner`] |

mod balance;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod edits;
mod effort;
mod error;
mod exact;
mod odds;
mod sample;
mod trial;
mod tune;

pub use balance::{
    BalanceQuestion, BalanceReport, Cell, Estimate, Highlight, Matchup, Partners, Results,
    SkillUse, Standing, Sweep, SweepError, TerrainSummary, VersionError, Worth,
};
pub use effort::Effort;
pub use error::RunError;
pub use exact::ExactOdds;
pub use mokepon_bots::{ActionChance, Advisor, Hint, HintError, Unsolved};
pub use mokepon_engine::runner::{Cancelled, Forecast, OneThread, Runner};
pub use odds::{Chance, Odds, OddsQuestion};
pub use tune::{KeyChange, Round, Target, TuneError, TuneQuestion, TunedCreature, Tuning, Vary};

#[doc(hidden)]
pub use {
    mokepon_bots::solver::DEFAULT_BUDGET, mokepon_engine::runner::Task, mokepon_play::caveat,
    sample::sample,
};
