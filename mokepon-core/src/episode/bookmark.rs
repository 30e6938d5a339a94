use super::Episode;
use crate::battle::Battle;
use crate::dice::SeededDice;

/// A moment of an [`Episode`], to go back to, or from which to tell what has happened since.
#[derive(Clone, Debug)]
pub struct Bookmark {
    pub(crate) battle: Battle,
    pub(crate) dice: SeededDice,
    pub(crate) actions: usize,
}

impl Episode {
    /// Marks the present.
    pub fn bookmark(&self) -> Bookmark {
        let (battle, dice) = (self.battle.clone(), self.dice.clone());
        Bookmark { battle, dice, actions: self.actions.len() }
    }

    /// Takes back all that has happened since a bookmark of this episode.
    pub fn return_to(&mut self, Bookmark { battle, dice, actions }: Bookmark) {
        self.actions.truncate(actions);
        (self.battle, self.dice, self.forfeited_by, self.tools_in_a_row) = (battle, dice, None, 0);
    }
}
