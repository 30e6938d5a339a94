//! The tables of how often skills are picked.

use foldhash::{HashMap, HashSet};
use mokepon_bots::Policy;
use mokepon_rules::prose::grouped;

use super::{Body, Column, Grid, Section, rate_text};
use crate::balance::{Results, SkillUse, Worth};

/// Each skill in one version, unless nobody had anything to choose.
pub(super) fn of_one<'r>(results: &Results) -> Option<Section<'r>> {
    let has_verdicts = results.skills.iter().any(|it| it.verdict.is_some());
    let row = |it: &SkillUse| {
        let verdict = match it.verdict {
            Some(Worth::NeverWorthPicking) => "never worth picking",
            Some(Worth::RarelyWorthPicking) => "rarely worth picking",
            Some(Worth::NeverAChoice) => "never a choice",
            None => "",
        };
        let verdict = has_verdicts.then(|| verdict.to_owned());
        [grouped(it.could), share(Some(it))].into_iter().chain(verdict).collect()
    };
    let figures = ["Could", "Picked"].map(Column::right).into_iter();
    section(
        results,
        figures.chain(has_verdicts.then(|| Column::left("Verdict"))),
        row,
        &results.skills,
    )
}

/// Each skill in the game as it is, and in each of `changed`, which have these titles.
pub(super) fn by_version<'r>(
    base: Option<&Results<'r>>,
    changed: &[Results<'r>],
    title: impl Fn(&Results<'r>) -> &'r str,
) -> Option<Section<'r>> {
    let all = || base.into_iter().chain(changed);
    let by_name: Vec<HashMap<_, _>> = all()
        .map(|results| results.skills.iter().map(|it| ((it.policy, it.skill), it)).collect())
        .collect();
    let mut seen = HashSet::default();
    let skills = all().flat_map(|it| &it.skills).filter(|it| seen.insert((it.policy, it.skill)));
    let row = |it: &SkillUse<'r>| {
        by_name.iter().map(|uses| share(uses.get(&(it.policy, it.skill)).copied())).collect()
    };
    let titles = base.map(Results::label).into_iter().chain(changed.iter().map(title));
    section(all().next()?, titles.map(Column::right), row, skills)
}

/// Puts each skill's name before its figures, and its policy's if the two sides' differ.
fn section<'a, 'g: 'a, 'r>(
    results: &Results,
    columns: impl Iterator<Item = Column>,
    figures: impl Fn(&SkillUse<'g>) -> Vec<String>,
    skills: impl IntoIterator<Item = &'a SkillUse<'g>>,
) -> Option<Section<'r>> {
    let skipped = usize::from(results.policy == results.enemy_policy);
    let row = |it: &SkillUse<'g>| {
        [it.policy, it.skill]
            .into_iter()
            .skip(skipped)
            .map(str::to_owned)
            .chain(figures(it))
            .collect()
    };
    let names = ["Policy", "Skill"].into_iter().skip(skipped).map(Column::left);
    let grid = Grid::new(names.chain(columns), skills.into_iter().map(row));
    let mut key =
        "How often each skill was picked when it could be, and was not the only action.".to_owned();
    if [&results.bots.player, &results.bots.enemy]
        .iter()
        .any(|it| it.built_in() == Some(Policy::Greedy))
    {
        key +=
            "\n`greedy` undervalues a skill that pays off later; ask `strong` before you cut one.";
    }
    (!grid.rows.is_empty()).then(|| Section {
        title: "Skills".into(),
        body: Body::Skills(grid),
        key: Some(key),
    })
}

fn share(skill: Option<&SkillUse>) -> String {
    skill.and_then(SkillUse::share).map_or("-".to_owned(), rate_text)
}
