//! Records: a seed, the actions taken, the log that they gave, and all the data behind it.

mod file;
mod recorder;
mod rerun;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

pub use file::RecordError;
pub use recorder::Recorder;
pub use rerun::{Difference, Rerun};
use serde::{Deserialize, Serialize};

use crate::battle::StackState;
use crate::load::Loader;
use crate::text::as_string;

/// A game that was played, complete enough to play again with no other file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    #[serde(with = "as_string")]
    seed: u64,
    start: Start,
    actions: Vec<String>,
    log: Vec<String>,
    data: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Start {
    Battle {
        #[serde(with = "as_string")]
        battle: u64,
        player: String,
        enemy: String,
        terrain: String,
        /// Without what the creature carries, which is in the data.
        inventory: Vec<StackState>,
        equipped: Option<String>,
        /// Only if the set-up overrode the data's.
        max_turns: Option<NonZeroU32>,
    },
}

impl Record {
    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The names of the actions of both sides, in order.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// The lines of its log.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// Loads the game that it was played in. Lay overrides on top to ask "what if".
    pub fn loader(&self) -> Loader {
        Loader::from_data("the record's data", &self.data)
    }
}
