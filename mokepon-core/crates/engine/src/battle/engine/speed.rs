//! The speed clock: both sides choose in secret, and then their actions are put in order.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use mokepon_rules::game::Clock;

use super::Engine;
use crate::battle::{Action, BySide, Event, Phase, Round, Side, Sink};
use crate::dice::{Dice, Roll};

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    #[inline(never)]
    pub(super) fn choose_in_secret(&mut self, side: Side, action: Action) {
        let round = &mut self.battle.extras.round;
        if let Some(waiting) = round.waiting {
            let speeds = self.battle.speeds(self.game);
            self.battle.extras.round = Round::default();
            self.play_both(BySide::from_fn(|of| if of == side { action } else { waiting }), speeds);
        } else {
            (round.waiting, round.has_chosen[side]) = (Some(action), true);
            self.battle.phase = Phase::ToAct(side.other());
            self.dice.begin_action();
        }
    }

    /// Items come before all choices, so one that waits is taken back, to be made again.
    pub(super) fn open_round_to_item(&mut self) {
        match self.game.settings().clock {
            Clock::Turns | Clock::Cooldown => {}
            Clock::Speed => {
                let speeds = Some(self.battle.speeds(self.game));
                self.battle.extras.round =
                    Round { waiting: None, speeds, ..self.battle.extras.round };
            }
        }
    }

    pub fn play_both(&mut self, actions: BySide<Action>, speeds: BySide<u32>) {
        let first = self.first_to_move(actions, speeds);
        self.sink.emit(Event::Revealed { actions, speeds, first });

        if self.move_in_order(first, actions[first], true) {
            let second = first.other();
            let action = self.battle.if_still_possible(self.game, second, actions[second]);
            self.move_in_order(second, action, false);
        }
    }

    /// One of a turn's two actions alone, as a log shows it.
    pub fn play_half(&mut self, side: Side, action: Action, is_first: bool) {
        if self.move_in_order(side, action, is_first) {
            self.battle.phase = Phase::ToAct(side.other());
        }
        self.finish();
    }

    /// Returns whether the other action is still to come.
    fn move_in_order(&mut self, side: Side, action: Action, is_first: bool) -> bool {
        if !is_first {
            self.dice.begin_action();
        }
        let flow = self.perform(side, action);
        if !is_first {
            self.follow_action(Clock::Speed, side, flow);
            return false;
        }
        self.tell_hp(side);
        match flow {
            // As under the other clocks, one action leaves no traces for the next.
            Continue(()) => self.finish(),
            Break(stage) => {
                // The cancelled action still takes its words, or the next choice would reuse one.
                self.dice.begin_action();
                self.interrupt(stage, side);
            }
        }
        flow.is_continue()
    }

    fn first_to_move(&mut self, actions: BySide<Action>, speeds: BySide<u32>) -> Side {
        let haste = BySide::from_fn(|side| actions[side].haste(self.game, side, speeds[side]));
        match haste.player.cmp(&haste.enemy) {
            Ordering::Greater => Side::Player,
            Ordering::Equal if self.dice.chance(1, 2, Roll::Other) => Side::Player,
            Ordering::Equal | Ordering::Less => Side::Enemy,
        }
    }
}
