use serde::Serialize;

use super::diagnostic::{Diagnostic, LoadError, Severity};
use super::loader::Loaded;

/// What came of loading some data. It serialises to the JSON of `check`.
#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    /// Whether it makes a game.
    pub ok: bool,
    /// How many of the diagnostics are errors.
    pub errors: u64,
    /// How many are warnings.
    pub warnings: u64,
    /// All of them, notes included.
    pub diagnostics: Vec<Diagnostic>,
}

impl CheckReport {
    /// Sums up what a [`Loader`](super::Loader) gave.
    pub fn new(loaded: &Result<Loaded, LoadError>) -> Self {
        let diagnostics =
            loaded.as_ref().map_or_else(|it| &it.diagnostics, |it| &it.warnings).clone();
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| diagnostics.iter().filter(|it| it.severity == severity).count() as u64);
        Self { ok: loaded.is_ok(), errors, warnings, diagnostics }
    }
}
