//! The exact chance of winning from every position that a battle can reach.
//!
//! Misses and rests make cycles, so positions are solved a strongly connected component at a time,
//! last first. A position's value depends on nothing but the position, to the last bit, whatever
//! was solved before it: that is what lets a bot keep a solver and still play reproducibly.

mod budget;
mod census;
mod component;
mod explore;
mod play;
mod table;
mod unsolved;
mod value;

use budget::Budget;
pub use budget::DEFAULT_BUDGET;
pub(crate) use budget::{Allowance, Cost, UNWATCHED, Watch};
use explore::{Explorer, Problem};
pub(crate) use play::{Play, Plays};
use table::Table;
pub use unsolved::Unsolved;
use value::{Growth, Value};

use crate::battle::{Action, Battle, Side};
use crate::game::Game;

/// Solves the positions of one game for one side, and remembers them.
#[derive(Clone, Debug)]
pub(crate) struct Solver {
    /// The game's fingerprint, and the turn limit.
    made_for: (u64, u32),
    side: Side,
    budget: Budget,
    growth: Growth,
    table: Table,
}

impl Solver {
    /// The turn limit changes no chance; it only tunes [`within_limit`](Self::within_limit).
    pub fn new(game: &Game, side: Side, budget: u32, turn_limit: u32) -> Self {
        let (made_for, growth) = ((game.fingerprint, turn_limit), Growth::new(turn_limit));
        Self { made_for, side, budget: Budget(budget), growth, table: Table::default() }
    }

    /// A solver for one side of a battle: `old` if that will do, with all that it has solved.
    pub fn reuse(old: Option<Self>, game: &Game, battle: &Battle, side: Side, budget: u32) -> Self {
        let wanted = ((game.fingerprint, battle.max_turns()), side, Budget(budget));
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
        watch: Watch,
    ) -> Result<Value, Unsolved> {
        let key = self.table.key_of(battle, self.side);
        let node = self.table.node_of(key);
        if !self.table.is_solved(node) {
            let Self { side, growth, budget, .. } = *self;
            let problem = Problem { game, side, growth, budget, watch };
            let explored = Explorer::new(problem, &mut self.table).solve(node, plays);
            explored.inspect_err(|_| self.table = Table::default())?;
        }
        Ok(self.table[node].value)
    }

    /// The value of each legal action, as the side to act sees the battle. The positions of earlier battles make way if they must.
    pub fn action_values(
        &mut self,
        game: &Game,
        battle: &Battle,
        plays: &mut impl Plays,
        watch: Watch,
    ) -> Result<Vec<(Action, Value)>, Unsolved> {
        let (battle, crowded) = (&*battle.as_seen(), self.states() > 0);
        if let Err(why) = self.value(game, battle, plays, watch) {
            if !crowded || why == Unsolved::Cancelled {
                return Err(why);
            }
            self.value(game, battle, plays, watch)?;
        }
        let mut battle = battle.clone();
        battle.set_max_turns(u32::MAX);
        let value_of = |action| {
            let mut sum = Value::default();
            for (probability, after, _) in battle.weighed_successors(game, action) {
                let weight = self.growth.weight(probability, after.turn() > battle.turn());
                sum.add(weight, self.value(game, &after, plays, watch)?);
            }
            Ok((action, sum))
        };
        battle.legal_actions(game).map(value_of).collect()
    }

    /// The chance to win, to nine places, unless too much of it could lie past the turn limit.
    pub fn within_limit(&self, value: Value, battle: &Battle) -> Result<f64, Unsolved> {
        let too_many = battle.max_turns() - battle.turn() + 1;
        if self.growth.late_wins(value, too_many) < 5e-8 {
            Ok((value.win * 1e9).round() / 1e9)
        } else {
            Err(Unsolved::TurnLimit)
        }
    }
}
