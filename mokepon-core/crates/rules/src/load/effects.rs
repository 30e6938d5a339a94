use super::field::Field;
use super::section::{Named, Section};
use super::settings::MULTIPLIER;
use super::steps::{Owner, StepIndex, StepReader};
use crate::game::placeholders::OF_EFFECT;
use crate::game::{
    Adjustment, Bonus, Countdown, Definitions, Effect, EffectId, EffectKind, Fraction, Modifier,
    Names, Prevented, Reaction, Stacking, Trigger, TypeId,
};
use crate::limits;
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

pub(super) fn index(all: &[Named], types: &Names<TypeId>) -> StepIndex {
    StepIndex {
        effects: Named::names("effect", all),
        types: types.clone(),
        kinds: all.iter().map(|effect| effect.section.keyword("kind", KINDS)).collect(),
        amounts: all.iter().map(|e| e.section.number_or("turns", 1..=limits::AMOUNT, 1)).collect(),
    }
}

pub(super) fn effects(all: &[Named], index: &StepIndex) -> Definitions<EffectId, Effect> {
    let effect = |(at, Named { section, key, name, .. }): (usize, &Named)| Effect {
        key: key.clone(),
        name: name.clone(),
        kind: index.kinds[at],
        amount: index.amounts[at],
        stacking: section.keyword("stacking", STACKINGS),
        countdown: section.keyword("countdown", COUNTDOWNS),
        silent: section.switch("silent"),
        stays_on_bench: section.switch("staysOnBench"),
        says_last: section.get("saysLast").and_then(|says| says.template(OF_EFFECT)),
        modifiers: modifiers(section),
        compounds: section.switch("compounds"),
        reactions: Trigger::ALL.iter().filter_map(|&on| reaction(section, on, index)).collect(),
    };
    Definitions { all: all.iter().enumerate().map(effect).collect(), names: index.effects.clone() }
}

fn modifiers(section: &Section) -> Vec<Modifier> {
    use EffectKind::{Buff, Debuff};
    let factor = |key, times| section.get(key)?.fraction(times);
    let added = |key| bonus(section.get(key)?);
    let adjusted = |key| adjustment(section.get(key)?);
    let single = [
        factor("damageDealt", MULTIPLIER).map(Modifier::DamageDealt),
        factor("damageTaken", MULTIPLIER).map(Modifier::DamageTaken),
        factor("missChance", 1).map(Modifier::MissChance),
        factor("speed", MULTIPLIER).map(Modifier::Speed),
        added("attackBonus").map(Modifier::AttackBonus),
        added("blockBonus").map(Modifier::BlockBonus),
        adjusted("buffsGiven").map(|by| Modifier::Gives(Buff, by)),
        adjusted("debuffsGiven").map(|by| Modifier::Gives(Debuff, by)),
        adjusted("buffsReceived").map(|by| Modifier::Receives(Buff, by)),
        adjusted("debuffsReceived").map(|by| Modifier::Receives(Debuff, by)),
    ];
    let listed = section.get("prevents").map_or_else(Vec::new, |list| list.list(PREVENTED.len()));
    let prevented = listed.into_iter().map(|word| word.keyword("thing to prevent", PREVENTED));
    single.into_iter().chain(prevented.map(|what| what.map(Modifier::Prevents))).flatten().collect()
}

fn bonus(field: Field) -> Option<Bonus> {
    if fold(field.text) == "amount" {
        return Some(Bonus::OfEffect);
    }
    field.number(0..=limits::AMOUNT).map(Bonus::Fixed)
}

fn adjustment(field: Field) -> Option<Adjustment> {
    if let Some(more) = field.text.strip_prefix('+') {
        bonus(field.piece(more)).map(Adjustment::Plus)
    } else if let Some(less) = field.text.strip_prefix('-') {
        bonus(field.piece(less)).map(Adjustment::Minus)
    } else {
        field.fraction(MULTIPLIER).map(Adjustment::Times)
    }
}

fn reaction(effect: &Section, trigger: Trigger, index: &StepIndex) -> Option<Reaction> {
    let section = Section::new(effect.table, format!("{}.{}", effect.prefix, trigger.key()));
    let (does, says) = (effect.get(trigger.key()), section.get("says"));
    let damage = trigger.is_of_attack().then(|| section.get("damage")).flatten();
    // A chance with nothing to be the chance of stays unread, and so is reported.
    does.or(says).or(damage)?;
    Some(Reaction {
        trigger,
        chance: section.get("chance").and_then(|c| c.fraction(1)).filter(|&c| c != Fraction::ONE),
        damage: damage.and_then(|factor| factor.fraction(MULTIPLIER)),
        deed: StepReader { index, owner: Owner::Effect(trigger) }.deed(does, &section),
    })
}
