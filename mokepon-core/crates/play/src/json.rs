//! Events and actions as JSON that can be read without the game.

use sealed::NameIds;
use serde::Serialize;
use serde_json::Value;

use crate::battle::{
    Action, BySide, Cause, DamageSum, Ending, Event, Figures, HitChance, Limit, Side,
};
use crate::game::{
    Affinity, CreatureId, Direction, EffectId, Fraction, Game, ItemId, Marker, Point, SkillId,
    Stat, TeamPlace, TerrainId, Trigger,
};
use crate::world::WorldEvent;

/// What [`Game::to_json`] takes: an event, an action, or a list of them.
pub trait HasIds: Serialize + sealed::Sealed {}

mod sealed {
    pub trait NameIds {
        /// Replaces each id with its name in `json`, which is what serde made of `self`.
        fn name_ids(&self, _: &super::Game, _: &mut super::Value) {}
    }

    pub trait Sealed: NameIds {}

    impl Sealed for super::Event {}
    impl Sealed for super::WorldEvent {}
    impl Sealed for super::Action {}
    impl<T: Sealed> Sealed for &[T] {}
    impl<T: Sealed> Sealed for Vec<T> {}
}

impl<T: Serialize + sealed::Sealed> HasIds for T {}

impl Game {
    /// Events or actions as JSON, with names and keys where they have ids.
    ///
    /// Plain serde writes an id as its index, which only this `Game` can read.
    ///
    /// ```
    /// # use mokepon_core::{Action, Game};
    /// let game = Game::classic();
    /// let action = Action::Skill(game.skill("Pocket Sand")?);
    /// assert_eq!(game.to_json(&action).to_string(), r#"{"skill":"pocket-sand"}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self, value: &impl HasIds) -> Value {
        let mut json = serde_json::to_value(value).expect("events are plain data");
        value.name_ids(self, &mut json);
        json
    }
}

macro_rules! ids {
    ($($id:ty => $all:ident.$name:ident,)*) => {$(
        impl NameIds for $id {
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
    ($($plain:ty),*) => {$(impl NameIds for $plain {})*};
}

without_ids!(bool, u8, u16, u32, u64, Side, Stat, Trigger, Ending, Limit, Figures);
without_ids!(HitChance, DamageSum, Affinity, Direction, Marker, Point, Fraction, TeamPlace);

/// Visits every field of every variant, so that a new one of either fails to compile until it is
/// listed. What happens to a field depends on its type alone.
macro_rules! variants {
    ($enum:ty: $($variant:ident { $($field:ident),* })* $(, $wrapper:ident(_))?) => {
        impl NameIds for $enum {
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

impl NameIds for Action {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        match self {
            Self::Skill(skill) => skill.name_ids(game, &mut json["skill"]),
            Self::Item(item) => item.name_ids(game, &mut json["item"]),
            Self::Pass | Self::Switch(_) => {}
        }
    }
}

impl<T: NameIds> NameIds for BySide<T> {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        self.player.name_ids(game, &mut json["player"]);
        self.enemy.name_ids(game, &mut json["enemy"]);
    }
}

impl<T: NameIds> NameIds for Option<T> {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        if let Some(value) = self {
            value.name_ids(game, json);
        }
    }
}

impl<T: NameIds> NameIds for &[T] {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        self.iter().enumerate().for_each(|(at, value)| value.name_ids(game, &mut json[at]));
    }
}

impl<T: NameIds> NameIds for Vec<T> {
    fn name_ids(&self, game: &Game, json: &mut Value) {
        self.as_slice().name_ids(game, json);
    }
}
