//! The game's messages, in a form that a line of a log can be read against.

mod book;
mod line;
pub(crate) mod numeral;
mod sketch;
mod tidy;

pub(crate) use book::Phrasebook;
pub(crate) use line::{Cast, Heard, Part, Phrase, figure, is_end, is_figure};
pub(crate) use sketch::{ALIKE, Sketch};
pub(crate) use tidy::tidy;
