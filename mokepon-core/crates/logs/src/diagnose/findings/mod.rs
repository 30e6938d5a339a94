//! One finding for each cause, in the game's words.

mod bounds;
mod changes;
mod claims;
mod statements;
mod words;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use claims::FEWEST;
use mokepon_rules::game::Game;
use mokepon_rules::properties::{self, comment};
use mokepon_rules::seal::sealed;
pub(super) use statements::{Value, statement};

use super::report::{Example, Finding, FindingKind};
use super::rules::RuleSearch;
use super::seen::{Group, Kind, Outcome};
use super::wording::Wording;
use crate::replay::Fault;
use crate::replay::follow::Ruleset;

/// The battles of a finding that are searched for its shortest example.
const MOST_TRIED: usize = 12;
/// The sentences of one finding. More would only be the same fault in further lines.
const MOST_SENTENCES: usize = 4;

impl RuleSearch<'_> {
    /// Keeps only the edits that are confirmed. Returns every finding, the worst first.
    pub(super) fn conclude(&mut self, game: &Game, wording: &Wording) -> Vec<Finding> {
        let (mut claims, seen) = self.confirm();
        // A side's starting stats are one cause, whether lines or counts show them.
        claims.dedup_by(|later, kept| {
            let is_same = kept.offers[0].edit.gloss.is_some()
                && kept.offers[0].edit.gloss == later.offers[0].edit.gloss;
            kept.offers.extend(later.offers.iter().filter(|_| is_same).cloned());
            is_same
        });
        let mut by_cause = BTreeMap::<String, Vec<&Group>>::new();
        let are_all_off = seen.are_all_figures_off();
        for group in &seen.groups {
            let cause = if are_all_off && group.kind <= Kind::Energy && group.part.is_none() {
                "fighters' stats".to_owned()
            } else {
                let home = seen.groups.iter().find(|it| it.is_of_the_roll_in(group));
                home.unwrap_or(group).cause(&self.rules.game)
            };
            by_cause.entry(cause).or_default().push(group);
        }
        let changes = claims.iter().filter(|it| !it.is_of_wording()).map(|it| self.change(it));
        let observations = by_cause.into_iter().map(|(cause, all)| self.observation(cause, all));
        let mut findings: Vec<Finding> = changes.chain(observations).collect();
        findings.sort_by_key(|it| (it.kind == FindingKind::Rate, std::cmp::Reverse(it.battles)));
        findings.extend(self.words(game, wording));
        findings
    }

    /// What was seen of one cause that is not known.
    fn observation(&self, cause: String, mut groups: Vec<&Group>) -> Finding {
        groups.sort_by_key(|group| (group.kind, std::cmp::Reverse(group.checks.len())));
        let checks = || groups.iter().flat_map(|group| &group.checks);
        let wrong = checks().filter_map(|check| match check.outcome {
            Outcome::Wrong(line, _) => Some((check.battle, line)),
            Outcome::Right | Outcome::Drawn { .. } => None,
        });
        let lines: BTreeSet<(usize, usize)> = wrong.collect();
        let (kind, battles): (_, BTreeSet<usize>) = match lines.is_empty() {
            true => (FindingKind::Rate, checks().map(|check| check.battle).collect()),
            false => (FindingKind::Unexplained, lines.iter().map(|&(battle, _)| battle).collect()),
        };
        let is_it = |battle, fault: &Fault| lines.contains(&(battle, fault.line));
        let sentences = groups.iter().take(MOST_SENTENCES).map(|it| it.summary(&self.rules.game));
        let finding =
            Finding::new(kind, cause, sentences.collect::<Vec<_>>().join(" "), battles.len());
        Finding { example: self.shortest(&battles, &self.rules, is_it), ..finding }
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
