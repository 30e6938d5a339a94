use super::{Affinity, CreatureId, Game, Holder, Stat, StatId, TerrainId};
use crate::limits;

/// A stat beyond the six: speed, or one that the data makes.
#[derive(Clone, Debug)]
pub struct OwnStat {
    /// The word for it in data.
    pub name: String,
    /// The bottom of its range.
    pub min: i32,
    /// The top of its range.
    pub max: i32,
    /// Whose it is.
    pub holder: Holder,
    /// Whether it is spent and refilled, so that its value at the start is its maximum.
    pub is_pool: bool,
    /// What terrain and a switch do to it.
    pub ways: StatWays,
    /// Whether a fighter's status leaves it out.
    pub silent: bool,
}

/// What terrain and a switch do to a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatWays {
    /// Whether an advantage or a disadvantage multiplies it.
    pub scaled_by_terrain: bool,
    /// Whether it goes back to its first value when its fighter leaves the fight.
    pub resets_on_switch: bool,
}

/// Any number of a fighter's that a step can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyStat {
    /// One of the six.
    Classic(Stat),
    /// One of the others.
    Own(StatId),
    /// The uses that are left of the skill at hand.
    Uses,
}

impl StatId {
    /// Every game has this one.
    pub const SPEED: Self = Self(0);
}

impl AnyStat {
    /// Hp.
    pub const HP: Self = Self::Classic(Stat::Hp);
    /// Energy.
    pub const ENERGY: Self = Self::Classic(Stat::Energy);
    /// Speed.
    pub const SPEED: Self = Self::Own(StatId::SPEED);

    /// The most that effects can multiply it to.
    #[doc(hidden)]
    pub fn most_when_multiplied(self) -> u32 {
        if self == Self::SPEED { limits::SPEED } else { limits::OWN_STAT as u32 }
    }

    /// The word for it in data.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Classic(stat) => stat.name(),
            Self::Own(stat) => &game[stat].name,
            Self::Uses => "uses",
        }
    }
}

impl Game {
    /// The stats that the data makes: all the own stats but speed.
    pub fn made_stats(&self) -> impl Iterator<Item = StatId> + Clone + use<> {
        self.own_stats().skip(1)
    }

    /// What a creature starts a battle with on a terrain.
    #[inline]
    pub fn first_value(&self, creature: CreatureId, stat: StatId, terrain: TerrainId) -> i32 {
        let (value, &OwnStat { min, max, ways, .. }) =
            (self[creature].own_stats[stat.index()], &self[stat]);
        let affinity = match ways.scaled_by_terrain {
            true => self.affinity(creature, terrain),
            false => Affinity::Neutral,
        };
        if affinity == Affinity::Neutral {
            value
        } else {
            self.settings.scaled(value, affinity, min..=max)
        }
    }
}
