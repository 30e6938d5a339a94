//! Reads a `Game`'s skills and effects as ops, or says which one a lane cannot play.
//!
//! Rules are taken apart with no `..` and no wildcard arm, so that a new one does not compile until
//! it is covered or refused here.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_rules::game::{
    Amount, AnyStat, Countdown, Deed, Effect, EffectId, Fact, FighterFact, Fraction, Game,
    Modifier, Reaction, Share, Skill, SkillId, Stacking, Stat, Step, Trigger, Verb, Who, Whose,
};
use mokepon_rules::limits;

use super::op::{Change, FIRST_TIMER, Op, Place, REGISTERS, Source};

const MOST_EFFECTS: usize = REGISTERS - FIRST_TIMER;
pub(super) const DEAREST: i32 = 500;

/// All that can happen in a game's random battles.
pub(super) struct Covered {
    /// The skills that a creature knows.
    pub skills: BTreeMap<SkillId, Vec<Op>>,
    /// The effects that those apply, in the order of their timers.
    pub ailments: Vec<Ailment>,
}

/// An effect that the vector path covers.
pub(super) struct Ailment {
    id: EffectId,
    /// Its timer is the turns left, or if every instance counts, a bit for each at that place.
    pub has_bits: bool,
    /// The most instances that count at once.
    pub instances: u32,
    /// The most that its timer can be.
    pub cap: i32,
    /// Whether applying it starts its timer from 0.
    afresh: bool,
    pub damage_dealt: Vec<Fraction>,
    pub damage_taken: Vec<Fraction>,
    /// The shares of hits that it does not turn into misses.
    pub sight: Vec<Fraction>,
    pub at_turn_end: Vec<Op>,
}

/// How the skills apply one effect.
#[derive(Default)]
struct Uses {
    amounts: Vec<Amount>,
    /// The most times that one skill applies it to its user, and to the foe.
    times: [u32; 2],
}

/// Whose steps are being read.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Skill(&'a [Ailment]),
    Effect {
        /// Unless either fighter may have applied it.
        applier_is_foe: Option<bool>,
        /// Where its amount is, if it has just one.
        amount: Option<Place>,
    },
}

impl Covered {
    pub fn read(game: &Game) -> Result<Self, String> {
        let known: BTreeSet<_> = game.creatures().flat_map(|id| game[id].skills.clone()).collect();
        let uses = uses(game, &known);
        if uses.len() > MOST_EFFECTS {
            return Err(format!("more than {MOST_EFFECTS} effects"));
        }
        let ailment = |(timer, (&id, uses)): (usize, (&EffectId, &Uses))| {
            read_effect(game, id, uses, timer)
                .ok_or_else(|| format!("the effect {}", game[id].name))
        };
        let ailments: Vec<_> = uses.iter().enumerate().map(ailment).collect::<Result<_, _>>()?;
        let skill = |id: SkillId| match read_skill(game, &game[id], &ailments) {
            Some(ops) => Ok((id, ops)),
            None => Err(format!("the skill {}", game[id].name)),
        };
        let skills = known.iter().copied().map(skill).collect::<Result<_, _>>()?;
        if most_instances(game, &known, &uses) > limits::INSTANCES {
            return Err("this many instances of effects".to_owned());
        }
        Ok(Self { skills, ailments })
    }
}

fn applications(skill: &Skill) -> impl Iterator<Item = (EffectId, Amount, Who)> + Clone {
    skill.deed.steps.iter().filter_map(|step| match step.verb {
        Verb::Apply(effect, amount) => Some((effect, amount, step.on)),
        _ => None,
    })
}

fn uses(game: &Game, known: &BTreeSet<SkillId>) -> BTreeMap<EffectId, Uses> {
    let mut uses = BTreeMap::<_, Uses>::new();
    for applied in known.iter().map(|&skill| applications(&game[skill])) {
        for (effect, amount, on) in applied.clone() {
            let times = applied.clone().filter(|it| (it.0, it.2) == (effect, on)).count() as u32;
            let Uses { amounts, times: most } = uses.entry(effect).or_default();
            amounts.push(amount);
            most[usize::from(on == Who::Foe)] = times.max(most[usize::from(on == Who::Foe)]);
        }
    }
    uses
}

/// The most that one fighter can have, which the engine limits and a lane does not.
fn most_instances(
    game: &Game,
    known: &BTreeSet<SkillId>,
    uses: &BTreeMap<EffectId, Uses>,
) -> usize {
    let turns = |(effect, amount, _): (EffectId, Amount, Who)| match (game[effect].stacking, amount)
    {
        (Stacking::Separate, Amount::Fixed(turns)) => usize::from(turns),
        _ => 0,
    };
    let from = |who| {
        let of = |&skill: &SkillId| applications(&game[skill]).filter(|it| it.2 == who).map(turns);
        let longest = known.iter().flat_map(of).max().unwrap_or(0);
        longest
            * known
                .iter()
                .map(|skill| of(skill).filter(|&turns| turns > 0).count())
                .max()
                .unwrap_or(0)
    };
    from(Who::Own) + from(Who::Foe) + uses.len()
}

