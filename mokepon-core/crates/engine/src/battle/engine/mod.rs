//! The rules. This file is the turn; the others are its parts.

// A new word of the vocabulary must fail to compile wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod blow;
mod clock;
mod effects;
mod items;
mod lingering;
mod moments;
mod numbers;
mod preview;
mod scene;
mod script;
mod skill;
mod speed;
mod steps;
mod teams;

use std::ops::ControlFlow::{self, Break, Continue};

use mokepon_rules::game::{Clock, Countdown, Game, Hooks, ItemId, Prevented, Trigger};
use mokepon_rules::limits;
pub use preview::Preview;

use super::{Action, Battle, BySide, Ending, Event, Phase, Side, Sink, Stage};
use crate::dice::Dice;

pub(super) const ANY_HOOKS: u32 = Hooks::all().bits();

/// All that an action needs. `HOOKS` are those that can come up, and the code for others is left out.
pub(super) struct Engine<'a, D: ?Sized, S: ?Sized, const HOOKS: u32 = ANY_HOOKS> {
    pub game: &'a Game,
    pub battle: &'a mut Battle,
    pub dice: &'a mut D,
    sink: &'a mut S,
    traces: Traces,
}

/// Whether a turn goes on, or else the part of it in which a fighter fainted or the turns ran out.
type Flow = ControlFlow<Stage>;

/// What an action leaves behind for its own end to deal with. Most leave nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Traces {
    /// Chained triggers so far.
    chained: u8,
    /// Whether an instance has been removed, and must be swept up.
    needs_sweep: bool,
    /// The player's tool that broke, which still earns a drop.
    broken: Option<ItemId>,
    /// The work so far, which only an elaborate game counts.
    work: u32,
    /// The blocks that are being done, within one another and through triggers.
    depth: u8,
    /// The side whose `onLeave` triggers are running.
    leaver: Option<Side>,
}

impl<'a, D: ?Sized, S: ?Sized> Engine<'a, D, S> {
    #[inline(always)]
    pub fn new(game: &'a Game, battle: &'a mut Battle, dice: &'a mut D, sink: &'a mut S) -> Self {
        Self { game, battle, dice, sink, traces: Traces::default() }
    }

