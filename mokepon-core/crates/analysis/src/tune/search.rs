//! Rounds of measuring and turning, until every creature is near its target or nothing helps.

use super::measurer::{Measurer, Purpose, Reading};
use super::request::{Goal, TuneError};
use super::slopes::{self, Slopes};
use super::stairs;
use super::steering::{AT_WORST, Attempt, Manner, NO_SLACK, Steering};
use super::variable::Variable;
use mokepon_rules::order::Order;

/// For the forecast, with the measurements before and after.
pub(super) const USUAL_ROUNDS: usize = 10;
const MOST_ROUNDS: usize = 24;
/// Those that a game with next to no luck may take after them.
const STAIRS: usize = 40;
const THRIFTY_ROUNDS: usize = 4;
/// The rounds that may pass with no gain: before it turns to one creature at a time, and at all.
const BOLD_PATIENCE: u32 = 3;
const PATIENCE: u32 = 6;

/// How one attempt went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// Its number, from 1.
    pub number: u32,
    /// How far the furthest creature was from its target, as a share.
    pub furthest: f64,
    /// The creatures that were not near enough.
    pub outside: usize,
}

pub(super) struct Found<'a> {
    pub best: Attempt,
    /// What that was measured against.
    pub goal: Goal<'a>,
    pub slopes: Slopes,
    pub attempts: Vec<Attempt>,
}

pub(super) struct Tuner<'a, F> {
    pub measurer: &'a Measurer<'a>,
    pub on_round: F,
    pub rounds: u32,
}

impl<F: FnMut(Round)> Tuner<'_, F> {
    /// A creature whose own keys have run out can still be helped by changing all the others. Where
    /// that fails, it is given up on, and the others are tuned without it.
    pub fn run<'g>(
        &mut self,
        variables: &[Variable],
        goal: Goal<'g>,
    ) -> Result<Found<'g>, TuneError> {
        let first = self.settle(variables, goal.clone(), Slopes::new())?;
        let has_run_out = |&creature: &usize| first.spent_keys(variables, creature).is_some();
        let excused: Vec<usize> = first.left_out().filter(has_run_out).collect();
        if excused.is_empty() || excused.len() == first.left_out().count() {
            return Ok(first);
        }
        let mut pinned = variables.to_vec();
        for (variable, &value) in pinned.iter_mut().zip(&first.best.values) {
            if variable.owner().is_some_and(|owner| excused.contains(&owner.index())) {
                variable.range = value..=value;
            }
        }
        let second = self.settle(&pinned, Goal { excused, ..goal }, first.slopes.clone())?;
        // Giving up on a creature is no gain if the others had brought it most of the way.
        let is_better = second.left_out().count() < first.left_out().count()
            && second.furthest() < 2.0 * first.furthest();
        Ok(if is_better { second } else { first })
    }

    /// With no `slopes` it measures them, if it comes to need them.
    fn settle<'g>(
        &mut self,
        variables: &[Variable],
        goal: Goal<'g>,
        slopes: Slopes,
    ) -> Result<Found<'g>, TuneError> {
        // Room is left for the noise of the tuning and of the check.
        let (measurer, finest) = (self.measurer, self.measurer.noise(self.measurer.battles));
        let enough = (goal.within - 5.0 * finest).max(0.5 * goal.within);
        let enough = (0..goal.targets.len())
            .map(|at| if goal.excused.contains(&at) { 10.0 } else { enough });
        let mut steering = Steering::new(variables, slopes, enough.collect());

        let mut values: Vec<i64> =
            variables.iter().map(|variable| variable.allowed(variable.start)).collect();
        let mut attempts = Vec::<Attempt>::new();
        let (mut best, mut base, mut idle, mut noise) = (0, 0, 0, 0.01);
        let mut is_careful = false;
        for latest in 0..MOST_ROUNDS {
            let battles = measurer.battles_for(noise);
            let (attempt, furthest) = self.measure(values, &goal, battles)?;
            let (is_fine, miss) = (battles == measurer.battles, steering.miss(&attempt, NO_SLACK));
            let least = attempts.get(best).map_or(f64::MAX, |it| steering.miss(it, NO_SLACK));
            // A second look at the best values, with more battles, replaces the first.
            let is_second_look = attempts.get(best).is_some_and(|it| it.values == attempt.values);
            let may_be_noise = steering.miss(&attempt, |_| 3.0 * measurer.noise(battles)) == 0.0;
            idle = if miss < 0.9 * least || is_second_look { 0 } else { idle + 1 };
            best = if miss < least || is_second_look { latest } else { best };
            attempts.push(attempt);
            if is_fine && miss == 0.0 || idle == PATIENCE {
                break;
            }
            let gives_up_bold_steps = !is_careful && idle == BOLD_PATIENCE;
            if gives_up_bold_steps || !is_fine && may_be_noise {
                if gives_up_bold_steps {
                    steering.shorten_strides();
                }
                (is_careful, base, noise) = (is_careful || gives_up_bold_steps, best, 0.0);
                values = attempts[best].values.clone();
                continue;
            }
            if steering.slopes.is_empty() {
                steering.slopes = slopes::measure(measurer, variables, &attempts[0].values)?;
            }
            let pair = [&attempts[base], &attempts[latest]];
            if is_second_look || steering.review(pair, is_careful, 2.0 * measurer.noise(battles)) {
                base = latest;
            }
            noise = (0.7 * noise).min(furthest / 12.0);
            let manner = match is_careful {
                true => Manner::OneCreature(idle as usize / 2),
                false if latest < THRIFTY_ROUNDS && furthest > 2.0 * goal.within => Manner::Thrifty,
                false => Manner::Bold,
            };
            values = steering.step(&attempts[base], manner);
            if values == attempts[base].values && is_fine {
                break;
            }
        }
        for _ in 0..STAIRS {
            let Some(values) = stairs::step(variables, &steering, &attempts, &attempts[best])
            else {
                break;
            };
            let (attempt, _) = self.measure(values, &goal, measurer.battles)?;
            let is_better =
                steering.miss(&attempt, AT_WORST) < steering.miss(&attempts[best], AT_WORST);
            best = if is_better { attempts.len() } else { best };
            attempts.push(attempt);
        }
        Ok(Found { best: attempts[best].clone(), goal, slopes: steering.slopes, attempts })
    }

    /// Plays a round, and says how far the furthest creature is from its target.
    fn measure(
        &mut self,
        values: Vec<i64>,
        goal: &Goal,
        battles: u64,
    ) -> Result<(Attempt, f64), TuneError> {
        self.rounds += 1;
        let Reading { wins, duels, .. } =
            self.measurer.read(&values, battles, Purpose::Round(self.rounds))?;
        let errors: Vec<f64> =
            wins.iter().zip(goal.targets(&wins)).map(|(win, it)| win.value - it).collect();
        let counted =
            (0..errors.len()).filter(|at| !goal.excused.contains(at)).map(|at| errors[at].abs());
        let furthest = counted.clone().fold(0.0, f64::max);
        let outside = counted.filter(|&error| error > goal.within).count();
        (self.on_round)(Round { number: self.rounds, furthest, outside });
        // The search aims nearer than the check asks.
        let luck =
            wins.iter().map(|win| self.measurer.luck(*win, battles).min(goal.within)).collect();
        Ok((Attempt { values, errors, luck, duels }, furthest))
    }
}

