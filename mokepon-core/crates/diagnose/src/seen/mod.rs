//! What the logs show that the rules do not give, said so that it is true whatever the cause.
//!
//! Each figure, faint, choice and roll of a battle is a check, with the circumstances in which it
//! was made. The checks that fail are grouped by the circumstance that sets them apart.

mod breach;
mod checks;
mod context;
mod counts;
mod groups;
mod sentences;

use checks::Flaw;
pub(super) use checks::{Check, Kind, Outcome, checks_of};
pub(super) use context::Context;
pub(super) use counts::{
    IN_STEP, at_two_rates, best_shift, creatures_out_of_luck, dice_repeat, luck_of_hits,
};
pub(super) use groups::{Group, Seen};
