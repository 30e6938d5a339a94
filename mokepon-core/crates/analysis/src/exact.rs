use std::cell::Cell;

use mokepon_bots::solver::{Allowance, Cost, Play, Purpose, SEARCH_COST, Solver, Unsolved};
use mokepon_bots::{Bot, Policy};
use mokepon_engine::Tally;
use mokepon_engine::battle::{Battle, BySide, Setup, Side, walk};
use mokepon_engine::runner::{Runner, Task};
use mokepon_play::batch::Batch;
use mokepon_rules::game::Game;

/// Drawn teams are given up on once they are on course for this many budgets.
const OVERRUN: f64 = 4.0;
/// A matchup of teams is taken to have at least this many positions, until one has been solved.
const FEWEST_STATES: f64 = 40.0;
/// The battles that are played to tell draws from losses, or fewer if they take more turns than this.
const DRAW_BATTLES: f64 = 4_000.0;
const DRAW_TURNS: f64 = 1_000_000.0;

/// A matchup, solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExactOdds {
    /// The player's chance to win, to within 1e-7.
    pub win: f64,
    /// The chance of a draw. Solving tells only wins from the rest, so the share of draws in that
    /// rest is sampled.
    pub draw: f64,
    /// The positions that the battle can reach.
    pub states: u32,
}

pub(super) struct NotSolved {
    pub why: Unsolved,
    /// The policy that must solve this one matchup in order to play it at all, if that is so.
    pub stops: Option<Policy>,
}

/// The mean over whatever `setup` leaves to be drawn, if its positions fit `budget`. With a policy
/// that solves, each terrain has a budget of its own.
///
/// The bots must have this budget. They keep what is solved of the last matchup.
pub(super) fn solve(
    game: &Game,
    setup: &Setup,
    bots: &BySide<Bot>,
    budget: u32,
    runner: &dyn Runner,
) -> Result<ExactOdds, NotSolved> {
    let policies = BySide::from_fn(|side| bots[side].built_in());
    let all = || [policies.player, policies.enemy].into_iter().flatten();
    let searches = all().any(|policy| policy == Policy::Search);
    let solvers = all().filter(|policy| policy.solves()).count() as u64;
    // In these cases one solve gives both the player's choices and its chance.
    let optimal = match policies.player {
        _ if bots.player.is_perfect() => bots.enemy.is_perfect().then_some(Play::Perfect),
        Some(Policy::Best) => Some(Play::Best),
        _ => None,
    };
    let own_budget = if searches { budget / SEARCH_COST } else { budget };

    // A policy that solves cannot be sampled any more cheaply, so it is given more room.
    let terrains = if solvers > 0 && setup.terrain.is_none() { game.terrains().len() } else { 1 };
    let solves = terrains as u64 * if optimal.is_some() { 1 } else { 1 + solvers };
    let task = Task::begin(
        runner,
        "states",
        solves * u64::from(if solvers > 0 { budget } else { own_budget }),
    );
    let allowance = Allowance::new(budget, solves);
    // What is left of the states that the drawn teams met so far may take.
    let credit = Cell::new(f64::INFINITY);
    let watch = &|cost: Cost| {
        credit.set(credit.get() - cost.states as f64);
        if credit.get() < 0.0 {
            return Err(Unsolved::TooManyMatchups);
        }
        allowance.spend(cost.work).and_then(|()| Ok(task.advance(cost.states)?))
    };

    let new_solver =
        || Solver::new(Purpose::Odds, game, Side::Player, own_budget, setup.turn_limit(game));
    let mut bots = bots.clone();
    let (mut solver, mut states_dropped) = (new_solver(), 0);
    let (mut total, mut drawn, mut weight) = (0.0, 0.0, 0.0);
    let fail = |why| NotSolved { why, stops: None };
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
        Side::BOTH.into_iter().for_each(|side| bots[side].turn_to(&lineup));
        let matchup = setup.with(&lineup);
        let mut plays = |battle: &Battle| match (battle.to_act(), &optimal) {
            (_, Some(Play::Perfect)) => Ok(Play::Perfect),
            (Some(Side::Player), Some(Play::Best)) => Ok(Play::Best),
            (Some(side), _) => bots[side].play(game, battle, side, watch),
            (None, _) => Ok(Play::Evenly),
        };
        let mut win = Ok(0.0);
        // Entrances and timed traits can roll before anyone acts.
        for (chance, start) in walk(false, |dice| Battle::start(game, &matchup, dice, &mut ())) {
            let value =
                watch(Cost::work(1)).and_then(|()| solver.value(game, &start, &mut plays, watch));
            let value = value.map_err(|why| {
                let too_large = matches!(why, Unsolved::TooLarge { .. }) && !allowance.is_spent();
                NotSolved {
                    why,
                    stops: all().find(|policy| policy.solves() && too_large && !searches),
                }
            })?;
            win = win.and_then(|sum| Ok(sum + chance * solver.within_limit(value, &start)?));
        }
        if solvers > 0 {
            // No position belongs to two matchups.
            let solved = std::mem::replace(&mut solver, new_solver());
            states_dropped += u64::from(solved.states());
            if optimal.is_some() {
                bots.player.adopt(solved);
            }
        }
        let win = win.map_err(fail)?;
        let effort = if searches { share / f64::from(SEARCH_COST).sqrt() } else { share };
        let draws = share_of_draws(game, &matchup, &bots, effort, &task).map_err(fail)?;
        (total, drawn) = (total + share * win, drawn + share * (1.0 - win) * draws);
        weight += share;
        if states_dropped > room {
            return Err(fail(Unsolved::TooLarge { budget: own_budget }));
        }
    }
    let states = states_dropped + u64::from(solver.states());
    let states = states.try_into().unwrap_or(u32::MAX);
    Ok(ExactOdds { win: total / weight, draw: drawn / weight, states })
}

/// Of the battles that the player does not win. `effort` is the share of the usual number to play.
fn share_of_draws(
    game: &Game,
    matchup: &Setup,
    bots: &BySide<Bot>,
    effort: f64,
    task: &Task,
) -> Result<f64, Unsolved> {
    let (mut batch, mut tally) =
        (Batch::new(game).general(true).bots(bots.clone()), Tally::default());
    while (tally.battles as f64) < effort * DRAW_BATTLES
        && (tally.turns as f64) < effort * DRAW_TURNS
    {
        let (next, watch) = (tally.battles..tally.battles + 1, &|_| Ok(task.advance(0)?));
        let record = |_, ending, turns| tally.record(ending, turns);
        let played = batch.for_each(matchup, 0, next, watch, record);
        task.check()?;
        played.map_err(|_| Unsolved::OwnPolicy)?;
    }
    Ok(tally.draws as f64 / (tally.battles - tally.wins).max(1) as f64)
}
