//! What no one line shows: how often skills hit, and what the sides choose.

mod aim;
mod choices;

pub(super) use aim::{Aim, aim_is_off_by};
pub(super) use choices::{last_energy, strays};
