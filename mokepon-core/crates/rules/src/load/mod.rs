//! From text to a checked [`Game`](crate::game::Game).

mod accents;
mod assignment;
mod choices;
mod creatures;
mod diagnostic;
mod effects;
mod field;
mod guesses;
mod items;
mod keys;
mod language;
mod lint;
mod loader;
mod map;
mod merge;
mod parameter;
mod recipe;
mod section;
mod settings;
mod sheet;
mod skills;
mod source;
mod stats;
mod table;
mod teams;
mod types;
mod unread;

pub use diagnostic::{Diagnostic, LoadError, Place, Severity};
pub use keys::known_keys;
pub use loader::{CheckReport, Loaded, Loader};
pub use parameter::{Number, Parameter};
pub use recipe::Recipe;
pub use source::Source;
pub use {
    choices::choices, keys::fits as key_fits, keys::holds_steps, keys::normalise as normalise_key,
};
