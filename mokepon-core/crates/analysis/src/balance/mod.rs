//! Every matchup of a game, and what a change does to them.

mod batches;
mod cell;
mod estimate;
mod highlights;
mod question;
mod reach;
mod report;
mod skills;
mod summary;
mod sweep;
mod team_scores;
mod teams;
mod versions;

pub use cell::{Cell, Matchup};
pub use estimate::Estimate;
pub use highlights::Highlight;
pub use question::BalanceQuestion;
pub use report::{BalanceReport, Results};
pub use skills::{SkillUse, Worth};
pub use summary::{Standing, TerrainSummary};
pub use sweep::{Sweep, SweepError};
pub use teams::Partners;
pub use versions::VersionError;
pub(crate) use {cell::Counting, estimate::Mean};
