//! Actions that go as a log says they did, where the rules would have it otherwise.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::outcomes::{WalkingDice, walk};
use super::{Action, Battle, Ending, Engine, Event, Fighter, Phase, Side};
use crate::dice::{Dice, Roll};
use crate::game::{Game, Prevented, Stat, Step};

/// The number that a step has in a log, on one of the times that it is done in an action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact<'g> {
    pub step: &'g Step,
    pub occurrence: usize,
    pub number: u32,
}

impl Fact<'_> {
    pub fn is_about(&self, step: &Step, occurrence: usize) -> bool {
        std::ptr::eq(self.step, step) && self.occurrence == occurrence
    }
}

impl Battle {
    /// Gives `visit` every way that an action of `side` can go, with its probability, whether or not
    /// it is that side's turn or the action is allowed. An item must be in the inventory.
    #[inline]
    pub(crate) fn each_way(
        &self,
        game: &Game,
        (side, action): (Side, Action),
        facts: &[Fact],
        events: &mut Vec<Event>,
        mut visit: impl FnMut(f64, Self, &[Event]) -> ControlFlow<()>,
    ) {
        let mut ways = walk(true, |dice| {
            let mut battle = self.clone();
            battle.phase = Phase::ToAct(side);
            if let Action::Skill(skill) = action {
                let energy = &mut battle.fighters[side].stats[Stat::Energy];
                *energy = (*energy).max(game[skill].cost.max(0).cast_unsigned());
            }
            events.clear();
            let mut dice = WithFacts { dice, facts, done: SmallVec::from_elem(0, facts.len()) };
            Engine::new(game, &mut battle, &mut dice, events).act(side, action);
            visit(dice.dice.probability, battle, events)
        });
        _ = ways.try_for_each(|(_, flow)| flow);
    }

    /// Sets a stat, in its range or not.
    pub(crate) fn force_stat(&mut self, side: Side, stat: Stat, value: u16) {
        self.fighters[side].stats[stat] = value;
    }

    pub(crate) fn force_time(&mut self, time: u64) {
        self.time = time;
    }

    pub(crate) fn force_ending(&mut self, ending: Ending) {
        self.phase = Phase::Over(ending);
    }
}

impl Fighter {
    /// Whether an effect keeps it from acting.
    pub(crate) fn is_held(&self, game: &Game) -> bool {
        self.is_prevented(game, Prevented::Acting)
    }
}

struct WithFacts<'a> {
    dice: &'a mut WalkingDice,
    facts: &'a [Fact<'a>],
    /// How often each fact's step has been done.
    done: SmallVec<[usize; 4]>,
}

impl Dice for WithFacts<'_> {
    #[inline]
    fn one_of(&mut self, n: u32, roll: Roll) -> u32 {
        self.dice.one_of(n, roll)
    }

    #[inline]
    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        self.dice.chance(a, b, roll)
    }

    #[inline]
    fn number_of(&mut self, step: &Step, mut number: u32) -> u32 {
        for (fact, done) in self.facts.iter().zip(&mut self.done) {
            number = if fact.is_about(step, *done) { fact.number } else { number };
            *done += usize::from(std::ptr::eq(fact.step, step));
        }
        number
    }
}
