//! Searches for the smallest change of a game's data under which a program's logs are lawful, and
//! of those that fit, the likeliest.

mod aim;
mod case;
mod claims;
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

pub(super) use aim::{Aim, HIT_CHANCE};
pub(super) use case::{Case, MAX_STATES};
pub(super) use claims::Claim;
pub(super) use knob::{Edit, Subject};
pub(super) use knobs::written;
pub(super) use model::{Model, RulesBuilder};
pub(super) use search::RuleSearch;
pub(super) use suspects::Fit;
