use mokepon_engine::battle::{Battle, Side};
use mokepon_engine::dice::SeededDice;

use super::Episode;

/// A moment of an [`Episode`], to go back to, or from which to tell what has happened since.
#[derive(Clone, Debug)]
pub struct Bookmark {
    pub(crate) battle: Battle,
    pub(crate) dice: SeededDice,
    pub(crate) actions: usize,
    forfeited_by: Option<Side>,
    tools_in_a_row: u32,
}

impl Bookmark {
    pub(crate) fn at_start(battle: Battle, dice: SeededDice) -> Self {
        Self { battle, dice, actions: 0, forfeited_by: None, tools_in_a_row: 0 }
    }
}

impl Episode {
    /// Marks the present.
    pub fn bookmark(&self) -> Bookmark {
        let (battle, dice) = (self.battle.clone(), self.dice.clone());
        let Self { forfeited_by, tools_in_a_row, .. } = *self;
        Bookmark { battle, dice, actions: self.actions.len(), forfeited_by, tools_in_a_row }
    }

    /// Takes back all that has happened since a bookmark of this episode.
    pub fn return_to(&mut self, mark: Bookmark) {
        self.actions.truncate(mark.actions);
        (self.battle, self.dice) = (mark.battle, mark.dice);
        (self.forfeited_by, self.tools_in_a_row) = (mark.forfeited_by, mark.tools_in_a_row);
    }
}
