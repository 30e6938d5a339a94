use std::fmt;
use std::num::NonZero;

use mokepon_rules::game::{Fraction, Ratio, Rounding};
use mokepon_rules::limits;
use serde::{Deserialize, Serialize};

/// What an expression came to, in lowest terms. If those would pass 2⁶², it is a near fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quotient(pub i64, pub NonZero<u64>);

impl From<Ratio> for Quotient {
    fn from(exact: Ratio) -> Self {
        let (above, below) = exact.reduced().within_bits(62).terms();
        Self(above as i64, NonZero::new(below as u64).unwrap_or(NonZero::<u64>::MIN))
    }
}

impl From<Quotient> for Ratio {
    fn from(Quotient(above, below): Quotient) -> Self {
        Self::new(above.into(), below.get().into())
    }
}

/// `12`, `1.5`, or `0.333…` where three decimals do not say it all.
impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, below) = (u128::from(self.0.unsigned_abs()), u128::from(self.1.get()));
        let (sign, thousandths) = (if self.0 < 0 { "-" } else { "" }, size * 1000 / below);
        let digits = format!("{sign}{}.{:03}", thousandths / 1000, thousandths % 1000);
        match (size * 1000).is_multiple_of(below) {
            true => f.write_str(digits.trim_end_matches('0').trim_end_matches('.')),
            false => write!(f, "{digits}…"),
        }
    }
}

/// The terms of one hit chance: accuracy² ÷ (accuracy² + dodge²) × (1 − miss) × the skill's accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitChance {
    /// The user's accuracy.
    pub accuracy: u16,
    /// The target's dodge.
    pub dodge: u16,
    /// The first factor, where a game has its own `formula.hit`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<Quotient>,
    /// The user's miss chance.
    pub miss: Fraction,
    /// The skill's own accuracy.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub skill: Fraction,
}

impl HitChance {
    /// The chance as `a` in `b`.
    #[inline]
    pub fn odds(self) -> (u64, u64) {
        let (aim, evasion) = (u64::from(self.accuracy).pow(2), u64::from(self.dodge).pow(2));
        let sight = self.miss.complement();
        let sight = if self.skill == Fraction::ONE { sight } else { times(sight, self.skill) };
        if let Some(formula) = self.formula {
            return (Ratio::from(formula) * sight.into()).odds();
        }
        (
            aim * u64::from(sight.numerator()),
            (aim + evasion).max(1) * u64::from(sight.denominator()),
        )
    }

    /// The chance, from 0 to 1.
    pub fn probability(self) -> f64 {
        let (a, b) = self.odds();
        a as f64 / b as f64
    }
}

#[cold]
fn times(a: Fraction, b: Fraction) -> Fraction {
    Fraction::product([a, b].into_iter())
}

fn one() -> Fraction {
    Fraction::ONE
}

fn is_one(factor: &Fraction) -> bool {
    *factor == Fraction::ONE
}

/// The sum, as in `58² ÷ (58² + 20²) × (1 − ½)`.
impl fmt::Display for HitChance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { accuracy, dodge, formula, miss, skill } = self;
        match formula {
            Some(formula) => write!(f, "{formula}")?,
            None => write!(f, "{accuracy}² ÷ ({accuracy}² + {dodge}²)")?,
        }
        if *miss != Fraction::ZERO {
            write!(f, " × (1 − {miss})")?;
        }
        if is_one(skill) { Ok(()) } else { write!(f, " × {skill}") }
    }
}

/// The terms of one `damage` step: (power × strength × scale ÷ defence + bonus) × the multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DamageSum {
    /// The step's power.
    pub power: Fraction,
    /// The dealer's strength.
    pub strength: u16,
    /// The game's constant.
    pub scale: u16,
    /// The target's defence.
    pub defence: u16,
    /// What stands in the place of those four: a `strike`, or a game's own `formula.damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<Quotient>,
    /// What the dealer's effects and tool add to an attack.
    pub bonus: u32,
    /// The dealer's damage multiplier.
    pub dealt: Fraction,
    /// The target's damage multiplier.
    pub taken: Fraction,
    /// The multiplier from the attacker's triggers.
    pub on_attack: Fraction,
    /// The multiplier from the defender's triggers.
    pub on_attacked: Fraction,
    /// The type chart's multiplier.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub chart: Fraction,
    /// The multiplier for a skill of its user's own type.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub same_type: Fraction,
    /// The damage roll.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub roll: Fraction,
    /// How the result becomes a whole number.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub rounding: Rounding,
}

