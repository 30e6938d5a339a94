//! Every matchup of a game, and what a change does to them.

mod cell;
mod estimate;
mod grid;
mod heatmap;
mod highlights;
mod json;
mod ledger;
mod question;
mod report;
mod skills;
mod summary;
mod survey;
mod sweep;
pub mod tables;
mod teams;
mod versions;
mod wording;

pub use cell::{Cell, Matchup};
pub use estimate::Estimate;
pub use grid::{Align, Column, Grid};
pub use heatmap::{Atlas, Heatmap, Measure, Square};
pub use highlights::Highlight;
pub use question::BalanceQuestion;
pub use report::{Matrix, Pairing, Report, Row};
pub use skills::{SkillUse, Worth};
pub use summary::{Standing, Summary, TerrainSummary};
pub use survey::Survey;
pub use sweep::{Sweep, SweepError};
pub use teams::{Partners, Teams};
pub use versions::{Change, Version, VersionError, Versions};
