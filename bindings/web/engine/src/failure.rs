//! The command's messages, with their places.

use std::fmt::Display;

use mokepon_core::replay::{Fault, FaultKind};
use mokepon_core::{Diagnostic, LoadError, Severity};
use mokepon_rules::prose::told;
use mokepon_rules::text;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Failure {
    pub notices: Vec<Notice>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Notice {
    #[tsify(type = "'note' | 'warning' | 'error'")]
    severity: Severity,
    message: String,
    help: Vec<String>,
    places: Vec<Place>,
}

/// A stretch of a line, as the text before it, itself and the text after it.
#[derive(Clone, Serialize, Tsify)]
pub struct Place {
    file: String,
    line: usize,
    before: String,
    marked: String,
    after: String,
}

impl Notice {
    pub fn new(severity: Severity, message: impl Display) -> Self {
        Self { severity, message: message.to_string(), help: Vec::new(), places: Vec::new() }
    }

    pub fn of_fault(file: &str, fault: &Fault) -> Self {
        let severity =
            if fault.kind == FaultKind::Wording { Severity::Warning } else { Severity::Error };
        let allowed =
            (!fault.allowed.is_empty()).then(|| format!("allowed: {}", fault.allowed.join("\n")));
        let help = allowed.into_iter().chain(fault.reasons.iter().map(|why| format!("why: {why}")));
        let places = vec![Place::whole_line(file, fault.line, &fault.found)];
        Self { severity, message: fault.kind.headline().to_owned(), help: help.collect(), places }
    }

    pub fn all(diagnostics: &[Diagnostic]) -> Vec<Self> {
        let place = |it: &mokepon_core::Place| Place {
            file: it.file.clone(),
            line: it.line,
            before: it.text[..it.span.start].to_owned(),
            marked: it.text[it.span.clone()].to_owned(),
            after: it.text[it.span.end..].to_owned(),
        };
        let notice = |it: &Diagnostic| Self {
            help: it.help.iter().cloned().collect(),
            places: it.places.iter().map(place).collect(),
            ..Self::new(it.severity, &it.message)
        };
        diagnostics.iter().map(notice).collect()
    }
}

impl Place {
    pub fn whole_line(file: &str, line: usize, text: &str) -> Self {
        let (before, after) = Default::default();
        Self { file: file.to_owned(), line, before, marked: text::printable(text), after }
    }
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { notices: vec![Notice::new(Severity::Error, message)] }
    }

    pub fn of_data(error: LoadError) -> Self {
        Self { notices: Notice::all(&Diagnostic::grouped(&error.diagnostics)) }
    }

    /// Adds a next step.
    pub fn help(mut self, help: impl Display) -> Self {
        if let Some(notice) = self.notices.first_mut() {
            notice.help.push(help.to_string());
        }
        self
    }

    /// Blames a file or a field for an error.
    pub fn at<E: std::error::Error>(place: &str) -> impl Fn(E) -> Self {
        move |error| Self::new(format_args!("{place}: {}", told(&error)))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(told(&error))
    }
}
