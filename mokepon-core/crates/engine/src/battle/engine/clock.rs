//! Simulated time, and who acts next under the cooldown clock.

use mokepon_rules::game::{Countdown, Hooks};

use super::Engine;
use crate::battle::{BySide, Phase, Side, Sink, Stage};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// Lets time pass until a cooldown has run out. `actor` acted last.
    #[cold]
    pub(super) fn run_clock(&mut self, actor: Side) {
        while !self.is_over() {
            let frozen = BySide::from_fn(|side| self.battle.fighters[side].is_frozen(self.game));
            let mut wait = self.next_expiry();
            for side in Side::BOTH {
                if frozen[side] {
                    self.restart_cooldown(side);
                } else {
                    wait = wait.min(self.battle.fighters[side].cooldown);
                }
            }
            if let Some(ready) =
                Side::BOTH.into_iter().find(|&side| self.battle.fighters[side].cooldown == 0)
            {
                self.battle.phase = Phase::ToAct(ready);
                return;
            }
            for side in Side::BOTH.into_iter().filter(|&side| !frozen[side]) {
                self.battle.fighters[side].cooldown -= wait;
            }
            self.pass_time(wait);
        }
        self.interrupt(Stage::Cooldown, actor);
    }

    #[inline(always)]
    pub(super) fn restart_cooldown(&mut self, side: Side) {
        let fighter = &mut self.battle.fighters[side];
        fighter.cooldown = self.game[fighter.creature].interval;
    }

    #[inline(always)]
    pub(super) fn pass_time(&mut self, milliseconds: u16) {
        if !self.is_over() {
            self.battle.time += u64::from(milliseconds);
            self.count_down(Side::Enemy, Countdown::Time, milliseconds);
            self.count_down(Side::Player, Countdown::Time, milliseconds);
        }
    }

    /// The milliseconds until the next timed effect ends.
    fn next_expiry(&self) -> u16 {
        let BySide { player, enemy } = &self.battle.fighters;
        if !player.summary.with(enemy.summary).has(Hooks::COUNTS_TIME) {
            return u16::MAX;
        }
        let all = player.instances.iter().chain(&enemy.instances);
        let timed = all.filter(|instance| self.game[instance.effect].countdown == Countdown::Time);
        timed.map(|instance| instance.amount).filter(|&left| left > 0).min().unwrap_or(u16::MAX)
    }
}
