//! Finds the best value of one number, by trying values.

use mokepon_rules::sorted::{Map, sorted};

use super::Unknown;

/// The values that are tried for one number, once one has done better than the present.
const PATIENCE: usize = 26;
/// Losses that differ by less than this are the same.
const SAME: f64 = 0.05;
/// The steps of round values, the roundest first: of percentages, and of whole numbers.
const ROUND_SHARES: [i64; 6] = [5_000, 2_500, 1_000, 500, THIRD, 1_250];
const ROUND_NUMBERS: [i64; 3] = [100, 10, 5];
pub(crate) const THIRD: i64 = 3_333;

/// A figure that a log has, and the one that the rules give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clue {
    pub found: f64,
    pub expected: f64,
}

/// Of a value, against the present one.
type Loss<'l> = &'l dyn Fn(i64) -> f64;

struct Trials<'t> {
    unknown: &'t Unknown,
    loss: Loss<'t>,
    tried: Map<i64, Option<f64>>,
    best: (i64, f64),
}

impl Unknown {
    /// The value with the lowest loss, and the first guesses that do nearly as well: where several
    /// rules are off at once, the right value need not be the best.
    pub(super) fn best_values(&self, clue: Option<Clue>, loss: Loss) -> Vec<(i64, f64)> {
        let (tried, best) = (Map::default(), (self.value(), -SAME));
        let mut trials = Trials { unknown: self, loss, tried, best };
        *trials.tried.entry(self.value()) = Some(0.0);
        self.first_guesses(clue).into_iter().for_each(|value| _ = trials.improves(value));
        if trials.best == best {
            return Vec::new();
        }
        let guesses = trials.tried.iter().filter_map(|&(value, loss)| Some((value, loss?)));
        let mut guesses = sorted(guesses, |&(_, loss)| loss);
        trials.close_in();
        let (best, lowest) = (trials.round(clue.is_some()), trials.best.1);
        guesses.retain(|&(value, loss)| value != best && loss < lowest / 3.0);
        [(best, lowest)].into_iter().chain(guesses.into_iter().take(2)).collect()
    }

    fn first_guesses(&self, clue: Option<Clue>) -> Vec<i64> {
        let (value, unit) = (self.value(), self.unit());
        let step = (value.abs() / 5 / unit).max(1) * unit;
        let mut guesses = vec![value + step, value - step, value / 2 / unit * unit, 2 * value];
        guesses.extend(if self.is_percent() { vec![10_000] } else { vec![value + 1, value - 1] });
        // What regains energy may cost it.
        guesses.extend([0, 1].into_iter().filter(|_| value < 0));
        // A bound gives no sign of being near, so the whole of its range is tried.
        let rung = if self.is_percent() { 500 } else { (value / 8).max(5) };
        let has_range = self.is_bound() && self.0.field() != "priority" && !self.0.is_of_roll();
        guesses.extend((1..=30).map(|rungs| rungs * rung).filter(|_| has_range));
        let Some(Clue { found, expected }) = clue else { return guesses };
        let (ratio, coarse) = (found / expected, if self.is_percent() { 500.0 } else { 1.0 });
        let scaled =
            [value as f64 * ratio, value as f64 / ratio].into_iter().filter(|it| it.abs() < 1e7);
        guesses.extend(scaled.map(|guess| ((guess / coarse).round() * coarse) as i64));
        // The figure may be this very number, or the end of its range.
        let may_be_it = !self.is_percent() && (found - value as f64).abs() <= 20.0;
        guesses.extend(may_be_it.then_some(found as i64));
        guesses
    }
}

impl Trials<'_> {
    fn loss_at(&mut self, value: i64) -> f64 {
        *self.tried.entry(value).get_or_insert_with(|| (self.loss)(value))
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
    fn round(&mut self, is_of_figures: bool) -> i64 {
        let ((best, loss), present) = (self.best, self.unknown.value());
        let (steps, reach, slack) = match self.unknown.is_percent() {
            // Under another rounding, the true share need not fit best. A later round can move on from it.
            true if is_of_figures => (&ROUND_SHARES[..], 700, -loss * 2.0 / 3.0),
            // Luck alone moves the likeliest value of a chance a little.
            true => (&ROUND_SHARES[..], 700, 1.5),
            false => (&ROUND_NUMBERS[..], best.abs() / 8, SAME),
        };
        let nearest = |&step: &i64| {
            (best + step / 2).div_euclid(step) * step
                + if step == THIRD { best / 10_000 } else { 0 }
        };
        let mut near =
            steps.iter().map(nearest).filter(|&it| (it - best).abs() <= reach && it != present);
        near.find(|&value| self.loss_at(value) <= loss + slack).unwrap_or(best)
    }
}
