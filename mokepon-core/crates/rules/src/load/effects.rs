use super::field::Field;
use super::language::{EffectIndex, Owner, Vocabulary};
use super::section::{Named, Section};
use super::stats::{HOLDERS, multipliable};
use crate::game::placeholders::OF_EFFECT;
use crate::game::{
    Adjustment, Countdown, Definitions, Effect, EffectId, EffectKind, Fraction, Group, Holder,
    Modifier, Names, OwnStat, Prevented, Reaction, Share, Stacking, StatId, Trigger,
};
use crate::limits::{self, MULTIPLIER};
use crate::text::fold;

const KINDS: &[(&str, EffectKind)] = &[("debuff", EffectKind::Debuff), ("buff", EffectKind::Buff)];
pub(super) const STACKINGS: &[(&str, Stacking)] =
    &[("add", Stacking::Add), ("separate", Stacking::Separate), ("refresh", Stacking::Refresh)];
pub(super) const COUNTDOWNS: &[(&str, Countdown)] = &[
    ("turn-end", Countdown::TurnEnd),
    ("after-acting", Countdown::AfterActing),
    ("time", Countdown::Time),
    ("never", Countdown::Never),
];
const PREVENTED: &[(&str, Prevented)] = &[
    ("acting", Prevented::Acting),
    ("defending", Prevented::Defending),
    ("effects", Prevented::Effects),
    ("switching", Prevented::Switching),
];

pub(super) fn index(all: &[Named], stats: &Definitions<StatId, OwnStat>) -> EffectIndex {
    let mut groups: Vec<&str> = Vec::new();
    let mut group_of = |name| {
        let known = groups.iter().position(|&it| fold(it) == fold(name));
        groups.extend(known.is_none().then_some(name));
        Group(known.unwrap_or(groups.len() - 1) as u16)
    };
    let is_multiplied = |name| all.iter().any(|effect| effect.section.get(name).is_some());
    EffectIndex {
        names: Named::names("effect", all),
        kinds: all.iter().map(|effect| effect.section.keyword("kind", KINDS)).collect(),
        amounts: all.iter().map(|e| e.section.number_or("turns", 1..=limits::AMOUNT, 1)).collect(),
        groups: all
            .iter()
            .map(|effect| Some(group_of(effect.section.get("group")?.text)))
            .collect(),
        group_names: Names::new("group", groups.iter().map(|&name| (name, name))),
        multiplied: multipliable(stats).filter(|it| is_multiplied(it.1)).map(|it| it.0).collect(),
    }
}

pub(super) fn effects<'t>(
    all: &[Named<'t>],
    words: &Vocabulary<'t>,
) -> Definitions<EffectId, Effect> {
    let index = &words.effects;
    let effect = |(at, Named { section, key, name, .. }): (usize, &Named<'t>)| Effect {
        key: key.clone(),
        name: name.clone(),
        kind: index.kinds[at],
        amount: index.amounts[at],
        stacking: section.keyword("stacking", STACKINGS),
        countdown: section.keyword("countdown", COUNTDOWNS),
        silent: section.switch("silent"),
        stays_on_bench: section.switch("staysOnBench"),
        holder: section.keyword("of", HOLDERS),
        group: index.groups[at],
        replaces: index.groups[at].is_some() && section.switch("replaces"),
        says_last: section.get("saysLast").and_then(|says| says.template(OF_EFFECT)),
        modifiers: modifiers(section, words),
        compounds: section.switch("compounds"),
        reactions: Trigger::ALL.iter().filter_map(|&on| reaction(section, on, words)).collect(),
    };
    let effects: Vec<Effect> = all.iter().enumerate().map(effect).collect();
    for (effect, Named { section, .. }) in effects.iter().zip(all) {
        let is_of_field = effect.holder == Holder::Field;
        if let Some(countdown) = section
            .get("countdown")
            .filter(|_| is_of_field && effect.countdown == Countdown::AfterActing)
        {
            countdown.fail::<()>(
                "is no countdown for the field, which does not act",
                "write `turn-end`",
            );
        }
        let is_at_odds =
            |other: &Effect| other.group == effect.group && other.holder != Holder::Field;
        if let Some(group) =
            section.get("group").filter(|_| is_of_field && effects.iter().any(is_at_odds))
        {
            group.fail::<()>(
                "has effects that are not the field's",
                "give the field's effects a group of their own",
            );
        }
    }
    Definitions { all: effects, names: index.names.clone() }
}

