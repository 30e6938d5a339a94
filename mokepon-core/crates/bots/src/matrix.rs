//! Zero-sum games in which both sides choose at once.
//!
//! The simplex method is written out here, since a solve needs millions of very small games, and
//! must round alike on every machine.

/// The differences that the simplex method takes for rounding. Values that differ by about as much
/// as a tolerance can lead it astray, so each answer is checked, and another tolerance may be tried.
const TOLERANCES: [f64; 4] = [1e-11, 1e-13, 1e-9, 1e-7];
/// An answer is good enough when neither side can gain more than this by leaving it.
const CLOSE: f64 = 1e-10;

/// Finds equilibria. It is reused, to save allocating for each.
#[derive(Default)]
pub(super) struct Equilibrium {
    /// How often the side that wants a high value takes each of its options.
    pub high: Vec<f64>,
    /// The same for the side that wants a low one.
    pub low: Vec<f64>,
    /// The mixes of the latest attempt.
    tried: [Vec<f64>; 2],
    tableau: Vec<f64>,
    /// The variable of each row and then of each column: `low`'s first, and then the slacks.
    labels: Vec<usize>,
}

impl Equilibrium {
    /// Solves the game with so many options a side, and returns the value that `high` is sure of.
    pub fn solve(&mut self, highs: usize, lows: usize, value: impl Fn(usize, usize) -> f64) -> f64 {
        let floor = |high| (0..lows).map(|low| value(high, low)).fold(f64::MAX, f64::min);
        let ceiling = |low| (0..highs).map(|high| value(high, low)).fold(f64::MIN, f64::max);
        let (high, mut floor) = first_highest((0..highs).map(floor));
        let (low, negated_ceiling) = first_highest((0..lows).map(|low| -ceiling(low)));
        let mut ceiling = -negated_ceiling;
        only(&mut self.high, highs, high);
        only(&mut self.low, lows, low);
        for (attempt, tolerance) in TOLERANCES.into_iter().enumerate() {
            if ceiling - floor <= if attempt == 0 { 0.0 } else { CLOSE } {
                break;
            }
            if !self.mix(highs, lows, &value, tolerance) {
                continue;
            }
            let [high, low] = &mut self.tried;
            let against = |low| (0..highs).map(|at| high[at] * value(at, low)).sum();
            let sure = (0..lows).map(against).fold(f64::MAX, f64::min);
            if sure > floor {
                floor = sure;
                std::mem::swap(high, &mut self.high);
            }
            let against = |high| (0..lows).map(|at| low[at] * value(high, at)).sum();
            let most = (0..highs).map(against).fold(f64::MIN, f64::max);
            if most < ceiling {
                ceiling = most;
                std::mem::swap(low, &mut self.low);
            }
        }
        floor
    }

    /// Maximises the sum of `low`'s weights, with no option of `high` worth more than 1 against
    /// them. The values are first brought into the range from 1 to 2.
    fn mix(
        &mut self,
        highs: usize,
        lows: usize,
        value: impl Fn(usize, usize) -> f64,
        tolerance: f64,
    ) -> bool {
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
            // Harris's test: of the rows that run out of room at about the same point, the one with
            // the largest pivot, since a small one would blow the rounding up.
            let rows =
                || tableau.chunks(width).take(highs).map(|row| (row[column], row[lows].max(0.0)));
            let limits = rows().filter(|&(rate, _)| rate > 0.0);
            let bound =
                limits.map(|(rate, room)| (room + tolerance) / rate).fold(f64::MAX, f64::min);
            let (row, rate) = first_highest(
                rows().map(|(rate, room)| if room <= bound * rate { rate } else { 0.0 }),
            );
            if gain <= tolerance || rate <= 0.0 {
                break;
            }
            tableau[row * width + lows] = tableau[row * width + lows].max(0.0);
            pivot(tableau, width, row, column);
            labels.swap(row, highs + column);
        }

        let place = |variable| labels.iter().position(|&label| label == variable).unwrap_or(0);
        let weight = |at: usize| if at < highs { tableau[at * width + lows] } else { 0.0 };
        let price = |at: usize| at.checked_sub(highs).map_or(0.0, |at| tableau[highs * width + at]);
        share_out(&mut self.tried[1], (0..lows).map(|low| weight(place(low))))
            && share_out(&mut self.tried[0], (0..highs).map(|high| price(place(lows + high))))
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
    use mokepon_engine::dice::{Dice, Roll, SeededDice};

    use super::*;

    #[test]
    fn neither_side_gains_by_leaving_the_equilibrium() {
        let (mut dice, mut found) = (SeededDice::new(1, 0), Equilibrium::default());
        for round in 0..20_000 {
            let mut roll = |n| dice.one_of(n, Roll::Other);
            let (highs, lows) = (1 + roll(9) as usize, 1 + roll(9) as usize);
            // Few distinct values make ties, and the noise makes near ones.
            let (levels, noise) = ([2, 3, 1000][round % 3], [1e-12, 1e-11, 1e-10, 1e-6][round % 4]);
            let mut entry =
                |_| f64::from(roll(levels)) / f64::from(levels) + f64::from(roll(3)) * noise;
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
