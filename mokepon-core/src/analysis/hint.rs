use super::runner::{Cancelled, OneThread, Runner, Task};
use crate::battle::{Action, Battle, Side};
use crate::game::Game;
use crate::policy::rollout::{Rollout, Rollouts};
use crate::policy::solver::{Allowance, Cost, Play, Solver, Unsolved};
use crate::policy::{Bot, Policy, first_best};

/// Smaller than the usual budget, since someone is waiting.
const BUDGET: u32 = 500_000;
/// The work of an estimate, in all and in one rollout, in ordinary actions.
const STEPS: u32 = 1_000_000;
const HORIZON: u32 = 10_000;

/// Each legal action's chance of winning, for the side to act.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The actions in the order of [`Battle::legal_actions`], each with a chance from 0 to 1.
    pub chances: Vec<(Action, f64)>,
    /// If so, these are the exact chances with best play afterwards. If not, they are estimates
    /// with greedy play afterwards, which best play would better.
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
/// # use mokepon_core::{*, analysis::Advisor};
/// let game = Game::classic();
/// let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(42, 0), &mut ());
/// let hint = Advisor::new(Policy::Random).hint(&game, &battle).expect("it has only begun");
/// for (action, chance) in hint.chances {
///     println!("{}: {:.0}%", action.name(&game), 100.0 * chance);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Advisor {
    opponent: Policy,
    solver: Option<Solver>,
}

impl Advisor {
    /// An advisor for play against `opponent`. `Search` and `Best` are taken to play as `Greedy`
    /// does, so hints against them are never exact.
    pub fn new(opponent: Policy) -> Self {
        Self { opponent, solver: None }
    }

    /// The chances in a battle, unless it is over. They depend on the battle alone.
    pub fn hint(&mut self, game: &Game, battle: &Battle) -> Option<Hint> {
        self.hint_on(game, battle, &OneThread).expect("nothing cancels it")
    }

    /// As [`hint`](Self::hint), with its progress shown by a runner, which may cancel it.
    pub fn hint_on(
        &mut self,
        game: &Game,
        battle: &Battle,
        runner: &dyn Runner,
    ) -> Result<Option<Hint>, Cancelled> {
        let Some(side) = battle.to_act() else { return Ok(None) };
        let battle = &*battle.as_seen();
        let task = Task::begin(runner, "states", BUDGET.into());
        let solvable = matches!(self.opponent, Policy::Random | Policy::Greedy | Policy::Perfect);
        Ok(Some(match solvable.then(|| self.solve(game, battle, side, &task)) {
            Some(Ok(chances)) => Hint { chances, exact: true },
            Some(Err(Unsolved::Cancelled)) => return Err(Cancelled),
            _ => Hint { chances: self.estimate(game, battle, side, &task)?, exact: false },
        }))
    }

    fn solve(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        task: &Task,
    ) -> Result<Vec<(Action, f64)>, Unsolved> {
        let solver = Solver::reuse(self.solver.take(), game, battle, side, BUDGET);
        let solver = self.solver.insert(solver);
        let allowance = Allowance::new(BUDGET, 1);
        let watch =
            &|cost: Cost| allowance.spend(cost.work).and_then(|()| task.solved(cost.states));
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
        task: &Task,
    ) -> Result<Vec<(Action, f64)>, Cancelled> {
        let mut wins: Vec<_> = battle.legal_actions(game).map(|action| (action, 0.0)).collect();
        // However many actions there are, one rollout of each must fit.
        let horizon = HORIZON.min(STEPS / wins.len() as u32);
        let rollouts = Rollouts::new(game, battle, side, self.opponent, horizon);
        let (mut played, mut spent) = (0, 0);
        while spent < STEPS {
            task.check()?;
            for (action, wins) in &mut wins {
                let Rollout { end, work, .. } = rollouts.play(*action, played);
                *wins += f64::from(end.ending().is_some_and(|end| end.winner() == Some(side)));
                spent += work;
            }
            played += 1;
        }
        Ok(wins.into_iter().map(|(action, wins)| (action, wins / f64::from(played))).collect())
    }
}