fn read_skill(game: &Game, skill: &Skill, ailments: &[Ailment]) -> Option<Vec<Op>> {
    let &Skill {
        cost,
        aimed,
        deed: Deed { ref steps, says: _, lines: _, script: _, compiled: _ },
        // These are rules of a game's own, which have been refused.
        price: _,
        uses: _,
        cooldown: _,
        requires: _,
        on_miss: _,
        tags: _,
        // These go into its numbers. The damage roll, which is a factor too, has been refused.
        accuracy: _,
        types: _,
        has_factors: _,
        // Priority is for the speed clock, and attacks matter only to triggers.
        priority: _,
        is_attack: _,
        key: _,
        name: _,
    } = skill;
    let ops: Vec<Op> = steps
        .iter()
        .map(|&step| read_step(game, step, Owner::Skill(ailments)))
        .collect::<Option<_>>()?;
    // An action has one word of the main stream to roll with.
    let rolls = usize::from(aimed) + ops.iter().filter(|op| op.ways > 0).count();
    (i32::from(cost).abs() <= DEAREST && rolls <= 1).then_some(ops)
}

fn read_step(
    game: &Game,
    Step { verb, on, chance, condition, always: _ }: Step,
    owner: Owner,
) -> Option<Op> {
    let (by_foe, own_amount) = match owner {
        Owner::Skill(_) => (Some(false), None),
        Owner::Effect { applier_is_foe, amount } => (applier_is_foe, amount),
    };
    let on_foe = match on {
        Who::Foe => true,
        Who::Own => false,
        Who::Applier => by_foe?,
    };
    let AnyStat::Classic(stat) = verb.stat().unwrap_or(AnyStat::HP) else { return None };
    let place = Place::new(on_foe, stat as usize);
    let flat = |number: u16| (Source::One, Fraction::whole(number.into()), 0);
    let size = |amount| {
        Some(match amount {
            Amount::Fixed(number) => flat(number),
            Amount::Between(low, high) => (Source::One, flat(low).1, u32::from(high - low) + 1),
            Amount::Worked(formula) => {
                let (share, fact) = game[formula].expr.as_share()?;
                let (above, below) = share.terms();
                let share =
                    Fraction::try_from([above.try_into().ok()?, below.try_into().ok()?]).ok()?;
                let source = match fact {
                    Fact::Dealt => Source::Dealt,
                    Fact::Amount => Source::Now(own_amount?),
                    Fact::Fighter(Whose::Target, FighterFact::Max(_)) => Source::Most(place),
                    Fact::Fighter(Whose::Target, FighterFact::Current(_)) => Source::Now(place),
                    _ => return None,
                };
                (
                    source,
                    Some(share).filter(|&it| it <= Fraction::whole(100) && below <= 10_000)?,
                    0,
                )
            }
            Amount::WorkedBetween(_, _) => return None,
        })
    };
    let mut power = Fraction::ZERO;
    let ((source, factor, ways), change) = match (verb, owner) {
        (Verb::Damage(Share::Fixed(given)), _) => {
            let strength = Place::new(by_foe?, Stat::Strength as usize);
            let blow = Source::Blow(strength, place.beside(Stat::Defence as usize));
            let scale = Fraction::whole(game.settings().damage_scale.into());
            let factor = match game.formulas.damage {
                None => Fraction::exact_product([given, scale].into_iter())?,
                // In a lane, a formula's `self` and `foe` are never the same fighter.
                Some(_) if by_foe? == on_foe => return None,
                Some(_) => {
                    power = given;
                    Fraction::ONE
                }
            };
            ((blow, factor, 0), Change::Fall { place, floor: 0 })
        }
        (Verb::Hurt(amount), _) => (size(amount)?, Change::Fall { place, floor: 0 }),
        (Verb::Lower(_, amount), _) => {
            (size(amount)?, Change::Fall { place, floor: stat.lowest().into() })
        }
        (Verb::Raise(_, amount), _) => (size(amount)?, Change::Rise { place, afresh: false }),
        (Verb::Set(_, Amount::Fixed(number)), _) => {
            (flat(number.max(stat.lowest())), Change::Rise { place, afresh: true })
        }
        (Verb::Apply(effect, Amount::Fixed(turns @ 1..)), Owner::Skill(ailments)) => {
            let timer = ailments.iter().position(|ailment| ailment.id == effect)?;
            let Ailment { has_bits, afresh, .. } = ailments[timer];
            let added = Fraction::whole(if has_bits { 1 << (turns - 1) } else { turns.into() });
            (
                (Source::One, added, 0),
                Change::Rise { place: place.beside(FIRST_TIMER + timer), afresh },
            )
        }
        (
            Verb::Set(_, _)
            | Verb::Damage(Share::Worked(_))
            | Verb::Strike(_)
            | Verb::StrikeExactly(_)
            | Verb::Control(_)
            | Verb::Apply(_, _)
            | Verb::Block(_)
            | Verb::Reduce(_, _)
            | Verb::Remove(_),
            _,
        ) => {
            return None;
        }
    };
    (chance.is_none() && condition.is_none()).then_some(Op { source, factor, power, ways, change })
}

