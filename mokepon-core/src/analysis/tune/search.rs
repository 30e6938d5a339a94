//! Rounds of measuring and turning, until every creature is near its target or nothing helps.

use super::dial::Dial;
use super::gauge::Gauge;
use super::request::TuneError;
use super::slopes::{self, Slopes};
use super::step::Step;
use crate::analysis::balance::Estimate;

/// For the forecast, with the measurements before and after.
pub(super) const USUAL_ROUNDS: usize = 10;
const MOST_ROUNDS: u32 = 30;
/// The rounds at full precision that may pass with no gain.
const PATIENCE: u32 = 5;
const THRIFTY_ROUNDS: u32 = 4;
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

/// The search between two rounds.
struct Search<'a> {
    dials: &'a [Dial],
    slopes: Slopes,
    /// For each dial: the longest step that it may take, and its last step that was not 0.
    strides: Vec<(f64, i64)>,
    /// How near its target a creature is brought, and how near is near enough. Both leave room for
    /// the noise of the tuning and of the check.
    band: f64,
    enough: f64,
}

pub(super) fn run(
    gauge: &Gauge,
    dials: &[Dial],
    goal: Goal,
    seed: u64,
    mut on_round: impl FnMut(Round),
) -> Result<Found, TuneError> {
    // Every round has the same dice, so that what differs between two is the dials' doing.
    let (seed, finest) = (!seed, gauge.noise(gauge.battles));
    let enough = (goal.within - 3.0 * finest).max(0.5 * goal.within);
    let strides = dials.iter().map(|dial| (STRIDE * dial.scale(), 0)).collect();
    let mut search = Search { dials, slopes: Slopes::new(), strides, band: 0.6 * enough, enough };

    let mut values: Vec<i64> = dials.iter().map(|dial| dial.allowed(dial.start)).collect();
    let mut attempts = Vec::<Attempt>::new();
    let (mut best, mut least, mut idle, mut noise) = (0, f64::MAX, 0, 0.01);
    for number in 1..=MOST_ROUNDS {
        let battles = gauge.battles_for(noise);
        let wins = gauge.read(&values, seed, battles, &format!("round {number}"))?;
        let errors: Vec<f64> =
            wins.iter().zip(goal.targets(&wins)).map(|(win, it)| win.value - it).collect();
        let furthest = errors.iter().fold(0.0, |most: f64, error| most.max(error.abs()));
        let outside = errors.iter().filter(|error| error.abs() > goal.within).count();
        on_round(Round { number, furthest, outside });

        let excess = errors.iter().map(|error| (error.abs() - enough).max(0.0));
        let (is_fine, miss) = (battles == gauge.battles, excess.map(|it| it * it).sum::<f64>());
        idle = if miss < 0.9 * least { 0 } else { idle + 1 };
        // A rough measurement may have been lucky, so it stands only until the next.
        if miss < least {
            (best, least) = (attempts.len(), if is_fine { miss } else { f64::MAX });
        }
        attempts.push(Attempt { values, errors });
        if least == 0.0 || idle == PATIENCE {
            break;
        }
        match attempts.as_slice() {
            [.., before, now] => search.correct([before, now], 2.0 * noise.max(finest)),
            _ => search.slopes = slopes::measure(gauge, dials, &attempts[0].values, seed)?,
        }
        noise = (0.7 * noise).min(furthest / 12.0);
        let now = &attempts[attempts.len() - 1];
        values = search.step(now, number <= THRIFTY_ROUNDS && furthest > 2.0 * goal.within);
        if values == now.values && is_fine {
            break;
        }
    }
    let Attempt { values, errors } = attempts[best].clone();
    Ok(Found { values, errors, slopes: search.slopes, attempts })
}

impl Search<'_> {
    /// The next values. A thrifty step also takes back what was changed more than it needed to be. That
    /// is for the first rounds only, since win rates rise by stairs and it would keep upsetting them.
    fn step(&mut self, Attempt { values, errors }: &Attempt, is_thrifty: bool) -> Vec<i64> {
        let reach = |((dial, &value), &(stride, _)): ((&Dial, &i64), &(f64, i64))| {
            dial.allowed(value - stride.ceil() as i64)..=dial.allowed(value + stride.ceil() as i64)
        };
        let ranges: Vec<_> = self.dials.iter().zip(values).zip(&self.strides).map(reach).collect();
        let start: Vec<i64> = self.dials.iter().map(|dial| dial.start).collect();
        let band = |error: &f64| {
            if is_thrifty || error.abs() > self.enough { self.band } else { self.enough }
        };
        // If the step rounds to nothing, the errors are overstated until it does not.
        let overstated = |factor: f64| {
            let errors: Vec<f64> = errors
                .iter()
                .map(|&it| if it.abs() > self.enough { factor * it } else { it })
                .collect();
            let (home, bands) =
                (if is_thrifty { &start } else { values }, errors.iter().map(band).collect());
            Step { dials: self.dials, slopes: &self.slopes, values, errors: &errors, bands, home }
                .values(ranges.clone())
        };
        let next = [1.0, 1.5, 3.0].into_iter().map(overstated).find(|next| next != values);
        let next = next.unwrap_or_else(|| values.clone());

        // A dial that turns back has overshot, and one that goes on at full stride has far to go.
        for ((stride, last), coming) in
            self.strides.iter_mut().zip(next.iter().zip(values).map(|(to, from)| to - from))
        {
            if *last * coming < 0 {
                *stride = stride.min(0.6 * last.abs().max(coming.abs()) as f64);
            } else if coming.abs() as f64 >= *stride {
                *stride *= 1.6;
            }
            *last = if coming == 0 { *last } else { coming };
        }
        next
    }

    /// Makes each creature's slopes steeper or flatter, by how its last move compared with theirs.
    fn correct(&mut self, [before, now]: [&Attempt; 2], noise: f64) {
        let turn = |at: usize| (now.values[at] - before.values[at]) as f64 / self.dials[at].scale();
        for (creature, row) in self.slopes.iter_mut().enumerate() {
            let expected: f64 = row.iter().enumerate().map(|(at, slope)| slope * turn(at)).sum();
            if expected.abs() > noise {
                let ratio = (now.errors[creature] - before.errors[creature]) / expected;
                row.iter_mut().for_each(|slope| *slope *= ratio.clamp(0.6, 1.6));
            }
        }
    }
}
