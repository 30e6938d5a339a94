//! What the rules allow at a wrong line, and why.

use serde::Serialize;

use super::follow::{Cursor, Departure, Off, Passage, Scenario};
use super::phrase::numeral;
use super::reasons::FaultContext;

/// A line of a log that the rules do not give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// What sort of fault it is.
    pub kind: FaultKind,
    /// The line of the file, from 1.
    pub line: usize,
    /// What the log says there.
    pub found: String,
    /// What the rules allow there. `1..10` stands for a line with each of those numbers.
    pub allowed: Vec<String>,
    /// Why. One reason may run over several lines.
    pub reasons: Vec<String>,
}

/// What sort of fault a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    /// The battle went by the rules, and only the words are off, or the line is the program's own.
    Wording,
    /// The line tells of something that cannot have happened. The check takes it as fact, and goes on.
    Rule,
}

impl FaultKind {
    /// What to say of a line with such a fault.
    #[doc(hidden)]
    pub fn headline(self) -> &'static str {
        match self {
            Self::Wording => "only the wording is off here",
            Self::Rule => "the rules do not give this line",
        }
    }
}

/// With many hidden states, the first few tell enough.
const MOST_SHOWN: usize = 8;

/// One fault for each wrong line of an explanation. A broken rule stands for the line's wording too.
pub fn faults(scenario: &Scenario, history: &[Passage]) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for (index, passage) in history.iter().enumerate() {
        for departure in &passage.departures {
            let context = FaultContext { scenario, before: &history[..index], passage, departure };
            let mut fault = Fault::new(&context);
            let earlier = faults.pop_if(|last| last.line == fault.line);
            match earlier.filter(|earlier| earlier.kind == FaultKind::Rule) {
                Some(mut earlier) => {
                    fault.reasons.retain(|reason| !earlier.reasons.contains(reason));
                    earlier.reasons.extend(fault.reasons);
                    fault = earlier;
                }
                None if fault.kind == FaultKind::Rule && fault.reasons.is_empty() => {
                    fault.reasons.extend(context.circumstances())
                }
                None => {}
            }
            faults.push(fault);
        }
    }
    faults
}

impl Fault {
    /// A broken rule of which nothing more is known.
    pub(super) fn at(scenario: &Scenario, at: Cursor) -> Self {
        let ((line, found), allowed, reasons) = (scenario.quote(at), Vec::new(), Vec::new());
        Self { kind: FaultKind::Rule, line, found: found.to_owned(), allowed, reasons }
    }

    fn new(context: &FaultContext) -> Self {
        let &FaultContext { scenario, departure: &Departure { at, off, .. }, passage, .. } =
            context;
        let own = match off {
            Off::Misworded { saying, line, .. }
            | Off::Missing { saying, line }
            | Off::Replaced { saying, line, .. }
            | Off::Figure { saying, line, .. } => Some(scenario.render(&saying, line)),
            _ => None,
        };
        let mut allowed = match off {
            Off::Misworded { .. } => Vec::new(),
            _ => grouped(&scenario.allowed(context.battle(), passage.from, at)),
        };
        allowed.extend(own.filter(|_| allowed.is_empty()));
        let kind = if off.is_of_wording() { FaultKind::Wording } else { FaultKind::Rule };
        Self { kind, allowed, reasons: context.reasons(), ..Self::at(scenario, at) }
    }
}

fn grouped(allowed: &[(String, bool)]) -> Vec<String> {
    let shape = |text| str::split(text, |c: char| c.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut families: Vec<Vec<&str>> = Vec::new();
    for (text, _) in allowed.iter().filter(|(_, is_item)| !is_item) {
        match families.iter().position(|family| shape(family[0]).eq(shape(text))) {
            Some(at) if families[at].contains(&&**text) => {}
            Some(at) if families[at].len() < 1000 => families[at].push(text),
            None if families.len() < MOST_SHOWN => families.push(vec![text]),
            _ => {}
        }
    }
    let has_items = allowed.iter().any(|&(_, is_item)| is_item);
    let lines = families.iter().flat_map(|family| as_range(family)).take(2 * MOST_SHOWN);
    lines.chain(has_items.then(|| "(or an item)".to_owned())).collect()
}

/// Lines that differ in one number, with no gaps, as one line with a range.
fn as_range(family: &[&str]) -> Vec<String> {
    let number = |text: &&str| match &numeral::all(text).collect::<Vec<_>>()[..] {
        [(only, _)] => text[only.clone()].parse::<usize>().ok(),
        _ => None,
    };
    let numbers: Option<Vec<usize>> = family.iter().map(number).collect();
    match numbers.and_then(|all| Some((all[0], *all.iter().min()?, *all.iter().max()?))) {
        Some((first, low, high)) if family.len() > 2 && high - low + 1 == family.len() => {
            vec![family[0].replacen(&first.to_string(), &format!("{low}..{high}"), 1)]
        }
        _ => family.iter().map(|&text| text.to_owned()).collect(),
    }
}