impl Found<'_> {
    fn left_out(&self) -> impl Iterator<Item = usize> {
        (0..self.best.errors.len()).filter(|&at| self.best.errors[at].abs() > self.goal.within)
    }

    fn furthest(&self) -> f64 {
        self.best.errors.iter().map(|error| error.abs()).fold(0.0, f64::max)
    }

    /// The variables that were seen to move a creature, strongest first: its own, or if it has none the rules.
    pub fn levers(&self, variables: &[Variable], creature: usize) -> Vec<(usize, f64)> {
        let slopes = self.slopes.get(creature).into_iter().flatten().copied().enumerate();
        let of = |owner: Option<usize>| -> Vec<_> {
            let belongs = |at: usize| variables[at].owner().map(|id| id.index()) == owner;
            slopes.clone().filter(|&(at, slope)| slope != 0.0 && belongs(at)).collect()
        };
        let mut levers =
            Some(of(Some(creature))).filter(|own| !own.is_empty()).unwrap_or_else(|| of(None));
        levers.order_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        levers
    }

    /// A creature's levers, if it has some and all are at the end of their range that would help it.
    pub fn spent_keys(&self, variables: &[Variable], creature: usize) -> Option<Vec<usize>> {
        let (levers, Attempt { values, errors, .. }) =
            (self.levers(variables, creature), &self.best);
        let is_spent = |&(at, slope): &(usize, f64)| {
            !variables[at]
                .range
                .contains(&(values[at] + if slope * errors[creature] > 0.0 { -1 } else { 1 }))
        };
        (!levers.is_empty() && levers.iter().all(is_spent))
            .then(|| levers.iter().map(|it| it.0).collect())
    }
}
