use mokepon_engine::Z;
use serde::{Serialize, Serializer};

/// A sampled figure with its 95% interval.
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

/// The mean of several cells, each counting equally however many battles it has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    cells: f64,
    battles: f64,
    sum: f64,
    variance: f64,
}

impl Mean {
    /// Adds a cell in which `up` battles score 1, `down` score −1, and the rest 0.
    pub fn add(&mut self, up: u64, down: u64, battles: u64) {
        self.add_weighed(up as f64, down as f64, battles as f64);
    }

    /// As [`add`](Self::add), for battles that do not count whole.
    pub fn add_weighed(&mut self, up: f64, down: f64, battles: f64) {
        let (mean, square) = ((up - down) / battles, (up + down) / battles);
        self.cells += 1.0;
        self.battles += battles;
        self.sum += mean;
        self.variance +=
            if battles > 1.0 { (square - mean * mean) / (battles - 1.0) } else { square };
    }

    /// As a difference of two shares, if any cell was added.
    pub fn difference(&self) -> Option<Estimate> {
        (self.cells > 0.0).then(|| {
            // Two battles' worth of doubt more, so that a handful of them never looks certain.
            let variance =
                self.variance / (self.cells * self.cells) + 2.0 / (self.battles * self.battles);
            Estimate::around(self.sum / self.cells, Z * variance.sqrt())
        })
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
