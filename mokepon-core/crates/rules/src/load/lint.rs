//! Warnings about data that loads but will play badly.

// A new word of the vocabulary must fail to compile wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::diagnostic::Severity;
use super::map::Placed;
use super::section::{Named, Section};
use super::table::Table;
use crate::game::{
    Affinity, Amount, AnyStat, Clock, CreatureId, Direction, Fraction, Game, Hole, Map, Marker,
    Modifier, Point, Rounding, Share, Skill, SkillId, Stat, Stats, Verb, Who,
};

pub(super) fn lint(
    table: &Table,
    game: &Game,
    roster: &[Named],
    skills: &[Named],
    placed: &Placed,
) {
    for (id, named) in game.skills().zip(skills) {
        doubtful_skill(&game[id], named);
    }
    for (id, named) in game.creatures().zip(roster) {
        let lasts = |skill: &Skill| {
            skill.uses.is_none()
                && skill.price.is_none_or(|it| !matches!(it.amount, Amount::Fixed(1..)))
        };
        let can_run_out = game.settings().fallback.is_none()
            && !game[id].affordable(0).iter().any(|&it| lasts(&game[it]));
        if let Some(skills) = named.section.get("skills").filter(|_| can_run_out) {
            let message = format!("{} can run out of affordable skills", named.name);
            skills.warn(message, "it then passes every turn; give it a skill that costs 0 or less");
        }
    }
    misleading_sums(game, table);
    // What a game's own formulas can come to is not known before they are played.
    if !game.is_elaborate() {
        stalemates(game, roster);
    }
    if let Some(map) = game.map() {
        unreachable_places(map, placed);
        empty_pools(game, map, placed);
    }
    idle_keys(table, game, roster, skills);
}

/// Notes keys that the rest of the data leaves without effect: the first of each kind, since one
/// change mends them all.
fn idle_keys(table: &Table, game: &Game, roster: &[Named], skills: &[Named]) {
    let first = |all: &[Named], field, default| {
        all.iter().position(|it| it.section.get(field).is_some_and(|it| it.text != default))
    };
    if game.settings().clock != Clock::Speed {
        let speed = || roster[first(roster, "speed", "")?].section.get("speed");
        let priority = || skills[first(skills, "priority", "0")?].section.get("priority");
        let of_effect = || Section::all(table, "effect").iter().find_map(|it| it.get("speed"));
        if let Some(field) = speed().or_else(priority).or_else(of_effect) {
            field.flag_as(Severity::Note, || {
                let message = "speed and priority do nothing under this game's clock";
                (message.to_owned(), "add `battle.clock = speed`".to_owned())
            });
        }
    }
    if game.has_chart()
        && !game.has_typed_skills()
        && let Some(slot) = table.first_under("type")
    {
        let message = "no skill has a `type`, so the type chart does nothing".to_owned();
        table.on_key(Severity::Note, slot, message);
    }
}

fn doubtful_skill(skill: &Skill, named: &Named) {
    let Skill { name, deed, .. } = skill;
    if skill.is_attack && deed.says.is_empty() && deed.lines.is_empty() {
        let message = format!("{name} deals damage that the log does not show");
        let help = "give it a `says`, such as `Hit {target} for {damage} damage!`";
        named.name_field.warn(message, help);
    }
    if let Some(on_miss) = named.section.get("onMiss").filter(|_| !skill.aimed) {
        let message = format!("{name} is not aimed, so it never misses");
        on_miss.warn(message, &format!("add `{}.aimed = true`", named.section.prefix));
    }
    if let Some(accuracy) = named.section.get("accuracy")
        && !skill.aimed
        && skill.accuracy != Share::Fixed(Fraction::ONE)
    {
        let message = format!("{name} is not aimed, so its accuracy does nothing");
        accuracy.warn(message, &format!("add `{}.aimed = true`", named.section.prefix));
    }
}

/// Warns of each message whose `{damage}` adds up the harm to both fighters.
fn misleading_sums(game: &Game, table: &Table) {
    for (cause, deed) in game.deeds() {
        let harms =
            |own| deed.steps.iter().any(|it| it.verb.is_harm() && (it.on == Who::Own) == own);
        if deed.says.iter().any(|wording| wording.has(Hole::Damage))
            && harms(true)
            && harms(false)
            && let Some(says) = table.get(&format!("{}.says", cause.prefix(game)))
        {
            let message = "`{damage}` here is the damage to both fighters, added up".to_owned();
            let help = "write `{inflicted}` for the foe's share, and `{recoil}` for the user's";
            says.warn(message, help);
        }
    }
}

