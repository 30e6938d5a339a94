//! What the tuner has learnt of its variables, and the steps that it takes by that.

use std::ops::RangeInclusive;

use super::slopes::Slopes;
use super::stairs::Duels;
use super::variable::Variable;
use mokepon_rules::order::Order;

/// The longest step of a variable at first, in its scale.
const STRIDE: f64 = 0.4;
pub(super) const NO_SLACK: fn(f64) -> f64 = |_| 0.0;
/// Luck counts against an attempt. Where there is none in the dice, what one learning wins and
/// another loses is on a knife's edge, and a check would find it anywhere.
pub(super) const AT_WORST: fn(f64) -> f64 = |luck| -2.0 * luck;

/// Values that were measured, and how far above its target each creature was.
#[derive(Clone)]
pub(super) struct Attempt {
    pub values: Vec<i64>,
    pub errors: Vec<f64>,
    /// How much of each may well be the luck of learning, which no step can mend.
    pub luck: Vec<f64>,
    /// Only if the game has next to no luck.
    pub duels: Option<Duels>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Also takes back what was changed more than it needed to be. That is for the first rounds only,
    /// since win rates rise by stairs and it would keep upsetting them.
    Thrifty,
    /// Turns any variable that helps.
    Bold,
    /// Turns only the variables of the creature that is furthest off, or of the one so many after it.
    OneCreature(usize),
}

pub(super) struct Steering<'a> {
    variables: &'a [Variable],
    pub slopes: Slopes,
    /// For each variable: the longest step that it may take, and its last step that was not 0.
    strides: Vec<(f64, i64)>,
    /// How near its target is near enough for each creature.
    enough: Vec<f64>,
}

impl<'a> Steering<'a> {
    pub fn new(variables: &'a [Variable], slopes: Slopes, enough: Vec<f64>) -> Self {
        let strides =
            variables.iter().map(|variable| (STRIDE * variable.scale(variable.start), 0)).collect();
        Self { variables, slopes, strides, enough }
    }

    /// How far an attempt is from being good enough, with the slack that each creature's luck gives
    /// it. It is 0 if it is.
    pub fn miss(&self, attempt: &Attempt, slack: impl Fn(f64) -> f64) -> f64 {
        let excesses = self.excesses(attempt).zip(&attempt.luck);
        excesses.map(|(it, &luck)| (it - slack(luck)).max(0.0)).map(|it| it * it).sum()
    }

    fn excesses(&self, attempt: &Attempt) -> impl Iterator<Item = f64> {
        (0..self.enough.len())
            .map(|at| attempt.errors[at].abs() - attempt.luck[at] - self.enough[at])
    }

    pub fn shorten_strides(&mut self) {
        for (variable, stride) in self.variables.iter().zip(&mut self.strides) {
            *stride = (STRIDE / 4.0 * variable.scale(variable.start), 0);
        }
    }

    /// The next values. They are the same if nothing is expected to help.
    pub fn step(&mut self, from: &Attempt, manner: Manner) -> Vec<i64> {
        let mut furthest: Vec<_> = self.excesses(from).enumerate().collect();
        furthest.order_by(|a, b| b.1.total_cmp(&a.1));
        let next = match manner {
            Manner::Thrifty | Manner::Bold => self.aim(from, manner == Manner::Thrifty, |_| true),
            Manner::OneCreature(skipped) => {
                let mut in_turn = furthest.iter().cycle().skip(skipped).take(furthest.len());
                in_turn.find_map(|&(creature, _)| {
                    self.aim(from, false, |variable| {
                        variable.owner().is_none_or(|id| id.index() == creature)
                    })
                })
            }
        };
        let next = next.unwrap_or_else(|| from.values.clone());

        // A variable that turns back has overshot, and one that goes on at full stride has far to go.
        let steps = next.iter().zip(&from.values).map(|(to, from)| to - from);
        for ((stride, last), coming) in self.strides.iter_mut().zip(steps) {
            if *last * coming < 0 {
                *stride = stride.min(0.6 * last.abs().max(coming.abs()) as f64);
            } else if coming != 0 && coming.abs() as f64 >= *stride {
                *stride *= 1.4;
            }
            *last = if coming == 0 { *last } else { coming };
        }
        next
    }

    fn aim(
        &self,
        Attempt { values, errors, .. }: &Attempt,
        is_thrifty: bool,
        is_free: impl Fn(&Variable) -> bool,
    ) -> Option<Vec<i64>> {
        let reach = |((variable, &value), &(stride, _)): ((&Variable, &i64), &(f64, i64))| {
            let stride = if is_free(variable) { stride.ceil() as i64 } else { 0 };
            variable.allowed(value - stride)..=variable.allowed(value + stride)
        };
        let ranges: Vec<_> =
            self.variables.iter().zip(values).zip(&self.strides).map(reach).collect();
        let start: Vec<i64> = self.variables.iter().map(|variable| variable.start).collect();
        // If the step rounds to nothing, the errors are overstated until it does not.
        let overstated = |factor: f64| {
            let aim = |(&error, &enough): (&f64, &f64)| match is_thrifty || error.abs() > enough {
                true => (factor * error, 0.6 * enough),
                false => (error, enough),
            };
            let (errors, bands): (Vec<_>, _) = errors.iter().zip(&self.enough).map(aim).unzip();
            let (variables, slopes, home) =
                (self.variables, &self.slopes, if is_thrifty { &start } else { values });
            LeastSquares { variables, slopes, values, errors: &errors, bands, home }
                .values(ranges.clone())
        };
        [1.0, 1.5, 3.0].into_iter().map(overstated).find(|next| next != values)
    }

