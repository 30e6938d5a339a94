use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of a creature's six numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    /// A fighter faints at 0.
    Hp,
    /// Pays for skills.
    Energy,
    /// Multiplies the damage dealt.
    Strength,
    /// Raises the chance to hit.
    Accuracy,
    /// Divides the damage taken.
    Defence,
    /// Lowers the chance to be hit.
    Dodge,
}

impl Stat {
    /// All six, in the order of a data file.
    pub const ALL: [Self; 6] =
        [Self::Hp, Self::Energy, Self::Strength, Self::Accuracy, Self::Defence, Self::Dodge];

    /// The word for it in data.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hp => "hp",
            Self::Energy => "energy",
            Self::Strength => "strength",
            Self::Accuracy => "accuracy",
            Self::Defence => "defence",
            Self::Dodge => "dodge",
        }
    }

    /// The least that a creature may have. Only damage takes hp below it.
    #[inline]
    pub fn lowest(self) -> u16 {
        matches!(self, Self::Hp | Self::Defence).into()
    }

    /// Whether it is spent and refilled, so that its value at the start is its maximum.
    #[inline]
    pub fn is_pool(self) -> bool {
        matches!(self, Self::Hp | Self::Energy)
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A number for each [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "BTreeMap<Stat, u16>")]
pub struct Stats([u16; 6]);

impl Stats {
    pub(crate) fn from_fn(value: impl FnMut(Stat) -> u16) -> Self {
        Self(Stat::ALL.map(value))
    }
}

impl From<Stats> for BTreeMap<Stat, u16> {
    fn from(stats: Stats) -> Self {
        Stat::ALL.into_iter().zip(stats.0).collect()
    }
}

impl Index<Stat> for Stats {
    type Output = u16;

    #[inline]
    fn index(&self, stat: Stat) -> &u16 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut u16 {
        &mut self.0[stat as usize]
    }
}
