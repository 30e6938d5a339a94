//! Follows a logged battle through the engine's own outcomes, and on past what they do not give.

mod align;
mod departure;
mod forced;
mod frontier;
pub(crate) mod hidden;
mod history;
mod known;
mod lineups;
mod moves;
mod repair;
mod scenario;
mod search;
mod text;

use std::ops::ControlFlow;

pub(crate) use departure::{Cost, Departure, Moment, Off};
pub(crate) use forced::{Fact, LOOSE_HP};
pub(crate) use frontier::Score;
pub(crate) use history::Passage;
pub(crate) use known::{KnownBattle, Race};
pub(crate) use moves::Move;
pub(crate) use scenario::{Ruleset, Scenario};
pub(crate) use search::{Leniency, Reach, Search};
pub(crate) use text::Cursor;

/// What a visitor of an action's outcomes answers.
pub(crate) fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
