//! Finds the skills that a program calls by names of its own.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::log::Thing;
use mokepon_rules::game::{CreatureId, Game, SkillId};
use mokepon_rules::limits;

use super::battles::Corpus;
use super::lexer::{HOLES, Meaning, ShapeId, THING, Unit};

/// A skill is missed once creatures that know it have used others so often.
const CHANCES: usize = 30;
/// A name must stand in so many lines.
const USES: usize = 3;

/// Each word that stands where the commonest lines have a skill, with the one skill that it can be:
/// its users all know that skill, and no line names it.
pub(super) fn renamed_skills(game: &Game, corpus: &Corpus) -> Vec<(SkillId, String)> {
    let units = || corpus.battles.iter().flat_map(|battle| &battle.units);
    let (mut actions, mut chances, mut named) =
        (BTreeMap::<ShapeId, usize>::new(), BTreeMap::<SkillId, usize>::new(), BTreeSet::new());
    for (unit, user, skill) in units().filter_map(|unit| Some((unit, user(unit)?, skill(unit)?))) {
        *actions.entry(unit.shape).or_default() += 1;
        game[user].skills.iter().for_each(|&known| *chances.entry(known).or_default() += 1);
        named.insert((unit.shape, skill));
    }
    let mut actions = Vec::from_iter(actions);
    actions.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    // One for each side.
    actions.truncate(2);
    chances.retain(|&skill, chances| {
        *chances >= CHANCES && actions.iter().all(|&(shape, _)| !named.contains(&(shape, skill)))
    });

    let frames =
        actions.iter().filter_map(|&(shape, _)| corpus.shapes.text(shape).split_once(THING));
    let mut users = BTreeMap::<&str, Vec<CreatureId>>::new();
    for (unit, user) in units().filter_map(|unit| Some((unit, user(unit)?))) {
        let text = corpus.shapes.text(unit.shape);
        let word = frames
            .clone()
            .find_map(|(before, after)| text.strip_prefix(before)?.strip_suffix(after));
        let is_name =
            |word: &&str| (1..=limits::NAME).contains(&word.len()) && !word.contains(HOLES);
        word.filter(is_name).into_iter().for_each(|word| users.entry(word).or_default().push(user));
    }
    let only_skill = |(word, users): (&str, Vec<CreatureId>)| {
        let is_known =
            |skill: &&SkillId| users.iter().all(|&user| game[user].skills.contains(skill));
        let mut skills = chances.keys().filter(is_known);
        let skill = *skills.next().filter(|_| users.len() >= USES)?;
        skills.next().is_none().then(|| (skill, word.to_owned()))
    };
    users.into_iter().filter_map(only_skill).collect()
}

fn user(unit: &Unit) -> Option<CreatureId> {
    unit.creatures().next().filter(|_| unit.creatures().count() == 1)
}

fn skill(unit: &Unit) -> Option<SkillId> {
    unit.fills.iter().find_map(|fill| match fill.meaning {
        Meaning::Thing(Thing::Skill(skill)) => Some(skill),
        _ => None,
    })
}