    /// The same engine for a battle that can have no other hooks than these.
    #[inline(always)]
    pub fn only<const HOOKS: u32>(self) -> Engine<'a, D, S, HOOKS> {
        let Self { game, battle, dice, sink, traces } = self;
        Engine { game, battle, dice, sink, traces }
    }
}

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    const HOOKS: Hooks = Hooks::from_bits_retain(HOOKS);

    #[inline(always)]
    pub fn has(&self, side: Side, any_of: Hooks) -> bool {
        self.battle.fighters[side].has(any_of & Self::HOOKS)
    }

    /// Whether the game has what the quick paths pass over.
    #[inline(always)]
    fn is_elaborate(&self) -> bool {
        Self::HOOKS.contains(Hooks::ELABORATE) && self.game.is_elaborate()
    }

    /// Runs up to the first action.
    #[inline(always)]
    pub fn begin(&mut self) {
        let (creatures, terrain) = (self.battle.creatures(), self.battle.terrain);
        let (tool, enemy_tool) = (self.battle.tool(Side::Player), self.battle.tool(Side::Enemy));
        self.sink.emit(Event::Began { creatures, terrain, tool, enemy_tool });
        if self.battle.has_teams() {
            self.tell_benches();
        }
        if self.is_elaborate() {
            return self.begin_with_entrances();
        }
        match self.game.settings().clock {
            Clock::Turns | Clock::Speed => {}
            Clock::Cooldown => {
                Side::BOTH.into_iter().for_each(|side| self.restart_cooldown(side));
                self.run_clock(Side::Player);
                self.finish();
            }
        }
    }

    /// `action` must be one that `Battle::check` accepts.
    #[inline(always)]
    pub fn act(&mut self, side: Side, action: Action) {
        match (action, self.battle.phase, self.game.settings().clock) {
            (Action::Item(item), ..) => self.use_item(side, item),
            (Action::Switch(place), Phase::Replacing(_, at), _) => self.replace(side, place, at),
            (.., clock @ (Clock::Turns | Clock::Cooldown)) => self.take_turn(clock, side, action),
            (.., Clock::Speed) => self.choose_in_secret(side, action),
        }
        self.finish();
    }

    #[inline(always)]
    pub fn take_turn(&mut self, clock: Clock, side: Side, action: Action) {
        self.dice.begin_action();
        let flow = self.perform(side, action);
        self.follow_action(clock, side, flow);
    }

    #[inline(always)]
    fn follow_action(&mut self, clock: Clock, side: Side, mut flow: Flow) {
        if flow.is_continue() && ends_turn(clock, side) {
            flow = self.end_turn(clock);
        }
        self.tell_hp(side);
        self.hand_on(clock, side, flow);
    }

    #[inline(always)]
    pub fn perform(&mut self, side: Side, action: Action) -> Flow {
        self.lapse_block(side);
        let skill = match action {
            Action::Skill(skill) => Some(skill),
            Action::Pass | Action::Item(_) => None,
            // The newcomer has not acted, so nothing of its own counts down.
            Action::Switch(place) => return self.switch(side, place),
        };
        // Triggers may end what holds it, and it has lost the action all the same.
        let held = skill.is_none()
            && self.battle.fighters[side].is_prevented(self.game, Prevented::Acting);
        let goes_ahead = !self.is_elaborate() || self.get_ready(side, skill);
        match skill {
            Some(skill) if goes_ahead => self.use_skill(side, skill),
            Some(skill) => self.sink.emit(Event::Stopped { side, skill, time: self.battle.time }),
            None => self.sink.emit(Event::Passed { side, held, time: self.battle.time }),
        }
        if self.has(side, Hooks::AFTER_ACTION) {
            self.fire(side, Trigger::AfterAction, skill);
        }
        self.unless_fainted(Stage::Action)?;
        self.count_action(side)
    }

    #[inline(always)]
    fn count_action(&mut self, side: Side) -> Flow {
        if !self.has(side, Hooks::COUNTS_ACTIONS) {
            return Continue(());
        }
        self.count_down(side, Countdown::AfterActing, 1);
        self.unless_fainted(Stage::AfterActing)
    }

    /// Each of these steps does nothing once a fighter has fainted.
    #[inline(always)]
    fn end_turn(&mut self, clock: Clock) -> Flow {
        self.linger();
        self.count_down(Side::Enemy, Countdown::TurnEnd, 1);
        self.count_down(Side::Player, Countdown::TurnEnd, 1);
        match clock {
            Clock::Turns | Clock::Speed => self.pass_time(self.game.settings().turn_length),
            Clock::Cooldown => {}
        }
        self.unless_fainted(Stage::TurnEnd)?;
        self.next_turn()
    }

    #[inline(always)]
    fn next_turn(&mut self) -> Flow {
        self.sink.emit(Event::TurnEnded { turn: self.battle.turn });
        if self.battle.turn >= self.battle.max_turns {
            self.battle.phase = Phase::Over(Ending::Draw);
            return Break(Stage::TurnEnd);
        }
        self.battle.turn += 1;
        Continue(())
    }

    /// Finds who chooses after `actor`.
    #[inline(always)]
    fn hand_on(&mut self, clock: Clock, actor: Side, flow: Flow) {
        match (flow, clock) {
            (Break(stage), _) => self.interrupt(stage, actor),
            (Continue(()), Clock::Turns) => self.battle.phase = Phase::ToAct(actor.other()),
            (Continue(()), Clock::Speed) => self.battle.phase = Phase::ToAct(Side::Player),
            (Continue(()), Clock::Cooldown) => {
                self.restart_cooldown(actor);
                self.run_clock(actor);
            }
        }
    }

    #[inline(always)]
    fn tell_hp(&mut self, actor: Side) {
        let hp = BySide::from_fn(|side| self.battle.fighters[side].hp());
        self.sink.emit(Event::ActionEnded { side: actor, hp });
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        let phase = self.battle.phase;
        if self.traces.needs_sweep {
            self.sweep();
        }
        if let Phase::Over(ending) = phase {
            if ending == Ending::Win {
                self.collect_drop();
            } else if self.is_elaborate()
                && ending == Ending::Draw
                && self.battle.fighters.player.hp() == 0
            {
                self.sink.emit(Event::BothFainted);
            }
            self.sink.emit(Event::Ended { ending, turns: self.battle.turn });
        }
        if self.is_elaborate() {
            self.sink.weigh(std::mem::take(&mut self.traces.work));
        }
        (self.traces.chained, self.traces.broken) = (0, None);
    }

    #[cold]
    fn sweep(&mut self) {
        self.traces.needs_sweep = false;
        Side::BOTH.into_iter().for_each(|side| self.battle.fighters[side].sweep(self.game));
    }

    #[inline(always)]
    fn lapse_block(&mut self, side: Side) {
        let from = self.battle.fighters[side].block;
        if Self::HOOKS.contains(Hooks::BLOCK) && from > 0 {
            self.battle.fighters[side].block = 0;
            self.sink.emit(Event::BlockChanged { side, from, to: 0 });
        }
    }

    #[inline(always)]
    fn unless_fainted(&self, stage: Stage) -> Flow {
        if self.is_over() { Break(stage) } else { Continue(()) }
    }

    /// Any faint ends the battle, until `interrupt` finds that the fighter can be replaced.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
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

/// Under the speed clock this is asked only of the turn's last action.
#[inline(always)]
fn ends_turn(clock: Clock, actor: Side) -> bool {
    match clock {
        Clock::Turns => actor == Side::Enemy,
        Clock::Cooldown | Clock::Speed => true,
    }
}
