use std::fmt;

use mokepon_rules::game::{Fraction, Rounding};
use mokepon_rules::limits;
use serde::{Deserialize, Serialize};

/// The terms of one hit chance: accuracy² ÷ (accuracy² + dodge²) × (1 − miss) × the skill's accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitChance {
    /// The user's accuracy.
    pub accuracy: u16,
    /// The target's dodge.
    pub dodge: u16,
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
        let Self { accuracy, dodge, miss, skill } = self;
        write!(f, "{accuracy}² ÷ ({accuracy}² + {dodge}²)")?;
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
        let per = u64::from(self.power.denominator()) * u64::from(self.defence.max(1));
        let force = u64::from(self.power.numerator())
            * u64::from(u32::from(self.strength) * u32::from(self.scale));
        let plain = self.rounding == Rounding::Down
            && [self.taken, self.on_attack, self.on_attacked] == [Fraction::ONE; 3]
            && [self.chart, self.same_type, self.roll] == [Fraction::ONE; 3];
        let (above, below) = (self.dealt.numerator(), self.dealt.denominator());
        // Only a compounded factor, or a sum that was read from JSON, is finer than this.
        let coarse = (self.power.denominator() | below) <= u16::MAX.into();
        let whole = if plain
            && coarse
            && let Some(force) = force.checked_add(per * u64::from(self.bonus))
            && let Some(force) = force.checked_mul(above.into())
        {
            force / (per * u64::from(below))
        } else {
            multiply_out(force, per, self.bonus, self.multipliers(), self.rounding)
        };
        whole.min(limits::DAMAGE.into()) as u32
    }

    #[inline]
    fn multipliers(&self) -> [Fraction; 7] {
        let &Self { chart, same_type, dealt, taken, on_attack, on_attacked, roll, .. } = self;
        [chart, same_type, dealt, taken, on_attack, on_attacked, roll]
    }
}

/// (`force` ÷ `per` + `bonus`) × the factors. Only the largest compounded factors make it inexact.
#[cold]
fn multiply_out(
    force: u64,
    per: u64,
    bonus: u32,
    factors: [Fraction; 7],
    rounding: Rounding,
) -> u64 {
    let force = u128::from(force) + u128::from(bonus) * u128::from(per);
    let times = |start: u128, term: fn(Fraction) -> u32| {
        factors.iter().try_fold(start, |product, &factor| product.checked_mul(term(factor).into()))
    };
    let exact = times(force, Fraction::numerator).zip(times(per.into(), Fraction::denominator));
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
        let Self { power, strength, scale, defence, bonus, .. } = self;
        let base = format!("{power} × {strength} × {scale} ÷ {defence}");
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