fn is_usual(rounding: &Rounding) -> bool {
    *rounding == Rounding::default()
}

impl DamageSum {
    /// The damage, rounded once.
    #[inline(always)]
    pub fn total(&self) -> u32 {
        if let Some(formula) = self.formula {
            return self.total_with(formula.into());
        }
        let per = u64::from(self.power.denominator()) * u64::from(self.defence.max(1));
        let force = u64::from(self.power.numerator())
            * u64::from(u32::from(self.strength) * u32::from(self.scale));
        // Wide numbers are much slower, and seldom needed.
        let whole = match (self.rounding, self.narrow_terms(force, per)) {
            (Rounding::Down, Some((above, below))) => above / below,
            _ => {
                let force = u128::from(force) + u128::from(self.bonus) * u128::from(per);
                multiply_out(force, per.into(), self.multipliers(), self.rounding)
            }
        };
        whole.min(limits::DAMAGE.into()) as u32
    }

    /// The terms of the exact result, if they fit in 64 bits.
    #[inline(always)]
    fn narrow_terms(&self, force: u64, per: u64) -> Option<(u64, u64)> {
        let (mut above, mut below) = (per.checked_mul(self.bonus.into())?.checked_add(force)?, per);
        for factor in self.multipliers() {
            above = above.checked_mul(factor.numerator().into())?;
            below = below.checked_mul(factor.denominator().into())?;
        }
        Some((above, below))
    }

    /// The damage with this exact value of its `formula`. With the bonus, it counts as at least 0.
    #[cold]
    pub(super) fn total_with(&self, formula: Ratio) -> u32 {
        // This leaves room for the bonus.
        let (force, per) = formula.within_bits(if self.bonus == 0 { 127 } else { 94 }).terms();
        let force = (force + i128::from(self.bonus) * per).max(0);
        multiply_out(force as u128, per as u128, self.multipliers(), self.rounding)
            .min(limits::DAMAGE.into()) as u32
    }

    #[inline]
    fn multipliers(&self) -> [Fraction; 7] {
        let &Self { chart, same_type, dealt, taken, on_attack, on_attacked, roll, .. } = self;
        [chart, same_type, dealt, taken, on_attack, on_attacked, roll]
    }
}

/// `force` ÷ `per` × the factors. Only the largest compounded factors make it inexact.
#[cold]
fn multiply_out(force: u128, per: u128, factors: [Fraction; 7], rounding: Rounding) -> u64 {
    let times = |start: u128, term: fn(Fraction) -> u32| {
        factors.iter().try_fold(start, |product, &factor| product.checked_mul(term(factor).into()))
    };
    let exact = times(force, Fraction::numerator).zip(times(per, Fraction::denominator));
    let (above, below) = exact.unwrap_or_else(|| {
        const UNIT: u128 = 1 << 64;
        let factor: f64 = factors.into_iter().map(Fraction::to_f64).product();
        ((force as f64 / per as f64 * factor * UNIT as f64).ceil() as u128, UNIT)
    });
    let whole = match rounding {
        Rounding::Down => above / below,
        Rounding::Nearest => above / below + u128::from(above % below >= below.div_ceil(2)),
        Rounding::Up => above.div_ceil(below),
    };
    whole.try_into().unwrap_or(u64::MAX)
}

/// The sum, as in `½ × 68 × 50 ÷ 74`, leaving out what changes nothing.
impl fmt::Display for DamageSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { power, strength, scale, defence, formula, bonus, .. } = self;
        let classic = || format!("{power} × {strength} × {scale} ÷ {defence}");
        let base = formula.map_or_else(classic, |formula| formula.to_string());
        let mut factors =
            self.multipliers().into_iter().filter(|&factor| factor != Fraction::ONE).peekable();
        match (bonus, factors.peek()) {
            (0, _) => f.write_str(&base)?,
            (_, None) => write!(f, "{base} + {bonus}")?,
            (_, Some(_)) => write!(f, "({base} + {bonus})")?,
        }
        factors.try_for_each(|factor| write!(f, " × {factor}"))?;
        f.write_str(match self.rounding {
            Rounding::Down => "",
            Rounding::Nearest => ", rounded to the nearest",
            Rounding::Up => ", rounded up",
        })
    }
}
