//! Actions that are written down in advance.

mod cursor;
mod error;

pub(crate) use cursor::{ScriptCursor, Scriptable};
pub use error::{ScriptError, ScriptFault};
use mokepon_rules::text::trim;

/// Names of actions, in order.
///
/// ```
/// let script = mokepon_core::Script::parse("Stun, Poison\n# the kill\nLance");
/// assert_eq!(script.steps(), ["Stun", "Poison", "Lance"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<String>);

impl Script {
    /// Reads steps between commas, semicolons, bars, tabs or line ends. A line that starts with `#`
    /// is a comment, and quotes around a step, as spreadsheets add them, are dropped.
    pub fn parse(text: &str) -> Self {
        let lines = text.split(['\n', '\r']).filter(|line| !trim(line).starts_with('#'));
        let steps = lines.flat_map(|line| line.split([',', ';', '|', '\t']));
        let unquoted = steps.map(|step| trim(trim(step).trim_matches(['"', '“', '”'])));
        Self(unquoted.filter(|step| !step.is_empty()).map(str::to_owned).collect())
    }

    /// The steps.
    pub fn steps(&self) -> &[String] {
        &self.0
    }
}
