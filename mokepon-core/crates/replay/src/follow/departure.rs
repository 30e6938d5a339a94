//! The moments of a battle, the ways in which a log can depart from them, and what each way costs.

use std::sync::Arc;

use mokepon_engine::battle::{Action, Cause, Event, Side};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{CreatureId, Hole};

use super::{Cursor, KnownBattle};

/// The start or an action, and the battle after it.
#[derive(Clone, Debug)]
pub struct Moment {
    pub events: Vec<Event>,
    pub battle: KnownBattle,
}

impl Moment {
    /// One in which nothing happens.
    pub fn still(battle: &KnownBattle) -> Arc<Self> {
        Arc::new(Self { events: Vec::new(), battle: battle.clone() })
    }

    /// The skill, pass or switch that it begins with.
    pub fn action(&self) -> Option<(Side, Action)> {
        self.events.iter().find_map(|event| match *event {
            Event::SkillUsed { side, skill, .. } | Event::Stopped { side, skill, .. } => {
                Some((side, Action::Skill(skill)))
            }
            Event::Passed { side, .. } => Some((side, Action::Pass)),
            Event::Switched { side, place, .. } => Some((side, Action::Switch(place))),
            _ => None,
        })
    }
}

/// How unlikely an explanation's departures are. Of several explanations, the cheapest stands.
pub type Cost = u32;

/// A place where the log is not what the rules give.
#[derive(Clone, Debug)]
pub struct Departure {
    pub at: Cursor,
    pub off: Off,
    /// The action as the rules had it when this came up.
    pub seen: Arc<Moment>,
}

/// What is off. `line` is which of a saying's lines.
#[derive(Clone, Copy, Debug)]
pub enum Off {
    /// The text says this, in other words. `likeness` is from 0 to 1.
    Misworded { saying: Saying, line: usize, likeness: f64 },
    /// The program's own line, which tells of nothing that the game does.
    Added,
    /// One of the game's messages, where nothing of the kind happened.
    Uncalled,
    /// This was not said.
    Missing { saying: Saying, line: usize },
    /// Something else stands in this saying's place.
    Replaced { saying: Saying, line: usize },
    /// A number is wrong.
    Figure { saying: Saying, line: usize, hole: Hole, found: f64 },
    /// The rules refuse the action.
    Refused { side: Side, action: Action },
    /// It is not this side's turn.
    OutOfTurn { side: Side },
    /// No choices would put the action at this point of a turn under the speed clock.
    OutOfOrder { side: Side, action: Action },
    /// A creature comes in that is not on this side's bench.
    NoMember { side: Side, creature: CreatureId },
    /// The log has this side faint while it has hp left.
    EarlyFaint { side: Side },
    /// The log plays on after this side has fainted.
    LateFaint { side: Side },
}

impl Off {
    /// What one departure from a rule costs, roughly.
    pub const RULE: Cost = 100;

    pub fn at(self, at: Cursor, seen: &Arc<Moment>) -> Departure {
        Departure { at, off: self, seen: Arc::clone(seen) }
    }

    pub fn cost(&self) -> Cost {
        match *self {
            Self::Misworded { likeness, .. } => 10 + (35.0 * (1.0 - likeness)) as Cost,
            Self::Added => 50,
            Self::Missing { .. } => 80,
            Self::Figure { .. } => 90,
            Self::Uncalled => 110,
            Self::Refused { .. }
            | Self::OutOfOrder { .. }
            | Self::NoMember { .. }
            | Self::EarlyFaint { .. }
            | Self::LateFaint { .. } => Self::RULE,
            Self::Replaced { .. } => 115,
            Self::OutOfTurn { .. } => 130,
        }
    }

    /// Whether the battle went by the rules all the same.
    pub fn is_of_wording(&self) -> bool {
        matches!(self, Self::Misworded { .. } | Self::Added)
    }
}

/// Where the steps of a skill, an item or a reaction last began among some events.
pub fn start_of_deed(events: &[Event], cause: Cause) -> Option<usize> {
    events.iter().rposition(|it| matches!(*it, Event::Resolving { cause: of, .. } if of == cause))
}
