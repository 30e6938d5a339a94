//! The tables of how often skills are picked.

use std::collections::BTreeMap;

use mokepon_bots::Policy;
use mokepon_rules::prose::grouped;

use super::super::grid::{Column, Grid};
use super::super::report::{Matrix, Pairing};
use super::super::skills::{SkillUse, Worth};
use super::rate_text;

/// What to put under a table of skills.
pub fn skills_key(pairing: &Pairing) -> String {
    let key = "How often each skill was picked when it could be, and was not the only action.";
    let policies = [pairing.policies.player, pairing.policies.enemy];
    match policies.contains(&Some(Policy::Greedy)) {
        true => format!(
            "{key}\n`greedy` undervalues a skill that pays off later; ask `strong` before you cut one."
        ),
        false => key.to_owned(),
    }
}

/// Each skill in one version, unless nobody had anything to choose.
pub fn skills(pairing: &Pairing, matrix: &Matrix) -> Option<Grid> {
    let has_verdicts = matrix.skills.iter().any(|it| it.verdict.is_some());
    let row = |it: &SkillUse| {
        let verdict = has_verdicts.then(|| it.verdict.map_or("", Worth::text).to_owned());
        names(pairing, it).chain([grouped(it.could), share(Some(it))]).chain(verdict).collect()
    };
    let figures = ["Could", "Picked"].map(Column::right);
    let columns =
        headings(pairing).chain(figures).chain(has_verdicts.then(|| Column::left("Verdict")));
    (!matrix.skills.is_empty()).then(|| Grid::new(columns, matrix.skills.iter().map(row)))
}

/// Each skill in the game as it is, and in each of `changed`, which have these titles.
pub fn skills_by_version<'a, 'g>(
    pairing: &Pairing<'g>,
    changed: &'a [Matrix<'g>],
    title: impl Fn(&'a Matrix<'g>) -> &'a str,
) -> Option<Grid> {
    let all = || pairing.base().into_iter().chain(changed);
    let by_name: Vec<BTreeMap<_, _>> = all()
        .map(|matrix| matrix.skills.iter().map(|it| ((&it.policy, it.skill), it)).collect())
        .collect();
    let is_first = |version: usize, it: &SkillUse| {
        by_name[..version].iter().all(|earlier| !earlier.contains_key(&(&it.policy, it.skill)))
    };
    let mut rows = Vec::new();
    for (version, matrix) in all().enumerate() {
        for it in matrix.skills.iter().filter(|it| is_first(version, it)) {
            let shares =
                by_name.iter().map(|uses| share(uses.get(&(&it.policy, it.skill)).copied()));
            rows.push(names(pairing, it).chain(shares).collect());
        }
    }
    let titles = pairing.base().map(|_| "As it is").into_iter().chain(changed.iter().map(title));
    (!rows.is_empty()).then(|| Grid::new(headings(pairing).chain(titles.map(Column::right)), rows))
}

fn share(skill: Option<&SkillUse>) -> String {
    skill.and_then(SkillUse::share).map_or("-".to_owned(), rate_text)
}

fn has_two_policies(pairing: &Pairing) -> bool {
    pairing.names.player != pairing.names.enemy
}

fn headings(pairing: &Pairing) -> impl Iterator<Item = Column> {
    has_two_policies(pairing).then_some("Policy").into_iter().chain(["Skill"]).map(Column::left)
}

fn names(pairing: &Pairing, it: &SkillUse) -> impl Iterator<Item = String> + use<> {
    has_two_policies(pairing).then(|| it.policy.clone()).into_iter().chain([it.skill.to_owned()])
}