/// Warns once for each creature, naming the first partner that it would draw with for ever.
fn stalemates(game: &Game, roster: &[Named]) {
    // A creature's force differs only with its foe's types, so one foe stands for each mix of them.
    let is_typed = game.has_typed_skills();
    let types = |id: CreatureId| if is_typed { game[id].types.as_slice() } else { &[] };
    let foes: BTreeMap<_, _> = game.creatures().map(|id| (types(id), id)).collect();
    let mut warned = vec![false; roster.len()];
    for terrain in game.terrains() {
        let stats = |id: CreatureId| game[id].stats_on(terrain);
        let defence = |id| u64::from(stats(id)[Stat::Defence]);
        let toughest = game.creatures().map(defence).max().unwrap_or(0);
        let weak_forces = |id: CreatureId| -> HashMap<_, _> {
            let forces = foes.iter().map(|(&types, &foe)| (types, force(game, id, stats(id), foe)));
            forces.filter(|&(_, force)| force < toughest).collect()
        };
        let feeble = game.creatures().map(|id| (id, weak_forces(id)));
        let feeble: Vec<_> = feeble.filter(|(_, forces)| !forces.is_empty()).collect();
        let spares = |forces: &HashMap<_, u64>, foe| {
            forces.get(types(foe)).is_some_and(|&force| force < defence(foe))
        };
        for &(one, ref forces) in &feeble {
            if warned[one.index()] {
                continue;
            }
            let partners = feeble.iter().filter(|it| spares(forces, it.0) && spares(&it.1, one));
            let mut partners = partners.map(|&(other, _)| other).peekable();
            let first = partners.peek().copied();
            let Some(other) = partners.find(|&other| other != one).or(first) else {
                continue;
            };
            let (name, other_name, ground) =
                (&game[one].name, &game[other].name, &game[terrain].name);
            let message = format!("{name} and {other_name} can never hurt each other on {ground}");
            roster[one.index()].name_field.warn(message, "their skills can only ever reach a draw");
            warned[one.index()] = true;
            warned[other.index()] = true;
        }
    }
}

/// The highest defence against which a creature's skills could ever deal 1 damage to a foe of the
/// types of `foe`. It errs upward.
fn force(game: &Game, user: CreatureId, stats: Stats, foe: CreatureId) -> u64 {
    let skills = || game[user].affordable(stats[Stat::Energy]).iter().copied();
    let steps = || skills().flat_map(|skill| &game[skill].deed.steps);
    let best = |stat| {
        let grows = steps().any(|step| matches!(step.verb, Verb::Raise(it, _) | Verb::Set(it, _) if it == AnyStat::Classic(stat)));
        if grows { game.settings().stat_caps[stat] } else { stats[stat] }
    };
    let can_land = |&skill: &SkillId| {
        !game[skill].aimed
            || best(Stat::Accuracy) > 0 && game[skill].accuracy != Share::Fixed(Fraction::ZERO)
    };
    let mut deeds: Vec<_> =
        skills().filter(can_land).map(|id| (&game[id].deed, Some(id))).collect();
    let mut effects: Vec<_> = game[user].traits.iter().map(|innate| innate.effect).collect();
    let (mut force, mut effects_seen) = (0, 0);
    let punch = u32::from(best(Stat::Strength)) * u32::from(game.settings().damage_scale);
    loop {
        while let Some(&effect) = effects.get(effects_seen) {
            effects_seen += 1;
            if game[effect].modifiers.iter().any(amplifies) {
                return u64::MAX;
            }
            deeds.extend(game[effect].reactions.iter().map(|reaction| (&reaction.deed, None)));
        }
        let Some((deed, skill)) = deeds.pop() else { return force };
        let is_useless = skill.is_some_and(|id| game.effectiveness(id, foe) == Fraction::ZERO);
        let punch = skill.map_or(punch, |skill| amplified(punch, game, skill, [user, foe]));
        for step in deed.steps.iter().filter(|step| !is_useless || step.on != Who::Foe) {
            if let Verb::Apply(effect, _) = step.verb
                && !effects.contains(&effect)
            {
                effects.push(effect);
            }
            if skill.is_none() || step.on != Who::Own {
                force = force.max(force_of_step(step.verb, punch, game.settings().rounding));
            }
        }
    }
}

