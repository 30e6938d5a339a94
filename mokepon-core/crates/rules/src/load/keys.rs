//! The shapes of the known keys, for spelling them and for suggesting one.

use crate::game::{MESSAGES, Stat, Trigger};
use crate::text::{nearest, spelling};

/// Each group's prefix and fields. `*` stands for an id, a name or a number.
const GROUPS: &[(&str, &str)] = &[
    ("battle", "clock maxTurns turnLength damageScale types terrains advantage disadvantage"),
    ("battle", "rounding lingersFirst playerGrace creative"),
    ("battle", "sameTypeBonus damageRoll traits enemyItems teamSize fallback"),
    ("type.*", "against.*"),
    ("team.*", "name members"),
    ("log", "layout ignore anyCase"),
    ("stat.*", "max default min of pool scaledByTerrain resetsOnSwitch silent"),
    ("formula", "damage hit *"),
    ("table", "* *.from"),
    ("steps", "*"),
    ("line", "*"),
    ("terrain", "impassable"),
    ("terrain.*", "tile favours hinders"),
    ("mokepon.*", "name type skills traits carries interval speed"),
    ("skill.*", "name cost aimed accuracy type priority does says says.*"),
    ("skill.*", "uses cooldown requires tags onMiss onMiss.says onMiss.says.*"),
    ("effect.*", "of group replaces forces strength accuracy defence dodge"),
    ("effect.*", "name kind turns stacking countdown silent saysLast speed staysOnBench"),
    ("effect.*", "damageDealt damageTaken missChance compounds attackBonus blockBonus prevents"),
    ("effect.*", "buffsGiven debuffsGiven buffsReceived debuffsReceived"),
    ("item.*", "name stack does says says.* enemySays food alwaysEdible tool material"),
    ("items", "mapOrder battleOrder"),
    ("tool.*", "damage suits"),
    ("material.*", "uses level damage efficiency"),
    ("drop.*", "from item level"),
    ("map", "tiles.* player.startingPos exit.location items.*.type items.*.location"),
    ("map", "mokeponRandom.* mokeponStrong.* mokeponWeak.*"),
];

/// The original game's pictures and colours, which are accepted and not used.
const ARTWORK: &[&str] = &[
    "mokepon.*.image",
    "mokepon.type.*",
    "map.*.image",
    "map.*.colour",
    "map.*.color",
    "map.tiles.images.*",
    "map.buttons.*",
    "items.heal",
    "items.coffee",
    "items.poison",
];

/// The shape of every key that has a meaning, with `*` for an id, a name or a number.
#[doc(hidden)]
pub fn known_keys() -> Vec<String> {
    let listed = GROUPS.iter().flat_map(|(prefix, fields)| {
        fields.split(' ').map(move |field| format!("{prefix}.{field}"))
    });
    let triggers = Trigger::ALL.into_iter().flat_map(|trigger| {
        let scale = trigger.scales_attack().then_some(".damage");
        let fields = ["", ".chance", ".says", ".says.*"].into_iter().chain(scale);
        fields.map(move |field| format!("effect.*.{}{field}", trigger.key()))
    });
    let stats = Stat::ALL.iter().map(|stat| format!("mokepon.*.{stat}"));
    let messages = MESSAGES.iter().map(|(key, _)| format!("message.{key}"));
    listed.chain(stats).chain(triggers).chain(messages).collect()
}

/// The one spelling under which a key is stored: lower case, and numbers without leading zeros.
#[doc(hidden)]
pub fn normalise(key: &str) -> String {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'1'..=b'9' | b'.');
    if key.bytes().all(is_plain) && !key.contains("defense") {
        return key.to_owned();
    }
    let part = |part: &str| match part.parse::<u64>() {
        Ok(number) => number.to_string(),
        Err(_) => spelling(part),
    };
    key.split('.').map(part).collect::<Vec<_>>().join(".")
}

/// Whether this is a field of a creature, such as `hp`.
pub(super) fn is_creature_field(field: &str) -> bool {
    let key = format!("mokepon.0.{}", normalise(field));
    is_artwork(&key) || known_keys().iter().any(|shape| fits(shape, &key))
}

