//! Searches for small changes of a game's data under which a program's logs are lawful. What it
//! finds are candidates: `findings` holds them to proof.

mod aim;
mod budget;
mod case;
mod formulas;
mod knob;
mod knobs;
mod model;
mod offers;
mod search;
mod steps;
mod subject;
mod suspects;
mod trials;

pub(super) use budget::Budget;
pub(super) use case::{Case, MAX_STATES};
pub(super) use formulas::formula;
pub(super) use knob::{Bearing, Edit};
use knob::{Knob, Range, Unknown};
pub(super) use knobs::written;
use knobs::{KnobList, STEP};
pub(super) use model::{Model, RulesBuilder, model_of, stat_at_top};
pub(super) use offers::{Offer, Proof, RULED_OUT};
pub(super) use search::RuleSearch;
pub(super) use subject::Subject;
pub(super) use suspects::Fit;
use suspects::Symptom;
use trials::Clue;
pub(super) use trials::THIRD;
