//! A designer's questions: who wins this, what should I do now, and what did my change do.

mod hint;
mod odds;

pub use hint::{Advisor, Hint};
pub use odds::{ExactOdds, exact_odds};

pub use crate::policy::solver::{DEFAULT_BUDGET, Unsolved};
