//! Rounds of measuring and turning, until every creature is near its target or nothing helps.

use super::dial::Dial;
use super::gauge::Gauge;
use super::request::TuneError;
use super::slopes::{self, Slopes};
use super::step::Step;
use crate::analysis::balance::Estimate;

/// For the forecast, with the measurements before and after.
pub(super) const USUAL_ROUNDS: usize = 8;
const MOST_ROUNDS: u32 = 30;
/// The rounds at full precision that may pass with no gain.
const PATIENCE: u32 = 4;
/// The longest step of a dial at first, in its scale.
const STRIDE: f64 = 0.4;

/// How one attempt went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1.
    pub number: u32,
    /// How far the furthest creature was from its target, as a share.
    pub furthest: f64,
    /// The creatures that were not near enough.
    pub outside: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub targets: &'a [Option<f64>],
    pub within: f64,
}

impl Goal<'_> {
    /// Each creature's target. An even one is 50%, unless draws or the other targets leave too many
    /// wins or too few for that. Those that have no target of their own then share what is left.
    pub fn targets(&self, wins: &[Estimate]) -> Vec<f64> {
        let left = wins.iter().map(|win| win.value).sum::<f64>()
            - self.targets.iter().flatten().sum::<f64>();
        let share = left / self.targets.iter().filter(|it| it.is_none()).count().max(1) as f64;
        let even =
            if (share - 0.5).abs() <= self.within / 2.0 { 0.5 } else { share.clamp(0.0, 1.0) };
        self.targets.iter().map(|target| target.unwrap_or(even)).collect()
    }
}

/// Values that were measured, and how far above its target each creature was.
#[derive(Clone)]
pub(super) struct Attempt {
    pub values: Vec<i64>,
    pub errors: Vec<f64>,
}

pub(super) struct Found {
    pub values: Vec<i64>,
    /// Those that the values had while tuning.
    pub errors: Vec<f64>,
    pub slopes: Slopes,
    pub attempts: Vec<Attempt>,
}

pub(super) fn run(
    gauge: &Gauge,
    dials: &[Dial],
    goal: Goal,
    seed: u64,
    mut on_round: impl FnMut(Round),
) -> Result<Found, TuneError> {
    // Room is left for the noise of this measurement and of the check.
    let finest = gauge.noise(gauge.battles);
    let [band, enough] = [6.0, 4.0]
        .map(|errors| (goal.within - errors * finest).max(goal.within * 2.0 / errors * 0.9));
    let seed_of =
        |round: u32| seed.wrapping_add(u64::from(round + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));

    let mut values: Vec<i64> = dials.iter().map(|dial| dial.allowed(dial.start)).collect();
    let (mut attempts, mut slopes) = (Vec::<Attempt>::new(), Slopes::new());
    let mut strides: Vec<f64> = dials.iter().map(|dial| STRIDE * dial.scale()).collect();
    let (mut best, mut least, mut idle, mut noise) = (0, f64::MAX, 0, 0.01);
    for number in 1..=MOST_ROUNDS {
        let battles = gauge.battles_for(noise);
        let wins = gauge.read(&values, seed_of(number), battles, &format!("round {number}"))?;
        let errors: Vec<f64> =
            wins.iter().zip(goal.targets(&wins)).map(|(win, it)| win.value - it).collect();
        let furthest = errors.iter().fold(0.0, |most: f64, error| most.max(error.abs()));
        let outside = errors.iter().filter(|error| error.abs() > goal.within).count();
        on_round(Round { number, furthest, outside });

        let excess = |error: &f64| (error.abs() - band).max(0.0);
        let (is_fine, miss) = (
            battles == gauge.battles,
            errors.iter().map(|it| excess(it) * excess(it)).sum::<f64>(),
        );
        let is_done = is_fine && furthest <= enough;
        idle = if miss < 0.9 * least { 0 } else { idle + u32::from(is_fine) };
        if miss < least || is_done {
            (best, least) = (attempts.len(), if is_fine { miss } else { f64::MAX });
        }
        attempts.push(Attempt { values: values.clone(), errors });
        if is_done || idle == PATIENCE {
            break;
        }
        match attempts.as_slice() {
            [.., before, now] => {
                correct(&mut slopes, dials, [before, now], 3.0 * noise.max(finest))
            }
            _ => slopes = slopes::measure(gauge, dials, &values, seed_of(0))?,
        }
        noise = (0.6 * noise).min(furthest / 12.0);

        let reach = |((dial, &value), stride): ((&Dial, &i64), &f64)| {
            dial.allowed(value - stride.ceil() as i64)..=dial.allowed(value + stride.ceil() as i64)
        };
        let errors = &attempts[attempts.len() - 1].errors;
        let step = Step { dials, slopes: &slopes, values: &values, errors, band };
        let next = step.values(dials.iter().zip(&values).zip(&strides).map(reach).collect());
        if next == values && is_fine {
            break;
        }
        // A dial that turns back has overshot, and one that goes on at full stride has far to go.
        let earlier = &attempts[attempts.len().saturating_sub(2)].values;
        for (at, stride) in strides.iter_mut().enumerate() {
            let (last, coming) = (values[at] - earlier[at], next[at] - values[at]);
            if last * coming < 0 {
                *stride = stride.min(0.6 * last.abs().max(coming.abs()) as f64);
            } else if coming.abs() as f64 >= *stride {
                *stride *= 1.6;
            }
        }
        values = next;
    }
    let Attempt { values, errors } = attempts[best].clone();
    Ok(Found { values, errors, slopes, attempts })
}

/// Makes each creature's slopes steeper or flatter, by how its last move compared with theirs.
fn correct(slopes: &mut Slopes, dials: &[Dial], [before, now]: [&Attempt; 2], noise: f64) {
    for (creature, row) in slopes.iter_mut().enumerate() {
        let turn = |at: usize| (now.values[at] - before.values[at]) as f64 / dials[at].scale();
        let expected: f64 = row.iter().enumerate().map(|(at, slope)| slope * turn(at)).sum();
        if expected.abs() > noise {
            let ratio = (now.errors[creature] - before.errors[creature]) / expected;
            row.iter_mut().for_each(|slope| *slope *= ratio.clamp(0.6, 1.6));
        }
    }
}
