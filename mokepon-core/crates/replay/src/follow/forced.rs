//! Actions that go as a log says they did, where the rules would have it otherwise.

use mokepon_engine::battle::{
    Action, Battle, BySide, Interruption, Phase, Side, Stage, WalkingDice, walk,
};
use mokepon_engine::dice::{Dice, Roll};
use mokepon_rules::game::{Clock, Game, Stat, Step};
use smallvec::SmallVec;

use super::{Act, Flow, KnownBattle, Visit};

/// The hp of a fighter that plays on after it should have fainted. It may then faint at any time.
pub const LOOSE_HP: u16 = u16::MAX;

/// The number that a step has in a log, on one of the times that it is done in an action.
#[derive(Clone, Copy, PartialEq)]
pub struct Fact {
    /// Equal steps are told apart by their addresses. `None` stands for every step that deals damage.
    pub step: Option<*const Step>,
    pub occurrence: usize,
    pub number: u32,
}

/// What an action is played with, beyond the rules.
#[derive(Clone, Default, PartialEq)]
pub struct Forcing {
    pub facts: Vec<Fact>,
    /// The hp of whoever fights for a side once the action is under way.
    pub hp: BySide<Option<u16>>,
}

pub type Play<'p> = (Act, &'p Forcing);

impl KnownBattle {
    /// Gives `visit` every way that an action of `side` can go, with its probability, whether or not
    /// it is that side's turn or the action is allowed. An item must be in the inventory, and a
    /// switch must be to a member on the bench.
    pub fn each_way(&self, game: &Game, (act, forcing): Play, visit: Visit) -> Flow {
        let ((side, action), facts, events) = (act, &forcing.facts[..], &mut Vec::with_capacity(8));
        let (replaces, is_item) = (self.replaces(side, action), matches!(action, Action::Item(_)));
        let is_half = game.settings().clock == Clock::Speed && !replaces && !is_item;
        let started = self.start_race(game, (side, action));
        // Most ways are not what the log says, so all are played in one battle.
        let (mut after, mut is_used) = (Self::from(self.battle.clone()), false);
        let mut ways = walk(true, |dice| {
            let battle = &mut after.battle;
            if std::mem::replace(&mut is_used, true) {
                battle.clone_from(&self.battle);
            }
            if !replaces {
                battle.set_phase(Phase::ToAct(side));
            }
            make_possible(battle, game, (act, forcing));
            events.clear();
            events.extend(started.as_ref().map(|&(_, revealed)| revealed));
            let mut dice = WithFacts { dice, facts, done: SmallVec::from_elem(0, facts.len()) };
            if is_half {
                battle.play_half(game, (side, action), started.is_some(), &mut dice, events);
            } else {
                battle.act_and_tell(game, side, action, &mut dice, events);
            }
            // What should not have been done at this point leaves the turn where it was.
            let is_misplaced = self.is_replacing() && !replaces || is_item && self.race.is_some();
            if is_misplaced && matches!(battle.phase(), Phase::ToAct(_)) {
                battle.set_phase(self.phase());
            }
            let race =
                started.as_ref().map(|(race, _)| race).or(self.race.as_ref().filter(|_| is_item));
            after.race = race.filter(|_| matches!(battle.phase(), Phase::ToAct(_))).cloned();
            visit(dice.dice.probability, &mut after, events)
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
        self.set_stat(side, Stat::Hp, 0);
        self.set_phase(Phase::Replacing(side, at));
    }
}

fn make_possible(battle: &mut Battle, game: &Game, ((side, action), forcing): Play) {
    for of in Side::BOTH {
        match (forcing.hp[of], action) {
            (Some(hp), Action::Switch(place)) if of == side => battle.set_benched_hp(of, place, hp),
            (Some(hp), _) => battle.set_stat(of, Stat::Hp, hp),
            (None, _) => {}
        }
    }
    match action {
        // An elaborate game takes what there is of a cost.
        Action::Skill(skill) if !game.is_elaborate() => {
            let cost = game[skill].cost.max(0).cast_unsigned();
            battle.set_stat(side, Stat::Energy, battle.fighter(side).energy().max(cost));
        }
        Action::Switch(place) if battle.member(side, place).is_some_and(|it| it.hp() == 0) => {
            battle.set_benched_hp(side, place, LOOSE_HP);
        }
        // The enemy only comes to its items once the player has chosen.
        Action::Item(_) if side == Side::Enemy && game.settings().clock == Clock::Speed => {
            battle.set_chosen(Side::Player);
        }
        Action::Skill(_) | Action::Switch(_) | Action::Item(_) | Action::Pass => {}
    }
}

struct WithFacts<'a> {
    dice: &'a mut WalkingDice,
    facts: &'a [Fact],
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
            if fact.step.map_or(step.verb.is_harm(), |own| std::ptr::eq(own, step)) {
                number = if fact.occurrence == *done { fact.number } else { number };
                *done += 1;
            }
        }
        number
    }
}
