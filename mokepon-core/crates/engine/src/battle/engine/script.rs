//! Steps with blocks, repeats and kept numbers, and those that go on after a faint.

use std::ops::Range;

use mokepon_rules::game::{AnyStat, Control, Deed, Fraction, Holder, Step, Trigger, Who};
use mokepon_rules::limits;

use super::Engine;
use super::numbers::Known;
use super::scene::Scene;
use crate::battle::{Cause, Ending, Event, Figures, Limit, Phase, Side, Sink};
use crate::dice::Dice;

/// Blocks and triggers within one another. It leaves room for a whole chain, and bounds the stack.
const DEEPEST: u8 = 200;
/// Past this many instances, what their modifiers may cost each step is counted as work.
const CROWD: usize = 16;

/// How far a deed has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Progress {
    pub kept: [i32; limits::KEPT],
    pub all: Figures,
    /// Of the latest step that was done to a fighter.
    latest: Option<Figures>,
    is_stopped: bool,
    pub is_cancelled: bool,
    /// Whether the type chart has kept a step from the foe.
    pub was_useless: bool,
}

impl Progress {
    pub fn with_hit(hit: i32) -> Self {
        let mut progress = Self::default();
        progress.kept[0] = hit;
        progress
    }

    /// Drops what only messages show, so that ways which differ in nothing else are one.
    pub fn forget_figures(&mut self) {
        let Figures { damage, inflicted, .. } = self.all;
        (self.all, self.latest) = (Figures { damage, inflicted, ..Figures::default() }, None);
    }

    fn known(&self, scene: &Scene) -> Known<'_> {
        Known { dealt: scene.dealt.saturating_add(self.all.damage), kept: &self.kept }
    }
}

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// As [`resolve`](Self::resolve), for any deed of an elaborate game.
    #[inline(never)]
    pub(super) fn resolve_script(&mut self, deed: &Deed, scene: &Scene, progress: &mut Progress) {
        self.sink.emit(Event::Resolving { side: scene.owner, cause: scene.cause });
        self.run(deed, 0..deed.steps.len(), scene, progress);
        self.conclude(deed, scene, progress.all);
    }

    /// Does some steps that stand in a row, each with its blocks.
    pub(super) fn run(
        &mut self,
        deed: &Deed,
        steps: Range<usize>,
        scene: &Scene,
        progress: &mut Progress,
    ) {
        if self.traces.depth == DEEPEST {
            self.traces.work = self.traces.work.max(limits::ACTION_WORK);
        }
        self.traces.depth += 1;
        let mut index = steps.start;
        while index < steps.end && !progress.is_stopped && self.has_work_left() {
            let step = &deed.steps[index];
            let next = index + 1 + step.inner_steps();
            if !self.is_over() || step.always && self.someone_has_fainted() {
                self.take(deed, index, scene, progress);
            }
            index = next;
        }
        self.traces.depth -= 1;
    }

    fn has_work_left(&mut self) -> bool {
        let work = &mut self.traces.work;
        if (limits::ACTION_WORK..Self::SPENT).contains(work) {
            *work = Self::SPENT;
            self.sink.emit(Event::LimitReached { limit: Limit::Work });
        }
        *work = work.saturating_add(1);
        *work < Self::SPENT
    }

    /// The work of an action that has been cut short.
    const SPENT: u32 = 1 << 30;

    fn take(&mut self, deed: &Deed, index: usize, scene: &Scene, progress: &mut Progress) {
        let step = &deed.steps[index];
        progress.was_useless |= scene.factors.chart == Fraction::ZERO && step.on == Who::Foe;
        let happens =
            self.can_reach(step, scene) && self.happens(step, scene, progress.known(scene));
        let Some(control) = step.verb.control() else {
            if happens {
                let instances: usize =
                    Side::BOTH.map(|it| self.battle.fighters[it].instances.len()).iter().sum();
                let crowding =
                    instances.saturating_sub(CROWD) as u32 * self.game.formulas.heaviest_modifier;
                self.traces.work = self.traces.work.saturating_add(crowding);
                let figures = self.do_step(step, scene, progress.known(scene));
                progress.all = progress.all.then(figures, step.verb);
                if progress.latest.replace(figures).is_none()
                    && (index == 0 || deed.script.is_some())
                {
                    (progress.all.amount, progress.all.roll) = (figures.amount, figures.roll);
                }
                self.tell_step(deed, index, scene, figures);
            }
            return;
        };
        let block = |skipped: u16, steps: u16| {
            let start = index + 1 + usize::from(skipped);
            start..start + usize::from(steps)
        };
        let mut figures = progress.latest.unwrap_or_default();
        match control {
            Control::Branch { steps, otherwise } if !happens => {
                return self.run(deed, block(steps, otherwise), scene, progress);
            }
            _ if !happens => return,
            Control::Branch { steps, .. } => self.run(deed, block(0, steps), scene, progress),
            Control::Repeat { steps, times } => {
                let times = self.signed_number(&times, step, scene, progress.known(scene));
                for _ in 0..times.min(limits::REPEATS.into()) {
                    self.run(deed, block(0, steps), scene, progress);
                }
            }
            Control::Let(place, amount) => {
                let number = self.signed_number(&amount, step, scene, progress.known(scene));
                progress.kept[usize::from(place)] = number;
                figures.amount = number.max(0) as u32;
            }
            Control::Say(Some(amount)) => {
                figures.amount = self.number(&amount, step, scene, progress.known(scene));
            }
            Control::Say(None) => {}
            Control::Stop => progress.is_stopped = true,
            Control::Cancel => (progress.is_stopped, progress.is_cancelled) = (true, true),
            Control::Draw if self.is_over() => {}
            Control::Draw => self.battle.phase = Phase::Over(Ending::Draw),
        }
        self.tell_step(deed, index, scene, figures);
    }

    /// Nothing is done to a fighter that has fainted, but by its own `onFaint`, or to what its side keeps.
    fn can_reach(&self, step: &Step, scene: &Scene) -> bool {
        let (game, target) = (self.game, scene.side_of(step.on));
        if self.battle.fighters[target].hp() > 0 || step.verb.control().is_some() {
            return true;
        }
        let is_its_own = target == scene.owner
            && matches!(scene.cause, Cause::Effect { trigger: Trigger::Faint, .. });
        let holder = match (step.verb.stat(), step.verb.effect()) {
            (Some(AnyStat::Own(stat)), _) => game[stat].holder,
            (_, Some(effect)) => game[effect].holder,
            _ => Holder::Fighter,
        };
        holder != Holder::Fighter || is_its_own && !step.verb.is_harm()
    }
}
