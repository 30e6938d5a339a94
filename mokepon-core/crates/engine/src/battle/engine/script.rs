//! Steps with blocks, repeats and kept numbers, and those that go on after a faint.

use std::ops::Range;

use mokepon_rules::game::code::{CAME_TO_FOE, CompiledDeed, Handover, Part, REGISTERS, Worked};
use mokepon_rules::game::{AnyStat, Control, Deed, Holder, Step, Trigger};
use mokepon_rules::limits;

use super::Engine;
use super::numbers::Known;
use super::scene::Scene;
use crate::battle::calculate::{Registers, ratio};
use crate::battle::{Cause, Ending, Event, Figures, Limit, Phase, Side, Sink};
use crate::dice::Dice;

/// Repeats and triggers within one another. It leaves room for a whole chain, and bounds the stack.
const DEEPEST: u8 = 200;
/// Past this many instances, what their modifiers may cost each step is counted as work.
const CROWD: usize = 16;

/// How far a deed has got.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Progress {
    pub registers: Registers,
    pub all: Figures,
    /// Of the latest step that was done to a fighter.
    latest: Option<Figures>,
    is_stopped: bool,
    pub is_cancelled: bool,
}

impl Progress {
    /// `hit` is the first number that is kept.
    #[inline(always)]
    pub fn new(hit: i32) -> Self {
        let mut progress = Self {
            registers: [0; REGISTERS],
            all: Figures::default(),
            latest: None,
            is_stopped: false,
            is_cancelled: false,
        };
        progress.registers[0] = hit.into();
        progress
    }

    pub fn came_to_foe(&self) -> bool {
        self.registers[usize::from(CAME_TO_FOE)] != 0
    }

    /// Drops what no later step goes by, so that ways which differ in nothing else are one.
    pub fn forget_figures(&mut self) {
        let Figures { damage, inflicted, .. } = self.all;
        (self.all, self.latest) = (Figures { damage, inflicted, ..Figures::default() }, None);
        self.registers[limits::KEPT..].fill(0);
    }

