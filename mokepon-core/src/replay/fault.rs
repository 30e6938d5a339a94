//! What the rules allow at a wrong line, and why.

use serde::Serialize;

use super::attempt::Attempt;
use super::reasons::Case;
use super::search::{DeadEnd, Search};
use super::slip::{self, shape};
use crate::battle::Event;

/// A line of a log that the rules do not give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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
#[non_exhaustive]
pub enum FaultKind {
    /// The event is plain and only its words are off, so the check went on.
    Wording,
    /// The line tells of something that cannot have happened, so the check stopped.
    Rule,
}

/// With many hidden states, the first few tell enough.
const MOST_SHOWN: usize = 8;

impl Fault {
    pub(super) fn of_wording(dead_end: &DeadEnd, meant: &str) -> Self {
        let (line, found) = (dead_end.line.number, dead_end.line.text.clone());
        Self {
            kind: FaultKind::Wording,
            line,
            found,
            allowed: vec![meant.to_owned()],
            reasons: Vec::new(),
        }
    }

    pub(super) fn of_rule(search: &Search, dead_end: &DeadEnd) -> Self {
        let case = |which: usize| {
            let (candidate, found) = (&dead_end.candidates[which].1, &dead_end.line.text);
            let own = dead_end.attempts.iter().filter(|&&(of, _)| of == which);
            let (battle, attempts) =
                (candidate.battle.as_ref()?, own.map(|(_, attempt)| attempt).collect::<Vec<_>>());
            // One whose action ended just before the line has a successor here, which has the reason.
            (!attempts.is_empty() || battle.ending().is_some()).then_some(Case {
                search,
                candidate,
                battle,
                attempts,
                found,
            })
        };
        let cases: Vec<Case> =
            (0..dead_end.candidates.len()).filter_map(case).take(MOST_SHOWN).collect();
        let mut reasons = by_terrain(&cases, Case::reason);
        if reasons.is_empty() {
            let is_first = |case: &Case| std::ptr::eq(case.candidate, cases[0].candidate);
            reasons = by_terrain(&cases, |case| is_first(case).then(|| case.state()));
        }
        let (line, found) = (dead_end.line.number, dead_end.line.text.clone());
        Self { kind: FaultKind::Rule, line, found, allowed: allowed(dead_end), reasons }
    }
}

/// Each different reason once, with its terrains unless it holds on all.
fn by_terrain<'c>(cases: &[Case<'c>], reason: impl Fn(&Case<'c>) -> Option<String>) -> Vec<String> {
    let (mut reasons, mut all_terrains) = (Vec::<(String, Vec<&str>)>::new(), Vec::new());
    for case in cases {
        let terrains = case
            .search
            .terrains(case.candidate)
            .iter()
            .map(|&id| case.search.game[id].name.as_str());
        extend_unique(&mut all_terrains, terrains.clone());
        let Some(reason) = reason(case) else { continue };
        let at = reasons.iter().position(|(known, _)| *known == reason).unwrap_or(reasons.len());
        reasons.extend((at == reasons.len()).then_some((reason, Vec::new())));
        extend_unique(&mut reasons[at].1, terrains);
    }
    let place = |(reason, terrains): (String, Vec<&str>)| {
        if terrains.len() == all_terrains.len() {
            reason
        } else {
            format!("on {}: {reason}", terrains.join(", "))
        }
    };
    reasons.into_iter().map(place).collect()
}

fn extend_unique<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

fn allowed(dead_end: &DeadEnd) -> Vec<String> {
    let is_item = |attempt: &Attempt| {
        matches!(attempt.moment.events[0], Event::ItemUsed { .. } | Event::Equipped { .. })
    };
    let (items, others): (Vec<_>, Vec<_>) =
        dead_end.attempts.iter().map(|(_, a)| a).partition(|a| a.agreed == 0 && is_item(a));
    let mut families: Vec<Vec<&str>> = Vec::new();
    for text in others.iter().map(|attempt| attempt.expected().text.as_str()) {
        match families.iter().position(|family| shape(family[0]).eq(shape(text))) {
            Some(at) if families[at].len() < 1000 => extend_unique(&mut families[at], [text]),
            None if families.len() < MOST_SHOWN => families.push(vec![text]),
            _ => {}
        }
    }
    let lines = families.iter().flat_map(|family| as_range(family)).take(2 * MOST_SHOWN);
    lines.chain((!items.is_empty()).then(|| "(or an item)".to_owned())).collect()
}

/// Lines that differ in one number, with no gaps, as one line with a range.
fn as_range(family: &[&str]) -> Vec<String> {
    let number = |text: &&str| match slip::numbers(text).collect::<Vec<_>>()[..] {
        [only] => only.parse::<usize>().ok(),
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
