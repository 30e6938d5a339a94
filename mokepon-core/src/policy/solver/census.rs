//! Finds out early that a battle has too many positions.
//!
//! Solving meets each position many times over, and must remember it. Random walks that step only
//! to new positions meet few twice while most are still unmet, and need one bit for each. They can
//! only count too few, so they never turn away a battle that would fit.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;

use super::{Plays, Unsolved, successors};
use crate::battle::Battle;
use crate::dice::{Dice, Roll, SeededDice};
use crate::game::Game;

/// The count ends when, at the pace of the last stretch of outcomes, it would need more than
/// `PATIENCE` budgets' worth of them to get past the budget.
const STRETCH: u32 = 50_000;
const PATIENCE: f64 = 6.0;
/// The most actions that a walk plays blindly, to get away from the start.
const RUN_UP: u32 = 40;
/// The outcomes of one action that are looked at.
const OUTCOMES: usize = 1_000;

/// Whether `start` is shown to reach more than `budget` positions.
pub(super) fn overflows(
    game: &Game,
    start: &Battle,
    budget: u32,
    plays: &mut impl Plays,
) -> Result<bool, Unsolved> {
    let (mut dice, mut actions) = (SeededDice::new(0, 0), Vec::new());
    let mut met = Met::new(budget);
    let (mut outcomes, mut met_before) = (0, 0);
    let (mut battle, mut run_up) = (start.clone(), 0);
    while met.count <= budget {
        plays(&battle)?.actions(game, &battle, &mut actions);
        let mut next = None;
        if run_up > 0 {
            run_up -= 1;
            outcomes += 1;
            let action = actions[dice.one_of(actions.len() as u32, Roll::Other) as usize];
            let mut after = battle.clone();
            let goes_on = after.act(game, action, &mut dice, &mut ()).is_ok();
            next = Some(if goes_on && after.ending().is_none() { after } else { battle });
        } else {
            let mut new = 0;
            for &action in &actions {
                for (_, after) in successors(game, &battle, action).take(OUTCOMES) {
                    outcomes += 1;
                    if after.ending().is_none() && met.add(&after) {
                        new += 1;
                        if dice.one_of(new, Roll::Other) == 0 {
                            next = Some(after);
                        }
                    }
                }
            }
        }
        battle = next.unwrap_or_else(|| {
            run_up = dice.one_of(RUN_UP, Roll::Other);
            start.clone()
        });
        if outcomes >= STRETCH {
            let pace = f64::from(met.count - met_before) / f64::from(outcomes);
            if f64::from(met.count) + pace * PATIENCE * f64::from(budget) <= budget.into() {
                return Ok(false);
            }
            (outcomes, met_before) = (0, met.count);
        }
    }
    Ok(true)
}

/// A bit for each position met. Two that share a bit count as one.
struct Met {
    bits: Vec<u64>,
    count: u32,
}

impl Met {
    fn new(budget: u32) -> Self {
        Self { bits: vec![0; (budget as usize / 8).next_power_of_two()], count: 0 }
    }

    #[inline]
    fn add(&mut self, battle: &Battle) -> bool {
        let mut hasher = FixedState::default().build_hasher();
        let mut put = |words: &[u16]| words.iter().for_each(|&word| hasher.write_u16(word));
        let pools = battle.pack(&mut put);
        put(&pools);
        let (hash, mask) = (hasher.finish(), self.bits.len() - 1);
        let (word, bit) = (&mut self.bits[hash as usize & mask], 1 << (hash >> 58));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.count += u32::from(is_new);
        is_new
    }
}
