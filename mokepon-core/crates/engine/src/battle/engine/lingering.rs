//! What effects do and say at a turn's end.

use mokepon_rules::game::{Clock, Countdown, Holder, Hooks, Trigger};

use super::Engine;
use super::scene::Scene;
use crate::battle::{BySide, EffectInstance, Event, Side, Sink};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// Runs the `onTurnEnd` triggers of one side and then of the other, oldest first.
    #[inline(always)]
    pub(super) fn linger(&mut self) {
        let BySide { player, enemy } = &self.battle.fighters;
        if !player.summary.with(enemy.summary).has(Hooks::LINGERING) {
            return;
        }
        // Naming the usual order lets each side's code be compiled for that side.
        match self.game.settings().lingers_first {
            Side::Enemy => {
                self.linger_on(Side::Enemy);
                self.linger_on(Side::Player);
            }
            Side::Player => self.linger_on_player_first(),
        }
    }

    #[cold]
    fn linger_on_player_first(&mut self) {
        for side in [Side::Player, Side::Enemy] {
            self.linger_on(side);
        }
    }

    #[inline(always)]
    fn linger_on(&mut self, side: Side) {
        if !self.battle.fighters[side].has(Hooks::LINGERING) {
            return;
        }
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.instance(side, index);
            if !self.is_hooked(instance, Hooks::LINGERING)
                || !self.may_fire(instance, Trigger::TurnEnd)
            {
                continue;
            }
            let was_over = self.is_over();
            let scene = Scene::of_effect(side, instance, Trigger::TurnEnd);
            if let Some(reaction) = self.roll_trigger(instance, Trigger::TurnEnd, &scene) {
                // Each copy of the steps is slow to compile, and only here is one worth that.
                match const { HOOKS == Hooks::COMMON.bits() } {
                    true => self.resolve_inline(&reaction.deed, &scene),
                    false => self.resolve(&reaction.deed, &scene),
                };
            }
            if !was_over {
                self.fade(side, index);
            }
        }
    }

    /// Tells of an instance that its next countdown will remove.
    #[inline(always)]
    fn fade(&mut self, side: Side, index: usize) {
        let EffectInstance { effect, amount, grace, applier, .. } = self.instance(side, index);
        let is_echo =
            self.is_elaborate() && self.game[effect].holder == Holder::Field && side != applier;
        let is_last = amount == 1 && !grace && !is_echo;
        let tells = match self.game[effect].countdown {
            Countdown::TurnEnd => is_last,
            Countdown::AfterActing => is_last && self.is_news(side, index),
            Countdown::Time | Countdown::Never => false,
        };
        if tells {
            self.sink.emit(Event::EffectFading { side, effect });
        }
    }

    /// Under the cooldown clock many turns can end before the owner acts, and only the first tells.
    #[cold]
    fn is_news(&mut self, side: Side, index: usize) -> bool {
        let instance = &mut self.battle.fighters[side].instances[index];
        let once = self.game[instance.effect].says_last.is_some() && !self.game.repeats_says_last;
        match self.game.settings().clock {
            Clock::Turns | Clock::Speed => true,
            Clock::Cooldown => !std::mem::replace(&mut instance.said_last, once),
        }
    }
}
