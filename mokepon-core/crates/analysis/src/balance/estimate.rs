use mokepon_bots::LEARNINGS;
use mokepon_engine::Z;
use serde::{Serialize, Serializer};

/// Student's t for 95%, with one degree of freedom fewer than there are learnings.
const T: f64 = [12.706, 4.303, 3.182, 2.776, 2.571][LEARNINGS - 2];

/// A sampled figure with its 95% interval. Where `strong` plays, that holds the luck of its
/// learning as well as that of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure: a share of battles, or a difference of two.
    pub value: f64,
    /// The interval's low end.
    pub low: f64,
    /// The interval's high end.
    pub high: f64,
}

impl Estimate {
    /// A difference of two shares.
    pub(super) fn around(value: f64, margin: f64) -> Self {
        Self { value, low: (value - margin).max(-1.0), high: (value + margin).min(1.0) }
    }

    /// Its difference from a share of other battles.
    pub(super) fn less(self, other: Self) -> Self {
        let [own, others] = [self, other].map(Self::margin);
        Self::around(self.value - other.value, (own * own + others * others).sqrt())
    }

    /// Whether a difference could well be 0.
    pub fn is_within_noise(self) -> bool {
        self.low <= 0.0 && 0.0 <= self.high
    }

    /// How far the interval reaches from the value.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }
}

/// Writes a win rate as three fields of whatever it is the rate of.
pub(super) fn as_win<S: Serializer>(win: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("win", win.value), ("low", win.low), ("high", win.high)])
}

pub(super) fn as_change<S: Serializer>(
    change: &Option<Estimate>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Change {
        #[serde(flatten)]
        estimate: Estimate,
        within_noise: bool,
    }
    change
        .map(|estimate| Change { estimate, within_noise: estimate.is_within_noise() })
        .serialize(serializer)
}

/// What some battles score, each from −2 to 2 halves, by the learning that they were played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Halves {
    pub battles: [u64; LEARNINGS],
    pub sums: [i64; LEARNINGS],
    pub squares: u64,
}

impl Halves {
    /// Adds so many battles that each score the same.
    #[inline]
    pub fn add(&mut self, learning: usize, halves: i64, battles: u64) {
        self.battles[learning] += battles;
        self.sums[learning] += halves * battles as i64;
        self.squares += halves.unsigned_abs().pow(2) * battles;
    }
}

/// The mean of several cells, each counting equally however many battles it has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    cells: f64,
    battles: f64,
    sum: f64,
    variance: f64,
    /// How far each learning's own sum is from `sum`.
    strays: [f64; LEARNINGS],
    /// The sum of the squares of the same, cell by cell.
    scatter: f64,
}

impl Mean {
    pub fn of(cell: Halves) -> Self {
        let mut mean = Self::default();
        mean.add(cell);
        mean
    }

    pub fn add(&mut self, Halves { battles, sums, squares }: Halves) {
        let count = battles.iter().sum::<u64>() as f64;
        self.add_weighed(
            battles.map(|it| it as f64),
            sums.map(|it| it as f64),
            squares as f64,
            count,
        );
    }

    /// As [`add`](Self::add), for battles with weights, which tell as much as so many equal `battles`.
    pub fn add_weighed(
        &mut self,
        weights: [f64; LEARNINGS],
        sums: [f64; LEARNINGS],
        squares: f64,
        battles: f64,
    ) {
        let weight: f64 = weights.iter().sum();
        let (mean, square) = (sums.iter().sum::<f64>() / 2.0 / weight, squares / 4.0 / weight);
        self.cells += 1.0;
        self.battles += battles;
        self.sum += mean;
        self.variance +=
            if battles > 1.0 { (square - mean * mean) / (battles - 1.0) } else { square };
        for at in (0..LEARNINGS).filter(|&at| weights[at] > 0.0) {
            let stray = sums[at] / 2.0 / weights[at] - mean;
            self.strays[at] += stray;
            self.scatter += stray * stray;
        }
    }

    /// As a difference of two shares, if any cell was added.
    pub fn difference(&self) -> Option<Estimate> {
        (self.cells > 0.0).then(|| {
            let margin = self.widen(Z * self.dice_variance().sqrt());
            Estimate::around(self.sum / self.cells, margin)
        })
    }

    fn dice_variance(&self) -> f64 {
        // Two battles' worth of doubt more, so that a handful of them never looks certain.
        self.variance / (self.cells * self.cells) + 2.0 / (self.battles * self.battles)
    }

    /// The reach of the dice, or that of the learnings' spread if it is longer. That spread has the
    /// dice in it too, but so few learnings can agree by luck, even on a sum of cells that they differ on.
    pub fn widen(&self, reach: f64) -> f64 {
        let error =
            |squares: f64| (squares / (LEARNINGS * (LEARNINGS - 1)) as f64).sqrt() / self.cells;
        let of_sums = error(self.strays.iter().map(|it| it * it).sum());
        reach.max(T * of_sums).max(Z * error(self.scatter))
    }

    /// How far from a true share 95 in 100 samples of this size would stay.
    pub fn margin_around(&self, share: f64) -> f64 {
        Z * (share * (1.0 - share) / self.battles).sqrt()
    }

    /// As a share, if any cell was added.
    pub fn share(&self) -> Option<Estimate> {
        self.difference().map(|estimate| Estimate { low: estimate.low.max(0.0), ..estimate })
    }
}

#[cfg(test)]
mod tests {
    use mokepon_engine::dice::{Dice, Roll, SeededDice};

    use super::*;

    #[test]
    fn learnings_that_agree_only_on_the_sum_of_their_cells_leave_doubt() {
        let mut mean = Mean::default();
        for winner in 0..LEARNINGS {
            let mut cell = Halves::default();
            (0..LEARNINGS).for_each(|it| cell.add(it, 2 * i64::from(it == winner), 250));
            mean.add(cell);
        }
        assert!(mean.share().is_some_and(|it| it.margin() > 0.2));
    }

    #[test]
    fn an_interval_covers_the_truth_however_much_the_learnings_differ() {
        let mut dice = SeededDice::new(1, 0);
        for step in [0, 2, 10, 40] {
            let covers = |_: &u32| {
                let mut cell = Halves::default();
                for learning in 0..LEARNINGS {
                    // In thousandths, and about normal around a half.
                    let luck: u32 = (0..8).map(|_| dice.one_of(2 * step + 1, Roll::Other)).sum();
                    for _ in 0..250 {
                        let won = dice.chance((500 + luck - 8 * step).into(), 1000, Roll::Other);
                        cell.add(learning, 2 * i64::from(won), 1);
                    }
                }
                Mean::of(cell).share().is_some_and(|it| it.low <= 0.5 && 0.5 <= it.high)
            };
            let covered = (0..1000).filter(covers).count();
            assert!((935..995).contains(&covered), "{covered} in 1000, with steps of {step}");
        }
    }
}
