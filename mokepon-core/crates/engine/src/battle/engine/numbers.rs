//! The numbers, chances and conditions of steps.

use std::cell::Cell;

use mokepon_rules::game::{Amount, AnyStat, Condition, FormulaId, Ratio, Share, Step};

use super::Engine;
use super::scene::Scene;
use crate::battle::viewpoint::{Setting, Viewpoint, whole};
use crate::battle::{Event, Side, Sink};
use crate::dice::Dice;

/// What the steps so far have left for an expression to name.
#[derive(Clone, Copy, Default)]
pub(super) struct Known<'k> {
    pub dealt: u32,
    pub kept: &'k [i64],
    /// A formula that the step's operations have worked out, and its value.
    pub ready: Option<(FormulaId, Ratio)>,
}

impl Known<'_> {
    #[inline(always)]
    fn value_of(&self, formula: FormulaId) -> Option<Ratio> {
        self.ready.filter(|it| it.0 == formula).map(|it| it.1)
    }
}

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// Lets `ask` see the battle as a step does, and passes on what it tells of its formulas.
    #[inline(always)]
    pub(super) fn consult<T>(
        &mut self,
        setting: Setting,
        ask: impl FnOnce(Viewpoint, Option<&mut Vec<Event>>) -> T,
    ) -> T {
        let (work, mut events) = (Cell::new(self.traces.work), Vec::new());
        let view = Viewpoint { work: Some(&work), ..self.battle.within(self.game, setting) };
        let answer = ask(view, (!self.sink.is_deaf()).then_some(&mut events));
        self.traces.work = work.get();
        events.into_iter().for_each(|event| self.sink.emit(event));
        answer
    }

    /// `target` is the fighter that `max` and `current` are of.
    #[inline(always)]
    pub(super) fn work_out(
        &mut self,
        formula: FormulaId,
        target: Side,
        scene: &Scene,
        known: &Known,
        is_told: bool,
    ) -> Ratio {
        let setting = scene.setting(target, known.dealt);
        match known.value_of(formula) {
            _ if !self.is_elaborate() => self.battle.work_out(self.game, formula, setting),
            Some(value) if self.sink.is_deaf() => value,
            _ => self.work_out_in_full(formula, setting, *known, is_told),
        }
    }

    #[inline(never)]
    fn work_out_in_full(
        &mut self,
        formula: FormulaId,
        setting: Setting,
        known @ Known { kept, .. }: Known,
        is_told: bool,
    ) -> Ratio {
        self.consult(setting, |view, events| {
            if let Some(events) = events.filter(|_| is_told) {
                view.explain(formula, kept, events);
            }
            known.value_of(formula).unwrap_or_else(|| Viewpoint { kept, ..view }.value(formula))
        })
    }

    #[inline(always)]
    pub(super) fn holds(
        &mut self,
        condition: Option<Condition>,
        scene: &Scene,
        known: &Known,
    ) -> bool {
        let Some(Condition { test, wanted }) = condition else { return true };
        self.work_out(test, scene.owner, scene, known, false).holds() == wanted
    }

    #[inline(always)]
    pub(super) fn comes_up(&mut self, chance: Option<Share>, scene: &Scene, known: &Known) -> bool {
        let (a, b) = match chance {
            None => return true,
            Some(Share::Fixed(chance)) => (chance.numerator().into(), chance.denominator().into()),
            Some(Share::Worked(formula)) => {
                self.work_out(formula, scene.owner, scene, known, true).odds()
            }
        };
        self.dice.chance(a, b, scene.roll())
    }

    /// A step's number. Below 0 it counts as 0.
    #[inline(always)]
    pub(super) fn number(
        &mut self,
        amount: &Amount,
        step: &Step,
        scene: &Scene,
        known: &Known,
    ) -> u32 {
        let number = self.signed_number(amount, step, scene, known).max(0) as u32;
        self.dice.number_of(step, number)
    }

    #[inline(always)]
    pub(super) fn signed_number(
        &mut self,
        amount: &Amount,
        step: &Step,
        scene: &Scene,
        known: &Known,
    ) -> i32 {
        match *amount {
            Amount::Fixed(number) => number.into(),
            Amount::Between(low, high) => {
                i32::from(low) + self.dice.one_of(u32::from(high - low) + 1, scene.roll()) as i32
            }
            Amount::Worked(formula) | Amount::WorkedBetween(formula, _) => {
                match known.value_of(formula) {
                    Some(value) if self.sink.is_deaf() => whole(value),
                    _ => self.worked_number(amount, step, *scene, *known),
                }
            }
        }
    }

    /// Every verb has a number, and a copy of this in each is slow to compile.
    #[inline(never)]
    fn worked_number(&mut self, amount: &Amount, step: &Step, scene: Scene, known: Known) -> i32 {
        whole(self.exact_number(amount, step, &scene, &known))
    }

    /// A roll whose ends have come out the wrong way round is its first number.
    #[inline(always)]
    pub(super) fn exact_number(
        &mut self,
        amount: &Amount,
        step: &Step,
        scene: &Scene,
        known: &Known,
    ) -> Ratio {
        let is_silent = self.is_elaborate()
            && matches!(step.verb.stat(), Some(AnyStat::Own(stat)) if self.game[stat].silent);
        let target = scene.side_of(step.on);
        let (low, high) = match *amount {
            Amount::Fixed(number) => return Ratio::whole(number.into()),
            Amount::Worked(formula) => {
                return self.work_out(formula, target, scene, known, !is_silent);
            }
            Amount::Between(low, high) => (low.into(), high.into()),
            Amount::WorkedBetween(low, high) => (
                whole(self.work_out(low, target, scene, known, !is_silent)),
                whole(self.work_out(high, target, scene, known, !is_silent)),
            ),
        };
        let above_low =
            if high > low { self.dice.one_of(high.abs_diff(low) + 1, scene.roll()) } else { 0 };
        Ratio::whole(i128::from(low) + i128::from(above_low))
    }
}