fn read_effect(
    game: &Game,
    id: EffectId,
    Uses { amounts, times }: &Uses,
    timer: usize,
) -> Option<Ailment> {
    let Effect {
        stacking,
        countdown,
        modifiers,
        compounds,
        reactions,
        // The steps that apply it have this.
        amount: _,
        // It counts only with `playerGrace`, or a modifier that is refused below.
        kind: _,
        // A lane has no bench.
        stays_on_bench: _,
        // These are rules of a game's own.
        holder: _,
        group: _,
        replaces: _,
        // These are about the log.
        key: _,
        name: _,
        silent: _,
        says_last: _,
    } = &game[id];
    match countdown {
        Countdown::TurnEnd if !compounds => {}
        Countdown::TurnEnd | Countdown::AfterActing | Countdown::Time | Countdown::Never => {
            return None;
        }
    }
    let (mut damage_dealt, mut damage_taken, mut sight) = (Vec::new(), Vec::new(), Vec::new());
    for modifier in modifiers {
        match *modifier {
            Modifier::DamageDealt(factor) => damage_dealt.push(factor.fixed()?),
            Modifier::DamageTaken(factor) => damage_taken.push(factor.fixed()?),
            Modifier::MissChance(chance) => sight.push(chance.fixed()?.complement()),
            // It counts only under the speed clock.
            Modifier::Stat(AnyStat::SPEED, _) => {}
            Modifier::AttackBonus(_)
            | Modifier::Stat(_, _)
            | Modifier::Forces(_)
            | Modifier::BlockBonus(_)
            | Modifier::Gives(_, _)
            | Modifier::Receives(_, _)
            | Modifier::Prevents(_) => return None,
        }
    }
    let steps = reactions.iter().map(steps_at_turn_end).collect::<Option<Vec<_>>>()?.concat();
    let turns = match amounts[0] {
        Amount::Fixed(turns) if amounts.iter().all(|&other| other == amounts[0]) => Some(turns),
        _ => None,
    };
    let (has_bits, instances, cap, afresh) = match (stacking, turns) {
        (Stacking::Add, _) => (false, 1, limits::AMOUNT.into(), false),
        (Stacking::Refresh, None) => (false, 1, limits::AMOUNT.into(), true),
        // To add its turns with those as the cap is to refresh it, and takes less work.
        (Stacking::Refresh, Some(turns)) => (false, 1, turns.into(), false),
        // Instances do not compound, so only the newest matters.
        (Stacking::Separate, Some(turns)) if steps.is_empty() => (false, 1, turns.into(), false),
        // Two instances of one turn would need the same bit.
        (Stacking::Separate, Some(turns @ ..32)) if times[0] + times[1] == 1 => {
            (true, turns.into(), i32::MAX, false)
        }
        (Stacking::Separate, _) => return None,
    };
    let owner = Owner::Effect {
        applier_is_foe: times.contains(&0).then_some(times[0] == 0),
        amount: (!has_bits).then_some(Place::new(false, FIRST_TIMER + timer)),
    };
    let unrolled = |&step: &Step| read_step(game, step, owner).filter(|op| op.ways == 0);
    let at_turn_end = steps.iter().map(unrolled).collect::<Option<_>>()?;
    Some(Ailment {
        id,
        has_bits,
        instances,
        cap,
        afresh,
        damage_dealt,
        damage_taken,
        sight,
        at_turn_end,
    })
}

/// The steps of a reaction that is sure to come at each turn's end.
fn steps_at_turn_end(reaction: &Reaction) -> Option<&[Step]> {
    let Reaction {
        trigger,
        chance,
        damage,
        deed: Deed { steps, says: _, lines: _, script: _, compiled: _ },
    } = reaction;
    (*trigger == Trigger::TurnEnd && chance.is_none() && damage.is_none()).then_some(steps)
}
