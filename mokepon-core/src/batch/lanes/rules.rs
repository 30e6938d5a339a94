//! Reads a `Game` for the rules that a lane can play, or says which one it cannot.
//!
//! Rules are taken apart with no `..` and no wildcard arm, so that a new one does not compile until
//! it is covered or refused here.

use crate::game::{
    Amount, Carried, Clock, Countdown, Creature, DamageRoll, Deed, Effect, EffectId, Fraction,
    Game, ItemKind, Modifier, Reaction, Rounding, Settings, Side, Skill, Stacking, Stat, Step,
    Trigger, Verb, Who,
};
use crate::limits;

pub(super) const MOST_EFFECTS: usize = 11;
pub(super) const DEAREST: i32 = 500;
pub(super) const RAISABLE: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];

/// All that can happen in a game's random battles.
pub(super) struct Covered {
    /// By skill, for those that a creature knows.
    pub moves: Vec<Option<Move>>,
    /// The effects that those apply, and what each of them does.
    pub effects: Vec<EffectId>,
    pub ailments: Vec<Ailment>,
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

/// A skill that the vector path covers.
pub(super) enum Move {
    Strike { power: Fraction, applies: Option<EffectId> },
    Raise { stat: usize, low: u8, ways: u8 },
}

/// A step that is certain to happen, of a kind that a lane can take.
enum Act {
    HitFoe(Fraction),
    HitOwn(Fraction),
    /// Applies an effect to the foe, for the effect's own turns.
    Afflict(EffectId),
    /// Raises its user's stat by a roll from the first number to the second.
    Raise(Stat, u16, u16),
}

/// An effect that the vector path covers.
pub(super) struct Ailment {
    pub timer: Timer,
    pub damage_dealt: Vec<Fraction>,
    /// The shares of hits that it does not turn into misses.
    pub sight: Vec<Fraction>,
    /// The power of its damage at a turn's end.
    pub bleed: Option<Fraction>,
}

impl Covered {
    pub fn read(game: &Game) -> Result<Self, String> {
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
        let ailment = |&id: &EffectId| {
            read_effect(game, &game[id]).ok_or_else(|| format!("the effect {}", game[id].name))
        };
        let ailments = effects.iter().map(ailment).collect::<Result<_, _>>()?;
        Ok(Self { moves, effects, ailments })
    }
}

/// Refuses the settings and creatures that the lanes do not cover.
fn check_frame(game: &Game) -> Result<(), String> {
    let Settings {
        clock,
        player_grace,
        rounding,
        lingers_first,
        damage_roll,
        // Covered, some of them through a creature's stats on a terrain.
        max_turns: _,
        damage_scale: _,
        stat_caps: _,
        advantage: _,
        disadvantage: _,
        // These count only with a skill's type, or a tool that a creature carries.
        same_type_bonus: _,
        enemy_items: _,
        // A set-up may override it, so the batch asks.
        team_size: _,
        // These are about timed effects, tools and the log, none of which a lane has.
        turn_length: _,
        creative: _,
        layout: _,
    } = *game.settings();
    match clock {
        Clock::Turns => {}
        Clock::Cooldown => return Err("the cooldown clock".to_owned()),
        Clock::Speed => return Err("the speed clock".to_owned()),
    }
    if damage_roll != DamageRoll::NONE {
        return Err("battle.damageRoll".to_owned());
    }
    if player_grace {
        return Err("battle.playerGrace".to_owned());
    }
    match rounding {
        Rounding::Down => {}
        Rounding::Nearest | Rounding::Up => return Err("battle.rounding".to_owned()),
    }
    match lingers_first {
        Side::Enemy => {}
        Side::Player => return Err("battle.lingersFirst".to_owned()),
    }
    game.creatures().try_for_each(|id| check_creature(game, &game[id]))
}

fn check_creature(game: &Game, creature: &Creature) -> Result<(), String> {
    let Creature {
        name,
        traits,
        carries,
        // Covered.
        skills: _,
        menu: _,
        stats: _,
        creature_type: _,
        types: _,
        stats_by_terrain: _,
        // These count only under the other clocks, and after a battle.
        interval: _,
        speed: _,
        loot: _,
    } = creature;
    let is_in_hand = |&Carried { item, count: _ }| match game[item].kind {
        ItemKind::Tool(_) => true,
        // The random policy uses no item.
        ItemKind::Consumable { deed: _, needs_appetite: _ } => false,
    };
    if !traits.is_empty() {
        Err(format!("the traits of {name}"))
    } else if carries.iter().any(is_in_hand) {
        Err(format!("the tool that {name} carries"))
    } else {
        Ok(())
    }
}

fn read_skill(game: &Game, skill: &Skill) -> Option<Move> {
    let &Skill {
        cost,
        aimed,
        accuracy,
        has_factors,
        deed: Deed { ref steps, says: _, lines: _ },
        // `has_factors` tells of the type, and priority is for the speed clock.
        skill_type: _,
        priority: _,
        is_attack: _,
        key: _,
        name: _,
    } = skill;
    if i32::from(cost).abs() > DEAREST || has_factors || accuracy != Fraction::ONE {
        return None;
    }
    let (mut power, mut applies) = (None, None);
    for &step in steps {
        match read_step(game, step)? {
            Act::HitFoe(of) if power.is_none() => power = Some(of),
            Act::Afflict(effect) if applies.is_none() => applies = Some(effect),
            Act::Raise(stat, low, high) if !aimed && steps.len() == 1 => {
                return Some(Move::Raise {
                    stat: RAISABLE.iter().position(|&raisable| raisable == stat)?,
                    low: low.try_into().ok()?,
                    ways: (high - low + 1).try_into().ok()?,
                });
            }
            Act::HitFoe(_) | Act::HitOwn(_) | Act::Afflict(_) | Act::Raise(_, _, _) => return None,
        }
    }
    Some(Move::Strike { power: power.unwrap_or(Fraction::ZERO), applies })
}

fn read_step(game: &Game, Step { verb, on, chance, condition }: Step) -> Option<Act> {
    let on_foe = match on {
        Who::Foe => true,
        Who::Own => false,
        Who::Applier => return None,
    };
    let range = |amount| match amount {
        Amount::Fixed(number) => Some((number, number)),
        Amount::Between(low, high) => Some((low, high)),
        Amount::OfEffect | Amount::Dealt | Amount::Max | Amount::Share(_, _) => None,
    };
    let act = match verb {
        Verb::Damage(power) => Some(if on_foe { Act::HitFoe(power) } else { Act::HitOwn(power) }),
        Verb::Apply(effect, amount) => {
            (on_foe && amount == Amount::Fixed(game[effect].amount)).then_some(Act::Afflict(effect))
        }
        Verb::Raise(stat, amount) => {
            range(amount).filter(|_| !on_foe).map(|(low, high)| Act::Raise(stat, low, high))
        }
        Verb::Hurt(_)
        | Verb::Lower(_, _)
        | Verb::Set(_, _)
        | Verb::Block(_)
        | Verb::Reduce(_, _)
        | Verb::Remove(_) => None,
    };
    act.filter(|_| chance.is_none() && condition.is_none())
}

fn read_effect(game: &Game, effect: &Effect) -> Option<Ailment> {
    let Effect {
        amount,
        stacking,
        countdown,
        modifiers,
        compounds,
        reactions,
        // It counts only with `playerGrace`, or a modifier that is refused below.
        kind: _,
        // A lane has no bench.
        stays_on_bench: _,
        // These are about the log.
        key: _,
        name: _,
        silent: _,
        says_last: _,
    } = effect;
    match countdown {
        Countdown::TurnEnd if !compounds => {}
        Countdown::TurnEnd | Countdown::AfterActing | Countdown::Time | Countdown::Never => {
            return None;
        }
    }
    let (mut damage_dealt, mut sight, mut bleed) = (Vec::new(), Vec::new(), None);
    for modifier in modifiers {
        match *modifier {
            Modifier::DamageDealt(factor) => damage_dealt.push(factor),
            Modifier::MissChance(chance) => sight.push(chance.complement()),
            // It counts only under the speed clock.
            Modifier::Speed(_) => {}
            Modifier::DamageTaken(_)
            | Modifier::AttackBonus(_)
            | Modifier::BlockBonus(_)
            | Modifier::Gives(_, _)
            | Modifier::Receives(_, _)
            | Modifier::Prevents(_) => return None,
        }
    }
    for reaction in reactions {
        bleed = Some(bleed_of(game, reaction)?);
    }
    let turns = i32::from(*amount);
    let timer = match stacking {
        Stacking::Add => Timer { has_bits: false, kept: -1, added: turns },
        Stacking::Refresh => Timer { has_bits: false, kept: 0, added: turns },
        // With one new instance a turn, a shorter effect never meets the limit on instances.
        Stacking::Separate if usize::from(*amount) + MOST_EFFECTS > limits::INSTANCES => {
            return None;
        }
        // Instances do not compound, so only the newest matters.
        Stacking::Separate if bleed.is_none() => Timer { has_bits: false, kept: 0, added: turns },
        Stacking::Separate if turns > 31 => return None,
        Stacking::Separate => Timer { has_bits: true, kept: -1, added: 1 << (turns - 1) },
    };
    Some(Ailment { timer, damage_dealt, sight, bleed })
}

/// The power of a reaction that is `onTurnEnd = damage P` and no more.
fn bleed_of(game: &Game, reaction: &Reaction) -> Option<Fraction> {
    let Reaction { trigger, chance, damage, deed: Deed { steps, says: _, lines: _ } } = reaction;
    let at_turn_end = match trigger {
        Trigger::TurnEnd => true,
        Trigger::Attack
        | Trigger::Attacked
        | Trigger::Apply
        | Trigger::Modify
        | Trigger::Remove => false,
    };
    let &[step] = steps.as_slice() else { return None };
    let Act::HitOwn(power) = read_step(game, step)? else { return None };
    (at_turn_end && chance.is_none() && damage.is_none()).then_some(power)
}
