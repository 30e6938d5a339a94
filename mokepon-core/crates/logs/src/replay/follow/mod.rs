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

pub(crate) use departure::{Cost, Departure, Moment, Off, start_of_deed};
pub(crate) use forced::{Fact, Forcing, LOOSE_HP, Play};
pub(crate) use frontier::Score;
pub(crate) use history::Passage;
pub(crate) use known::{KnownBattle, Race};
use mokepon_engine::battle::{Action, Event, Side};
pub(crate) use moves::Move;
pub(crate) use scenario::{Ruleset, Scenario};
pub(crate) use search::{Leniency, Reach, Search};
pub(crate) use text::Cursor;

pub(crate) type Act = (Side, Action);
pub(crate) type Flow = std::ops::ControlFlow<()>;

/// Is given each way that an action can go: its chance, the battle after it, and its events.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(f64, KnownBattle, &[Event]) -> Flow;

/// What a visitor of an action's outcomes answers.
pub(crate) fn go_on_if(condition: bool) -> Flow {
    if condition { Flow::Continue(()) } else { Flow::Break(()) }
}
