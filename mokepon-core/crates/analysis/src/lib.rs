//! Batches on many threads, odds, balance and tuning.
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for the front ends.

mod balance;
mod batch;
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
pub use batch::BatchQuestion;
pub use effort::Effort;
pub use error::RunError;
pub use exact::ExactOdds;
pub use odds::{Chance, Odds, OddsQuestion};
pub use tune::{KeyChange, Round, Target, TuneError, TuneQuestion, TunedCreature, Tuning, Vary};

#[doc(hidden)]
pub use {
    mokepon_bots::solver::DEFAULT_BUDGET, mokepon_engine::runner::Task, mokepon_play::caveat,
};