pub(super) fn is_effect_field(field: &str) -> bool {
    known_keys().iter().any(|shape| fits(shape, &format!("effect.0.{field}")))
}

/// Whether this is a field of a skill that is no number.
pub(super) fn is_skill_word(field: &str) -> bool {
    ["name", "aimed", "type", "does", "says", "requires", "tags", "onmiss"].contains(&field)
}

/// Whether a normalised key's value is a list of steps.
#[doc(hidden)]
pub fn holds_steps(key: &str) -> bool {
    let field = key.rsplit('.').next().unwrap_or(key);
    ["does", "onmiss"].contains(&field)
        || key.starts_with("steps.")
        || Trigger::ALL.iter().any(|it| it.key().eq_ignore_ascii_case(field))
}

/// Whether keys start with this word, as they do with `skill`.
pub(super) fn is_kind(word: &str) -> bool {
    let word = normalise(word);
    word == "message" || GROUPS.iter().any(|(prefix, _)| prefix.split('.').next() == Some(&word))
}

pub(super) fn is_artwork(key: &str) -> bool {
    ARTWORK.iter().any(|shape| fits(shape, key))
}

#[doc(hidden)]
pub fn fits(shape: &str, key: &str) -> bool {
    // Most shapes are ruled out by their first letters.
    for (wanted, byte) in shape.bytes().zip(key.bytes()).take_while(|&(it, _)| it != b'*') {
        if !wanted.eq_ignore_ascii_case(&byte) {
            return false;
        }
    }
    let mut parts = key.split('.');
    let fits_part = |wanted: &str| {
        parts.next().is_some_and(|part| wanted == "*" || wanted.eq_ignore_ascii_case(part))
    };
    shape.split('.').all(fits_part) && parts.next().is_none()
}

/// Why a key of a known shape was not read.
pub(super) fn why_unused(key: &str) -> &'static str {
    match key.split('.').next() {
        _ if key.rsplit('.').nth(1) == Some("says") => {
            "the number after `says` is that of a step, from 1"
        }
        Some("stat") => {
            "a new stat needs a `default`, and only a new one has `min`, `of`, `pool` and `silent`"
        }
        Some("terrain") => "a terrain must be listed in `battle.terrains`",
        Some("map") => "there is no map without `map.tiles.0`, and its series count from 0",
        Some("effect") => {
            "a trigger needs steps, a `says` or a `damage`, `replaces` needs a `group`, and an effect needs a `name`"
        }
        Some("item") => {
            "a tool has no steps, `material` needs `tool`, and `alwaysEdible` needs `food`"
        }
        _ => "it is about something that this game does not have",
    }
}

/// The known key that `key` is closest to, with the ids that `key` has.
pub(super) fn nearest_key(key: &str, shapes: &[String]) -> Option<String> {
    let parts: Vec<&str> = key.split('.').collect();
    let fill = |shape: &str| {
        let part =
            |(at, part)| if part == "*" { parts.get(at).copied().unwrap_or("0") } else { part };
        shape.split('.').enumerate().map(part).collect::<Vec<&str>>().join(".")
    };
    // Any key at all would be close to one of these.
    let is_open = |shape: &&str| shape.split_once('.').is_some_and(|(_, rest)| rest == "*");
    let all = shapes
        .iter()
        .map(String::as_str)
        .filter(|shape| !is_open(shape))
        .chain(ARTWORK.iter().copied());
    let known: Vec<_> = all.map(fill).filter(|known| !known.eq_ignore_ascii_case(key)).collect();
    if let ["type", own, .., other] = parts[..] {
        return Some(format!("type.{own}.against.{other}"));
    }
    let is_shortened = |known: &&String| {
        parts.last().is_some_and(|last| last.len() > 3)
            && known.to_lowercase().strip_prefix(key).is_some_and(|rest| !rest.contains('.'))
    };
    known.iter().find(is_shortened).or_else(|| nearest(key, &known)).cloned()
}
