//! Compiles the covered rules into the few numbers that a lane needs.

use super::rules::{Ailment, Covered, Move, Timer};
use crate::game::{CreatureId, Fraction, Game, Skill, Stat, Stats};

/// A skill in 32 bits. From the top: the cost, signed, so that one comparison tells whether it is
/// affordable; whether it is aimed; its target; whether it raises; and the power or the raise.
pub(super) mod packed {
    use super::super::rules::RAISABLE;

    pub const COST_SHIFT: u32 = 22;
    /// Fills the slots of a creature with fewer skills than the most.
    pub const UNAFFORDABLE: i32 = i32::MAX;
    pub const AIMED: i32 = 1 << 21;
    pub const TARGET: i32 = 15 << 17;
    pub const RAISES: i32 = 1 << 16;
    pub const POWER: i32 = 0xffff;

    pub const fn stat_target(index: usize) -> i32 {
        (1 + index as i32) << 17
    }

    pub const fn effect_target(index: usize) -> i32 {
        stat_target(RAISABLE.len() + index)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    /// How many fours the most skills of a creature make. Loops over a fixed four unroll.
    pub fours: usize,
    skills: Vec<i32>,
    pub caps: Stats,
    pub timers: Vec<Timer>,
    /// Damage is power × strength × multiplier ÷ (defence × `divisor`), all in whole numbers.
    pub divisor: f32,
    pub multiplier: Modified,
    /// The share of hits that is not missed, out of its own `usual`.
    pub sight: Modified,
    /// Each timer that deals damage at a turn's end, and its power.
    pub bleeds: Vec<(usize, f32)>,
}

/// A number that effects replace.
#[derive(Clone, Debug)]
pub(super) struct Modified {
    pub usual: i32,
    /// Of the timers that are running, the last here counts.
    pub by_timer: Vec<(usize, i32)>,
}

impl Rules {
    pub fn new(game: &Game) -> Result<Self, String> {
        Self::with_numbers(game, &Covered::read(game)?)
            .ok_or_else(|| "numbers this large or this fine".to_owned())
    }

    /// Brings the fractions to common denominators, unless a sum could then be inexact.
    fn with_numbers(game: &Game, Covered { moves, effects, ailments }: &Covered) -> Option<Self> {
        let (caps, scale) = (game.settings().stat_caps, u64::from(game.settings().damage_scale));
        let modified = |factors: fn(&Ailment) -> &[Fraction]| {
            let timers = ailments.iter().enumerate();
            Modified::new(timers.flat_map(|(at, it)| factors(it).iter().map(move |&by| (at, by))))
        };
        let (multiplier, sight) = (modified(|it| &it.damage_dealt)?, modified(|it| &it.sight)?);

        let bleeds: Vec<(usize, Fraction)> =
            ailments.iter().enumerate().filter_map(|(at, it)| Some((at, it.bleed?))).collect();
        let struck = moves.iter().flatten().filter_map(|known| match *known {
            Move::Strike { power, .. } => Some(power),
            Move::Raise { .. } => None,
        });
        let powers: Vec<Fraction> = struck.chain(bleeds.iter().map(|&(_, power)| power)).collect();
        let unit = common_denominator(powers.iter().copied())?;
        let shared = Fraction::gcd(unit, scale as u32);
        let whole = |power: Fraction| power.of(unit) * scale / u64::from(shared);
        let divisor = u64::from(unit / shared) * u64::from(multiplier.usual.cast_unsigned());

        // An `f32` quotient truncates as the whole numbers do while their sum is below 2²⁴.
        let strongest = powers.iter().map(|&power| whole(power)).max().unwrap_or(0);
        let most_above =
            u128::from(strongest) * u128::from(caps[Stat::Strength]) * multiplier.highest();
        let exact = most_above + u128::from(divisor) * u128::from(caps[Stat::Defence]) < 1 << 24;
        let widest_roll = (u128::from(caps[Stat::Accuracy]).pow(2)
            + u128::from(caps[Stat::Dodge]).pow(2))
            * sight.highest();
        if !exact || widest_roll >= 1 << 31 || strongest > packed::POWER as u64 {
            return None;
        }

        let pack = |skill: &Skill, known: &Move| {
            let does = match *known {
                Move::Strike { power, applies } => {
                    let timer =
                        applies.and_then(|effect| effects.iter().position(|&id| id == effect));
                    timer.map_or(0, packed::effect_target) | whole(power) as i32
                }
                Move::Raise { stat, low, ways } => {
                    packed::stat_target(stat)
                        | packed::RAISES
                        | i32::from(low) << 8
                        | i32::from(ways)
                }
            };
            i32::from(skill.cost) << packed::COST_SHIFT
                | if skill.aimed { packed::AIMED } else { 0 }
                | does
        };
        let fours = game.creatures().map(|creature| game[creature].skills.len()).max()?.div_ceil(4);
        let menu = |creature: CreatureId| {
            let known = game[creature]
                .skills
                .iter()
                .filter_map(|&id| Some(pack(&game[id], moves[id.index()].as_ref()?)));
            known.chain(std::iter::repeat(packed::UNAFFORDABLE)).take(4 * fours)
        };
        Some(Self {
            fours,
            skills: game.creatures().flat_map(menu).collect(),
            caps,
            timers: ailments.iter().map(|ailment| ailment.timer).collect(),
            divisor: divisor as f32,
            multiplier,
            sight,
            bleeds: bleeds.iter().map(|&(at, power)| (at, whole(power) as f32)).collect(),
        })
    }

    #[inline(always)]
    pub fn skills_of(&self, creature: CreatureId) -> &[[i32; 4]] {
        &self.skills.as_chunks().0[creature.index() * self.fours..][..self.fours]
    }
}

impl Modified {
    /// Of several factors, the lowest counts.
    fn new(factors: impl Iterator<Item = (usize, Fraction)>) -> Option<Self> {
        let mut factors: Vec<_> = factors.collect();
        factors.sort_by_key(|&(_, factor)| std::cmp::Reverse(factor));
        let unit = common_denominator(factors.iter().map(|&(_, factor)| factor))?;
        let by_timer = factors.iter().map(|&(at, factor)| (at, factor.of(unit) as i32)).collect();
        Some(Self { usual: unit.cast_signed(), by_timer })
    }

    fn highest(&self) -> u128 {
        self.by_timer
            .iter()
            .map(|&(_, value)| value)
            .fold(self.usual, i32::max)
            .cast_unsigned()
            .into()
    }
}

fn common_denominator(mut fractions: impl Iterator<Item = Fraction>) -> Option<u32> {
    fractions.try_fold(1u32, |unit, fraction| {
        let below = fraction.denominator();
        (unit / Fraction::gcd(unit, below)).checked_mul(below).filter(|&unit| unit < 1 << 24)
    })
}
