use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two seats in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Acts first, and is the side whose wins are counted.
    Player,
    /// The other one.
    Enemy,
}

impl Side {
    /// The player, then the enemy.
    pub const BOTH: [Self; 2] = [Self::Player, Self::Enemy];

    /// The opposite side.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Enemy,
            Self::Enemy => Self::Player,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(BySide { player: "player", enemy: "enemy" }[*self])
    }
}

/// Whose a stat or an effect is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// One fighter's.
    Fighter,
    /// A side's: it passes to each member that comes in.
    Side,
    /// The field's: both sides have it, and it passes on as a side's does.
    Field,
}

/// A value for each [`Side`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct BySide<T> {
    /// The player's.
    pub player: T,
    /// The enemy's.
    pub enemy: T,
}

impl<T> BySide<T> {
    /// Both, each changed in the same way.
    #[inline]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> BySide<U> {
        BySide { player: change(self.player), enemy: change(self.enemy) }
    }

    /// Both, borrowed.
    #[inline]
    pub fn as_mut(&mut self) -> BySide<&mut T> {
        BySide { player: &mut self.player, enemy: &mut self.enemy }
    }

    /// Makes the player's value, then the enemy's.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { player: value(Side::Player), enemy: value(Side::Enemy) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Player => &self.player,
            Side::Enemy => &self.enemy,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Player => &mut self.player,
            Side::Enemy => &mut self.enemy,
        }
    }
}
