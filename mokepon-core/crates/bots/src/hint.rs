//! Each action's chance of winning, for whoever is playing.

use std::fmt;

use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::game::Game;
use mokepon_rules::order::Order;
use serde::Serialize;

use crate::greedy::Greedy;
use crate::rollout::{Rollout, Rollouts};
use crate::solver::{Allowance, Cost, Play, Purpose, Solver, UNWATCHED, Unsolved};
use crate::strong::{Strong, Subject};
use crate::{Bot, Lessons, Policy};

/// Smaller than the usual budget, since someone is waiting.
const BUDGET: u32 = 500_000;
/// The work of an estimate, in all and in one rollout, in ordinary actions.
const STEPS: u32 = 1_500_000;
const HORIZON: u32 = 100_000;
/// The most work that goes into learning a game for hints alone.
const BRIEF_LEARNING: u64 = 500_000;
/// The rollouts that `strong`'s own judgement of an action counts as.
const JUDGEMENT: f64 = 400.0;

/// The chances of the side to act. `Display` gives them as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hint {
    /// If so, they are exact, with best play afterwards. If not, they are estimates, with strong
    /// play afterwards.
    pub exact: bool,
    /// The best action first.
    pub chances: Vec<ActionChance>,
}

/// One action of a hint.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActionChance {
    /// Its name.
    pub action: String,
    /// Its name for people, in which a switch names the member.
    #[serde(skip)]
    pub label: String,
    /// The chance of winning after it, from 0 to 1.
    pub win: f64,
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HintError {
    /// No battle is going on.
    #[error("hints are for battles")]
    NoBattle,
    /// The runner stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Hint {
    /// One of its chances, to as many places as it deserves.
    pub fn percent(&self, chance: &ActionChance) -> String {
        format!("{:.*}%", usize::from(self.exact), 100.0 * chance.win)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.exact {
            true => "exact, with best play after it",
            false => "estimated, with strong play after it",
        };
        let chance = |it: &ActionChance| format!("{} {}", it.label, self.percent(it));
        let chances: Vec<String> = self.chances.iter().map(chance).collect();
        write!(f, "Chance of winning: {} ({how}).", chances.join(", "))
    }
}

/// Gives hints to either side. Keep one for a whole battle: after one exact hint, the rest take no
/// time.
///
/// ```
/// # use mokepon_core::{*, analysis::{Advisor, OneThread}};
/// let game = Game::classic();
/// let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(42, 0), &mut ());
/// println!("{}", Advisor::default().hint(&game, &battle, BySide::default(), &OneThread)?);
/// # Ok::<(), analysis::HintError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Advisor {
    against: BySide<Against>,
    /// What its estimates go by, if they have learnt the game. Give it those of a bot in the battle.
    pub lessons: Lessons,
    /// A short learning of its own, for when they have not.
    brief: Lessons,
}

/// What one side's hints are worked out with.
#[derive(Clone, Debug, Default)]
struct Against {
    opponent: Policy,
    solver: Option<Solver>,
}

impl Advisor {
    /// The chances of the side to act. An opponent with no policy is taken to play at random.
    ///
    /// They can be exact against `Random`, `Greedy` and `Perfect`. An estimate takes `Search` to play
    /// as `Greedy` does, and the policies that solve as `Strong` does.
    pub fn hint(
        &mut self,
        game: &Game,
        battle: &Battle,
        policies: BySide<Option<Policy>>,
        runner: &dyn Runner,
    ) -> Result<Hint, HintError> {
        let (side, battle) = (battle.to_act().ok_or(HintError::NoBattle)?, &*battle.as_seen());
        let (against, opponent) =
            (&mut self.against[side], policies[side.other()].unwrap_or_default());
        if against.opponent != opponent {
            *against = Against { opponent, solver: None };
        }
        let solvable = matches!(opponent, Policy::Random | Policy::Greedy | Policy::Perfect);
        let (exact, mut chances) = match solvable.then(|| against.solve(game, battle, side, runner))
        {
            Some(Ok(chances)) => (true, chances),
            Some(Err(Unsolved::Cancelled)) => return Err(Cancelled.into()),
            _ => {
                let subject = Subject { game, team_size: battle.larger_team(), learning: 0 };
                self.brief = self.brief.hurried(subject, BRIEF_LEARNING);
                let lessons = if self.lessons.has(subject) { &self.lessons } else { &self.brief };
                (false, against.estimate(game, battle, side, lessons, runner)?)
            }
        };
        chances.order_by(|(_, a), (_, b)| b.total_cmp(a));
        let named = |(action, win): (Action, f64)| {
            let label = battle.action_name(game, side, action).into();
            ActionChance { action: action.name(game).to_owned(), label, win }
        };
        Ok(Hint { exact, chances: chances.into_iter().map(named).collect() })
    }
}

impl Against {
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
        lessons: &Lessons,
        runner: &dyn Runner,
    ) -> Result<Vec<(Action, f64)>, Cancelled> {
        lessons.learn(game, battle.larger_team(), runner)?;
        let (task, mut strong) =
            (Task::begin(runner, "actions", STEPS.into()), Strong::new(lessons));
        let judged = strong.weigh(game, battle, side, UNWATCHED).map_err(|_| Cancelled)?.to_vec();
        let opponent = if self.opponent.solves() { Policy::Strong } else { self.opponent };
        // However many actions there are, one rollout of each must fit.
        let horizon = HORIZON.min(STEPS / judged.len() as u32);
        let greedy = &mut Greedy::default();
        let mut rollouts =
            Rollouts::new(game, battle, side, [Policy::Strong, opponent], horizon, greedy);
        rollouts.strong = strong;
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
