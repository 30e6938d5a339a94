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

mod entries;

use std::str::FromStr;

pub use entries::{
    ChartEntry, CreatureEntry, EffectEntry, ItemEntry, SkillEntry, TeamEntry, TerrainEntry,
    TypeEntry,
};
use entries::{creature, creature_type, effect, item, skills, team, terrain};
use serde::Serialize;

use crate::game::Game;
use crate::text::{UnknownName, keyword};

/// The lists that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<Vec<TypeEntry<'g>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teams: Option<Vec<TeamEntry<'g>>>,
}

/// One of a catalogue's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Creatures,
    Skills,
    Effects,
    Items,
    Terrains,
    Types,
    Teams,
}

impl<'g> Catalogue<'g> {
    /// These lists of a game. [`Kind::ALL`] asks for every one.
    pub fn of(game: &'g Game, kinds: &[Kind]) -> Self {
        let wants = |kind| kinds.contains(&kind);
        let items = game.items_in_map_order().iter().map(|&id| item(game, id));
        let creatures = game.creatures().map(|id| creature(game, &game[id]));
        Self {
            creatures: wants(Kind::Creatures).then(|| creatures.collect()),
            skills: wants(Kind::Skills).then(|| skills(game)),
            effects: wants(Kind::Effects)
                .then(|| game.effects().map(|id| effect(game, id)).collect()),
            items: wants(Kind::Items).then(|| items.collect()),
            terrains: wants(Kind::Terrains)
                .then(|| game.terrains().map(|id| terrain(game, id)).collect()),
            types: wants(Kind::Types)
                .then(|| game.types().map(|id| creature_type(game, id)).collect()),
            teams: wants(Kind::Teams).then(|| game.teams().map(|id| team(game, id)).collect()),
        }
    }
}

impl Kind {
    /// Every list, in order.
    pub const ALL: &[Self] = &[
        Self::Creatures,
        Self::Skills,
        Self::Effects,
        Self::Items,
        Self::Terrains,
        Self::Types,
        Self::Teams,
    ];

    /// The lists worth showing of a game: all but a type chart or teams that it does not have.
    pub fn used_in(game: &Game) -> Vec<Self> {
        let is_used = |kind: &Self| match kind {
            Self::Types => game.has_chart(),
            Self::Teams => game.teams().len() > 0,
            Self::Creatures | Self::Skills | Self::Effects | Self::Items | Self::Terrains => true,
        };
        Self::ALL.iter().copied().filter(is_used).collect()
    }

    /// The word for it on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Creatures => "creatures",
            Self::Skills => "skills",
            Self::Effects => "effects",
            Self::Items => "items",
            Self::Terrains => "terrains",
            Self::Types => "types",
            Self::Teams => "teams",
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
            Self::Types => game.creature_type(name).is_ok(),
            Self::Teams => game.team(name).is_ok(),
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
