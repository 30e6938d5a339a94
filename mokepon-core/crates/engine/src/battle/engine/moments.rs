//! The triggers around an action, an entrance and a faint.

use mokepon_rules::game::{Clock, Hooks, SkillId, Stat, Trigger};

use super::Engine;
use super::scene::Scene;
use super::script::Progress;
use crate::battle::{Cause, EffectInstance, Ending, Event, Phase, Side, Sink, Stage};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// The first fighters come in, the player's before the enemy's.
    #[cold]
    pub(super) fn begin_with_entrances(&mut self) {
        let has_cooldowns = self.game.settings().clock == Clock::Cooldown;
        for side in Side::BOTH {
            if has_cooldowns {
                self.restart_cooldown(side);
            }
            self.fire(side, Trigger::Enter, None);
        }
        match has_cooldowns {
            true => self.run_clock(Side::Player),
            false => self.interrupt(Stage::Item, Side::Player),
        }
        self.finish();
    }

    /// What comes before a skill or a pass. Returns whether that still goes ahead.
    #[inline(never)]
    pub(super) fn get_ready(&mut self, side: Side, skill: Option<SkillId>) -> bool {
        self.battle.fighters[side].cool_down(self.game);
        if !self.has(side, Hooks::BEFORE_ACTION) {
            return true;
        }
        self.sink.emit(Event::Readying { side });
        let goes_ahead = self.fire(side, Trigger::BeforeAction, skill) && !self.is_over();
        if !goes_ahead && skill.is_some() {
            self.battle.fighters[side].set_last_skill(self.game, skill);
        }
        goes_ahead
    }

    /// Runs one trigger of a fighter's effects, oldest first, until one cancels. Returns whether none did.
    #[inline(never)]
    pub(super) fn fire(&mut self, side: Side, trigger: Trigger, skill: Option<SkillId>) -> bool {
        self.fire_with(side, trigger, skill, 0).is_some()
    }

    /// The same for triggers that see and may change a `hit`. Gives what is left of that.
    pub(super) fn fire_with(
        &mut self,
        side: Side,
        trigger: Trigger,
        skill: Option<SkillId>,
        mut hit: i32,
    ) -> Option<i32> {
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.instance(side, index);
            if !self.is_hooked(instance, Hooks::trigger(trigger))
                || !self.may_fire(instance, trigger)
            {
                continue;
            }
            let scene = Scene { skill, ..Scene::of_effect(side, instance, trigger) };
            let Some(reaction) = self.roll_trigger(instance, trigger, &scene) else { continue };
            let mut progress = Progress::new(hit);
            self.resolve_script(&reaction.deed, &scene, &mut progress);
            if progress.is_cancelled {
                return None;
            }
            hit = if trigger == Trigger::BeforeHit { progress.registers[0] as i32 } else { hit };
        }
        Some(hit)
    }

    /// After a faint, only a trigger with an `always` step does.
    #[inline(always)]
    pub(super) fn may_fire(&self, instance: EffectInstance, trigger: Trigger) -> bool {
        let steps = || {
            self.game[instance.effect].reaction(trigger).into_iter().flat_map(|it| &it.deed.steps)
        };
        !self.is_over()
            || self.is_elaborate() && self.someone_has_fainted() && steps().any(|step| step.always)
    }

    /// A fighter's hp has fallen to 0. Its `onFaint` triggers run first, and may bring it back.
    #[cold]
    pub(super) fn faint(&mut self, side: Side) {
        if self.has(side, Hooks::ON_FAINT) && self.traces.leaver != Some(side) && self.may_chain() {
            let standing = if self.is_over() { Phase::ToAct(side) } else { self.battle.phase };
            self.battle.phase = standing;
            self.fire(side, Trigger::Faint, None);
            self.battle.phase = standing;
        }
        self.settle();
    }

    /// Ends the battle if a fighter is at 0 hp. As with any faint, `interrupt` may take that back.
    pub(super) fn settle(&mut self) {
        self.battle.phase = match Side::BOTH.map(|side| self.battle.fighters[side].hp()) {
            [0, 0] => Phase::Over(Ending::Draw),
            [0, _] => Phase::Over(Ending::Loss),
            [_, 0] => Phase::Over(Ending::Win),
            _ => self.battle.phase,
        };
    }

    pub(super) fn someone_has_fainted(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.battle.fighters[side].hp() == 0)
    }

    /// A fighter always gets away, so these triggers leave it at least 1 hp.
    pub(super) fn leave(&mut self, side: Side) {
        self.battle.fighters[side].cool_down(self.game);
        let hooked = |it: &&EffectInstance| self.is_hooked(**it, Hooks::ON_LEAVE);
        let Some(&EffectInstance { effect, .. }) =
            self.battle.fighters[side].live_instances().find(hooked)
        else {
            return;
        };
        let (phase, cause) = (self.battle.phase, Cause::Effect { effect, trigger: Trigger::Leave });
        self.sink.emit(Event::Readying { side });
        self.traces.leaver = Some(side);
        self.fire(side, Trigger::Leave, None);
        self.traces.leaver = None;
        if self.battle.fighters[side].hp() == 0 {
            self.battle.fighters[side].stats[Stat::Hp] = 1;
            self.sink.emit(Event::StatChanged { side, cause, stat: Stat::Hp, from: 0, to: 1 });
            self.battle.phase = phase;
            self.settle();
        }
    }
}
