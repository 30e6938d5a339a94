//! Events and actions as JSON that can be read without the game.

use mokepon_engine::battle::{
    Action, BySide, Cause, DamageSum, Ending, Event, Figures, HitChance, Limit, Side,
};
use mokepon_rules::game::{
    Affinity, CreatureId, Direction, EffectId, Fraction, Game, ItemId, Marker, Point, SkillId,
    Stat, TeamPlace, TerrainId, Trigger,
};
use serde::Serialize;
use serde_json::Value;

use crate::world::WorldEvent;

/// An event, an action, or a list of them.
pub trait HasIds: Serialize {
    /// It as JSON, with names and keys where it has ids. Plain serde writes an id as its index,
    /// which only the same `Game` can read.
    ///
    /// ```
    /// # use mokepon_core::{Action, Game, HasIds};
    /// let game = Game::classic();
    /// let action = Action::Skill(game.skill("Pocket Sand")?);
    /// assert_eq!(action.to_json(&game).to_string(), r#"{"skill":"pocket-sand"}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn to_json(&self, game: &Game) -> Value {
        let mut json = serde_json::to_value(self).expect("events are plain data");
        self.name_ids(game, &mut json);
        json
    }

    /// Replaces each id with its name in `json`, which is what serde made of `self`.
    #[doc(hidden)]
    fn name_ids(&self, _: &Game, _: &mut Value) {}
}

macro_rules! ids {
    ($($id:ty => $all:ident.$name:ident,)*) => {$(
        impl HasIds for $id {
            fn name_ids(&self, game: &Game, json: &mut Value) {
                // An id from another game stays a number.
                if let Some(definition) = game.$all.all.get(self.index()) {
                    *json = definition.$name.as_str().into();
                }
            }
        }
    )*};
}

ids! {
    CreatureId => creatures.name,
    TerrainId => terrains.name,
    SkillId => skills.key,
    EffectId => effects.key,
    ItemId => items.key,
}

macro_rules! without_ids {
    ($($plain:ty),*) => {$(impl HasIds for $plain {})*};
}

without_ids!(bool, u8, u16, u32, u64, Side, Stat, Trigger, Ending, Limit, Figures);
without_ids!(HitChance, DamageSum, Affinity, Direction, Marker, Point, Fraction, TeamPlace);

/// Visits every field of every variant, so that a new one of either fails to compile until it is
/// listed. What happens to a field depends on its type alone.
macro_rules! variants {
    ($enum:ty: $($variant:ident { $($field:ident),* })* $(, $wrapper:ident(_))?) => {
        impl HasIds for $enum {
            fn name_ids(&self, game: &Game, json: &mut Value) {
                match self {
                    $(Self::$variant { $($field),* } => {
                        $(if let Some(json) = json.get_mut(stringify!($field)) {
                            $field.name_ids(game, json);
                        })*
                    })*
                    $(Self::$wrapper(inner) => inner.name_ids(game, json),)?
                }
            }
        }
    };
}

variants! { Event:
    Began { creatures, terrain, tool, enemy_tool }
    SkillUsed { side, skill, energy, time }
    Passed { side, held, time }
    ItemUsed { item, left, side }
    Equipped { item, side }
    Aimed { side, chance, hit }
    Triggered { side, effect, trigger }
    Resolving { side, cause }
    Resolved { side, cause, wording, figures }
    Damaged { side, cause, amount, blocked, from, to, sum }
    StatChanged { side, cause, stat, from, to }
    BlockChanged { side, from, to }
    EffectApplied { side, effect, amount, applier }
    EffectChanged { side, effect, from, to, countdown }
    EffectRemoved { side, effect }
    EffectResisted { side, effect }
    EffectFading { side, effect }
    ToolWorn { item, wear, side }
    ToolBroke { item, left, side }
    Dropped { item }
    LimitReached { limit }
    TurnEnded { turn }
    ActionEnded { side, hp }
    Ended { ending, turns }
    Benched { side, place, creature }
    Revealed { actions, speeds, first }
    Switched { side, from, to, place, replacement, time }
    Fainted { side }
    Charted { side, skill, factor }
    Stepped { side, cause, step, figures }
}

variants! { Cause:
    Skill { skill }
    Item { item }
    Effect { effect, trigger }
}

variants! { WorldEvent:
    Moved { direction, to, terrain }
    Encountered { creature, marker, terrain, affinity }
    RanAway { creature, to }
    Beat { creature, at, wins }
    PickedUp { item, at, count }
    BoxLeft { item, at }
    GameOver {}
    Finished { wins },
    Battle(_)
}

impl HasIds for Action {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        match self {
            Self::Skill(skill) => skill.name_ids(game, &mut json["skill"]),
            Self::Item(item) => item.name_ids(game, &mut json["item"]),
            Self::Pass | Self::Switch(_) => {}
        }
    }
}

impl<T: HasIds> HasIds for BySide<T> {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        self.player.name_ids(game, &mut json["player"]);
        self.enemy.name_ids(game, &mut json["enemy"]);
    }
}

impl<T: HasIds> HasIds for Option<T> {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        if let Some(value) = self {
            value.name_ids(game, json);
        }
    }
}

impl<T: HasIds> HasIds for [T] {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        self.iter().enumerate().for_each(|(at, value)| value.name_ids(game, &mut json[at]));
    }
}
