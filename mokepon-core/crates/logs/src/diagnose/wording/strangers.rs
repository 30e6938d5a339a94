//! Sees that logs are of creatures which the game lacks, whatever their wording.

use std::collections::BTreeMap;

use mokepon_engine::first_best;

use super::lexer::{CREATURE, HOLES, Shapes, Unit};

/// Fewer words than this may be the program's own, such as "You" and "It".
const FEWEST_STRANGERS: usize = 3;

/// The commonest unknown name, if such names fill so many of a creature's places that most battles
/// must have one.
pub(super) fn stranger<'u>(
    shapes: &Shapes,
    units: impl Iterator<Item = &'u Unit>,
) -> Option<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    units.for_each(|unit| *counts.entry(shapes.text(unit.shape)).or_default() += 1);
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
