use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// Something wrong or doubtful in the data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// What is allowed, or what to try.
    pub help: Option<String>,
    /// Where it is. The first place is the main one.
    pub places: Vec<Place>,
}

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// The game loads, but perhaps not as meant.
    Warning,
    /// The game does not load.
    Error,
}

/// A stretch of one line of a data file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The name of the [`Source`](crate::Source).
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The line's text, or the part of a long line around the stretch.
    pub text: String,
    /// The bytes of `text` to underline.
    pub span: Range<usize>,
}

/// Data that does not make a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadError {
    /// Every error and warning, in the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: String, place: Option<Place>) -> Self {
        Self { severity, message, help: None, places: place.into_iter().collect() }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn also_at(mut self, place: Place) -> Self {
        self.places.push(place);
        self
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.places.first() {
            write!(f, "{}:{}: ", place.file, place.line)?;
        }
        write!(f, "{}: {}", self.severity, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for LoadError {}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}
