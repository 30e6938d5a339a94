use std::ops::AddAssign;

/// A number that the dice will pick, taken to be as likely anywhere between two ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    #[inline]
    pub fn exactly(number: impl Into<f64>) -> Self {
        let number = number.into();
        Self { low: number, high: number }
    }

    #[inline]
    pub fn mean(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    #[inline]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { low: change(self.low), high: change(self.high) }
    }

    /// The chance that it is at least `mark`.
    #[inline]
    pub fn reaches(self, mark: f64) -> f64 {
        if self.high < mark {
            0.0
        } else {
            ((self.high - mark + 1.0) / (self.high - self.low + 1.0)).min(1.0)
        }
    }
}

impl AddAssign for Span {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.low += other.low;
        self.high += other.high;
    }
}
