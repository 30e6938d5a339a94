//! Searches for the smallest change of a game's data under which a program's logs are lawful, and
//! of those that fit, the likeliest.

mod claims;
mod fit;
mod knob;
mod knobs;
mod model;
mod offers;
mod search;
mod speeds;
mod steps;
mod suspects;
mod trials;
mod types;

pub(super) use claims::Claim;
pub(super) use fit::Case;
pub(super) use knob::{Edit, Subject};
pub(super) use knobs::written;
pub(super) use model::{Model, Rules, RulesBuilder};
pub(super) use search::Inquiry;
pub(super) use suspects::Survey;
