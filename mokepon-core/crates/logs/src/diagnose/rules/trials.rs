//! Finds the best value of one number, by trying values.

use std::collections::BTreeMap;

use super::knob::Unknown;

/// The values that are tried for one number, once one has done better than the present.
const PATIENCE: usize = 26;
/// Losses that differ by less than this are the same.
const SAME: f64 = 0.05;

/// A figure that a log has, and the one that the rules give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clue {
    pub found: f64,
    pub expected: f64,
}

struct Trials<'t, F> {
    unknown: &'t Unknown,
    loss: F,
    tried: BTreeMap<i64, f64>,
    best: (i64, f64),
}

impl Unknown {
    /// The value with the lowest loss, and the first guesses that do nearly as well: where several
    /// rules are off at once, the right value need not be the best. `loss` is against the present one.
    pub(super) fn best_values(
        &self,
        clues: &[Clue],
        loss: impl FnMut(i64) -> f64,
    ) -> Vec<(i64, f64)> {
        let tried = [(self.value(), 0.0)].into();
        let mut trials = Trials { unknown: self, loss, tried, best: (self.value(), -SAME) };
        self.first_guesses(clues).into_iter().for_each(|value| _ = trials.improves(value));
        if trials.best.1 >= -SAME {
            return Vec::new();
        }
        let mut guesses: Vec<(i64, f64)> = trials.tried.clone().into_iter().collect();
        trials.close_in();
        trials.round();
        let (best, lowest) = trials.best;
        guesses.retain(|&(value, loss)| value != best && loss < lowest / 3.0);
        guesses.sort_by(|a, b| a.1.total_cmp(&b.1));
        [(best, lowest)].into_iter().chain(guesses.into_iter().take(2)).collect()
    }

    fn first_guesses(&self, clues: &[Clue]) -> Vec<i64> {
        let (value, unit) = (self.value(), self.unit());
        let step = (value.abs() / 5 / unit).max(1) * unit;
        let mut guesses =
            vec![value, value + step, value - step, value / 2 / unit * unit, 2 * value];
        guesses.extend(if self.is_percent() { vec![10_000] } else { vec![value + 1, value - 1] });
        // What regains energy may cost it.
        guesses.extend([0, 1].into_iter().filter(|_| value < 0));
        guesses.extend((1..=20).map(|step| 500 * step).filter(|_| self.is_threshold()));
        guesses.extend(&self.hints);
        for &Clue { found, expected } in clues {
            let ratio = found / expected;
            let scaled = [value as f64 * ratio, value as f64 / ratio]
                .into_iter()
                .filter(|it| it.abs() < 1e7);
            let coarse = if self.is_percent() { 500 } else { 1 };
            guesses.extend(scaled.map(|guess| (guess / coarse as f64).round() as i64 * coarse));
            // The figure may be this very number, or the end of its range.
            guesses.extend(
                (!self.is_percent() && (found - value as f64).abs() <= 20.0)
                    .then_some(found as i64),
            );
        }
        guesses
    }
}

impl<F: FnMut(i64) -> f64> Trials<'_, F> {
    fn loss_at(&mut self, value: i64) -> f64 {
        *self.tried.entry(value).or_insert_with(|| (self.loss)(value))
    }

    fn improves(&mut self, value: i64) -> bool {
        let loss = self.loss_at(value);
        let improves = loss < self.best.1 - SAME;
        self.best = if improves { (value, loss) } else { self.best };
        improves
    }

    /// Steps either way, further while that helps, and then by half as much.
    fn close_in(&mut self) {
        let unit = self.unknown.unit();
        let mut step = ((self.best.0 - self.unknown.value()).abs() / 2 / unit).max(1);
        while step > 0 && self.tried.len() < PATIENCE {
            let from = self.best.0 / unit;
            if !self.improves((from + step) * unit) && !self.improves((from - step) * unit) {
                step = if step == 3 { 2 } else { step / 2 };
            }
        }
    }

    /// Of values that do equally well, a program is likelier to have a round one.
    fn round(&mut self) {
        let (best, loss) = self.best;
        let nearest = |step: i64| (best + step / 2).div_euclid(step) * step;
        let rounder = match self.unknown.is_percent() {
            true => vec![
                nearest(5_000),
                nearest(2_500),
                nearest(1_000),
                nearest(500),
                nearest(Unknown::THIRD) + best / 10_000,
                nearest(1_250),
            ],
            false => vec![nearest(100), nearest(10), nearest(5)],
        };
        let reach = if self.unknown.is_percent() { 700 } else { best.abs() / 8 };
        // Luck alone moves the likeliest value of a chance a little.
        let slack = if self.unknown.is_percent() { 1.5 } else { SAME };
        let near = rounder
            .into_iter()
            .filter(|value| (value - best).abs() <= reach && *value != self.unknown.value());
        let near: Vec<i64> = near.collect();
        if let Some(value) = near.into_iter().find(|&value| self.loss_at(value) <= loss + slack) {
            self.best.0 = value;
        }
    }
}
