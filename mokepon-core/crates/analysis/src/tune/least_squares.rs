//! The values to try next, on the assumption that win rates follow their slopes.

use std::ops::RangeInclusive;

use super::slopes::Slopes;
use super::variable::Variable;

const SWEEPS: usize = 400;
/// The price of a change, against that of missing the band. It only matters where the band is out of reach.
const RIDGE: f64 = 1e-4;

pub(super) struct LeastSquares<'a> {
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
