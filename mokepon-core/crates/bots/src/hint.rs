use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::first_best;
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;

use crate::greedy::Greedy;
use crate::rollout::{Rollout, Rollouts};
use crate::solver::{Allowance, Cost, Play, Purpose, Solver, UNWATCHED, Unsolved};
use crate::strong::Evaluator;
use crate::{Bot, Policy, study};

/// Smaller than the usual budget, since someone is waiting.
const BUDGET: u32 = 500_000;
/// The work of an estimate, in all and in one rollout, in ordinary actions.
const STEPS: u32 = 1_500_000;
const HORIZON: u32 = 100_000;
/// The rollouts that `strong`'s own judgement of an action counts as.
const JUDGEMENT: f64 = 400.0;

/// Each legal action's chance of winning, for the side to act.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The actions in the order of [`Battle::legal_actions`], each with a chance from 0 to 1.
    pub chances: Vec<(Action, f64)>,
    /// If so, these are the exact chances with best play afterwards. If not, they are estimates
    /// with the play of [`Policy::Strong`] afterwards.
    pub exact: bool,
}

impl Hint {
    /// The action with the highest chance, or the first of several.
    pub fn best(&self) -> Option<Action> {
        first_best(self.chances.iter().copied())
    }
}

/// Gives hints. Keep one for a whole battle: after one exact hint, the rest take no time.
///
/// ```
/// # use mokepon_core::{*, analysis::{Advisor, OneThread}};
/// let game = Game::classic();
/// let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(42, 0), &mut ());
/// let hint = Advisor::new(Policy::Random).hint(&game, &battle, &OneThread)?;
/// for (action, chance) in hint.expect("it has only begun").chances {
///     println!("{}: {:.0}%", action.name(&game), 100.0 * chance);
/// }
/// # Ok::<(), analysis::Cancelled>(())
/// ```
#[derive(Clone, Debug)]
pub struct Advisor {
    opponent: Policy,
    solver: Option<Solver>,
}

impl Advisor {
    /// An advisor for play against `opponent`. Hints can be exact against `Random`, `Greedy` and
    /// `Perfect`. An estimate takes `Search` to play as `Greedy` does, and the policies that solve as
    /// `Strong` does.
    pub fn new(opponent: Policy) -> Self {
        Self { opponent, solver: None }
    }

    /// The policy that it advises against.
    pub fn opponent(&self) -> Policy {
        self.opponent
    }

    /// The chances in a battle, unless it is over. They depend on the battle alone.
    pub fn hint(
        &mut self,
        game: &Game,
        battle: &Battle,
        runner: &dyn Runner,
    ) -> Result<Option<Hint>, Cancelled> {
        let Some(side) = battle.to_act() else { return Ok(None) };
        let battle = &*battle.as_seen();
        let solvable = matches!(self.opponent, Policy::Random | Policy::Greedy | Policy::Perfect);
        Ok(Some(match solvable.then(|| self.solve(game, battle, side, runner)) {
            Some(Ok(chances)) => Hint { chances, exact: true },
            Some(Err(Unsolved::Cancelled)) => return Err(Cancelled),
            _ => Hint { chances: self.estimate(game, battle, side, runner)?, exact: false },
        }))
    }

    fn solve(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        runner: &dyn Runner,
    ) -> Result<Vec<(Action, f64)>, Unsolved> {
        let task = Task::begin(runner, "states", BUDGET.into());
        let solver = Solver::reuse(self.solver.take(), Purpose::Odds, game, battle, side, BUDGET);
        let solver = self.solver.insert(solver);
        let allowance = Allowance::new(BUDGET, 1);
        let watch =
            &|cost: Cost| allowance.spend(cost.work).and_then(|()| Ok(task.advance(cost.states)?));
        let mut opponent = Bot::new(self.opponent);
        let mut plays = |battle: &Battle| match battle.to_act() == Some(side) {
            _ if self.opponent == Policy::Perfect => Ok(Play::Perfect),
            true => Ok(Play::Best),
            false => opponent.play(game, battle, side.other(), watch),
        };
        let prospects = solver.prospects(game, battle, &mut plays, watch)?.into_iter();
        prospects.map(|it| Ok((it.action, solver.within_limit(it.value, battle)?))).collect()
    }

    fn estimate(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
        runner: &dyn Runner,
    ) -> Result<Vec<(Action, f64)>, Cancelled> {
        study([(game, battle.larger_team())], runner)?;
        let (task, mut evaluator) =
            (Task::begin(runner, "actions", STEPS.into()), Evaluator::default());
        let judged = evaluator.weigh(game, battle, side, UNWATCHED).map_err(|_| Cancelled)?;
        let opponent = if self.opponent.solves() { Policy::Strong } else { self.opponent };
        // However many actions there are, one rollout of each must fit.
        let horizon = HORIZON.min(STEPS / judged.len() as u32);
        let greedy = &mut Greedy::default();
        let mut rollouts =
            Rollouts::new(game, battle, side, [Policy::Strong, opponent], horizon, greedy);
        let (mut wins, mut played, mut spent) = (vec![0.0; judged.len()], 0, 0_u32);
        while spent < STEPS {
            for (prospect, wins) in judged.iter().zip(&mut wins) {
                let Rollout { end, work, .. } = rollouts.play(prospect.action, played);
                *wins += f64::from(end.ending().is_some_and(|end| end.winner() == Some(side)));
                spent = spent.saturating_add(work);
                task.advance(work.into())?;
            }
            played += 1;
        }
        // Few rollouts tell actions apart less well than its judgement does, but they know this
        // opponent and the turn limit, and so set the level.
        let played = f64::from(played);
        let beliefs = judged.iter().map(|it| f64::from(it.chances[side]));
        let beliefs = levelled(beliefs, wins.iter().sum::<f64>() / played);
        let chance = |(wins, belief)| match wins {
            // So many rollouts with one result leave no room for a judgement.
            _ if played >= JUDGEMENT && (wins == 0.0 || wins == played) => wins / played,
            _ => (wins + JUDGEMENT * belief) / (played + JUDGEMENT),
        };
        Ok(judged
            .iter()
            .map(|it| it.action)
            .zip(wins.into_iter().zip(beliefs).map(chance))
            .collect())
    }
}

/// Chances whose odds have all been multiplied by one factor, so that they add up to `total`.
fn levelled(chances: impl Iterator<Item = f64> + Clone, total: f64) -> impl Iterator<Item = f64> {
    let tilted = |tilt: f64| {
        let doubted = chances.clone().map(|chance| chance.clamp(1e-6, 1.0 - 1e-6));
        doubted.map(move |it| it * tilt / (it * tilt + (1.0 - it) * (1.0 - tilt)))
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *if tilted(middle).sum::<f64>() < total { &mut low } else { &mut high } = middle;
    }
    tilted(low)
}
