//! Compiles a `Game` into the few numbers that a lane needs, or says why it cannot.

use crate::game::{
    Amount, Clock, Countdown, CreatureId, Effect, EffectId, Fraction, Game, Modifier, Reaction,
    Rounding, Side, Skill, Stacking, Stat, Stats, Step, Trigger, Verb, Who,
};
use crate::limits;

pub(super) const MOST_EFFECTS: usize = 11;
pub(super) const RAISABLE: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];

/// A skill in 32 bits. From the top: the cost, signed, so that one comparison tells whether it is
/// affordable; whether it is aimed; its target; whether it raises; and the power or the raise.
pub(super) mod packed {
    pub const COST_SHIFT: u32 = 22;
    pub const DEAREST: i32 = 500;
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
        stat_target(super::RAISABLE.len() + index)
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

/// One effect on one fighter as one number: the turns left, or where every instance counts, a bit
/// for each instance at the place of its turns left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timer {
    pub has_bits: bool,
    /// Applying the effect masks the number with `kept`, then adds `added`.
    pub kept: i32,
    pub added: i32,
}

/// A number that effects replace.
#[derive(Clone, Debug)]
pub(super) struct Modified {
    pub usual: i32,
    /// Of the timers that are running, the last here counts.
    pub by_timer: Vec<(usize, i32)>,
}

/// A skill that the vector path covers.
enum Move {
    Strike { power: Fraction, applies: Option<EffectId> },
    Raise { stat: usize, low: u8, ways: u8 },
}

impl Rules {
    pub fn new(game: &Game) -> Result<Self, String> {
        check_frame(game)?;
        let mut moves: Vec<Option<Move>> = game.skills().map(|_| None).collect();
        let mut effects: Vec<EffectId> = Vec::new();
        for &skill in game.creatures().flat_map(|creature| &game[creature].skills) {
            let covered = read_skill(game, &game[skill])
                .ok_or_else(|| format!("the skill {}", game[skill].name))?;
            if let Move::Strike { applies: Some(effect), .. } = covered
                && !effects.contains(&effect)
            {
                effects.push(effect);
            }
            moves[skill.index()] = Some(covered);
        }
        if effects.len() > MOST_EFFECTS {
            return Err(format!("more than {MOST_EFFECTS} effects"));
        }
        let timer = |&id: &EffectId| {
            read_effect(&game[id]).ok_or_else(|| format!("the effect {}", game[id].name))
        };
        let timers = effects.iter().map(timer).collect::<Result<_, _>>()?;
        Self::with_numbers(game, &moves, &effects, timers)
            .ok_or_else(|| "numbers this large or this fine".to_owned())
    }

    /// Brings the fractions to common denominators, unless a sum could then be inexact.
    fn with_numbers(
        game: &Game,
        moves: &[Option<Move>],
        effects: &[EffectId],
        timers: Vec<Timer>,
    ) -> Option<Self> {
        let (caps, scale) = (game.settings().stat_caps, u64::from(game.settings().damage_scale));
        let modifiers = || {
            effects
                .iter()
                .enumerate()
                .flat_map(|(at, &id)| game[id].modifiers.iter().map(move |&m| (at, m)))
        };
        let multiplier = Modified::new(modifiers().filter_map(|(at, modifier)| match modifier {
            Modifier::DamageDealt(factor) => Some((at, factor)),
            _ => None,
        }))?;
        let sight = Modified::new(modifiers().filter_map(|(at, modifier)| match modifier {
            Modifier::MissChance(chance) => Some((at, chance.complement())),
            _ => None,
        }))?;

        let bleeds: Vec<(usize, Fraction)> = effects
            .iter()
            .enumerate()
            .filter_map(|(at, &id)| Some((at, bleed_of(game[id].reactions.first()?)?)))
            .collect();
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
            timers,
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

fn check_frame(game: &Game) -> Result<(), String> {
    let mut creatures = game.creatures().map(|id| &game[id]);
    if game.settings().clock != Clock::Turns {
        Err("the cooldown clock".to_owned())
    } else if game.settings().player_grace {
        Err("battle.playerGrace".to_owned())
    } else if game.settings().rounding != Rounding::Down {
        Err("battle.rounding".to_owned())
    } else if game.settings().lingers_first != Side::Enemy {
        Err("battle.lingersFirst".to_owned())
    } else if let Some(creature) = creatures.clone().find(|creature| !creature.traits.is_empty()) {
        Err(format!("the traits of {}", creature.name))
    } else if let Some(creature) =
        creatures.find(|c| c.carries.iter().any(|carried| game[carried.item].tool().is_some()))
    {
        Err(format!("the tool that {} carries", creature.name))
    } else {
        Ok(())
    }
}

fn read_skill(game: &Game, skill: &Skill) -> Option<Move> {
    if i32::from(skill.cost).abs() > packed::DEAREST {
        return None;
    }
    let (mut power, mut applies) = (None, None);
    for &Step { verb, on, chance } in &skill.deed.steps {
        match (verb, on, chance) {
            (Verb::Damage(of), Who::Foe, None) if power.is_none() => power = Some(of),
            (Verb::Apply(effect, amount), Who::Foe, None)
                if applies.is_none() && amount == Amount::Fixed(game[effect].amount) =>
            {
                applies = Some(effect);
            }
            (Verb::Raise(stat, amount), Who::Own, None)
                if !skill.aimed && skill.deed.steps.len() == 1 =>
            {
                let (low, high) = match amount {
                    Amount::Fixed(by) => (by, by),
                    Amount::Between(low, high) => (low, high),
                    _ => return None,
                };
                let stat = RAISABLE.iter().position(|&raisable| raisable == stat)?;
                return Some(Move::Raise {
                    stat,
                    low: low.try_into().ok()?,
                    ways: (high - low + 1).try_into().ok()?,
                });
            }
            _ => return None,
        }
    }
    Some(Move::Strike { power: power.unwrap_or(Fraction::ZERO), applies })
}

fn read_effect(effect: &Effect) -> Option<Timer> {
    let plain = |modifier: &Modifier| {
        matches!(modifier, Modifier::DamageDealt(_) | Modifier::MissChance(_))
    };
    let covered = effect.countdown == Countdown::TurnEnd
        && !effect.compounds
        && effect.modifiers.iter().all(plain)
        && effect.reactions.iter().all(|reaction| bleed_of(reaction).is_some());
    let turns = i32::from(effect.amount);
    match effect.stacking {
        _ if !covered => None,
        Stacking::Add => Some(Timer { has_bits: false, kept: -1, added: turns }),
        Stacking::Refresh => Some(Timer { has_bits: false, kept: 0, added: turns }),
        // With one new instance a turn, a shorter effect never meets the limit on instances.
        Stacking::Separate if usize::from(effect.amount) + MOST_EFFECTS > limits::INSTANCES => None,
        // Instances do not compound, so only the newest matters.
        Stacking::Separate if effect.reactions.is_empty() => {
            Some(Timer { has_bits: false, kept: 0, added: turns })
        }
        Stacking::Separate => {
            (turns <= 31).then(|| Timer { has_bits: true, kept: -1, added: 1 << (turns - 1) })
        }
    }
}

/// The power of a reaction that is `onTurnEnd = damage P` and no more.
fn bleed_of(reaction: &Reaction) -> Option<Fraction> {
    match (reaction.trigger, reaction.chance, reaction.deed.steps.as_slice()) {
        (
            Trigger::TurnEnd,
            None,
            &[Step { verb: Verb::Damage(power), on: Who::Own, chance: None }],
        ) => Some(power),
        _ => None,
    }
}
