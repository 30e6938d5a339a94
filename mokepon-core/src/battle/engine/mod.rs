//! The rules. This file is the turn; the others are its parts.

// A new word of the vocabulary must fail to compile wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod clock;
mod effects;
mod items;
mod lingering;
mod skill;
mod steps;

use super::{Action, Battle, BySide, Ending, Event, Phase, Side, Sink};
use crate::dice::Dice;
use crate::game::{Clock, Countdown, Game, ItemId, Prevented, SkillId};
use crate::limits;

/// All that an action needs.
pub(super) struct Engine<'a, D, S> {
    pub game: &'a Game,
    pub battle: &'a mut Battle,
    pub dice: &'a mut D,
    sink: &'a mut S,
    traces: Traces,
}

/// What an action leaves behind for its own end to deal with. Most leave nothing.
#[derive(Clone, Copy, Default)]
struct Traces {
    /// Chained triggers so far.
    chained: u8,
    /// Whether an instance has been removed, and must be swept up.
    needs_sweep: bool,
    /// The tool that broke, which still earns a drop.
    broken: Option<ItemId>,
}

impl<'a, D: Dice, S: Sink> Engine<'a, D, S> {
    #[inline(always)]
    pub fn new(game: &'a Game, battle: &'a mut Battle, dice: &'a mut D, sink: &'a mut S) -> Self {
        Self { game, battle, dice, sink, traces: Traces::default() }
    }

    /// Runs up to the first action.
    #[inline(always)]
    pub fn begin(&mut self) {
        match self.game.settings().clock {
            Clock::Turns => {}
            Clock::Cooldown => {
                Side::BOTH.into_iter().for_each(|side| self.restart_cooldown(side));
                self.run_clock();
                self.finish();
            }
        }
    }

    /// `action` must be one that `Battle::check` accepts.
    #[inline(always)]
    pub fn act(&mut self, side: Side, action: Action) {
        let skill = if let Action::Skill(skill) = action { Some(skill) } else { None };
        match action {
            Action::Item(item) => self.use_item(item),
            Action::Skill(_) | Action::Pass => self.take_turn(side, skill),
        }
        self.finish();
    }

    #[inline(always)]
    fn take_turn(&mut self, side: Side, skill: Option<SkillId>) {
        let clock = self.game.settings().clock;
        self.dice.begin_action();
        self.lapse_block(side);
        match skill {
            Some(skill) => self.use_skill(side, skill),
            None => self.pass(side),
        }
        self.count_down(side, Countdown::AfterActing, 1);
        let ends_turn = match clock {
            Clock::Turns => side == Side::Enemy,
            Clock::Cooldown => true,
        };
        if ends_turn {
            self.end_turn();
        }
        let hp = BySide::from_fn(|side| self.battle.fighters[side].hp());
        self.sink.emit(Event::ActionEnded { side, hp });
        if self.is_over() {
            return;
        }
        match clock {
            Clock::Turns => self.battle.phase = Phase::ToAct(side.other()),
            Clock::Cooldown => {
                self.restart_cooldown(side);
                self.run_clock();
            }
        }
    }

    /// Each of these steps does nothing once a fighter has fainted.
    #[inline(always)]
    fn end_turn(&mut self) {
        self.linger();
        self.count_down(Side::Enemy, Countdown::TurnEnd, 1);
        self.count_down(Side::Player, Countdown::TurnEnd, 1);
        match self.game.settings().clock {
            Clock::Turns => self.pass_time(self.game.settings().turn_length),
            Clock::Cooldown => {}
        }
        if self.is_over() {
            return;
        }
        self.sink.emit(Event::TurnEnded { turn: self.battle.turn });
        if self.battle.turn >= self.battle.max_turns {
            self.battle.phase = Phase::Over(Ending::Draw);
        } else {
            self.battle.turn += 1;
        }
    }

    #[inline(always)]
    fn finish(&mut self) {
        let Traces { needs_sweep, broken, .. } = self.traces;
        if needs_sweep {
            self.sweep();
        }
        if let Phase::Over(ending) = self.battle.phase {
            if ending == Ending::Win {
                self.collect_drop(broken.or(self.battle.inventory.equipped()));
            }
            self.sink.emit(Event::Ended { ending, turns: self.battle.turn });
        }
        self.traces = Traces::default();
    }

    #[cold]
    fn sweep(&mut self) {
        Side::BOTH
            .into_iter()
            .for_each(|side| self.battle.fighters[side].sweep(self.game, |_, _| {}));
    }

    #[inline(always)]
    fn lapse_block(&mut self, side: Side) {
        let from = self.battle.fighters[side].block;
        if from > 0 {
            self.battle.fighters[side].block = 0;
            self.sink.emit(Event::BlockChanged { side, from, to: 0 });
        }
    }

    #[cold]
    fn pass(&mut self, side: Side) {
        let held = self.battle.fighters[side].is_prevented(self.game, Prevented::Acting);
        self.sink.emit(Event::Passed { side, held, time: self.battle.time });
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        matches!(self.battle.phase, Phase::Over(_))
    }

    /// Keeps an effect's amount or a fighter's block within the limit, and says if that cut it.
    #[inline(always)]
    fn capped(&mut self, amount: u64) -> u16 {
        if amount > limits::AMOUNT.into() {
            self.sink.emit(Event::LimitReached { limit: super::Limit::Amount });
        }
        amount.min(limits::AMOUNT.into()) as u16
    }
}
