//! One row of each list.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{
    Clock, Creature, EffectId, EffectKind, Fraction, Game, Holder, ItemId, Share, SkillId, Stats,
    TeamId, TerrainId, TypeId,
};

/// A creature, with its stats before terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CreatureEntry<'g> {
    pub name: &'g str,
    #[serde(rename = "type")]
    pub creature_type: &'g str,
    /// All its types, of which `creature_type` is the first.
    pub types: Vec<&'g str>,
    #[serde(flatten)]
    pub stats: Stats,
    /// The stats that the data makes, of those that are a fighter's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub own_stats: BTreeMap<&'g str, i32>,
    /// Its speed, under the speed clock.
    pub speed: Option<u16>,
    /// The milliseconds between its actions, under the cooldown clock.
    pub interval: Option<u16>,
    pub skills: Vec<&'g str>,
    /// Each a name, with its amount unless that is 1.
    pub traits: Vec<String>,
    /// Each a name, with its count unless that is 1.
    pub carries: Vec<String>,
    pub drops: Option<&'g str>,
    /// The level of the tool that the drop needs.
    pub drop_level: Option<u16>,
}

/// A skill. `does` is prose, as it is in the other entries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkillEntry<'g> {
    pub name: &'g str,
    pub key: &'g str,
    #[serde(rename = "type")]
    pub skill_type: Option<&'g str>,
    /// All its types, of which `skill_type` is the first.
    pub types: Vec<&'g str>,
    pub cost: i16,
    /// A cost that is not a plain number of energy, such as `6 mana`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<String>,
    pub aimed: bool,
    /// What multiplies its chance to hit, if it is aimed and the game has a skill with less than 100%.
    pub accuracy: Option<Fraction>,
    /// Its priority, if the game has a skill with any but 0.
    pub priority: Option<i8>,
    pub does: String,
}

/// A status effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EffectEntry<'g> {
    pub name: &'g str,
    pub key: &'g str,
    /// `buff` or `debuff`.
    pub kind: &'static str,
    pub lasts: String,
    pub does: String,
}

/// An item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ItemEntry<'g> {
    pub name: &'g str,
    pub key: &'g str,
    /// How many fit in one stack.
    pub stack: u16,
    pub does: String,
}

/// A terrain, with the creature types that it favours and hinders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TerrainEntry<'g> {
    pub name: &'g str,
    pub tile: Option<char>,
    pub favours: Vec<&'g str>,
    pub hinders: Vec<&'g str>,
}

/// A creature type, with its row of the type chart. What is left out is 100%.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TypeEntry<'g> {
    pub name: &'g str,
    pub strong_against: Vec<ChartEntry<'g>>,
    pub weak_against: Vec<ChartEntry<'g>>,
    pub useless_against: Vec<ChartEntry<'g>>,
}

/// What multiplies a skill's damage on a foe of this type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ChartEntry<'g> {
    #[serde(rename = "type")]
    pub creature_type: &'g str,
    pub factor: Fraction,
}

/// A named team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TeamEntry<'g> {
    pub name: &'g str,
    pub key: &'g str,
    pub members: Vec<&'g str>,
}

pub(super) fn creature<'g>(game: &'g Game, creature: &'g Creature) -> CreatureEntry<'g> {
    let times = |name: &str, count: u16| {
        if count == 1 { name.to_owned() } else { format!("{name} {count}") }
    };
    let shown =
        game.made_stats().filter(|&id| game[id].holder == Holder::Fighter && !game[id].silent);
    CreatureEntry {
        name: &creature.name,
        creature_type: &game[creature.types[0]].name,
        types: creature.types.iter().map(|&id| &*game[id].name).collect(),
        stats: creature.stats,
        own_stats: shown.map(|id| (&*game[id].name, creature.own_stats[id.index()])).collect(),
        speed: (game.settings().clock == Clock::Speed).then_some(creature.speed()),
        interval: (game.settings().clock == Clock::Cooldown).then_some(creature.interval),
        skills: creature.skills.iter().map(|&id| &*game[id].name).collect(),
        traits: creature.traits.iter().map(|it| times(&game[it.effect].name, it.amount)).collect(),
        carries: creature.carries.iter().map(|it| times(&game[it.item].name, it.count)).collect(),
        drops: creature.loot.map(|loot| &*game[loot.item].name),
        drop_level: creature.loot.and_then(|loot| loot.level),
    }
}

pub(super) fn skills(game: &Game) -> Vec<SkillEntry<'_>> {
    let has_accuracy = game.skills().any(|id| game[id].accuracy != Share::Fixed(Fraction::ONE));
    let has_priority = game.skills().any(|id| game[id].priority != 0);
    let entry = |id: SkillId| {
        let skill = &game[id];
        SkillEntry {
            name: &skill.name,
            key: &skill.key,
            skill_type: skill.types.first().map(|&id| &*game[id].name),
            types: skill.types.iter().map(|&id| &*game[id].name).collect(),
            cost: skill.cost,
            price: skill.price.map(|price| game.describe_price(price)),
            aimed: skill.aimed,
            accuracy: skill.accuracy.fixed().filter(|_| has_accuracy && skill.aimed),
            priority: has_priority.then_some(skill.priority),
            does: game.describe_skill(id),
        }
    };
    game.skills().map(entry).collect()
}

pub(super) fn effect(game: &Game, id: EffectId) -> EffectEntry<'_> {
    let kind = match game[id].kind {
        EffectKind::Buff => "buff",
        EffectKind::Debuff => "debuff",
    };
    let (lasts, does) = (game.describe_duration(id), game.describe_effect(id));
    EffectEntry { name: &game[id].name, key: &game[id].key, kind, lasts, does }
}

pub(super) fn item(game: &Game, id: ItemId) -> ItemEntry<'_> {
    let (item, does) = (&game[id], game.describe_item(id));
    ItemEntry { name: &item.name, key: &item.key, stack: item.stack, does }
}

pub(super) fn terrain(game: &Game, id: TerrainId) -> TerrainEntry<'_> {
    let names = |types: &[TypeId]| types.iter().map(|&id| &*game[id].name).collect();
    let (favours, hinders) = (names(&game[id].favours), names(&game[id].hinders));
    TerrainEntry { name: &game[id].name, tile: game[id].tile, favours, hinders }
}

pub(super) fn creature_type(game: &Game, id: TypeId) -> TypeEntry<'_> {
    let against = |test: fn(Fraction) -> bool| {
        let entry = |other: TypeId| ChartEntry {
            creature_type: &game[other].name,
            factor: game[id].against(other),
        };
        game.types().map(entry).filter(|entry| test(entry.factor)).collect()
    };
    TypeEntry {
        name: &game[id].name,
        strong_against: against(|factor| factor > Fraction::ONE),
        weak_against: against(|factor| Fraction::ZERO < factor && factor < Fraction::ONE),
        useless_against: against(|factor| factor == Fraction::ZERO),
    }
}

pub(super) fn team(game: &Game, id: TeamId) -> TeamEntry<'_> {
    let members = game[id].members.iter().map(|&member| &*game[member].name).collect();
    TeamEntry { name: &game[id].name, key: &game[id].key, members }
}
