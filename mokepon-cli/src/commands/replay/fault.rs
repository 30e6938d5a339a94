//! Wrong lines, each in its place.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use mokepon_core::replay::{Fault, FaultKind};
use mokepon_rules::text;

use crate::output::{self, counted};

/// One misworded message tends to come back all through a log, so only the first few are shown.
pub fn tell_faults(file: &str, faults: &[Fault]) {
    const SHOWN: usize = 3;
    let misworded = || faults.iter().filter(|fault| fault.kind == FaultKind::Wording);
    let first_hidden = misworded().nth(SHOWN).map(|fault| fault.line);
    let is_shown = |fault: &&Fault| {
        fault.kind != FaultKind::Wording || first_hidden.is_none_or(|line| fault.line < line)
    };
    faults.iter().filter(is_shown).for_each(|fault| output::tell(render(file, fault)));
    if let Some(line) = first_hidden {
        let more = counted((misworded().count() - SHOWN) as u64, "more line");
        output::warn(format_args!(
            "the wording is off in {more}, from line {line} on; --format json lists them"
        ));
    }
}

/// The wrong line in its place, with what the rules allow there and why.
fn render(file: &str, fault: &Fault) -> String {
    let level = if fault.kind == FaultKind::Wording { Level::WARNING } else { Level::ERROR };
    let title = level.primary_title(fault.kind.headline());
    let found = text::printable(&fault.found);
    let snippet = Snippet::source(&found)
        .path(file)
        .line_start(fault.line)
        .annotation(AnnotationKind::Primary.span(0..found.len()));
    let allowed = (!fault.allowed.is_empty())
        .then(|| Level::NOTE.with_name("allowed").message(fault.allowed.join("\n")));
    let reasons = fault.reasons.iter().map(|reason| Level::NOTE.with_name("why").message(reason));
    Renderer::styled()
        .render(&[Group::with_title(title).element(snippet).elements(allowed).elements(reasons)])
}
