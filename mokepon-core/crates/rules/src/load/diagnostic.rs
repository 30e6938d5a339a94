use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use foldhash::HashMap;
use serde::Serialize;

use crate::order::Order;
use crate::prose;

/// Something wrong or doubtful in the data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// What is allowed, or what to try.
    pub help: Option<String>,
    /// Where it is. The first place is the main one.
    pub places: Vec<Place>,
    /// What it has in common with others like it, where that is not its help.
    #[serde(skip)]
    pub(crate) topic: Option<&'static str>,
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
pub struct Place {
    /// The name of the [`Source`](super::Source).
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The line's text, or the part of a long line around the stretch.
    pub text: String,
    /// The bytes of `text` to underline.
    pub span: Range<usize>,
}

/// Data that does not make a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LoadError {
    /// Every error and warning, in the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
}

impl Diagnostic {
    /// The same for people to read: where a file has many warnings of one kind, the first stands
    /// for them all, and says where the others are. Errors stay as they are.
    pub fn grouped(all: &[Self]) -> Vec<Self> {
        const MOST_APART: usize = 5;
        let mut groups = HashMap::<_, Vec<&Self>>::default();
        for diagnostic in all {
            groups.entry(diagnostic.kind()).or_default().push(diagnostic);
        }
        groups.retain(|kind, group| kind.is_some() && group.len() > MOST_APART);
        let told = |it: &Self| match groups.get(&it.kind()) {
            Some(group) => std::ptr::eq(group[0], it).then(|| it.with_others(&group[1..])),
            None => Some(it.clone()),
        };
        all.iter().filter_map(told).collect()
    }

    /// Equal for warnings that can be told as one.
    fn kind(&self) -> Option<(&str, &str)> {
        let place = self.places.first().filter(|_| self.severity == Severity::Warning)?;
        Some((&place.file, self.topic.or(self.help.as_deref())?))
    }

    fn with_others(&self, others: &[&Self]) -> Self {
        const MOST_LINES: usize = 8;
        let places = others.iter().filter_map(|other| other.places.first()).take(MOST_LINES);
        let mut lines: Vec<String> = places.map(|place| place.line.to_string()).collect();
        lines.extend((others.len() > MOST_LINES).then(|| "beyond".to_owned()));
        let help = self.help.iter().map(|help| format!("{help}\n")).collect::<String>();
        Self {
            message: format!("{}, and {} more like it", self.message, others.len()),
            help: Some(format!("{help}the others are at lines {}", prose::listed(lines))),
            ..self.clone()
        }
    }

    /// An error, until it is reported as something less.
    #[doc(hidden)]
    pub fn new(message: String) -> Self {
        Self { severity: Severity::Error, message, help: None, places: Vec::new(), topic: None }
    }

    #[doc(hidden)]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.places.push(place);
        self
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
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

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

/// Collects diagnostics, so that one run reports every fault.
#[derive(Default)]
pub(super) struct Diagnostics {
    errors: RefCell<CappedList>,
    others: RefCell<CappedList>,
}

#[derive(Default)]
struct CappedList {
    kept: Vec<Diagnostic>,
    left_out: usize,
}

impl CappedList {
    fn keep(&mut self, severity: Severity, new: Diagnostic) {
        let new = Diagnostic { severity, ..new };
        // Named steps are read once for each use.
        if !self.kept.contains(&new) {
            self.kept.push(new);
        }
    }
}

impl Diagnostics {
    /// Past this many of a kind, diagnostics are only counted, so a file of rubbish is quick.
    const KEPT: usize = 500;

    /// `describe` is called only for a diagnostic that will be kept.
    pub fn add(&self, severity: Severity, describe: impl FnOnce() -> Diagnostic) {
        let list = if severity == Severity::Error { &self.errors } else { &self.others };
        if list.borrow().kept.len() < Self::KEPT {
            list.borrow_mut().keep(severity, describe());
        } else {
            list.borrow_mut().left_out += 1;
        }
    }

    pub fn error(&self, describe: impl FnOnce() -> Diagnostic) {
        self.add(Severity::Error, describe);
    }

    pub fn warn(&self, describe: impl FnOnce() -> Diagnostic) {
        self.add(Severity::Warning, describe);
    }

    pub fn note(&self, describe: impl FnOnce() -> Diagnostic) {
        self.add(Severity::Note, describe);
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().kept.is_empty()
    }

    /// All of them, sorted by the order of `files` and then by line.
    pub fn finish(self, files: &[&str]) -> Vec<Diagnostic> {
        let (errors, others) = (self.errors.into_inner(), self.others.into_inner());
        let mut all: Vec<Diagnostic> = others.kept.into_iter().chain(errors.kept).collect();
        all.order_by_key(|diagnostic| {
            let place = diagnostic.places.first();
            place.map(|place| (files.iter().position(|&file| file == place.file), place.line))
        });
        for (count, kind) in [(errors.left_out, "errors"), (others.left_out, "warnings")] {
            if count > 0 {
                let message = format!("{count} more {kind} are not shown");
                all.push(Diagnostic { severity: Severity::Note, ..Diagnostic::new(message) });
            }
        }
        all
    }
}
