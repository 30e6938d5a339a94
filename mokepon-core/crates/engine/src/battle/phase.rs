//! Where a battle stands in its turn.

use serde::{Deserialize, Serialize};

use super::{Ending, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// With a tag of its own it takes one comparison to ask, which a turn does many times.
#[repr(u8)]
#[doc(hidden)]
pub enum Phase {
    ToAct(Side),
    /// This side's fighter has fainted, and the turn waits for its replacement.
    Replacing(Side, Interruption),
    Over(Ending),
}

/// Where in a turn a fighter fainted. The turn goes on from there once it has been replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interruption {
    /// The part of the turn that the faint cut short.
    pub stage: Stage,
    /// The side that acted last.
    pub actor: Side,
}

/// A part of a turn in which a fighter can faint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The use of an item.
    Item,
    /// A skill, with all that it sets off.
    Action,
    /// The countdown of the actor's `after-acting` effects.
    AfterActing,
    /// The turn's end.
    TurnEnd,
    /// The wait for a cooldown.
    Cooldown,
}

impl Stage {
    pub(super) const ALL: [Self; 5] =
        [Self::Item, Self::Action, Self::AfterActing, Self::TurnEnd, Self::Cooldown];
}

impl Interruption {
    /// A faint in this part of a turn.
    pub fn new(stage: Stage, actor: Side) -> Self {
        Self { stage, actor }
    }
}
