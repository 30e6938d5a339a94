//! A designer's questions: who wins this, what should I do now, and what did my change do.
//!
//! | To | Start at |
//! |---|---|
//! | get one matchup's chances, as `odds` does | [`OddsQuestion`] |
//! | play many battles on several threads, as `simulate` does | [`sample`] |
//! | weigh the actions of a battle in progress | [`Advisor`] |
//! | play every matchup in some versions of a game, as `balance` does | [`BalanceQuestion`] |
//! | do that a matchup at a time | [`Survey`], then [`Summary`] |
//! | find the numbers that even a game out, as `tune` does | [`TuneQuestion`] |
//! | use a policy of your own in any of these | [`Bot::custom`](crate::Bot::custom) |
//! | lend them threads, show their progress or cancel them | [`Runner`] |

mod balance;
mod effort;
mod error;
mod exact;
mod odds;
mod sample;
mod trial;
mod tune;

pub use balance::{
    Align, Atlas, BalanceQuestion, Cell, Change, Column, Estimate, Grid, Heatmap, Highlight,
    Matchup, Matrix, Measure, Pairing, Partners, Report, Row, SkillUse, Square, Standing, Summary,
    Survey, Sweep, SweepError, Teams, TerrainSummary, Version, VersionError, Versions, Worth,
    tables,
};
pub use effort::Effort;
pub use error::RunError;
pub use exact::ExactOdds;
pub use mokepon_bots::solver::{DEFAULT_BUDGET, Unsolved};
pub use mokepon_bots::{Advisor, Hint};
pub use mokepon_engine::runner::{Cancelled, Forecast, OneThread, Runner, Task};
pub use mokepon_play::Caveat;
pub use odds::{Chance, Odds, OddsQuestion};
pub use sample::sample;
pub use tune::{KeyChange, Round, Target, TuneError, TuneQuestion, TunedCreature, Tuning, Vary};
