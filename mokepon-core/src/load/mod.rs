//! From text to a checked [`Game`].

mod accents;
mod amounts;
mod assignment;
mod choices;
mod conditions;
mod creatures;
mod diagnostic;
mod effects;
mod field;
mod idle;
mod items;
mod keys;
mod layer;
mod lint;
mod loader;
mod map;
mod recipe;
mod report;
mod section;
mod settings;
mod sheet;
mod skills;
mod source;
mod steps;
mod table;
mod teams;
mod types;
mod unread;
mod verdict;

pub use diagnostic::{Diagnostic, LoadError, Place, Severity};
pub use keys::known_keys;
pub use loader::{Loaded, Loader};
pub use recipe::Recipe;
pub use source::Source;
pub use verdict::CheckReport;
pub(crate) use {choices::choices, keys::fits as key_fits, keys::normalise as normalise_key};
