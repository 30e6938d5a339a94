//! Keys that people guess at, and how each wish is really spelt.

use super::keys::fits;
use super::table::Table;
use crate::text::nearest;

const GUESSES: &[(&str, &str)] = &[
    (
        "battle.damage",
        "the damage sum is `formula.damage`, as in `max(1, power * self.strength - foe.defence)`",
    ),
    ("battle.hit", "the hit chance is `formula.hit`"),
    (
        "battle.active",
        "one fighter of a side fights at a time; `battle.teamSize` gives each side a bench",
    ),
    (
        "battle.weather",
        "weather is an effect on the field, as in `effect.rain.of = field`, which a step applies",
    ),
    (
        "battle.critchance",
        "a critical hit is a trait: `effect.crit.name = Crit`, `effect.crit.countdown = never`, \
         `effect.crit.onAttack.chance = 10%`, `effect.crit.onAttack.damage = 200%` and `battle.traits = Crit`",
    ),
    (
        "mokepon.*.attack",
        "the classic word is `strength`; `stat.attack.default = 10` makes a stat of this name",
    ),
    (
        "battle.win",
        "a side wins when the other's hp is gone, so a trigger wins with `if … then hurt max on foe`",
    ),
    ("stat.*.start", "a stat's first value is its `default`"),
    ("effect.*.onhit", "write `onAttack`, `onAttacked` or `beforeHit`"),
    ("skill.*.pp", "write `uses`"),
    (
        "effect.*.onturnstart",
        "write `beforeAction`, which fires before each action of the effect's owner",
    ),
    (
        "effect.*.damagetaken.*",
        "write a choice, as in `damageTaken = if skill is FIRE then 50% else 100%`",
    ),
    (
        "effect.*.damagedealt.*",
        "write a choice, as in `damageDealt = if skill is FIRE then 150% else 100%`",
    ),
];

pub(super) fn of_key(key: &str) -> Option<&'static str> {
    GUESSES.iter().find(|(shape, _)| fits(shape, key)).map(|&(_, help)| help)
}

/// What any other key was most likely meant to say. `is_typo` is whether a known key is close to it.
pub(super) fn help(table: &Table, key: &str, is_typo: bool) -> Option<String> {
    let stats = table.made_stats();
    match key.split('.').collect::<Vec<_>>()[..] {
        ["mokepon", _, field] if stats.contains(&field) => {
            Some(format!("`{field}` is of a side or of the field, so it starts at its default"))
        }
        ["effect", _, field] if stats.contains(&field) || ["hp", "energy"].contains(&field) => {
            Some("an effect cannot multiply a pool".to_owned())
        }
        ["mokepon" | "effect", _, field] if nearest(field, &stats).is_some() => {
            nearest(field, &stats).map(|stat| format!("did you mean the stat `{stat}`?"))
        }
        _ if is_typo => None,
        ["mokepon", _, field] => Some(format!("`stat.{field}.default = 0` would make it a stat")),
        ["skill", _, field] => Some(format!(
            "as a number of the skill's own, it needs an expression that reads `skill.{field}`"
        )),
        _ => None,
    }
}

/// The same for a name in an expression.
pub(super) fn of_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "enemy" | "target" | "opponent" | "user" | "owner" | "me" => {
            "the two fighters are `self` and `foe`"
        }
        "field" | "side" => "a stat of the field or of a side is read as `self.STAT`",
        "turn" | "turns" => "count turns with a stat, which an effect's `onTurnEnd` raises",
        "random" | "rand" => "only a step rolls dice, as in `let roll = 1..6`",
        "hit" => "only a `beforeHit` trigger has that",
        "for" => "the amount follows the effect, as in `apply bleeding 3`",
        _ => return None,
    })
}

/// Why a definition that is read only when it is named was not.
pub(super) fn how_to_use(key: &str) -> Option<String> {
    Some(match key.split('.').collect::<Vec<_>>()[..] {
        ["formula", name] => match nearest(name, ["damage", "hit"]) {
            Some(near) => format!("did you mean `formula.{near}`?"),
            None => format!("use `{key}` in a step or in another formula"),
        },
        ["table", name] | ["table", name, "from"] => {
            format!("use it, as in `table.{name}(self.level)`")
        }
        ["steps", name] => format!("write the step `do {name}`"),
        ["line", name] => format!("write the step `say {name}`"),
        _ => return None,
    })
}
