//! What a game holds, by name and in words. It serialises to the JSON of `list`.
//!
//! ```
//! use mokepon_core::Game;
//! use mokepon_core::catalogue::{Catalogue, Kind};
//!
//! let game = Game::classic();
//! let skills = Catalogue::of(&game, &[Kind::Skills]).skills.unwrap_or_default();
//! assert!(skills.iter().any(|skill| skill.name == "Lance" && skill.cost == 4));
//! ```
#![allow(missing_docs, reason = "a field is the column of `list` that has its name")]

use std::str::FromStr;

use serde::Serialize;

use crate::game::{
    Clock, Creature, EffectId, EffectKind, Game, ItemId, SkillId, Stat, TerrainId, TypeId,
};
use crate::text::{UnknownName, keyword};

/// The lists that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Catalogue<'g> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub creatures: Option<Vec<CreatureEntry<'g>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skills: Option<Vec<SkillEntry<'g>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<EffectEntry<'g>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ItemEntry<'g>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrains: Option<Vec<TerrainEntry<'g>>>,
}

/// One of a catalogue's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    Creatures,
    Skills,
    Effects,
    Items,
    Terrains,
}

/// A creature, with its stats before terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CreatureEntry<'g> {
    pub name: &'g str,
    #[serde(rename = "type")]
    pub creature_type: &'g str,
    pub hp: u16,
    pub energy: u16,
    pub strength: u16,
    pub accuracy: u16,
    pub defence: u16,
    pub dodge: u16,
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
#[non_exhaustive]
pub struct SkillEntry<'g> {
    pub name: &'g str,
    pub key: &'g str,
    pub cost: i16,
    pub aimed: bool,
    pub does: String,
}

/// A status effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct ItemEntry<'g> {
    pub name: &'g str,
    pub key: &'g str,
    /// How many fit in one stack.
    pub stack: u16,
    pub does: String,
}

/// A terrain, with the creature types that it favours and hinders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TerrainEntry<'g> {
    pub name: &'g str,
    pub tile: Option<char>,
    pub favours: Vec<&'g str>,
    pub hinders: Vec<&'g str>,
}

impl<'g> Catalogue<'g> {
    /// These lists of a game. [`Kind::ALL`] asks for every one.
    pub fn of(game: &'g Game, kinds: &[Kind]) -> Self {
        let wants = |kind| kinds.contains(&kind);
        let items = game.items_in_map_order().iter().map(|&id| item(game, id));
        let creatures = game.creatures().map(|id| creature(game, &game[id]));
        Self {
            creatures: wants(Kind::Creatures).then(|| creatures.collect()),
            skills: wants(Kind::Skills).then(|| game.skills().map(|id| skill(game, id)).collect()),
            effects: wants(Kind::Effects)
                .then(|| game.effects().map(|id| effect(game, id)).collect()),
            items: wants(Kind::Items).then(|| items.collect()),
            terrains: wants(Kind::Terrains)
                .then(|| game.terrains().map(|id| terrain(game, id)).collect()),
        }
    }
}

impl Kind {
    /// Every list, in order.
    pub const ALL: &[Self] =
        &[Self::Creatures, Self::Skills, Self::Effects, Self::Items, Self::Terrains];

    /// The word for it on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Creatures => "creatures",
            Self::Skills => "skills",
            Self::Effects => "effects",
            Self::Items => "items",
            Self::Terrains => "terrains",
        }
    }

    /// The first list that has an entry of this name or key.
    pub fn holding(game: &Game, name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| match kind {
            Self::Creatures => game.creature(name).is_ok(),
            Self::Skills => game.skill(name).is_ok(),
            Self::Effects => game.effect(name).is_ok(),
            Self::Items => game.item(name).is_ok(),
            Self::Terrains => game.terrain(name).is_ok(),
        })
    }
}

impl FromStr for Kind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let words: Vec<_> = Self::ALL.iter().map(|&kind| (kind.name(), kind)).collect();
        keyword("list", name, &words)
    }
}

fn creature<'g>(game: &'g Game, creature: &'g Creature) -> CreatureEntry<'g> {
    let times = |name: &str, count: u16| {
        if count == 1 { name.to_owned() } else { format!("{name} {count}") }
    };
    let [hp, energy, strength, accuracy, defence, dodge] = Stat::ALL.map(|it| creature.stats[it]);
    CreatureEntry {
        name: &creature.name,
        creature_type: &game[creature.creature_type].name,
        hp,
        energy,
        strength,
        accuracy,
        defence,
        dodge,
        interval: (game.settings().clock == Clock::Cooldown).then_some(creature.interval),
        skills: creature.skills.iter().map(|&id| &*game[id].name).collect(),
        traits: creature.traits.iter().map(|it| times(&game[it.effect].name, it.amount)).collect(),
        carries: creature.carries.iter().map(|it| times(&game[it.item].name, it.count)).collect(),
        drops: creature.loot.map(|loot| &*game[loot.item].name),
        drop_level: creature.loot.and_then(|loot| loot.level),
    }
}

fn skill(game: &Game, id: SkillId) -> SkillEntry<'_> {
    let (skill, does) = (&game[id], game.describe_skill(id));
    SkillEntry { name: &skill.name, key: &skill.key, cost: skill.cost, aimed: skill.aimed, does }
}

fn effect(game: &Game, id: EffectId) -> EffectEntry<'_> {
    let kind = match game[id].kind {
        EffectKind::Buff => "buff",
        EffectKind::Debuff => "debuff",
    };
    let (lasts, does) = (game.describe_duration(id), game.describe_effect(id));
    EffectEntry { name: &game[id].name, key: &game[id].key, kind, lasts, does }
}

fn item(game: &Game, id: ItemId) -> ItemEntry<'_> {
    let (item, does) = (&game[id], game.describe_item(id));
    ItemEntry { name: &item.name, key: &item.key, stack: item.stack, does }
}

fn terrain(game: &Game, id: TerrainId) -> TerrainEntry<'_> {
    let names = |types: &[TypeId]| types.iter().map(|&id| &*game[id].name).collect();
    let (favours, hinders) = (names(&game[id].favours), names(&game[id].hinders));
    TerrainEntry { name: &game[id].name, tile: game[id].tile, favours, hinders }
}
