//! A designer's questions: who wins this, what should I do now, and what did my change do.
//!
//! | To | Start at |
//! |---|---|
//! | solve one matchup | [`exact_odds`] |
//! | sample it to a precision | [`Effort`], with a [`Batch`](crate::Batch) |
//! | weigh the actions of a battle in progress | [`Advisor`] |
//! | play every matchup, in one or several versions of a game | [`Survey`], then [`Summary`] |

mod balance;
mod effort;
mod error;
mod hint;
mod odds;
mod runner;
mod sample;
mod trial;

pub use balance::{Cell, Estimate, Matchup, Standing, Summary, Survey, TerrainSummary};
pub use effort::Effort;
pub use error::RunError;
pub use hint::{Advisor, Hint};
pub use odds::{ExactOdds, exact_odds};
pub use runner::{Cancelled, Forecast, OneThread, Runner, Task};
pub use sample::sample;

pub use crate::policy::solver::{DEFAULT_BUDGET, Unsolved};
