//! The compiled copies of the rules.
//!
//! The engine is generic over its dice and its sink, and each pair of them costs a copy of all the
//! rules. So only the pairs that time goes to have one, and every other goes through `dyn`. No
//! function here is generic, since a generic is compiled again by each crate that calls it.

use std::ops::Range;

use mokepon_rules::game::{Clock, Game, Hooks};

use super::outcomes::WalkingDice;
use super::{Action, Battle, Ending, Engine, Event, Round, Setup, Side, Sink};
use crate::dice::{Dice, SeededDice};

impl Battle {
    pub(super) fn restart_any(
        &mut self,
        game: &Game,
        setup: &Setup,
        dice: &mut dyn Dice,
        sink: &mut dyn Sink,
    ) {
        self.set_up(game, setup, dice);
        Engine::new(game, self, dice, sink).begin();
    }

    /// Takes an action of the side to act, legal or not.
    #[inline(never)]
    pub(super) fn act_any(
        &mut self,
        game: &Game,
        side: Side,
        action: Action,
        dice: &mut dyn Dice,
        sink: &mut dyn Sink,
    ) {
        Engine::new(game, self, dice, sink).act(side, action);
    }

    /// The same for the log checker, which keeps the events of every way that an action can go.
    #[doc(hidden)]
    #[inline(never)]
    pub fn act_and_tell(
        &mut self,
        game: &Game,
        side: Side,
        action: Action,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) {
        Engine::new(game, self, dice, events).act(side, action);
    }

    /// One of a turn's two actions under the speed clock, as a log shows it.
    #[doc(hidden)]
    pub fn play_half(
        &mut self,
        game: &Game,
        (side, action): (Side, Action),
        is_first: bool,
        dice: &mut dyn Dice,
        sink: &mut dyn Sink,
    ) {
        self.extras.round = Round::EMPTY;
        Engine::new(game, self, dice, sink).play_half(side, action, is_first);
    }

    /// Becomes a new battle of the same game, in the memory that it has.
    #[doc(hidden)]
    #[inline(never)]
    pub fn restart(&mut self, game: &Game, setup: &Setup, dice: &mut SeededDice) {
        self.set_up(game, setup, dice);
        Engine::new(game, self, dice, &mut ()).begin();
    }

    #[inline(never)]
    pub(super) fn act_seeded(
        &mut self,
        game: &Game,
        side: Side,
        action: Action,
        dice: &mut SeededDice,
    ) {
        Engine::new(game, self, dice, &mut ()).act_quickly(side, action);
    }

    /// Takes a legal action of the side to act, and gives the work that it took: 1 or 2 for an
    /// ordinary one, and more in step with its events, effects and items.
    #[doc(hidden)]
    #[inline(never)]
    pub fn act_and_weigh(
        &mut self,
        game: &Game,
        side: Side,
        action: Action,
        dice: &mut dyn Dice,
    ) -> u32 {
        let mut events = EventCount(0);
        Engine::new(game, self, dice, &mut events).act(side, action);
        self.work(events)
    }

    /// As [`act_and_weigh`](Self::act_and_weigh), for a bot that tries each way in turn.
    #[inline(never)]
    pub(super) fn act_one_way(
        &mut self,
        game: &Game,
        side: Side,
        action: Action,
        dice: &mut WalkingDice,
    ) -> u32 {
        let mut events = EventCount(0);
        Engine::new(game, self, dice, &mut events).act_quickly(side, action);
        self.work(events)
    }

    /// The action itself, without the end of the turn that may follow it.
    pub(super) fn perform_one_way(&mut self, game: &Game, action: Action, dice: &mut WalkingDice) {
        _ = Engine::new(game, self, dice, &mut EventCount(0)).perform(Side::Player, action);
    }

    #[inline(always)]
    fn work(&self, EventCount(events): EventCount) -> u32 {
        let instances = Side::BOTH.map(|side| self.fighter(side).effects().len() as u32);
        let instances = instances[0] + instances[1];
        let held = self.inventory.holdings.len() + self.extras.enemy_inventory.holdings.len();
        let items_and_bench = (held / 8 + self.extras.benches.len()) as u32;
        ((events + instances + items_and_bench).saturating_mul(32 + instances) / 512).max(1)
    }
}

impl<D: Dice, S: Sink> Engine<'_, D, S> {
    /// The commonest actions have a copy of the turn without what only elaborate games need.
    #[inline(always)]
    fn act_quickly(mut self, side: Side, action: Action) {
        match (action, self.game.settings().clock) {
            (Action::Skill(_) | Action::Pass, Clock::Turns) if !self.game.is_elaborate() => {
                let mut plain = self.only::<{ Hooks::PLAIN.bits() }>();
                plain.take_turn(Clock::Turns, side, action);
                plain.finish();
            }
            _ => self.act(side, action),
        }
    }
}

/// Plays battles of a seed with the random policy on both sides, and gives `each` the number, the
/// ending and the turns of every one.
#[doc(hidden)]
pub fn play_at_random(
    game: &Game,
    setup: &Setup,
    seed: u64,
    battles: Range<u64>,
    each: &mut dyn FnMut(u64, Ending, u32),
) {
    let (mut battle, mut dice) = (Battle::blank(), SeededDice::new(seed, battles.start));
    for number in battles {
        dice.restart(number);
        battle.restart(game, setup, &mut dice);
        each(number, battle.play_out_seeded(game, &mut dice), battle.turn());
    }
}

struct EventCount(u32);

impl Sink for EventCount {
    #[inline(always)]
    fn emit(&mut self, _: Event) {
        self.0 += 1;
    }

    #[inline(always)]
    fn is_deaf(&self) -> bool {
        true
    }

    fn weigh(&mut self, work: u32) {
        self.0 += work / 4;
    }
}
