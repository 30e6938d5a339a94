//! Follows a logged battle through the engine's own outcomes, and on past what they do not give.

mod align;
mod departure;
mod frontier;
pub(crate) mod hidden;
mod history;
mod moment;
mod moves;
mod repair;
mod search;
mod seating;
mod stage;
mod text;

pub(crate) use departure::{Cost, Departure, Off};
pub(crate) use frontier::Score;
pub(crate) use history::Passage;
pub(crate) use moment::Moment;
pub(crate) use moves::Move;
pub(crate) use search::{Depth, Progress, Search};
pub(crate) use seating::Seating;
pub(crate) use stage::{Quirk, Stage};
pub(crate) use text::Cursor;
