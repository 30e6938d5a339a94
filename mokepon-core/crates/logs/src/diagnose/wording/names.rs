//! Finds the names in a log that the game lacks: other creatures, and other words for its skills.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::first_best;
use mokepon_rules::game::{CreatureId, Game, SkillId};
use mokepon_rules::limits;

use super::battles::Corpus;
use super::lexer::{CREATURE, HOLES, Shapes, THING, Unit};
use super::{commonest_first, tally};

/// A skill is missed once creatures that know it have used others so often.
const CHANCES: usize = 30;
/// A name must stand in so many lines.
const USES: usize = 3;
/// Fewer words than this may be the program's own, such as "You" and "It".
const FEWEST_STRANGERS: usize = 3;

/// Each word that stands where the commonest lines have a skill, with the one skill that it can be:
/// its users all know that skill, and no line names it.
pub(super) fn renamed_skills(game: &Game, corpus: &Corpus) -> Vec<(SkillId, String)> {
    let units = || corpus.units().filter_map(|unit| Some((unit, unit.only_creature()?)));
    let uses =
        || units().filter_map(|(unit, user)| Some((unit.shape, user, unit.skills().next()?)));
    // One for each side.
    let actions: Vec<_> = commonest_first(uses().map(|(shape, ..)| shape)).take(2).collect();
    let named: BTreeSet<_> = uses().map(|(shape, _, skill)| (shape, skill)).collect();
    let mut chances = tally(uses().flat_map(|(_, user, _)| &game[user].skills).copied());
    chances.retain(|&skill, chances| {
        *chances >= CHANCES && actions.iter().all(|&shape| !named.contains(&(shape, skill)))
    });

    let frames = actions.iter().filter_map(|&shape| corpus.shapes.text(shape).split_once(THING));
    let mut users = BTreeMap::<&str, Vec<CreatureId>>::new();
    for (unit, user) in units() {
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

/// The commonest unknown name, if such names fill so many of a creature's places that most battles
/// must have one.
pub(super) fn stranger<'u>(
    shapes: &Shapes,
    units: impl Iterator<Item = &'u Unit>,
) -> Option<String> {
    let counts = tally(units.map(|unit| shapes.text(unit.shape)));
    let of_one_creature = counts.iter().filter_map(|(shape, &count)| {
        let (before, after) = shape.split_once(CREATURE)?;
        let has_words = shape.contains(char::is_alphabetic);
        (has_words && !after.contains(CREATURE)).then_some(((before, after, count), count))
    });
    let (before, after, known) = first_best(of_one_creature)?;
    let strangers: Vec<(&str, usize)> = (counts.iter())
        .filter_map(|(shape, &count)| {
            Some((shape.strip_prefix(before)?.strip_suffix(after)?, count))
        })
        .filter(|(name, _)| !name.is_empty() && !name.contains(HOLES))
        .collect();
    // With three in ten of the fighters unknown, half of the battles have one.
    let unknown: usize = strangers.iter().map(|&(_, count)| count).sum();
    let is_most = strangers.len() >= FEWEST_STRANGERS && 7 * unknown > 3 * known;
    first_best(strangers.into_iter()).filter(|_| is_most).map(str::to_owned)
}
