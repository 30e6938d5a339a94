use mokepon_engine::battle::{Refusal, Side};
use mokepon_rules::text::{UnknownName, quote};

/// A script's step that cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} of the {}script, {}: {why}{}", self.whose(), quote(.word), list_possible(.possible))]
pub struct ScriptError {
    /// Whose script.
    pub side: Side,
    /// Which step, from 1.
    pub step: usize,
    /// The step as it was written.
    pub word: String,
    /// Why it cannot be taken.
    pub why: ScriptFault,
    /// The names of the actions that could have been taken.
    pub possible: Vec<String>,
    /// Whether the script is for a whole game, and not for one side.
    pub(super) is_shared: bool,
}

impl ScriptError {
    fn whose(&self) -> String {
        if self.is_shared { String::new() } else { format!("{}'s ", self.side) }
    }
}

/// Why a word is not an action that can be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptFault {
    /// It names no skill or item.
    #[error("there is no such {}{}", .0.kind, .0.nearest.as_ref().map(|name| format!(" (did you mean `{name}`?)")).unwrap_or_default())]
    Unknown(#[from] UnknownName),
    /// The rules refuse it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// An adventure has no place for it just now, for this reason.
    #[error("{0}")]
    OutOfPlace(String),
}

fn list_possible(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; possible: {}", names.join(", ")) }
}
