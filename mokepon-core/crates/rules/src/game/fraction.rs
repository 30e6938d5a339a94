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
    /// The finest step of a product.
    pub(crate) const FINEST_PRODUCT: u32 = 1_000_000_000;

    #[doc(hidden)]
    pub const fn whole(number: u32) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    #[doc(hidden)]
    pub fn percents(percents: u32) -> Self {
        Self::reduced(percents, 100)
    }

    fn new(numerator: u32, denominator: u32, finest: u32) -> Option<Self> {
        (1..=finest).contains(&denominator).then(|| Self::reduced(numerator, denominator))
    }

    pub(super) fn reduced(numerator: u32, denominator: u32) -> Self {
        let divisor = Self::gcd(denominator, numerator);
        Self { numerator: numerator / divisor, denominator: denominator / divisor }
    }

    /// Exact if the result's terms fit. Otherwise it is the nearest fraction with as many decimals
    /// as do, and never 0.
    #[doc(hidden)]
    #[inline]
    pub fn product(factors: impl Iterator<Item = Self> + Clone) -> Self {
        let times = |product: Self, factor: Self| match (product, factor) {
            (Self::ONE, other) | (other, Self::ONE) => Some(other),
            _ => Self::new(
                product.numerator.checked_mul(factor.numerator)?,
                product.denominator.checked_mul(factor.denominator)?,
                Self::FINEST_PRODUCT,
            ),
        };
        let narrow = factors.clone().try_fold(Self::ONE, times);
        narrow.unwrap_or_else(|| Self::wide_product(factors))
    }

    #[cold]
    fn wide_product(factors: impl Iterator<Item = Self> + Clone) -> Self {
        Self::exact_product(factors.clone()).unwrap_or_else(|| {
            let value: f64 = factors.map(Self::to_f64).product();
            let mut denominator = Self::FINEST_PRODUCT;
            while denominator > 1 && value * f64::from(denominator) > u32::MAX.into() {
                denominator /= 10;
            }
            Self::reduced(((value * f64::from(denominator)).round() as u32).max(1), denominator)
        })
    }

    #[doc(hidden)]
    pub fn exact_product(factors: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        if factors.clone().any(|factor| factor == Self::ZERO) {
            return Some(Self::ZERO);
        }
        let shared = |large: u128, small: u32| Self::gcd(small, (large % u128::from(small)) as u32);
        let (mut above, mut below) = (1u128, 1u128);
        for Self { numerator, denominator } in factors {
            let (falling, rising) = (shared(above, denominator), shared(below, numerator));
            above = (above / u128::from(falling)).checked_mul((numerator / rising).into())?;
            below = (below / u128::from(rising)).checked_mul((denominator / falling).into())?;
        }
        Self::new(above.try_into().ok()?, below.try_into().ok()?, Self::FINEST_PRODUCT)
    }

    #[doc(hidden)]
    pub fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { Self::gcd(b, a % b) }
    }

    /// The chance that a chance does not come up. Wrapping lets two of these cancel out.
    #[inline]
    #[doc(hidden)]
    pub fn complement(self) -> Self {
        Self { numerator: self.denominator.wrapping_sub(self.numerator), ..self }
    }

    /// Reads `50%`, `12.25%` or `1/3`.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((numerator, denominator)) = text.split_once('/') {
            let [numerator, denominator] =
                [numerator, denominator].map(|term| term.trim().parse().ok());
            return Self::new(numerator?, denominator?, Self::FINEST);
        }
        let percent = text.strip_suffix('%')?.trim_end();
        let (whole, decimals) = percent.split_once('.').unwrap_or((percent, ""));
        let well_formed = !whole.is_empty() && decimals.len() <= 2;
        let hundredths = format!("{whole}{decimals:0<2}").parse().ok().filter(|_| well_formed)?;
        Some(Self::reduced(hundredths, Self::FINEST))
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
        let finest =
            if self.denominator > Self::FINEST { Self::FINEST_PRODUCT } else { Self::FINEST };
        if finest.is_multiple_of(self.denominator) {
            format!("{}%", f64::from(self.numerator) * 100.0 / f64::from(self.denominator))
        } else {
            format!("{}/{}", self.numerator, self.denominator)
        }
    }

    /// This share of `number`, rounded down.
    #[doc(hidden)]
    pub fn of(self, number: u32) -> u64 {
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
        Self::new(numerator, denominator, Self::FINEST_PRODUCT)
            .ok_or("a denominator must be from 1 to 1000000000")
    }
}
