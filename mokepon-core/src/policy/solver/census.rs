//! Tells from a sample that a battle has too many positions, without meeting them all.

use super::{Plays, Unsolved};
use crate::battle::Battle;
use crate::dice::{Dice, Roll, SeededDice};
use crate::game::Game;

const STEPS: usize = 100_000;
const LONGEST_WALK: usize = 80;

/// A low estimate of the positions that `start` can reach.
///
/// This is Chao's bound on the species in a habitat: if many positions turn up in just one random
/// walk and few in two, many more have not turned up at all.
pub(super) fn fewest_positions(
    game: &Game,
    start: &Battle,
    plays: &mut impl Plays,
) -> Result<f64, Unsolved> {
    let (mut sightings, mut actions) = (Vec::new(), Vec::new());
    let mut walk = 0;
    while sightings.len() < STEPS {
        let (mut battle, mut dice) = (start.clone(), SeededDice::new(0, walk));
        for _ in 0..LONGEST_WALK {
            plays(&battle)?.actions(game, &battle, &mut actions);
            let action = actions[dice.one_of(actions.len() as u32, Roll::Other) as usize];
            let mut after = battle.clone();
            // An ending is stepped back from, since most positions lie deep in long battles.
            if after.act(game, action, &mut dice, &mut ()).is_ok() && after.ending().is_none() {
                battle = after;
            }
            sightings.push((digest(&battle), walk));
        }
        walk += 1;
    }
    sightings.sort_unstable();
    sightings.dedup();
    let seen_in =
        |walks| sightings.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() == walks).count() as f64;
    let (once, twice) = (seen_in(1), seen_in(2));
    // The margin keeps luck from turning away a battle that would fit.
    Ok(once * once / (2.0 * (1.25 * twice + 100.0)))
}

/// The same on every platform, unlike the table's hash.
fn digest(battle: &Battle) -> u64 {
    let mix = |hash: u64, &word: &u16| {
        (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let mut hash = 0;
    battle.pack(|words| hash = words.iter().fold(hash, mix));
    hash
}
