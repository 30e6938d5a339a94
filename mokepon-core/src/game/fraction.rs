use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// An exact ratio in lowest terms: a power, a multiplier or a chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "[u32; 2]", try_from = "[u32; 2]")]
pub struct Fraction {
    numerator: u32,
    denominator: u32,
}

impl Fraction {
    /// 0%.
    pub const ZERO: Self = Self::whole(0);
    /// 100%.
    pub const ONE: Self = Self::whole(1);
    /// The finest step that data can write: 0.01%.
    const FINEST: u32 = 10_000;

    pub(crate) const fn whole(number: u32) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    fn new(numerator: u32, denominator: u32) -> Option<Self> {
        if !(1..=Self::FINEST).contains(&denominator) {
            return None;
        }
        let divisor = Self::gcd(denominator, numerator);
        Some(Self { numerator: numerator / divisor, denominator: denominator / divisor })
    }

    pub(crate) fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { Self::gcd(b, a % b) }
    }

    /// The chance that a chance does not come up.
    #[inline]
    pub(crate) fn complement(self) -> Self {
        Self { numerator: self.denominator.saturating_sub(self.numerator), ..self }
    }

    /// Reads `50%`, `12.25%` or `1/3`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Some((numerator, denominator)) = text.split_once('/') {
            return Self::new(numerator.trim().parse().ok()?, denominator.trim().parse().ok()?);
        }
        let percent = text.strip_suffix('%')?.trim_end();
        let (whole, decimals) = percent.split_once('.').unwrap_or((percent, ""));
        let well_formed = !whole.is_empty() && decimals.len() <= 2;
        let hundredths = format!("{whole}{decimals:0<2}").parse().ok().filter(|_| well_formed)?;
        Self::new(hundredths, Self::FINEST)
    }

    /// The number above the line.
    pub fn numerator(self) -> u32 {
        self.numerator
    }

    /// The number below the line, which is never 0.
    pub fn denominator(self) -> u32 {
        self.denominator
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// As data writes it: `50%`, or `1/3` where no percentage is exact.
    pub fn percent(self) -> String {
        if Self::FINEST.is_multiple_of(self.denominator) {
            format!("{}%", f64::from(self.numerator) * 100.0 / f64::from(self.denominator))
        } else {
            format!("{}/{}", self.numerator, self.denominator)
        }
    }

    /// This share of `number`, rounded down.
    pub(crate) fn of(self, number: u32) -> u64 {
        u64::from(number) * u64::from(self.numerator) / u64::from(self.denominator)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u64::from(a.numerator) * u64::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As a factor in a sum: `2`, `½` or `150%`.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.numerator, self.denominator) {
            (whole, 1) => write!(f, "{whole}"),
            (1, 2) => f.write_str("½"),
            _ => f.write_str(&self.percent()),
        }
    }
}

impl From<Fraction> for [u32; 2] {
    fn from(fraction: Fraction) -> Self {
        [fraction.numerator, fraction.denominator]
    }
}

impl TryFrom<[u32; 2]> for Fraction {
    type Error = &'static str;

    fn try_from([numerator, denominator]: [u32; 2]) -> Result<Self, Self::Error> {
        Self::new(numerator, denominator).ok_or("a denominator must be from 1 to 10000")
    }
}
