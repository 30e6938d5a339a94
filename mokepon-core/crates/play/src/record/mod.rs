//! Records: a seed, the actions taken, the log that they gave, and all the data behind it.

mod checksum;
mod file;
mod growing;
mod recognise;
mod recorder;
mod rerun;
mod start;

use std::collections::BTreeMap;

pub use file::RecordError;
pub use growing::Padding;
use mokepon_bots::Policy;
use mokepon_engine::battle::BySide;
use mokepon_rules::command::CommandLine;
use mokepon_rules::load::Loader;
use mokepon_rules::text::as_string;
pub use recorder::{GameResult, Recorder};
pub use rerun::{Difference, RecordVerdict, Rerun};
use serde::{Deserialize, Serialize};
use start::Start;

/// A battle or an adventure that was played, complete enough to play again with no other file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    #[serde(with = "as_string")]
    seed: u64,
    start: Start,
    policies: BySide<Option<Policy>>,
    actions: Vec<String>,
    log: Vec<String>,
    data: BTreeMap<String, String>,
}

impl Record {
    /// The oldest format version that can hold it, so that as many releases as possible open it.
    fn version(&self) -> u64 {
        match &self.start {
            Start::Battle { benches, enemy_inventory, .. }
                if benches.is_some() || !enemy_inventory.is_empty() =>
            {
                2
            }
            Start::Battle { .. } | Start::Adventure(_) => 1,
        }
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Which of the seed's battles it is of, unless it is of an adventure.
    pub fn battle_number(&self) -> Option<u64> {
        match self.start {
            Start::Battle { battle, .. } => Some(battle),
            Start::Adventure(_) => None,
        }
    }

    /// Who goes on choosing for each side in battle when the game is resumed: a policy, or else
    /// whoever is playing. Showing and verifying a record needs neither.
    pub fn policies(&self) -> BySide<Option<Policy>> {
        self.policies
    }

    /// The names of the actions of both sides, in order.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// The lines of its log.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// Whether this is the same game as `earlier`, played at least as far.
    pub fn continues(&self, earlier: &Self) -> bool {
        (self.seed, &self.start, &self.data) == (earlier.seed, &earlier.start, &earlier.data)
            && self.actions.starts_with(&earlier.actions)
    }

    /// Makes a copy equal to its original again, once that has been played further. It costs only
    /// as much as what is new.
    pub fn catch_up(&mut self, original: &Self) {
        self.policies = original.policies;
        self.actions.extend(original.actions.iter().skip(self.actions.len()).cloned());
        self.log.extend(original.log.iter().skip(self.log.len()).cloned());
    }

    /// The command that goes on with this game, if `file` is where it is saved.
    pub fn resume_command(&self, file: &str) -> CommandLine {
        let subcommand = match self.start {
            Start::Battle { .. } => "play",
            Start::Adventure(_) => "adventure",
        };
        CommandLine::new(subcommand).flag("resume", file)
    }

    /// Loads the game that it was played in. Lay overrides on top to ask "what if".
    pub fn loader(&self) -> Loader {
        Loader::from_data("the record's data", &self.data)
    }
}