    /// Learns from the last step, and says whether to go on from its end and not from its start.
    pub fn review(&mut self, [before, now]: [&Attempt; 2], is_careful: bool, noise: f64) -> bool {
        // A bold step that does harm still has many good parts, unless it met a rule's cliff, such as a
        // cost that some can no longer pay.
        let is_suspect = |&at: &usize| {
            (is_careful || self.variables[at].owner().is_none())
                && now.values[at] != before.values[at]
        };
        let suspects: Vec<usize> = (0..self.variables.len()).filter(is_suspect).collect();
        if self.miss(now, NO_SLACK) > self.miss(before, NO_SLACK) && !suspects.is_empty() {
            for at in suspects {
                self.strides[at].0 = (now.values[at].abs_diff(before.values[at]) / 2) as f64;
            }
            return false;
        }
        // Each creature's slopes get steeper or flatter, by how its move compared with theirs.
        let turn = |at: usize| {
            let (from, to) = (before.values[at], now.values[at]);
            (to - from) as f64 / self.variables[at].scale(from.midpoint(to))
        };
        for (creature, row) in self.slopes.iter_mut().enumerate() {
            let expected: f64 = row.iter().enumerate().map(|(at, slope)| slope * turn(at)).sum();
            if expected.abs() > noise {
                let ratio = (now.errors[creature] - before.errors[creature]) / expected;
                row.iter_mut().for_each(|slope| *slope *= ratio.clamp(0.6, 1.6));
            }
        }
        true
    }
}

const SWEEPS: usize = 400;
/// The price of a change, against that of missing the band. It only matters where the band is out of reach.
const RIDGE: f64 = 1e-4;

/// The values to try next, on the assumption that win rates follow their slopes.
struct LeastSquares<'a> {
    pub variables: &'a [Variable],
    pub slopes: &'a Slopes,
    /// The values that were measured, and how far above its target each creature was.
    pub values: &'a [i64],
    pub errors: &'a [f64],
    /// How far from its target each creature may be left.
    pub bands: Vec<f64>,
    /// The values to stay near.
    pub home: &'a [i64],
}

impl LeastSquares<'_> {
    /// The values within `ranges` that are nearest to `home` and bring everyone into their bands.
    pub fn values(&self, mut ranges: Vec<RangeInclusive<i64>>) -> Vec<i64> {
        // A variable with large steps is settled first, so that the finer ones can make up for it.
        let is_coarse = |at: usize| {
            let mut rows = self.slopes.iter().zip(&self.bands);
            rows.any(|(row, band)| {
                row[at].abs() / self.variables[at].scale(self.values[at]) > *band
            })
        };
        for (at, value) in self.solve(&ranges).into_iter().enumerate() {
            if is_coarse(at) {
                ranges[at] = value..=value;
            }
        }
        self.solve(&ranges)
    }

    /// Least squares under bands, by coordinate ascent on the price of each creature's band.
    fn solve(&self, ranges: &[RangeInclusive<i64>]) -> Vec<i64> {
        let turn = |at: usize, value: i64| {
            (value - self.home[at]) as f64 / self.variables[at].scale(self.values[at])
        };
        let turned = |at: usize, pull: f64| {
            pull.clamp(turn(at, *ranges[at].start()), turn(at, *ranges[at].end()))
        };
        let (mut prices, mut pulls) =
            (vec![0.0; self.errors.len()], vec![0.0; self.variables.len()]);
        for _ in 0..SWEEPS {
            for (((row, error), &band), price) in
                self.slopes.iter().zip(self.errors).zip(&self.bands).zip(&mut prices)
            {
                let (mut expected, mut stiffness) = (error - RIDGE * *price, RIDGE);
                for (at, slope) in row.iter().enumerate() {
                    expected += slope * (turned(at, pulls[at]) - turn(at, self.values[at]));
                    stiffness +=
                        if ranges[at].start() < ranges[at].end() { slope * slope } else { 0.0 };
                }
                let wanted: f64 = *price * stiffness + expected;
                let new = (wanted - wanted.clamp(-band, band)) / stiffness;
                pulls.iter_mut().zip(row).for_each(|(pull, slope)| *pull -= (new - *price) * slope);
                *price = new;
            }
        }
        let value = |(at, variable): (usize, &Variable)| {
            self.home[at] + (turned(at, pulls[at]) * variable.scale(self.values[at])).round() as i64
        };
        self.variables.iter().enumerate().map(value).collect()
    }
}
