use mokepon_rules::game::{BySide, Side};
use serde::{Deserialize, Serialize};

/// How a battle ended, for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The enemy fainted.
    Win,
    /// The player fainted.
    Loss,
    /// The turn limit was reached, both sides fell together, or a step said so.
    Draw,
}

impl Ending {
    /// The side that is left standing alone.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Win => Some(Side::Player),
            Self::Loss => Some(Side::Enemy),
            Self::Draw => None,
        }
    }

    #[doc(hidden)]
    pub fn after_faint_of(side: Side) -> Self {
        BySide { player: Self::Loss, enemy: Self::Win }[side]
    }
}
