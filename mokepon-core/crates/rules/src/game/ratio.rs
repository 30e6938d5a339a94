use std::cmp::Ordering;
use std::ops::{Mul, Neg};

use super::{Binary, Fraction, Unary};

/// The exact value of an expression. It is not kept in lowest terms, and the loader proves that no
/// term can overflow. Division by 0 gives 0.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Ratio {
    above: i128,
    /// At least 1.
    below: i128,
}

impl Ratio {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(above: i128) -> Self {
        Self { above, below: 1 }
    }

    pub fn new(above: i128, below: i128) -> Self {
        match below.cmp(&0) {
            Ordering::Greater => Self { above, below },
            Ordering::Equal => Self::ZERO,
            Ordering::Less => Self { above: -above, below: -below },
        }
    }

    /// A denominator below 1 counts as 1.
    #[inline(always)]
    pub fn over(above: i64, below: i64) -> Self {
        Self { above: above.into(), below: below.max(1).into() }
    }

    pub fn terms(self) -> (i128, i128) {
        (self.above, self.below)
    }

    /// As a condition: any number but 0 is true.
    pub fn holds(self) -> bool {
        self.above != 0
    }

    #[inline]
    pub fn reduced(self) -> Self {
        // As in `floor`.
        if let (Ok(above), Ok(below)) = (i32::try_from(self.above), i32::try_from(self.below)) {
            let shared = i64::from(Fraction::gcd(below.unsigned_abs(), above.unsigned_abs()));
            return Self::over(i64::from(above) / shared, i64::from(below) / shared);
        }
        let (mut a, mut b) = (self.below, self.above.abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Self { above: self.above / a, below: self.below / a }
    }

    #[inline]
    pub fn floor(self) -> i128 {
        // Dividing wide numbers is many times slower.
        match (i64::try_from(self.above), i64::try_from(self.below)) {
            (_, Ok(1)) => self.above,
            (Ok(above), Ok(below)) => above.div_euclid(below).into(),
            _ => self.above.div_euclid(self.below),
        }
    }

    /// The nearest whole number. A half goes up.
    pub fn round(self) -> i128 {
        Self { above: 2 * self.above + self.below, below: 2 * self.below }.floor()
    }

    fn pow(self, exponent: i128) -> Self {
        let [above, below] =
            [self.above, self.below].map(|it| it.pow(exponent.unsigned_abs() as u32));
        if exponent < 0 { Self::new(below, above) } else { Self { above, below } }
    }

    pub fn to_f64(self) -> f64 {
        self.above as f64 / self.below as f64
    }

    /// With terms of at most so many bits: the same number if it can be, and otherwise a near one.
    #[inline]
    pub fn within_bits(self, bits: u32) -> Self {
        if self.size() >> bits == 0 { self } else { self.shortened(bits) }
    }

    #[cold]
    fn shortened(self, bits: u32) -> Self {
        let reduced = self.reduced();
        let shift = (i128::BITS - reduced.size().leading_zeros()).saturating_sub(bits);
        Self { above: reduced.above >> shift, below: (reduced.below >> shift).max(1) }
    }

    /// A number with as many bits as its larger term.
    #[inline]
    fn size(self) -> i128 {
        self.above.abs() | self.below
    }

    /// Held between 0 and `most`.
    #[inline]
    pub fn held(self, most: u32) -> Self {
        match self.above {
            ..0 => Self::ZERO,
            above if above >= self.below.saturating_mul(most.into()) => Self::whole(most.into()),
            _ => self,
        }
    }

    /// Held between 0 and `most`, for a value that the loader has proved no finer than a [`Fraction`].
    pub fn fraction(self, most: u32) -> Fraction {
        let Self { above, below } = self.held(most);
        Fraction::reduced(above as u32, below as u32)
    }

    /// As a chance of `a` in `b`, held between 0 and 1.
    #[inline]
    pub fn odds(self) -> (u64, u64) {
        let Self { above, below } = self.held(1).within_bits(u64::BITS);
        (above as u64, below as u64)
    }

    /// Both numerators over one denominator.
    #[inline]
    fn beside(self, other: Self) -> (i128, i128, i128) {
        if self.below == other.below {
            return (self.above, other.above, self.below);
        }
        (self.above * other.below, other.above * self.below, self.below * other.below)
    }
}

impl From<Fraction> for Ratio {
    #[inline]
    fn from(fraction: Fraction) -> Self {
        Self { above: fraction.numerator().into(), below: fraction.denominator().into() }
    }
}

impl From<bool> for Ratio {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::whole(truth.into())
    }
}

impl Neg for Ratio {
    type Output = Self;

    fn neg(self) -> Self {
        Self { above: -self.above, ..self }
    }
}

impl Mul for Ratio {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self { above: self.above * other.above, below: self.below * other.below }
    }
}

impl Ord for Ratio {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b, _) = self.beside(*other);
        a.cmp(&b)
    }
}

impl PartialOrd for Ratio {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

impl Unary {
    #[inline]
    pub fn of(self, number: Ratio) -> Ratio {
        match self {
            Self::Minus => -number,
            Self::Not => (!number.holds()).into(),
            Self::Floor => Ratio::whole(number.floor()),
            Self::Ceil => Ratio::whole(-(-number).floor()),
            Self::Round => Ratio::whole(number.round()),
            Self::Abs => number.max(-number),
        }
    }
}

impl Binary {
    #[inline]
    pub fn of(self, left: Ratio, right: Ratio) -> Ratio {
        let over_one_line = |combine: fn(i128, i128) -> i128| {
            let (a, b, below) = left.beside(right);
            Ratio { above: combine(a, b), below }
        };
        match self {
            Self::Plus => over_one_line(|a, b| a + b),
            Self::Minus => over_one_line(|a, b| a - b),
            Self::Times => left * right,
            Self::Over => Ratio::new(left.above * right.below, left.below * right.above),
            // It is never below 0.
            Self::Modulo => over_one_line(|a, b| a.checked_rem_euclid(b).unwrap_or(0)),
            Self::ToThe => left.pow(right.floor()),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::More => (left > right).into(),
            Self::And => (left.holds() && right.holds()).into(),
            Self::Or => (left.holds() || right.holds()).into(),
        }
    }
}
