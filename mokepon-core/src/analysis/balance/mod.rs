//! Every matchup of a game, and what a change does to them.

mod cell;
mod estimate;
mod summary;
mod survey;

pub use cell::{Cell, Matchup};
pub use estimate::Estimate;
pub use summary::{Standing, Summary, TerrainSummary};
pub use survey::Survey;
