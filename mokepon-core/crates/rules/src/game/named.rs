//! JSON that can be read without the game: names and keys in place of ids.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Game;

/// What stands for each id, by its kind and its index.
#[derive(Debug)]
pub(crate) struct Labels(Vec<(&'static str, Vec<String>)>);

thread_local! {
    // Serde passes nothing down to a field, so the labels wait here while a value is written.
    static LABELS: RefCell<Option<Arc<Labels>>> = const { RefCell::new(None) };
}

/// A value that serialises with names and keys where it has ids. See [`Game::named`].
#[derive(Clone, Copy)]
pub struct Named<'g, T> {
    game: &'g Game,
    /// The value.
    pub value: T,
}

impl Game {
    /// Wraps events or actions for serde. On its own an id is written as its index, which only the
    /// same `Game` can read.
    ///
    /// ```
    /// # use mokepon_core::{Action, Game};
    /// let game = Game::classic();
    /// let action = Action::Skill(game.skill("Pocket Sand")?);
    /// assert_eq!(serde_json::to_string(&game.named(action))?, r#"{"skill":"pocket-sand"}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn named<T: Serialize>(&self, value: T) -> Named<'_, T> {
        Named { game: self, value }
    }

    fn all_labels(&self) -> Labels {
        Labels(vec![
            ("CreatureId", self.creatures().map(|id| self[id].name.clone()).collect()),
            ("TerrainId", self.terrains().map(|id| self[id].name.clone()).collect()),
            ("SkillId", self.skills().map(|id| self[id].key.clone()).collect()),
            ("EffectId", self.effects().map(|id| self[id].key.clone()).collect()),
            ("ItemId", self.items().map(|id| self[id].key.clone()).collect()),
            ("StatId", self.own_stats().map(|id| self[id].name.clone()).collect()),
            ("FormulaId", self.formulas.all.iter().map(|it| it.text.clone()).collect()),
        ])
    }
}

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        struct Restore(Option<Arc<Labels>>);
        impl Drop for Restore {
            fn drop(&mut self) {
                LABELS.set(self.0.take());
            }
        }
        let labels = self.game.labels.get_or_init(|| Arc::new(self.game.all_labels()));
        let _restore = Restore(LABELS.replace(Some(Arc::clone(labels))));
        self.value.serialize(to)
    }
}

impl<T: fmt::Debug> fmt::Debug for Named<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// An id from another game stays a number.
pub(super) fn write_id<S: Serializer>(kind: &str, index: u32, to: S) -> Result<S::Ok, S::Error> {
    let labels = LABELS.with_borrow(Clone::clone);
    let of_kind = labels.iter().flat_map(|it| &it.0).find(|(of, _)| *of == kind);
    match of_kind.and_then(|(_, labels)| labels.get(index as usize)) {
        Some(label) => to.serialize_str(label),
        None => to.serialize_u32(index),
    }
}
