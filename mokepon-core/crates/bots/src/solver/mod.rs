//! The exact chance of winning from every position that a battle can reach.
//!
//! Misses and rests make cycles, so positions are solved a strongly connected component at a time,
//! last first. A position's value depends on nothing but the position, to the last bit, whatever
//! was solved before it: that is what lets a bot keep a solver and still play reproducibly.

mod budget;
mod census;
mod component;
mod explore;
mod facts;
mod families;
mod play;
mod recall;
mod table;
mod value;

use budget::Budget;
pub use budget::{Allowance, Cost, DEFAULT_BUDGET, SEARCH_COST, UNWATCHED, Unsolved, Watch, watch};
use explore::{Explorer, Problem};
use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_rules::game::Game;
use play::{Goal, Options, Scratch};
pub use play::{Play, Plays};
use table::{Mark, Table};
use value::{Growth, OptionValues, Value};

/// Solves the positions of one game for one side, and remembers them.
#[derive(Clone, Debug)]
pub struct Solver {
    /// The game's fingerprint, and the turn limit.
    made_for: (u64, u32),
    purpose: Purpose,
    side: Side,
    budget: Budget,
    growth: Growth,
    table: Table,
}

/// What a solver's values are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To be reported, so they must be exact.
    Odds,
    /// To pick actions by. Where a side can stall for thousands of turns, values that have not
    /// settled are good enough for that.
    Play,
}

/// One action of a position that has been solved.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub action: Action,
    /// For the solver's side. Where the other side replies in secret, it does so as well as it can.
    pub value: Value,
    /// The most chance that it can lose its side, whatever the reply.
    pub risk: f64,
    /// How often best play takes it.
    pub share: f64,
}

impl Solver {
    /// The turn limit changes no chance. It tunes [`within_limit`](Self::within_limit), and how long
    /// values are given to settle.
    pub fn new(purpose: Purpose, game: &Game, side: Side, budget: u32, turn_limit: u32) -> Self {
        let (made_for, growth) = ((game.fingerprint, turn_limit), Growth::new(turn_limit));
        Self { made_for, purpose, side, budget: Budget(budget), growth, table: Table::new(game) }
    }

    /// A solver for one side of a battle: `old` if that will do, with all that it has solved.
    pub fn reuse(
        old: Option<Self>,
        purpose: Purpose,
        game: &Game,
        battle: &Battle,
        side: Side,
        budget: u32,
    ) -> Self {
        old.filter(|old| old.suits(game, battle, side, budget))
            .unwrap_or_else(|| Self::new(purpose, game, side, budget, battle.max_turns()))
    }

    pub fn suits(&self, game: &Game, battle: &Battle, side: Side, budget: u32) -> bool {
        (self.made_for, self.side, self.budget)
            == ((game.fingerprint, battle.max_turns()), side, Budget(budget))
    }

    /// The same solver, for a bot to go on with.
    pub fn for_play(self) -> Self {
        Self { purpose: Purpose::Play, ..self }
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
        plays: &mut dyn Plays,
        watch: Watch,
    ) -> Result<Value, Unsolved> {
        let key = self.table.key_of(battle, self.side);
        let node = self.table.node_of(key);
        if !matches!(self.table.mark(node), Mark::Solved(_)) {
            let Self { made_for: (_, turn_limit), purpose, side, growth, budget, .. } = *self;
            let problem = Problem { game, side, purpose, turn_limit, growth, budget, watch };
            let explored = Explorer::new(problem, &mut self.table).solve(battle, node, plays);
            explored.inspect_err(|_| self.table.clear())?;
        }
        Ok(self.table.value_of(battle, self.side).expect("it has been solved"))
    }

    /// As [`known_prospects`](Self::known_prospects), after solving what that needs. The positions of
    /// earlier battles make way if they must.
    pub fn prospects(
        &mut self,
        game: &Game,
        battle: &Battle,
        plays: &mut dyn Plays,
        watch: Watch,
    ) -> Result<Vec<Prospect>, Unsolved> {
        let (battle, crowded) = (&*battle.as_seen(), self.states() > 0);
        if let Err(why) = self.value(game, battle, plays, watch) {
            if !crowded || why == Unsolved::Cancelled {
                return Err(why);
            }
            self.value(game, battle, plays, watch)?;
        }
        let known = self.known_prospects(game, battle, &plays(battle)?);
        Ok(known.expect("all that a solved position leads to is solved"))
    }

    /// What each action is worth, as the side to act sees the battle, if that has been solved. `play`
    /// is that side's, which must be `Best` or `Perfect`.
    pub fn known_prospects(
        &self,
        game: &Game,
        battle: &Battle,
        play: &Play,
    ) -> Option<Vec<Prospect>> {
        let mut battle = battle.as_seen().into_owned();
        battle.set_max_turns(u32::MAX);
        let (mut options, mut weighed) = (Options::default(), OptionValues::default());
        options.list(play, game, &battle, self.side);
        let scratch = &mut Scratch::like(&battle);
        for choice in &options.choices {
            let mut sum = Value::default();
            let known = choice.visit_outcomes(game, &battle, scratch, |probability, after, _| {
                let weight = self.growth.weight(probability, after.turn() > battle.turn());
                self.table.value_of(after, self.side).map(|value| sum.add(weight, value)).ok_or(())
            });
            weighed.values.push(known.ok().map(|()| sum)?);
        }
        let (shape, best) = (options.shape, weighed.weigh(options.shape).win);
        let (columns, (shares, replies)) = (shape.columns.into(), weighed.shares(shape.goal));
        let loss =
            |it: &Value| if shape.goal == Goal::Lowest { it.win - best } else { best - it.win };
        let rows = options.choices.iter().step_by(columns).zip(weighed.values.chunks(columns));
        let prospects = rows.zip(shares).map(|((choice, row), &share)| Prospect {
            action: choice.action,
            value: Value::mean(row, replies),
            risk: row.iter().map(loss).fold(0.0, f64::max),
            share,
        });
        Some(prospects.collect())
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