    #[inline(always)]
    fn known(&self, scene: &Scene, value: Option<&Worked>) -> Known<'_> {
        let (dealt, kept) = (scene.dealt.saturating_add(self.all.damage), &self.registers);
        Known { dealt, kept, ready: value.map(|it| (it.formula, ratio(&it.terms, kept))) }
    }
}

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// As [`resolve`](Self::resolve), for any deed of an elaborate game.
    #[inline(never)]
    pub(super) fn resolve_script(&mut self, deed: &Deed, scene: &Scene, progress: &mut Progress) {
        self.sink.emit(Event::Resolving { side: scene.owner, cause: scene.cause });
        let compiled = deed.compiled(self.game, scene.cause.skill());
        self.run((deed, compiled), 0..compiled.ops.len(), scene, progress);
        self.conclude(deed, scene, progress.all);
    }

    /// Runs the operations of some steps that stand in a row.
    pub(super) fn run(
        &mut self,
        (deed, compiled): (&Deed, &CompiledDeed),
        ops: Range<usize>,
        scene: &Scene,
        progress: &mut Progress,
    ) {
        if self.traces.depth == DEEPEST {
            self.traces.work = self.traces.work.max(limits::ACTION_WORK);
        }
        self.traces.depth += 1;
        let (mut next, ops) = (ops.start, &compiled.ops[..ops.end]);
        while next < ops.len()
            && !progress.is_stopped
            && (!self.is_over() || compiled.outlasts_a_faint && self.someone_has_fainted())
            && self.has_work_left()
        {
            let setting = scene.setting(scene.owner, progress.known(scene, None).dealt);
            let found = self.consult(setting, |view, events| {
                view.calculate(ops, next, &mut progress.registers, events)
            });
            let Some((handover, after)) = found else { break };
            next = self.do_part((deed, compiled), handover, after, scene, progress);
        }
        self.traces.depth -= 1;
    }

    /// Gives the place to go on from, which is `next` unless it jumps.
    #[inline(never)]
    fn do_part(
        &mut self,
        (deed, compiled): (&Deed, &CompiledDeed),
        handover: &Handover,
        next: usize,
        scene: &Scene,
        progress: &mut Progress,
    ) -> usize {
        let (index, value) = (usize::from(handover.step), handover.value.as_ref());
        let step = &deed.steps[index];
        let can_happen = !scene.is_useless(step) && self.can_reach(step, scene);
        match (handover.part, step.verb.control()) {
            (Part::Chance(otherwise), _) => {
                let known = &progress.known(scene, value);
                if !(can_happen && self.comes_up(step.chance, scene, known)) {
                    return otherwise as usize;
                }
            }
            (Part::Rounds(end), Some(Control::Repeat { times, .. })) => {
                let times = self.signed_number(&times, step, scene, &progress.known(scene, value));
                for _ in 0..times.min(limits::REPEATS.into()) {
                    self.run((deed, compiled), next..end as usize, scene, progress);
                }
                return end as usize;
            }
            (Part::Rounds(_) | Part::Verb, control) if can_happen => {
                let figures = match control {
                    Some(control) => self.steer(control, (step, value), scene, progress),
                    None => self.take(deed, (index, value), scene, progress),
                };
                self.tell_step(deed, index, scene, figures);
            }
            (Part::Rounds(_) | Part::Verb, _) => {}
        }
        next
    }

    #[inline(always)]
    fn has_work_left(&mut self) -> bool {
        let has_any = self.traces.work < limits::ACTION_WORK;
        if !has_any && self.traces.work < Self::SPENT {
            self.traces.work = Self::SPENT;
            self.sink.emit(Event::LimitReached { limit: Limit::Work });
        }
        has_any
    }

    /// The work of an action that has been cut short.
    const SPENT: u32 = 1 << 30;

    /// A step that is done to a fighter, with the value of its formula.
    #[inline(always)]
    fn take(
        &mut self,
        deed: &Deed,
        (index, value): (usize, Option<&Worked>),
        scene: &Scene,
        progress: &mut Progress,
    ) -> Figures {
        let (step, heaviest) = (&deed.steps[index], self.game.formulas.heaviest_modifier);
        if heaviest > 0 {
            let instances = Side::BOTH.map(|it| self.battle.fighters[it].instances.len());
            let crowding = (instances[0] + instances[1]).saturating_sub(CROWD) as u32 * heaviest;
            self.traces.work = self.traces.work.saturating_add(crowding);
        }
        let figures = self.do_step(step, scene, &progress.known(scene, value));
        progress.all = progress.all.then(figures, step.verb);
        if !self.sink.is_deaf()
            && progress.latest.replace(figures).is_none()
            && (index == 0 || deed.script.is_some())
        {
            (progress.all.amount, progress.all.roll) = (figures.amount, figures.roll);
        }
        figures
    }

    /// A step that is done to neither. Gives the figures for its line.
    #[inline(always)]
    fn steer(
        &mut self,
        control: Control,
        (step, value): (&Step, Option<&Worked>),
        scene: &Scene,
        progress: &mut Progress,
    ) -> Figures {
        let mut figures = progress.latest.unwrap_or_default();
        match control {
            Control::Let(place, amount) => {
                let number =
                    self.signed_number(&amount, step, scene, &progress.known(scene, value));
                progress.registers[usize::from(place)] = number.into();
                figures.amount = number.max(0) as u32;
            }
            Control::Say(Some(amount)) => {
                figures.amount = self.number(&amount, step, scene, &progress.known(scene, value));
            }
            Control::Stop => progress.is_stopped = true,
            Control::Cancel => (progress.is_stopped, progress.is_cancelled) = (true, true),
            Control::Draw if !self.is_over() => self.battle.phase = Phase::Over(Ending::Draw),
            Control::Say(None)
            | Control::Draw
            | Control::Branch { .. }
            | Control::Repeat { .. } => {}
        }
        figures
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
