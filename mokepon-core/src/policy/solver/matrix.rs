//! Zero-sum games in which both sides choose at once.
//!
//! The simplex method is written out here, since a solve needs millions of very small games, and
//! must round alike on every machine.

/// A cost that is no lower than minus this counts as none, and a pivot must exceed the other.
const NO_GAIN: f64 = 1e-14;
const LEAST_PIVOT: f64 = 1e-11;

/// Finds equilibria. It is reused, to save allocating for each.
#[derive(Default)]
pub(super) struct Equilibrium {
    /// How often the side that wants a high value takes each of its options.
    pub high: Vec<f64>,
    /// The same for the side that wants a low one.
    pub low: Vec<f64>,
    tableau: Vec<f64>,
    /// The variable of each row and then of each column: `low`'s first, and then the slacks.
    labels: Vec<usize>,
}

impl Equilibrium {
    /// Solves the game with so many options a side, and returns the value that `high` is sure of.
    pub fn solve(&mut self, highs: usize, lows: usize, value: impl Fn(usize, usize) -> f64) -> f64 {
        let floor = |high| (0..lows).map(|low| value(high, low)).fold(f64::MAX, f64::min);
        let ceiling = |low| (0..highs).map(|high| value(high, low)).fold(f64::MIN, f64::max);
        let (high, floor) = first_highest((0..highs).map(floor));
        let (low, negated_ceiling) = first_highest((0..lows).map(|low| -ceiling(low)));
        let gap = -negated_ceiling - floor;
        if gap > 0.0 && self.mix(highs, lows, &value) {
            let against = |low| (0..highs).map(|high| self.high[high] * value(high, low)).sum();
            let sure = (0..lows).map(against).fold(f64::MAX, f64::min);
            if sure > floor {
                return sure;
            }
        } else {
            only(&mut self.low, lows, low);
        }
        only(&mut self.high, highs, high);
        floor
    }

    /// Maximises the sum of `low`'s weights, with no option of `high` worth more than 1 against
    /// them. The values are first brought into the range from 1 to 2.
    fn mix(&mut self, highs: usize, lows: usize, value: impl Fn(usize, usize) -> f64) -> bool {
        let all = || (0..highs * lows).map(|at| value(at / lows, at % lows));
        let (least, most) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        let Self { tableau, labels, .. } = self;
        tableau.clear();
        for high in 0..highs {
            tableau.extend((0..lows).map(|low| 1.0 + (value(high, low) - least) / (most - least)));
            tableau.push(1.0);
        }
        tableau.extend(std::iter::repeat_n(-1.0, lows).chain([0.0]));
        labels.clear();
        labels.extend((lows..lows + highs).chain(0..lows));

        let width = lows + 1;
        // The cap only ends a cycle among ties, which leaves a solution that is nearly as good.
        for _ in 0..8 * (highs + lows) {
            let (column, gain) =
                first_highest(tableau[highs * width..][..lows].iter().map(|it| -it));
            let room = |row: &[f64]| match row[column] {
                rate if rate > LEAST_PIVOT => -row[lows].max(0.0) / rate,
                _ => f64::MIN,
            };
            let (row, room) = first_highest(tableau.chunks(width).take(highs).map(room));
            if gain <= NO_GAIN || room == f64::MIN {
                break;
            }
            pivot(tableau, width, row, column);
            labels.swap(row, highs + column);
        }

        let place = |variable| labels.iter().position(|&label| label == variable).unwrap_or(0);
        let weight = |at: usize| if at < highs { tableau[at * width + lows] } else { 0.0 };
        let price = |at: usize| at.checked_sub(highs).map_or(0.0, |at| tableau[highs * width + at]);
        share_out(&mut self.low, (0..lows).map(|low| weight(place(low))))
            && share_out(&mut self.high, (0..highs).map(|high| price(place(lows + high))))
    }
}

fn pivot(tableau: &mut [f64], width: usize, row: usize, column: usize) {
    let (above, rest) = tableau.split_at_mut(row * width);
    let (own, below) = rest.split_at_mut(width);
    let rate = std::mem::replace(&mut own[column], 1.0);
    own.iter_mut().for_each(|entry| *entry /= rate);
    for other in above.chunks_mut(width).chain(below.chunks_mut(width)) {
        let factor = std::mem::take(&mut other[column]);
        other.iter_mut().zip(&*own).for_each(|(entry, own)| *entry -= factor * own);
    }
}

/// Makes shares of weights, unless rounding has left none.
fn share_out(shares: &mut Vec<f64>, weights: impl Iterator<Item = f64>) -> bool {
    shares.clear();
    shares.extend(weights.map(|weight| weight.max(0.0)));
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    total > 0.0 && total.is_finite()
}

fn only(shares: &mut Vec<f64>, options: usize, chosen: usize) {
    shares.clear();
    shares.extend((0..options).map(|option| f64::from(option == chosen)));
}

fn first_highest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::MIN), |best, next| if next.1 > best.1 { next } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Roll, SeededDice};

    #[test]
    fn neither_side_gains_by_leaving_the_equilibrium() {
        let (mut dice, mut found) = (SeededDice::new(1, 0), Equilibrium::default());
        for round in 0..20_000 {
            let mut roll = |n| dice.one_of(n, Roll::Other);
            let (highs, lows) = (1 + roll(9) as usize, 1 + roll(9) as usize);
            // Few distinct values make ties, and the noise makes near ones.
            let levels = [2, 3, 1000][round % 3];
            let mut entry =
                |_| f64::from(roll(levels)) / f64::from(levels) + f64::from(roll(3)) * 1e-12;
            let values: Vec<f64> = (0..highs * lows).map(&mut entry).collect();
            let value = |high: usize, low: usize| values[high * lows + low];
            let sure = found.solve(highs, lows, value);
            for high in 0..highs {
                let worth: f64 = (0..lows).map(|low| found.low[low] * value(high, low)).sum();
                assert!(worth < sure + 1e-9, "{values:?} in rows of {lows}");
            }
            for low in 0..lows {
                let worth: f64 = (0..highs).map(|high| found.high[high] * value(high, low)).sum();
                assert!(worth > sure - 1e-15, "{values:?} in rows of {lows}");
            }
        }
    }
}
