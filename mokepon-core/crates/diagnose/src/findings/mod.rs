//! One finding for each cause, in the game's words.

mod bounds;
mod changes;
mod claims;
mod statements;
mod words;

use std::cmp::Reverse;

pub(super) use claims::FEWEST;
use mokepon_replay::Fault;
use mokepon_replay::follow::Ruleset;
use mokepon_rules::game::Game;
use mokepon_rules::properties::{self, comment};
use mokepon_rules::seal::sealed;
use mokepon_rules::sorted::{Set, groups, sorted};
pub(super) use statements::Statement;

use super::report::{Example, Finding, FindingKind};
use super::rules::{Model, RuleSearch};
use super::seen::{Group, Kind, Outcome};

/// The battles of a finding that are searched for its shortest example.
const MOST_TRIED: usize = 12;
/// The sentences of one finding. More would only be the same fault in further lines.
const MOST_SENTENCES: usize = 4;

/// Whether a wrong line of a battle shows a finding.
type Pick<'p> = &'p dyn Fn(usize, &Fault) -> bool;

impl RuleSearch<'_> {
    /// Keeps only the edits that are confirmed. Returns every finding, the worst first.
    pub(super) fn conclude(&mut self, game: &Game, wording: &Model) -> Vec<Finding> {
        let (mut claims, seen) = self.confirm();
        // A side's starting stats are one cause, whether lines or counts show them.
        claims.dedup_by(|later, kept| {
            let gloss = &kept.offers[0].edit.gloss;
            let is_same = gloss.is_some() && *gloss == later.offers[0].edit.gloss;
            kept.offers.extend(later.offers.iter().filter(|_| is_same).cloned());
            is_same
        });
        let are_all_off = seen.are_all_figures_off();
        let cause = |group: &Group| {
            let home = seen.groups.iter().find(|it| it.is_of_the_roll_in(group)).unwrap_or(group);
            let is_of_stats = are_all_off && group.kind <= Kind::Energy && group.part.is_none();
            if is_of_stats { "fighters' stats".to_owned() } else { home.cause(&self.rules.game) }
        };
        let by_cause = groups(seen.groups.iter().map(|group| (cause(group), group)));
        let changes = claims.iter().filter(|it| !it.is_of_wording()).map(|it| self.change(it));
        let observations = by_cause.into_iter().map(|(cause, all)| self.observation(cause, all));
        let rank = |it: &Finding| (it.kind == FindingKind::Rate, Reverse(it.battles));
        [sorted(changes.chain(observations), rank), self.words(game, wording)].concat()
    }

    /// What was seen of one cause that is not known.
    fn observation(&self, cause: String, groups: Vec<&Group>) -> Finding {
        let groups = sorted(groups, |group| (group.kind, Reverse(group.checks.len())));
        let checks = || groups.iter().flat_map(|group| &group.checks);
        let is_of_lines = checks().any(|check| check.flaw().is_some());
        let kind = if is_of_lines { FindingKind::Unexplained } else { FindingKind::Rate };
        let battles: Set<_> =
            checks().filter(|it| it.flaw().is_some() == is_of_lines).map(|it| it.battle).collect();
        let is_it = |battle, fault: &Fault| {
            let mut own = checks().filter(|check| check.battle == battle);
            own.any(|it| matches!(it.outcome, Outcome::Wrong(line, _) if line == fault.line))
        };
        let sentences = groups.iter().take(MOST_SENTENCES).map(|it| it.summary(&self.rules.game));
        let finding =
            Finding::new(kind, &cause, Vec::from_iter(sentences).join(" "), battles.len());
        let subjects = groups.iter().filter_map(|group| group.context.subject()).collect();
        let example = is_of_lines.then(|| self.shortest(&battles, &self.rules, &is_it)).flatten();
        Finding { example, subjects, ..finding }
    }

    /// The wrong line that `is_it` takes and that comes soonest in one of some battles, under `rules`.
    fn shortest(&self, battles: &[usize], rules: &Ruleset, is_it: Pick) -> Option<Example> {
        // In a battle with nothing else wrong, the sum is plain.
        let has_more = |battle: usize| self.fits[battle].score.map(|it| it.cost > 0);
        let battles = sorted(battles, |&&it| (has_more(it), self.cases[it].logged.lines.len()));
        let first = |&battle: &usize| {
            let mut faults = self.cases[battle].faults(rules).into_iter().enumerate();
            let (earlier, fault) = faults.find(|(_, fault)| is_it(battle, fault))?;
            Some(((earlier, fault.line - self.cases[battle].logged.first_line), battle, fault))
        };
        let found = battles.into_iter().take(MOST_TRIED).filter_map(first);
        let (_, battle, fault) = found.min_by_key(|&(rank, ..)| rank)?;
        let has_sum = fault.reasons.iter().any(|it| it.contains("expected"));
        let allowed =
            fault.allowed.first().filter(|_| !has_sum).map(|it| format!("expected: {it}"));
        let reasons = allowed.into_iter().chain(fault.reasons).collect();
        let file = self.cases[battle].file.1.clone();
        Some(Example { file, line: fault.line, text: fault.found, reasons })
    }
}

/// Each finding as a comment, with the keys that it sets under it.
pub(super) fn patch(program: &str, findings: &[Finding], values: &Model) -> String {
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
