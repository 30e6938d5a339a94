use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Affinity, Fraction, Ratio, Side, SkillId, StatWays, Stats};

/// The rules that belong to no creature, skill, effect or item.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Who acts when.
    pub clock: Clock,
    /// The turn after which a battle is a draw, unless its set-up says otherwise.
    pub max_turns: u32,
    /// The milliseconds that a turn takes, except under [`Clock::Cooldown`], and the default interval.
    pub turn_length: u16,
    /// The constant in the damage formula.
    pub damage_scale: u16,
    /// How the damage formula's result becomes a whole number.
    pub rounding: Rounding,
    /// What multiplies a skill's damage when its user has its type.
    pub same_type_bonus: Fraction,
    /// The range of a factor that is rolled for each attack.
    pub damage_roll: DamageRoll,
    /// The members that a side is made up to, unless a battle's set-up says otherwise.
    pub team_size: u8,
    /// Whether the enemy brings what it carries.
    pub enemy_items: bool,
    /// Whose `onTurnEnd` triggers run first at a turn's end.
    pub lingers_first: Side,
    /// The top of each stat's range.
    pub stat_caps: Stats,
    /// What terrain and a switch do to each of the six, in the order of [`Stat::ALL`](super::Stat::ALL).
    pub stat_ways: [StatWays; 6],
    /// The skill of a fighter that can use none of its own.
    pub fallback: Option<SkillId>,
    /// What multiplies the stats of a type that the terrain favours.
    pub advantage: Fraction,
    /// What multiplies the stats of a type that the terrain hinders.
    pub disadvantage: Fraction,
    /// Whether a new debuff on the player skips its first countdown.
    pub player_grace: bool,
    /// Whether tools never wear.
    pub creative: bool,
    /// How the log is set out.
    pub layout: Layout,
    /// Whether a log that is checked may have names in any letter case.
    pub any_case: bool,
}

/// Who acts when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The player, then the enemy, then the turn ends.
    Turns,
    /// Whoever's cooldown runs out first. Each action is a turn.
    Cooldown,
    /// Both choose in secret, and then the faster moves first.
    Speed,
}

/// A factor in whole percents, each as likely as the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DamageRoll {
    /// The lowest.
    pub low: u16,
    /// The highest, which is no lower.
    pub high: u16,
}

impl DamageRoll {
    /// Always 100%.
    pub const NONE: Self = Self { low: 100, high: 100 };
}

/// How the damage formula's result becomes a whole number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rounding {
    /// The fraction is dropped.
    #[default]
    Down,
    /// To the nearest whole number, and a half goes up.
    Nearest,
    /// Any fraction counts as a whole.
    Up,
}

/// How the log is set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A blank line before the player acts, and each detail on an indented line.
    Blocks,
    /// One line an action.
    Lines,
}

impl Settings {
    /// What multiplies a creature's stats on a terrain, unless that is neutral to it.
    pub fn factor(&self, affinity: Affinity) -> Option<Fraction> {
        match affinity {
            Affinity::Advantage => Some(self.advantage),
            Affinity::Neutral => None,
            Affinity::Disadvantage => Some(self.disadvantage),
        }
    }

    /// The six stats under a terrain's multiplier.
    pub(crate) fn scale(&self, stats: Stats, affinity: Affinity) -> Stats {
        Stats::from_fn(|stat| {
            let range = stat.lowest().into()..=self.stat_caps[stat].into();
            match self.stat_ways[stat as usize].scaled_by_terrain {
                true => self.scaled(stats[stat].into(), affinity, range) as u16,
                false => stats[stat],
            }
        })
    }

    /// A stat under a terrain's multiplier: rounded half up, then kept in range.
    pub(crate) fn scaled(&self, value: i32, affinity: Affinity, range: RangeInclusive<i32>) -> i32 {
        let factor = self.factor(affinity).unwrap_or(Fraction::ONE);
        let rounded = (Ratio::whole(value.into()) * factor.into()).round() as i32;
        rounded.min(*range.end()).max(*range.start())
    }
}
