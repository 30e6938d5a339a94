//! Follows a logged battle through the engine's own outcomes, and on past what they do not give.

mod align;
mod departure;
mod forced;
mod frontier;
pub mod hidden;
mod history;
mod known;
mod lineups;
mod moves;
mod repair;
mod scenario;
mod search;
mod text;

pub use departure::{Cost, Departure, Moment, Off, start_of_deed};
pub use forced::{Fact, Forcing, LOOSE_HP, Play};
pub use frontier::Score;
pub use history::Passage;
pub use known::{KnownBattle, Race};
use mokepon_engine::battle::{Action, Event, Side};
pub use moves::Move;
pub use scenario::{Ruleset, Scenario};
pub use search::{Leniency, Reach, Search};
pub use text::Cursor;

pub type Act = (Side, Action);
pub type Flow = std::ops::ControlFlow<()>;

/// Is given each way that an action can go: its chance, the battle after it, and its events.
/// The battle is only lent: a visitor may change it, and must clone it to keep it.
pub type Visit<'v> = &'v mut dyn FnMut(f64, &mut KnownBattle, &[Event]) -> Flow;

/// What a visitor of an action's outcomes answers.
pub fn go_on_if(condition: bool) -> Flow {
    if condition { Flow::Continue(()) } else { Flow::Break(()) }
}
