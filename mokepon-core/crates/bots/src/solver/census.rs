//! Finds out early that a battle has too many positions.
//!
//! Solving meets each position many times over, and must remember it. Random walks that step only
//! to new positions meet few twice while most are still unmet, and need one bit for each. They can
//! only count too few, so they never turn away a battle for positions that it does not have.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;
use mokepon_engine::battle::{Battle, Side};
use mokepon_engine::dice::{Dice, Roll, SeededDice};
use mokepon_rules::game::Game;

use super::budget::{Budget, Cost, Unsolved, Watch};
use super::play::{Options, Plays, Scratch};

/// The count ends when, at the pace of the last stretch of outcomes, it would need more than
/// `PATIENCE` budgets' worth of them to get past the budget.
const STRETCH: u32 = 50_000;
const PATIENCE: f64 = 6.0;
/// Teams have so many positions that whole battles are played blindly, while this share of their
/// steps is to new ones. That spares the outcomes of an action that come to the same.
const BLIND_PACE: f64 = 0.7;
/// The most actions that a later walk plays blindly, to get away from the start.
const RUN_UP: u32 = 40;
/// The outcomes of one action that are looked at.
const OUTCOMES: u32 = 1_000;

/// Fails if `start` is shown to be past the budget.
#[inline(never)]
pub(super) fn take(
    game: &Game,
    start: &Battle,
    side: Side,
    budget: Budget,
    plays: &mut dyn Plays,
    watch: Watch,
) -> Result<(), Unsolved> {
    let (mut dice, mut options) = (SeededDice::new(0, 0), Options::default());
    let scratch = &mut Scratch::like(start);
    let mut met = Met::new(budget.0);
    let (mut outcomes, mut met_before) = (0, 0);
    let (mut work, mut work_before, mut expanded) = (0, 0, Cost::default());
    let (mut battle, mut run_up, mut is_blind) = (start.clone(), 0, start.has_teams());
    while met.count <= budget.0
        && !budget.is_hopeless(expanded.work, expanded.states, met.count.into())
    {
        options.list(&plays(&battle)?, game, &battle, side);
        if is_blind || run_up > 0 {
            (run_up, outcomes) = (u32::saturating_sub(run_up, 1), outcomes + 1);
            let pick = dice.one_of(options.choices.len() as u32, Roll::Other);
            work += u64::from(options.choices[pick as usize].take(game, &mut battle, &mut dice));
            match battle.ending() {
                Some(_) => battle.clone_from(start),
                None if is_blind => _ = met.add(&battle),
                None => {}
            }
        } else {
            let (mut new, mut next) = (0, None);
            expanded.states += 1;
            for choice in &options.choices {
                let enough = outcomes + OUTCOMES;
                _ = choice.visit_outcomes(game, &battle, scratch, |_, after, cost| {
                    outcomes += 1;
                    expanded.work += u64::from(cost);
                    work += u64::from(cost);
                    if after.ending().is_none() && met.add(after) {
                        new += 1;
                        if dice.one_of(new, Roll::Other) == 0 {
                            next = Some(after.clone());
                        }
                    }
                    if outcomes < enough { Ok(()) } else { Err(()) }
                });
            }
            battle = next.unwrap_or_else(|| {
                run_up = dice.one_of(RUN_UP, Roll::Other);
                start.clone()
            });
        }
        if outcomes >= STRETCH {
            watch(Cost::work(work - work_before))?;
            let pace = f64::from(met.count - met_before) / f64::from(outcomes);
            let within_reach = f64::from(met.count) + pace * PATIENCE * f64::from(budget.0);
            if within_reach <= budget.0.into() && !is_blind || work > budget.work() / 2 {
                return Ok(());
            }
            is_blind &= pace >= BLIND_PACE;
            (outcomes, met_before, work_before) = (0, met.count, work);
        }
    }
    Err(budget.exceeded())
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
        let pools = battle.pack(|word| hasher.write_u64(word));
        pools.into_iter().for_each(|pool| hasher.write_u16(pool));
        let (hash, mask) = (hasher.finish(), self.bits.len() - 1);
        let (word, bit) = (&mut self.bits[hash as usize & mask], 1 << (hash >> 58));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.count += u32::from(is_new);
        is_new
    }
}
