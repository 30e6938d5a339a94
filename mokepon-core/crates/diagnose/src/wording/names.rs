//! Finds the names in a log that the game lacks: other creatures, and other words for its skills.

use mokepon_engine::first_best;
use mokepon_rules::game::{CreatureId, Game, SkillId};
use mokepon_rules::limits;
use mokepon_rules::sorted::groups;

use super::lexer::{CREATURE, HOLES, THING};
use super::{Corpus, Shapes, Unit, commonest_first, tally};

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
    let named = tally(uses().filter(|it| actions.contains(&it.0)).map(|(.., skill)| skill));
    let mut missed = tally(uses().flat_map(|(_, user, _)| &game[user].skills).copied());
    missed.retain(|(skill, chances)| *chances >= CHANCES && named.get(skill).is_none());

    let texts = &corpus.shapes.texts;
    let frames = actions.iter().filter_map(|&shape| texts[shape].split_once(THING));
    let word = |unit: &Unit| frames.clone().find_map(|frame| name_in(&texts[unit.shape], frame));
    let users = groups(units().filter_map(|(unit, user)| Some((word(unit)?, user))));
    let only_skill = |(word, users): (&str, Vec<CreatureId>)| {
        let is_known = |skill: &SkillId| users.iter().all(|&it| game[it].skills.contains(skill));
        let skills: Vec<_> = missed.iter().map(|it| it.0).filter(is_known).collect();
        (skills.len() == 1 && users.len() >= USES).then(|| (skills[0], word.to_owned()))
    };
    users.into_iter().filter_map(only_skill).collect()
}

/// The commonest unknown name, if such names fill so many of a creature's places that most battles
/// must have one.
pub(super) fn stranger<'u>(shapes: &Shapes, all: impl Iterator<Item = &'u Unit>) -> Option<String> {
    let counts = tally(all.map(|unit| unit.shape));
    let counts = counts.iter().map(|&(shape, count)| (&*shapes.texts[shape], count));
    let of_one_creature = counts.clone().filter_map(|(shape, count)| {
        let frame = shape.split_once(CREATURE).filter(|(_, after)| !after.contains(CREATURE))?;
        shape.contains(char::is_alphabetic).then_some(((frame, count), count))
    });
    let (frame, known) = first_best(of_one_creature)?;
    let strangers: Vec<_> =
        counts.filter_map(|(it, count)| Some((name_in(it, frame)?, count))).collect();
    // With three in ten of the fighters unknown, half of the battles have one.
    let unknown: usize = strangers.iter().map(|&(_, count)| count).sum();
    let is_most = strangers.len() >= FEWEST_STRANGERS && 7 * unknown > 3 * known;
    first_best(strangers.into_iter()).filter(|_| is_most).map(str::to_owned)
}

/// What stands between two texts in a shape, if that could be a name that the game lacks.
fn name_in<'s>(shape: &'s str, (before, after): (&str, &str)) -> Option<&'s str> {
    let name = shape.strip_prefix(before)?.strip_suffix(after)?;
    ((1..=limits::NAME).contains(&name.len()) && !name.contains(HOLES)).then_some(name)
}
