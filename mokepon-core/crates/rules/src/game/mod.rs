//! The checked, immutable rules and roster.

// A new word of the vocabulary must fail to compile wherever it needs handling.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod cause;
#[doc(hidden)]
#[allow(missing_docs, reason = "it is no part of the API")]
pub mod code;
mod creature;
mod creature_type;
mod describe;
mod effect;
mod expression;
mod formula;
mod fraction;
mod hooks;
mod id;
mod item;
mod map;
mod message;
mod named;
mod names;
mod own_stat;
mod ratio;
mod settings;
mod side;
mod skill;
mod stat;
mod step;
mod summary;
mod team;
mod template;
mod terrain;
mod trigger;

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

pub use cause::Cause;
pub use creature::{Carried, Creature, Loot, Trait};
pub use creature_type::CreatureType;
pub use effect::{
    Adjustment, Countdown, Effect, EffectKind, Modifier, Prevented, Reaction, Stacking,
};
pub use expression::{
    Binary, Expr, Fact, Facts, FighterFact, Group, Lookup, Meaning, Mention, SkillFact, SkillKind,
    Span, TermRange, Unary, Whose,
};
pub use formula::{Formula, FormulaId, Formulas, Share};
pub use fraction::Fraction;
pub use id::{CreatureId, EffectId, ItemId, SkillId, StatId, TeamId, TerrainId, TypeId};
pub use item::{Item, ItemKind, Tool};
pub use map::{Direction, Map, Marker, Point, Tile};
pub use named::Named;
pub use own_stat::{AnyStat, OwnStat, StatWays};
pub use ratio::Ratio;
pub use settings::{Clock, DamageRoll, Layout, Rounding, Settings};
pub use side::{BySide, Holder, Side};
pub use skill::{Price, Skill};
pub use stat::{Stat, Stats};
pub use step::{Amount, Condition, Control, Deed, Step, StepLine, Verb, Who};
pub use team::{LineupError, Team, TeamPlace};
pub use terrain::{Affinity, Terrain};
pub use trigger::Trigger;
pub use {
    creature::Menu,
    effect::Passage,
    hooks::Hooks,
    id::Id,
    message::{MESSAGES, Message},
    names::Names,
    summary::{Multiplier, Summaries, Summary},
    template::{Hole, Piece, Template, TemplateError, placeholders},
};

use crate::load::Parameter;
use crate::text::UnknownName;

/// Rules, a roster and perhaps a map, all checked. Get one from [`Game::classic`] or a
/// [`Loader`](crate::load::Loader).
///
/// Index it with an id to read a definition. An id from another game may panic.
///
/// ```
/// # use mokepon_core::Game;
/// let game = Game::classic();
/// let lance = game.skill("lance")?;
/// assert_eq!(game[lance].cost, 4);
/// # Ok::<(), mokepon_core::UnknownName>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) settings: Settings,
    #[doc(hidden)]
    pub types: Definitions<TypeId, CreatureType>,
    #[doc(hidden)]
    pub terrains: Definitions<TerrainId, Terrain>,
    #[doc(hidden)]
    pub skills: Definitions<SkillId, Skill>,
    #[doc(hidden)]
    pub effects: Definitions<EffectId, Effect>,
    pub(crate) own_stats: Definitions<StatId, OwnStat>,
    #[doc(hidden)]
    pub formulas: Arc<Formulas>,
    #[doc(hidden)]
    pub summaries: Summaries,
    /// All that its effects and steps have.
    #[doc(hidden)]
    pub hooks: Hooks,
    #[doc(hidden)]
    pub items: Definitions<ItemId, Item>,
    #[doc(hidden)]
    pub creatures: Definitions<CreatureId, Creature>,
    pub(crate) teams: Definitions<TeamId, Team>,
    pub(crate) map_order: Vec<ItemId>,
    pub(crate) battle_order: Vec<ItemId>,
    #[doc(hidden)]
    pub messages: Vec<Option<Template>>,
    /// The patterns of a program's own lines, which the log checker passes over.
    #[doc(hidden)]
    pub ignored: Vec<String>,
    pub(crate) map: Option<Map>,
    #[doc(hidden)]
    pub data: BTreeMap<String, String>,
    /// A hash of `data`, by which a bot knows that what it remembers is of another game.
    #[doc(hidden)]
    pub fingerprint: u64,
    /// Says a `saysLast` at every turn's end, as version 0.1.0 did. Only its records need that.
    #[doc(hidden)]
    pub repeats_says_last: bool,
    pub(crate) labels: OnceLock<Arc<named::Labels>>,
    pub(crate) parameters: Arc<OnceLock<Vec<Parameter>>>,
}

