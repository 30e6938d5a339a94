use serde::Serialize;
use serde_json::Value;

use crate::battle::{Action, Event};
use crate::game::Game;
use crate::world::WorldEvent;

/// What [`Game::to_json`] takes: an event, an action, or a list of them.
pub trait HasIds: Serialize + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}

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
        self.name_ids("", &mut json);
        json
    }

    /// A field that holds an id is named for its kind, as are the sides under `creatures`.
    fn name_ids(&self, field: &str, json: &mut Value) {
        match json {
            Value::Array(values) => values.iter_mut().for_each(|value| self.name_ids(field, value)),
            Value::Object(fields) => {
                for (name, value) in fields {
                    self.name_ids(if field == "creatures" { "creature" } else { name }, value);
                }
            }
            Value::Number(number) => {
                let index = number.as_u64().and_then(|index| usize::try_from(index).ok());
                if let Some(name) = index.and_then(|index| self.name_at(field, index)) {
                    *json = name.as_str().into();
                }
            }
            _ => {}
        }
    }

    fn name_at(&self, field: &str, index: usize) -> Option<&String> {
        match field {
            "creature" => self.creatures.all.get(index).map(|creature| &creature.name),
            "terrain" => self.terrains.all.get(index).map(|terrain| &terrain.name),
            "skill" => self.skills.all.get(index).map(|skill| &skill.key),
            "effect" => self.effects.all.get(index).map(|effect| &effect.key),
            "item" | "tool" => self.items.all.get(index).map(|item| &item.key),
            _ => None,
        }
    }
}