/// `punch` under the types and the highest damage roll, rounded up.
fn amplified(punch: u32, game: &Game, skill: SkillId, [user, foe]: [CreatureId; 2]) -> u32 {
    let roll = Fraction::percents(game.settings().damage_roll.high.into());
    let factors = [game.effectiveness(skill, foe), game.same_type_bonus(skill, user), roll];
    let factor = Fraction::product(factors.into_iter());
    let above = u64::from(punch) * u64::from(factor.numerator());
    above.div_ceil(factor.denominator().into()).min((u32::MAX / 2).into()) as u32
}

/// `punch` is the strength times the game's constant.
fn force_of_step(verb: Verb, punch: u32, rounding: Rounding) -> u64 {
    match verb {
        Verb::Damage(Share::Fixed(power)) => match rounding {
            Rounding::Down => power.of(punch),
            Rounding::Nearest => power.of(2 * punch),
            Rounding::Up if power == Fraction::ZERO || punch == 0 => 0,
            Rounding::Up => u64::MAX,
        },
        Verb::Hurt(Amount::Fixed(0)) => 0,
        Verb::Damage(_) | Verb::Strike(_) | Verb::StrikeExactly(_) | Verb::Hurt(_) => u64::MAX,
        Verb::Lower(AnyStat::Classic(Stat::Defence), _)
        | Verb::Set(AnyStat::Classic(Stat::Defence), _) => u64::MAX,
        Verb::Raise(..)
        | Verb::Lower(..)
        | Verb::Set(..)
        | Verb::Block(_)
        | Verb::Apply(..)
        | Verb::Reduce(..)
        | Verb::Remove(_)
        | Verb::Control(_) => 0,
    }
}

fn amplifies(modifier: &Modifier) -> bool {
    match *modifier {
        Modifier::DamageDealt(by) | Modifier::DamageTaken(by) => {
            by.fixed().is_none_or(|by| by > Fraction::ONE)
        }
        Modifier::AttackBonus(_) => true,
        Modifier::MissChance(_)
        | Modifier::BlockBonus(_)
        | Modifier::Gives(..)
        | Modifier::Receives(..)
        | Modifier::Prevents(_)
        | Modifier::Stat(..)
        | Modifier::Forces(_) => false,
    }
}

fn unreachable_places(map: &Map, placed: &Placed) {
    let index = |at: Point| usize::from(at.y) * usize::from(map.width) + usize::from(at.x);
    let mut reached = vec![false; map.tiles.len()];
    let mut frontier = vec![map.start];
    while let Some(from) = frontier.pop() {
        for to in Direction::ALL.into_iter().filter_map(|direction| map.step(from, direction)) {
            // Entering the exit finishes the game, so no path leads on through it.
            if !std::mem::replace(&mut reached[index(to)], true) && to != map.exit {
                frontier.push(to);
            }
        }
    }
    let boxes = placed.boxes.iter().map(|(&at, &field)| ("box", at, field));
    for (what, at, field) in boxes.chain(placed.exit.map(|field| ("exit", map.exit, field))) {
        if !reached[index(at)] {
            let help = format!("no path leads there from the start at {}", map.start);
            field.warn(format!("the {what} at {at} cannot be reached"), &help);
        }
    }
}

fn empty_pools(game: &Game, map: &Map, placed: &Placed) {
    for (marker, affinity, how) in [
        (Marker::Strong, Affinity::Advantage, "strong"),
        (Marker::Weak, Affinity::Disadvantage, "weak"),
    ] {
        let is_empty = |&terrain: &_| game.creatures_with(affinity, terrain).next().is_none();
        let barren: Vec<_> = game.terrains().filter(is_empty).collect();
        for (at, &field) in
            placed.markers.iter().filter(|(at, _)| map.markers.get(at) == Some(&marker))
        {
            if let Some(terrain) = map.terrain(*at).filter(|terrain| barren.contains(terrain)) {
                let message = format!(
                    "no creature is {how} on {}, so this enemy pool is empty",
                    game[terrain].name
                );
                field.warn(message, "the marker draws from all creatures instead");
            }
        }
    }
}
