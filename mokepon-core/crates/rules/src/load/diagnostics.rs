use std::cell::RefCell;

use super::diagnostic::{Diagnostic, Severity};

/// Collects diagnostics, so that one run reports every fault.
#[derive(Default)]
pub(super) struct Diagnostics {
    errors: RefCell<Pile>,
    others: RefCell<Pile>,
}

#[derive(Default)]
struct Pile {
    kept: Vec<Diagnostic>,
    left_out: usize,
}

impl Diagnostics {
    /// Past this many of a kind, diagnostics are only counted, so a file of rubbish is quick.
    const KEPT: usize = 500;

    /// `describe` is called only for a diagnostic that will be kept.
    pub fn add(&self, severity: Severity, describe: impl FnOnce() -> Diagnostic) {
        let mut pile =
            if severity == Severity::Error { &self.errors } else { &self.others }.borrow_mut();
        if pile.kept.len() < Self::KEPT {
            pile.kept.push(describe());
        } else {
            pile.left_out += 1;
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().kept.is_empty()
    }

    /// All of them, sorted by the order of `files` and then by line.
    pub fn finish(self, files: &[&str]) -> Vec<Diagnostic> {
        let (errors, others) = (self.errors.into_inner(), self.others.into_inner());
        let mut all: Vec<Diagnostic> = others.kept.into_iter().chain(errors.kept).collect();
        all.sort_by_key(|diagnostic| {
            let place = diagnostic.places.first();
            place.map(|place| (files.iter().position(|&file| file == place.file), place.line))
        });
        for (count, kind) in [(errors.left_out, "errors"), (others.left_out, "warnings")] {
            if count > 0 {
                let message = format!("{count} more {kind} are not shown");
                all.push(Diagnostic::new(Severity::Note, message, None));
            }
        }
        all
    }
}
