//! The battles behind the findings, and the lines to quote from them.

use crate::diagnose::logs::Logs;
use crate::diagnose::report::Example;
use crate::diagnose::rules::{Inquiry, Rules};
use crate::replay::Fault;

/// The battles of a finding that are searched for its shortest example.
const MOST_TRIED: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Evidence<'e> {
    pub logs: &'e Logs,
    pub inquiry: &'e Inquiry<'e>,
}

impl Evidence<'_> {
    pub fn example(&self, battle: usize, line: usize, text: &str, reasons: Vec<String>) -> Example {
        let file = self.logs.files[self.inquiry.cases[battle].file].name.clone();
        Example { file, line, text: text.to_owned(), reasons }
    }

    /// The wrong line that `is_it` takes and that comes soonest in one of some battles, under `rules`.
    pub fn shortest(
        &self,
        battles: &[usize],
        rules: &Rules,
        is_it: impl Fn(usize, &Fault) -> bool,
    ) -> Option<Example> {
        let cases = &self.inquiry.cases;
        let mut battles = battles.to_vec();
        // In a battle with nothing else wrong, the sum is plain.
        battles.sort_by_key(|&battle| {
            (
                self.inquiry.surveys[battle].score.map(|it| it.cost > 0),
                cases[battle].logged.lines.len(),
            )
        });
        let first = |&battle: &usize| {
            let (earlier, fault) = cases[battle]
                .faults(rules)
                .into_iter()
                .enumerate()
                .find(|(_, fault)| is_it(battle, fault))?;
            Some(((earlier, fault.line - cases[battle].logged.first_line), battle, fault))
        };
        let (_, battle, fault) =
            battles.iter().take(MOST_TRIED).filter_map(first).min_by_key(|&(rank, ..)| rank)?;
        let allowed = fault
            .allowed
            .first()
            .filter(|_| fault.reasons.iter().all(|it| !it.contains("expected")));
        let reasons = allowed
            .map(|line| format!("expected: {line}"))
            .into_iter()
            .chain(fault.reasons.clone())
            .collect();
        Some(self.example(battle, fault.line, &fault.found, reasons))
    }
}
