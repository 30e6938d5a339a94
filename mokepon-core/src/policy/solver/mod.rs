//! The exact chance of winning from every position that a battle can reach.
//!
//! Misses and rests make cycles, so positions are solved a strongly connected component at a time,
//! last first. A position's value depends on nothing but the position, to the last bit, whatever
//! was solved before it: that is what lets a bot keep a solver and still play reproducibly.

mod census;
mod component;
mod explore;
mod table;

use explore::Explorer;
use table::Table;

use crate::battle::{Action, Battle, Side};
use crate::game::Game;

/// How many positions an exact answer may take, unless another budget is given. They fit in 1 GB.
pub const DEFAULT_BUDGET: u32 = 2_000_000;

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The positions, or the outcomes that join them, do not fit the budget.
    #[error("it does not fit a budget of {budget} states")]
    TooLarge {
        /// The most positions that were allowed.
        budget: u32,
    },
    /// The battle can go round in circles for so long that its chances do not settle.
    #[error("it can go on for too long")]
    TooLong,
    /// The turn limit, which exact chances ignore, could change them.
    #[error("the turn limit could change the result")]
    TurnLimit,
    /// Dice are rolled before anyone acts.
    #[error("dice are rolled before the first action")]
    UncertainStart,
}

/// What the side to act does in a position.
#[derive(Clone, Copy)]
pub(crate) enum Play {
    /// As the random policy does.
    Evenly,
    /// Whatever gives the solver's own side the best chance.
    Best,
    Only(Action),
}

impl Play {
    fn actions(self, game: &Game, battle: &Battle, actions: &mut Vec<Action>) {
        actions.clear();
        match self {
            Self::Evenly => actions
                .extend(battle.legal_actions(game).filter(|it| !matches!(it, Action::Item(_)))),
            Self::Best => actions.extend(battle.legal_actions(game)),
            Self::Only(action) => actions.push(action),
        }
    }
}

/// Says what is played in each position. One solver must always be given the same plays.
pub(crate) trait Plays: FnMut(&Battle) -> Result<Play, Unsolved> {}

impl<F: FnMut(&Battle) -> Result<Play, Unsolved>> Plays for F {}

/// What a position is worth to the solver's side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Value {
    pub win: f64,
    /// The same sum, with each win multiplied by the solver's `growth` for every turn that it takes.
    delayed: f64,
}

impl Value {
    const WON: Self = Self { win: 1.0, delayed: 1.0 };

    #[inline]
    fn add(&mut self, weight: Self, value: Self) {
        self.win += weight.win * value.win;
        self.delayed += weight.delayed * value.delayed;
    }
}

/// Solves the positions of one game for one side, and remembers them.
#[derive(Clone, Debug)]
pub(crate) struct Solver {
    /// The game's fingerprint, and the turn limit.
    made_for: (u64, u32),
    side: Side,
    budget: u32,
    growth: f64,
    table: Table,
}

impl Solver {
    /// The turn limit changes no chance; it only tunes [`within_limit`](Self::within_limit).
    pub fn new(game: &Game, side: Side, budget: u32, turn_limit: u32) -> Self {
        // About e^(25 ÷ limit), without `exp`, whose last bit varies between platforms.
        let growth = power(1.0 + 25.0 / 64.0 / f64::from(turn_limit), 64);
        let made_for = (game.fingerprint, turn_limit);
        Self { made_for, side, budget, growth, table: Table::default() }
    }

    /// A solver for one side of a battle: `old` if that will do, with all that it has solved.
    pub fn reuse(old: Option<Self>, game: &Game, battle: &Battle, side: Side, budget: u32) -> Self {
        let wanted = ((game.fingerprint, battle.max_turns()), side, budget);
        old.filter(|old| (old.made_for, old.side, old.budget) == wanted)
            .unwrap_or_else(|| Self::new(game, side, budget, battle.max_turns()))
    }

    /// The positions that it holds.
    pub fn states(&self) -> u32 {
        self.table.states()
    }

    /// A battle's value with no turn limit. After a failure the solver holds nothing.
    pub fn value(
        &mut self,
        game: &Game,
        battle: &Battle,
        plays: &mut impl Plays,
    ) -> Result<Value, Unsolved> {
        let key = self.table.key_of(battle, self.side);
        let node = self.table.node_of(key);
        if !self.table.is_solved(node) {
            let explored = Explorer::new(self, game).solve(node, plays);
            explored.inspect_err(|_| self.table = Table::default())?;
        }
        Ok(self.table[node].value)
    }

    /// The value of each legal action. The positions of earlier battles make way if they must.
    pub fn action_values(
        &mut self,
        game: &Game,
        battle: &Battle,
        plays: &mut impl Plays,
    ) -> Result<Vec<(Action, Value)>, Unsolved> {
        let crowded = self.states() > 0;
        if let Err(why) = self.value(game, battle, plays) {
            if !crowded {
                return Err(why);
            }
            self.value(game, battle, plays)?;
        }
        let mut battle = battle.clone();
        battle.set_max_turns(u32::MAX);
        let value_of = |action| {
            let mut sum = Value::default();
            for (probability, after) in successors(game, &battle, action) {
                let weight = self.weight(probability, after.turn() > battle.turn());
                sum.add(weight, self.value(game, &after, plays)?);
            }
            Ok((action, sum))
        };
        battle.legal_actions(game).map(value_of).collect()
    }

    /// The chance to win, to nine places, unless too much of it could lie past the turn limit.
    pub fn within_limit(&self, value: Value, battle: &Battle) -> Result<f64, Unsolved> {
        // Markov's inequality bounds the chance of a win that takes this many turns or more.
        let too_many = battle.max_turns() - battle.turn() + 1;
        if value.delayed / power(self.growth, too_many) < 5e-8 {
            Ok((value.win * 1e9).round() / 1e9)
        } else {
            Err(Unsolved::TurnLimit)
        }
    }

    #[inline]
    fn weight(&self, probability: f64, ends_turn: bool) -> Value {
        // A hair off for every action, so that best play never puts off a win that it is sure of.
        const HASTE: f64 = 1.0 - 1e-12;
        let growth = if ends_turn { self.growth } else { 1.0 };
        Value { win: probability * HASTE, delayed: probability * growth }
    }
}

#[inline]
fn successors<'a>(
    game: &'a Game,
    battle: &'a Battle,
    action: Action,
) -> impl Iterator<Item = (f64, Battle)> + 'a {
    battle.successors(game, action).expect("only legal actions are played")
}

/// `powi` may round differently on different platforms.
fn power(base: f64, exponent: u32) -> f64 {
    let bits = (0..u32::BITS).rev().map(|bit| exponent >> bit & 1 == 1);
    bits.fold(1.0, |power, set| power * power * if set { base } else { 1.0 })
}
