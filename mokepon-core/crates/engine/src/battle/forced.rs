//! Actions that go as a log says they did, where the rules would have it otherwise.

use std::ops::ControlFlow;

use mokepon_rules::game::{Clock, CreatureId, Game, Prevented, Stat, Step, TeamPlace};
use smallvec::SmallVec;

use super::outcomes::{WalkingDice, walk};
use super::{
    Action, Battle, Benches, BySide, Ending, Event, Fighter, Interruption, Phase, Round, Side,
    Stage, Standing,
};
use crate::dice::{Dice, Roll};

/// The hp of a fighter that plays on after it should have fainted. It may then faint at any time.
#[doc(hidden)]
pub const LOOSE_HP: u16 = u16::MAX;

/// The number that a step has in a log, on one of the times that it is done in an action.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Fact<'g> {
    pub step: &'g Step,
    pub occurrence: usize,
    pub number: u32,
}

impl Fact<'_> {
    pub fn is_about(&self, step: &Step, occurrence: usize) -> bool {
        std::ptr::eq(self.step, step) && self.occurrence == occurrence
    }
}

impl Standing {
    /// Gives `visit` every way that an action of `side` can go, with its probability, whether or not
    /// it is that side's turn or the action is allowed. An item must be in the inventory, and a
    /// switch must be to a member on the bench.
    #[inline]
    pub fn each_way(
        &self,
        game: &Game,
        (side, action): (Side, Action),
        facts: &[Fact],
        events: &mut Vec<Event>,
        mut visit: impl FnMut(f64, Self, &[Event]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (replaces, is_item) = (self.replaces(side, action), matches!(action, Action::Item(_)));
        let is_half = game.settings().clock == Clock::Speed && !replaces && !is_item;
        let started = self.start_race(game, (side, action));
        let mut ways = walk(true, |dice| {
            let mut battle = self.battle.clone();
            battle.make_possible(game, (side, action), replaces);
            events.clear();
            events.extend(started.map(|(_, revealed)| revealed));
            let mut dice = WithFacts { dice, facts, done: SmallVec::from_elem(0, facts.len()) };
            if is_half {
                battle.extras.round = Round::default();
                battle.play_half(game, (side, action), started.is_some(), &mut dice, events);
            } else {
                battle.act_any(game, side, action, &mut dice, events);
            }
            // What should not have been done at this point leaves the turn where it was.
            let is_misplaced = self.is_replacing() && !replaces || is_item && self.race.is_some();
            if is_misplaced && matches!(battle.phase, Phase::ToAct(_)) {
                battle.phase = self.phase;
            }
            let race = started.map(|(race, _)| race).or(self.race.filter(|_| is_item));
            let race = race.filter(|_| matches!(battle.phase, Phase::ToAct(_)));
            visit(dice.dice.probability, Self { battle, race }, events)
        });
        ways.try_for_each(|(_, flow)| flow)
    }

    /// Has a side's fighter faint between two actions, with a replacement to come.
    pub fn force_faint(&mut self, side: Side) {
        let to_act = self.to_act().unwrap_or(side);
        let at = match self.race.take() {
            Some(_) => Interruption::new(Stage::Action, to_act.other()),
            None => Interruption::new(Stage::Item, to_act),
        };
        self.force_stat(side, Stat::Hp, 0);
        self.phase = Phase::Replacing(side, at);
    }

    pub fn force_ending(&mut self, ending: Ending) {
        (self.battle.phase, self.race) = (Phase::Over(ending), None);
    }
}

impl Battle {
    #[inline]
    fn make_possible(&mut self, game: &Game, (side, action): (Side, Action), replaces: bool) {
        if !replaces {
            self.phase = Phase::ToAct(side);
        }
        match action {
            Action::Skill(skill) => {
                let energy = &mut self.fighters[side].stats[Stat::Energy];
                *energy = (*energy).max(game[skill].cost.max(0).cast_unsigned());
            }
            Action::Switch(place) if self.member(side, place).is_some_and(|it| it.hp() == 0) => {
                self.force_hp(side, (side, action), LOOSE_HP);
            }
            // The enemy only comes to its items once the player has chosen.
            Action::Item(_) if side == Side::Enemy && game.settings().clock == Clock::Speed => {
                self.extras.round.has_chosen.player = true;
            }
            Action::Switch(_) | Action::Item(_) | Action::Pass => {}
        }
    }

    /// Sets the hp of whoever fights for `side` once `act` is under way.
    #[doc(hidden)]
    pub fn force_hp(&mut self, side: Side, act: (Side, Action), hp: u16) {
        match act {
            (of, Action::Switch(place)) if of == side => {
                let index = self.bench(side).position(|(its, _)| its == place);
                self.change_bench(side, |bench| {
                    _ = index.inspect(|&at| bench[at].stats[Stat::Hp] = hp)
                });
            }
            _ => self.force_stat(side, Stat::Hp, hp),
        }
    }

    /// Adds a fresh member to a team, if there is room.
    #[doc(hidden)]
    pub fn force_member(
        &mut self,
        game: &Game,
        side: Side,
        creature: CreatureId,
    ) -> Option<TeamPlace> {
        let place = TeamPlace::numbered(self.team(side).count() + 1)?;
        self.extras.benches.push(side, Fighter::new(game, side, creature, self.terrain));
        Some(place)
    }

    /// Forgets a team's last members, none of whom may have come in.
    #[doc(hidden)]
    pub fn force_bench_size(&mut self, side: Side, size: usize) {
        self.change_bench(side, |bench| bench.truncate(size));
    }

    fn change_bench(&mut self, side: Side, change: impl FnOnce(&mut Vec<Fighter>)) {
        let mut members = BySide::from_fn(|side| self.extras.benches.of(side).to_vec());
        change(&mut members[side]);
        let mut benches = Benches::default();
        benches.places = self.extras.benches.places;
        for side in Side::BOTH {
            members[side].drain(..).for_each(|member| benches.push(side, member));
        }
        self.extras.benches = benches;
    }

    /// Sets a stat, in its range or not.
    #[doc(hidden)]
    pub fn force_stat(&mut self, side: Side, stat: Stat, value: u16) {
        self.fighters[side].stats[stat] = value;
    }

    #[doc(hidden)]
    pub fn force_time(&mut self, time: u64) {
        self.time = time;
    }
}

impl Fighter {
    /// Whether an effect keeps it from acting.
    pub(crate) fn is_held(&self, game: &Game) -> bool {
        self.is_prevented(game, Prevented::Acting)
    }
}

struct WithFacts<'a> {
    dice: &'a mut WalkingDice,
    facts: &'a [Fact<'a>],
    /// How often each fact's step has been done.
    done: SmallVec<[usize; 4]>,
}

impl Dice for WithFacts<'_> {
    #[inline]
    fn one_of(&mut self, n: u32, roll: Roll) -> u32 {
        self.dice.one_of(n, roll)
    }

    #[inline]
    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        self.dice.chance(a, b, roll)
    }

    #[inline]
    fn number_of(&mut self, step: &Step, mut number: u32) -> u32 {
        for (fact, done) in self.facts.iter().zip(&mut self.done) {
            number = if fact.is_about(step, *done) { fact.number } else { number };
            *done += usize::from(std::ptr::eq(fact.step, step));
        }
        number
    }
}