const OF_SKILL: Owner = Owner::Modifier { of_skill: true };
const OF_ANYTHING: Owner = Owner::Modifier { of_skill: false };

fn modifiers<'t>(section: &Section<'t>, words: &Vocabulary<'t>) -> Vec<Modifier> {
    use EffectKind::{Buff, Debuff};
    let factor = |key: &str, owner, most| words.share(section.get(key)?, owner, most);
    let added = |key, owner| words.number(section.get(key)?, owner, 0..=limits::AMOUNT.into());
    let adjusted = |key| adjustment(section.get(key)?, words);
    let forced = |skill: Field| match words.skill_names.get(skill.text) {
        None if skill.is("last") => Some(None),
        _ => skill.id(&words.skill_names).map(Some),
    };
    let multipliers = [
        factor("damageDealt", OF_SKILL, MULTIPLIER).map(Modifier::DamageDealt),
        factor("damageTaken", OF_SKILL, MULTIPLIER).map(Modifier::DamageTaken),
        factor("missChance", OF_SKILL, 1).map(Modifier::MissChance),
    ];
    let of_stat = |(stat, name)| Some(Modifier::Stat(stat, adjustment(section.get(name)?, words)?));
    let of_stats: Vec<_> = multipliable(words.stats).map(of_stat).collect();
    let others = [
        added("attackBonus", OF_SKILL).map(Modifier::AttackBonus),
        added("blockBonus", OF_ANYTHING).map(Modifier::BlockBonus),
        adjusted("buffsGiven").map(|by| Modifier::Gives(Buff, by)),
        adjusted("debuffsGiven").map(|by| Modifier::Gives(Debuff, by)),
        adjusted("buffsReceived").map(|by| Modifier::Receives(Buff, by)),
        adjusted("debuffsReceived").map(|by| Modifier::Receives(Debuff, by)),
        section.get("forces").and_then(forced).map(Modifier::Forces),
    ];
    let listed = section.get("prevents").map_or_else(Vec::new, |list| list.list(PREVENTED.len()));
    let prevented = listed.into_iter().map(|word| word.keyword("thing to prevent", PREVENTED));
    let prevented = prevented.map(|what| what.map(Modifier::Prevents));
    multipliers.into_iter().chain(of_stats).chain(others).chain(prevented).flatten().collect()
}

fn adjustment<'t>(field: Field<'t>, words: &Vocabulary<'t>) -> Option<Adjustment> {
    if let Some(more) = field.text.strip_prefix('+') {
        words.change(field.piece(more), OF_ANYTHING).map(Adjustment::Plus)
    } else if let Some(less) = field.text.strip_prefix('-') {
        words.change(field.piece(less), OF_ANYTHING).map(Adjustment::Minus)
    } else {
        words.share(field, OF_ANYTHING, MULTIPLIER).map(Adjustment::Times)
    }
}

fn reaction<'t>(
    effect: &Section<'t>,
    trigger: Trigger,
    words: &Vocabulary<'t>,
) -> Option<Reaction> {
    let section = Section::new(effect.table, format!("{}.{}", effect.prefix, trigger.key()));
    let (does, says) = (effect.get(trigger.key()), section.get("says"));
    let damage = trigger.scales_attack().then(|| section.get("damage")).flatten();
    // A chance with nothing to be the chance of stays unread, and so is reported.
    does.or(says).or(damage)?;
    let owner = Owner::Trigger(trigger);
    let chance = section.get("chance").and_then(|chance| words.chance(chance, owner));
    Some(Reaction {
        trigger,
        chance: chance.filter(|&chance| chance != Share::Fixed(Fraction::ONE)),
        damage: damage.and_then(|factor| words.share(factor, owner, MULTIPLIER)),
        deed: words.deed(does, &section, owner, None),
    })
}