/// The definitions of one kind.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Definitions<I, T> {
    pub all: Vec<T>,
    pub names: Names<I>,
}

macro_rules! definitions {
    ($($one:ident $all:ident $what:literal $id:ident => $definition:ident,)*) => {$(
        impl Game {
            #[doc = concat!("Finds a ", $what, " by its name or key, in any letter case.")]
            pub fn $one(&self, name: &str) -> Result<$id, UnknownName> {
                self.$all.names.find(name)
            }

            #[doc = concat!("Every ", $what, ", in order.")]
            #[inline]
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $id> + Clone + use<> {
                (0..self.$all.all.len()).map($id::at)
            }
        }

        impl Index<$id> for Game {
            type Output = $definition;

            #[inline]
            fn index(&self, id: $id) -> &$definition {
                &self.$all.all[id.index()]
            }
        }
    )*};
}

definitions! {
    creature creatures "creature" CreatureId => Creature,
    skill skills "skill" SkillId => Skill,
    effect effects "status effect" EffectId => Effect,
    item items "kind of item" ItemId => Item,
    terrain terrains "terrain" TerrainId => Terrain,
    creature_type types "creature type" TypeId => CreatureType,
    team teams "team" TeamId => Team,
    own_stat own_stats "stat beyond the six" StatId => OwnStat,
}

impl Game {
    /// The rules that belong to no creature, skill, effect or item.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every item, in the order in which the map lists them.
    pub fn items_in_map_order(&self) -> &[ItemId] {
        &self.map_order
    }

    /// Every item, in the order in which a battle lists them.
    pub fn items_in_battle_order(&self) -> &[ItemId] {
        &self.battle_order
    }

    /// The overworld, if the data has one.
    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref()
    }

    /// The creatures that a terrain treats in this way, in roster order.
    pub fn creatures_with(
        &self,
        affinity: Affinity,
        terrain: TerrainId,
    ) -> impl Iterator<Item = CreatureId> {
        self.creatures().filter(move |&id| self.affinity(id, terrain) == affinity)
    }

    /// What a terrain does to a creature, given all its types.
    pub fn affinity(&self, creature: CreatureId, terrain: TerrainId) -> Affinity {
        self[terrain].affinity(&self[creature].types)
    }

    /// Every key and value that the game was built from, the classic rules and all overrides
    /// included. [`Loader::from_data`](crate::load::Loader::from_data) builds the same game from them.
    pub fn data(&self) -> &BTreeMap<String, String> {
        &self.data
    }

    /// Whether another game was built from the same data, going by a hash of that.
    pub fn has_same_data(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }

    /// This game with the log that version 0.1.0 gave it, if that can differ.
    #[doc(hidden)]
    pub fn with_repeated_says_last(&self) -> Option<Self> {
        let repeats = |effect: &Effect| {
            effect.countdown == Countdown::AfterActing && effect.says_last.is_some()
        };
        (self.settings.clock == Clock::Cooldown && self.effects.all.iter().any(repeats))
            .then(|| Self { repeats_says_last: true, ..self.clone() })
    }

    #[doc(hidden)]
    pub fn message(&self, message: Message) -> Option<&Template> {
        self.messages[message as usize].as_ref()
    }
}
