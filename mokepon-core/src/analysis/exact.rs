use std::cell::Cell;

use super::runner::{OneThread, Runner, Task};
use crate::battle::{Battle, BySide, Setup, Side};
use crate::dice::SeededDice;
use crate::game::Game;
use crate::policy::solver::{Allowance, Cost, Play, Solver, Unsolved};
use crate::policy::{Bot, Policy};

/// A position in which `search` must choose takes as long as hundreds of others.
const SEARCH_COST: u32 = 250;
/// Drawn teams are given up on once they are on course for this many budgets.
const OVERRUN: f64 = 4.0;
/// A matchup of teams is taken to have at least this many positions, until one has been solved.
const FEWEST_STATES: f64 = 40.0;

/// A matchup, solved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExactOdds {
    /// The player's chance to win, to within 1e-7.
    pub win: f64,
    /// The positions that the battle can reach.
    pub states: u32,
}

/// The player's exact chance to win, if the positions that the battle can reach fit `budget`, or
/// with [`Policy::Search`] a 250th of it. It is the mean over whatever `setup` leaves to be drawn.
///
/// With [`Policy::Best`], each terrain has a budget of its own.
///
/// [`OddsQuestion`](super::OddsQuestion) samples where this fails.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let game = Loader::new(bundled::DUEL).load()?.game;
/// let monk = game.creature("Monk")?;
/// let setup = Setup::default().player(monk).enemy(monk);
/// let odds = exact_odds(&game, &setup, BySide::default(), DEFAULT_BUDGET)?;
/// assert!((odds.win - 0.5445).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn exact_odds(
    game: &Game,
    setup: &Setup,
    policies: BySide<Policy>,
    budget: u32,
) -> Result<ExactOdds, Unsolved> {
    let bots = BySide::from_fn(|side| policies[side].into());
    solve(game, setup, &bots, budget, &OneThread).map_err(|failure| failure.why)
}

pub(super) struct Failure {
    pub why: Unsolved,
    /// Whether it was one matchup that `best` must solve in order to play it at all.
    pub stops_best: bool,
}

pub(super) fn solve(
    game: &Game,
    setup: &Setup,
    bots: &BySide<Bot>,
    budget: u32,
    runner: &dyn Runner,
) -> Result<ExactOdds, Failure> {
    let policies = BySide::from_fn(|side| bots[side].built_in());
    let count = |policy| Side::BOTH.iter().filter(|&&side| policies[side] == Some(policy)).count();
    let (searches, bests) = (count(Policy::Search) > 0, count(Policy::Best) as u64);
    // Against any other enemy `best` is no longer optimal, and must be asked like any bot.
    let optimal = policies == BySide { player: Some(Policy::Best), enemy: Some(Policy::Random) };
    let own_budget = if searches { budget / SEARCH_COST } else { budget };

    // `best` cannot be sampled any more cheaply than it is solved, so it is given more room.
    let terrains = if bests > 0 && setup.terrain.is_none() { game.terrains().len() } else { 1 };
    let solves = terrains as u64 * if optimal { 1 } else { 1 + bests };
    let task = Task::begin(
        runner,
        "states",
        solves * u64::from(if bests > 0 { budget } else { own_budget }),
    );
    let allowance = Allowance::new(budget, solves);
    // What is left of the states that the drawn teams met so far may take.
    let credit = Cell::new(f64::INFINITY);
    let watch = &|cost: Cost| {
        credit.set(credit.get() - cost.states as f64);
        if credit.get() < 0.0 {
            return Err(Unsolved::TooManyMatchups);
        }
        allowance.spend(cost.work).and_then(|()| task.solved(cost.states))
    };

    let new_solver = || Solver::new(game, Side::Player, own_budget, setup.turn_limit(game));
    let mut bots = BySide::from_fn(|side| bots[side].renewed(Some(budget)));
    let (mut solver, mut states_dropped) = (new_solver(), 0);
    let (mut total, mut weight) = (0.0, 0.0);
    let fail = |why| Failure { why, stops_best: false };
    let is_open = |&side: &Side| setup.fixed(side).count() < setup.size(game, side);
    let draws_teams = setup.has_teams(game) && Side::BOTH.iter().any(is_open);
    let room = terrains as u64 * u64::from(own_budget);
    for (share, lineup) in Battle::choices(|dice| setup.lineup(game, dice)) {
        if draws_teams {
            let so_far = (states_dropped + u64::from(solver.states())) as f64;
            credit.set(OVERRUN * room as f64 * (weight + share) - so_far);
            if weight == 0.0 && credit.get() < FEWEST_STATES {
                return Err(fail(Unsolved::TooManyMatchups));
            }
        }
        let unrolled = SeededDice::new(0, 0);
        let mut dice = unrolled.clone();
        let battle = Battle::start(game, &setup.with(&lineup), &mut dice, &mut ());
        if dice != unrolled {
            return Err(fail(Unsolved::UncertainStart));
        }
        let mut plays = |battle: &Battle| match battle.to_act() {
            Some(Side::Player) if optimal => Ok(Play::Best),
            Some(side) => bots[side].play(game, battle, side, watch),
            None => Ok(Play::Evenly),
        };
        let value = solver.value(game, &battle, &mut plays, watch).map_err(|why| {
            let too_large = matches!(why, Unsolved::TooLarge { .. }) && !allowance.is_spent();
            Failure { why, stops_best: too_large && bests > 0 && !searches }
        })?;
        total += share * solver.within_limit(value, &battle).map_err(fail)?;
        weight += share;
        if bests > 0 {
            // No position belongs to two matchups.
            states_dropped += u64::from(std::mem::replace(&mut solver, new_solver()).states());
            Side::BOTH.into_iter().for_each(|side| bots[side].forget());
            if states_dropped > room {
                return Err(fail(Unsolved::TooLarge { budget: own_budget }));
            }
        }
    }
    let states = states_dropped + u64::from(solver.states());
    Ok(ExactOdds { win: total / weight, states: states.try_into().unwrap_or(u32::MAX) })
}
