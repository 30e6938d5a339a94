//! One finding for each cause, in the game's words.

mod changes;
mod counts;
mod figures;
mod residue;
mod statements;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::Side;
use mokepon_rules::game::Game;
use mokepon_rules::properties::{self, comment};
use mokepon_rules::seal::sealed;
pub(super) use statements::statement;

use super::report::{Example, Finding, FindingKind};
use super::rules::{Aim, RuleSearch};
use super::wording::Wording;
use crate::replay::Fault;
use crate::replay::follow::Ruleset;

/// The battles of a finding that are searched for its shortest example.
const MOST_TRIED: usize = 12;

impl RuleSearch<'_> {
    /// Every finding, the worst first.
    pub(super) fn findings(&self, game: &Game, wording: &Wording) -> Vec<Finding> {
        let (claims, aim) = (self.claims(), Aim::new(&self.fits, &self.rules));
        let [players, enemys] = Side::BOTH.map(|side| self.last_energy(side));
        let strays = self.strays(aim.is_mixed_up(), enemys.is_some());

        let mut findings = self.changes(&claims, &aim);
        findings.extend(self.residue());
        findings.extend(aim.findings().chain(players).chain(enemys).chain(strays));
        findings.sort_by_key(|it| (it.kind == FindingKind::Rate, std::cmp::Reverse(it.battles)));
        findings.extend(self.words(game, wording, &claims));
        findings
    }

    fn example(&self, battle: usize, line: usize, text: &str, reasons: Vec<String>) -> Example {
        let file = self.logs.files[self.cases[battle].file].name.clone();
        Example { file, line, text: text.to_owned(), reasons }
    }

    /// The wrong line that `is_it` takes and that comes soonest in one of some battles, under `rules`.
    fn shortest(
        &self,
        battles: &BTreeSet<usize>,
        rules: &Ruleset,
        is_it: impl Fn(usize, &Fault) -> bool,
    ) -> Option<Example> {
        let mut battles = Vec::from_iter(battles.iter().copied());
        // In a battle with nothing else wrong, the sum is plain.
        let has_more = |battle: usize| self.fits[battle].score.map(|it| it.cost > 0);
        battles.sort_by_key(|&battle| (has_more(battle), self.cases[battle].logged.lines.len()));
        let first = |&battle: &usize| {
            let mut faults = self.cases[battle].faults(rules).into_iter().enumerate();
            let (earlier, fault) = faults.find(|(_, fault)| is_it(battle, fault))?;
            Some(((earlier, fault.line - self.cases[battle].logged.first_line), battle, fault))
        };
        let (_, battle, fault) =
            battles.iter().take(MOST_TRIED).filter_map(first).min_by_key(|&(rank, ..)| rank)?;
        let has_sum = fault.reasons.iter().any(|it| it.contains("expected"));
        let allowed =
            fault.allowed.first().filter(|_| !has_sum).map(|it| format!("expected: {it}"));
        let reasons = allowed.into_iter().chain(fault.reasons).collect();
        Some(self.example(battle, fault.line, &fault.found, reasons))
    }
}

/// Each finding as a comment, with the keys that it sets under it.
pub(super) fn patch(
    program: &str,
    findings: &[Finding],
    values: &BTreeMap<String, String>,
) -> String {
    let mut text =
        comment(&format!("The wording and the rules of {program}, as its logs show them."));
    for finding in findings {
        let is_missing = finding.keys.is_empty() && finding.kind != FindingKind::Wording;
        let preface = if is_missing { "Not in this patch: " } else { "" };
        text += &format!("\n{}", comment(&format!("{preface}{}", finding.summary)));
        text.extend(finding.keys.iter().map(|key| properties::line(key, &values[key])));
    }
    sealed(text + "\n", ["# ", ""], "diagnose")
}
