//! What an expression's value can be, which proves that working it out cannot overflow.

use crate::game::{Binary, Ratio, TermRange, Unary};

/// Over a hundred times less than a term of a [`Ratio`] can hold, which covers all rounding here.
const ROOM: f64 = 1e36;
/// Whole numbers up to this are exact as floats.
const EXACT: f64 = 9e15;
const HIGHEST_EXPONENT: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: f64,
    pub high: f64,
    /// The largest denominator. At 1 the value is a whole number.
    pub below: f64,
}

impl Bounds {
    pub const TRUTH: Self = Self { low: 0.0, high: 1.0, below: 1.0 };

    pub fn whole(low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self { low: low.into(), high: high.into(), below: 1.0 }
    }

    pub fn of(number: Ratio) -> Self {
        Self { low: number.to_f64(), high: number.to_f64(), below: number.terms().1 as f64 }
    }

    pub fn range(self) -> TermRange {
        let ends = [self.low.min(0.0) * self.below, self.high.max(0.0) * self.below];
        let above = match self.is_whole() {
            true => [self.low, self.high],
            // The bounds may have been rounded.
            false => [ends[0].floor() * 1.001, (ends[1] * 1.001).ceil()],
        };
        TermRange { above: above.map(|end| end as i128), below: [1, self.below as i128] }
    }

    pub fn is_whole(self) -> bool {
        self.below == 1.0
    }

    pub fn or(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { low, high, below: self.below.max(other.below) }
    }

    fn size(self) -> f64 {
        self.high.max(-self.low).max(1.0)
    }

    /// The largest numerator or denominator.
    fn term(self) -> f64 {
        self.size() * self.below
    }

    pub fn after(self, sign: Unary) -> Self {
        match sign {
            Unary::Minus => Self { low: -self.high, high: -self.low, ..self },
            Unary::Not => Self::TRUTH,
            Unary::Floor | Unary::Ceil | Unary::Round => {
                // A bound may have been rounded across a whole number.
                let slack = |end: f64| if self.is_whole() { 0.0 } else { end.abs() * 1e-9 };
                Self::whole(
                    (self.low - slack(self.low)).floor(),
                    (self.high + slack(self.high)).ceil(),
                )
            }
            Unary::Abs => Self { low: 0.0, high: self.high.max(-self.low), ..self },
        }
    }

    /// `None` if some term could grow too large. An exponent must be whole.
    pub fn with(self, sign: Binary, other: Self) -> Option<Self> {
        let below = self.below * other.below;
        let ends = |of: fn(f64, f64) -> f64, below| {
            let all = [self.low, self.high].map(|a| [other.low, other.high].map(|b| of(a, b)));
            let all = || all.as_flattened().iter().copied();
            Self {
                low: all().fold(f64::MAX, f64::min),
                high: all().fold(f64::MIN, f64::max),
                below,
            }
        };
        let up_to = |size: f64, below, is_positive| Self {
            low: if is_positive { 0.0 } else { -size },
            high: size,
            below,
        };
        let result = match sign {
            Binary::Plus | Binary::Minus => {
                let sum =
                    ends(if sign == Binary::Plus { |a, b| a + b } else { |a, b| a - b }, below);
                // Two large numbers can cancel, and leave only what rounding them lost.
                let size = self.size() + other.size();
                let slack = if sum.is_whole() && size < EXACT { 0.0 } else { size * 1e-9 };
                Self { low: sum.low - slack, high: sum.high + slack, below }
            }
            Binary::Times => ends(|a, b| a * b, below),
            Binary::Over if other.low > 0.0 || other.high < 0.0 => {
                ends(|a, b| a / b, self.below * other.term())
            }
            Binary::Over => {
                let is_positive = self.low >= 0.0 && other.low >= 0.0;
                up_to(self.size() * other.below, self.below * other.term(), is_positive)
            }
            Binary::Modulo => up_to(other.size(), below, true),
            Binary::ToThe if other.size() > HIGHEST_EXPONENT => return None,
            Binary::ToThe => {
                let [up, down] = [other.high, -other.low].map(|it| it.max(0.0) as usize);
                let raised = |base: f64, times| std::iter::repeat_n(base, times).product::<f64>();
                let size = raised(self.size(), up).max(raised(self.below, down));
                up_to(size, raised(self.below, up).max(raised(self.term(), down)), self.low >= 0.0)
            }
            Binary::Min => ends(f64::min, self.below.max(other.below)),
            Binary::Max => ends(f64::max, self.below.max(other.below)),
            Binary::Less
            | Binary::AtMost
            | Binary::Equal
            | Binary::Unequal
            | Binary::AtLeast
            | Binary::More
            | Binary::And
            | Binary::Or => Self::TRUTH,
        };
        let crossed = (self.size() + other.size()) * below;
        (crossed < ROOM && result.fits()).then_some(result)
    }

    /// Whether it can be compared with itself, as `abs` does.
    pub fn fits(self) -> bool {
        self.term() < ROOM
    }
}
