use std::fmt;

use serde::Serialize;

/// Whether a log keeps the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is a whole, lawful battle.
    Ok,
    /// It is lawful, and stops before the battle's end.
    Unfinished,
    /// It has a line that no terrain explains.
    Mismatch,
    /// It hides so many rolls that the check gave up.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
