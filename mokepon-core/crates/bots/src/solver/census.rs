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
    let mut walk = Walk::new(game, start, budget);
    let mut options = Options::default();
    let (mut met_before, mut work_before, mut is_blind) = (0, 0, start.has_teams());
    while walk.met.count <= budget.0
        && !budget.is_hopeless(walk.expanded.work, walk.expanded.states, walk.met.count.into())
    {
        options.list(&plays(&walk.battle)?, game, &walk.battle, side);
        match is_blind || walk.run_up > 0 {
            true => walk.step_blindly(&options, is_blind),
            false => walk.step_to_a_new_position(&options),
        }
        if walk.outcomes >= STRETCH {
            watch(Cost::work(walk.work - work_before))?;
            let pace = f64::from(walk.met.count - met_before) / f64::from(walk.outcomes);
            let within_reach = f64::from(walk.met.count) + pace * PATIENCE * f64::from(budget.0);
            if within_reach <= budget.0.into() && !is_blind || walk.work > budget.work() / 2 {
                return Ok(());
            }
            is_blind &= pace >= BLIND_PACE;
            (walk.outcomes, met_before, work_before) = (0, walk.met.count, walk.work);
        }
    }
    Err(budget.exceeded())
}

/// Goes from position to position, and back to the start when it can go no further.
struct Walk<'a> {
    game: &'a Game,
    start: &'a Battle,
    battle: Battle,
    scratch: Scratch,
    dice: SeededDice,
    met: Met,
    /// The actions that it has still to play blindly.
    run_up: u32,
    /// Those that it has looked at in this stretch.
    outcomes: u32,
    work: u64,
    /// Of the positions whose outcomes it has looked at, as a solver would.
    expanded: Cost,
}

impl<'a> Walk<'a> {
    fn new(game: &'a Game, start: &'a Battle, budget: Budget) -> Self {
        let (battle, scratch) = (start.clone(), Scratch::like(start));
        let (dice, met) = (SeededDice::new(0, 0), Met::new(budget.0));
        let (run_up, outcomes, work, expanded) = Default::default();
        Self { game, start, battle, scratch, dice, met, run_up, outcomes, work, expanded }
    }

    fn step_blindly(&mut self, options: &Options, is_counted: bool) {
        (self.run_up, self.outcomes) = (self.run_up.saturating_sub(1), self.outcomes + 1);
        let pick = self.dice.one_of(options.choices.len() as u32, Roll::Other) as usize;
        self.work +=
            u64::from(options.choices[pick].take(self.game, &mut self.battle, &mut self.dice));
        match self.battle.ending() {
            Some(_) => self.battle.clone_from(self.start),
            None if is_counted => _ = self.met.add(&self.battle),
            None => {}
        }
    }

    /// Counts all the new ones that an action can lead to, and picks evenly among them.
    fn step_to_a_new_position(&mut self, options: &Options) {
        let (mut new, mut next) = (0, None);
        self.expanded.states += 1;
        for choice in &options.choices {
            let enough = self.outcomes + OUTCOMES;
            _ = choice.visit_outcomes(
                self.game,
                &self.battle,
                &mut self.scratch,
                |_, after, cost| {
                    self.outcomes += 1;
                    self.expanded.work += u64::from(cost);
                    self.work += u64::from(cost);
                    if after.ending().is_none() && self.met.add(after) {
                        new += 1;
                        if self.dice.one_of(new, Roll::Other) == 0 {
                            next = Some(after.clone());
                        }
                    }
                    if self.outcomes < enough { Ok(()) } else { Err(()) }
                },
            );
        }
        self.battle = next.unwrap_or_else(|| {
            self.run_up = self.dice.one_of(RUN_UP, Roll::Other);
            self.start.clone()
        });
    }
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
