use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use crate::battle::Ending;

/// The standard deviations either side of the mean that hold 95% of a normal distribution.
#[doc(hidden)]
pub const Z: f64 = 1.959_963_984_540_054;

/// The totals of many battles, for the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// All battles.
    pub battles: u64,
    /// Battles won.
    pub wins: u64,
    /// Battles lost.
    pub losses: u64,
    /// Battles that reached the turn limit.
    pub draws: u64,
    /// Battles that stopped because a script ran out.
    pub unfinished: u64,
    /// All turns begun.
    pub turns: u64,
}

impl Tally {
    /// Counts one battle.
    #[inline]
    pub fn record(&mut self, ending: Option<Ending>, turns: u32) {
        self.battles += 1;
        self.wins += u64::from(ending == Some(Ending::Win));
        self.losses += u64::from(ending == Some(Ending::Loss));
        self.draws += u64::from(ending == Some(Ending::Draw));
        self.unfinished += u64::from(ending.is_none());
        self.turns += u64::from(turns);
    }

    /// A count as a share of all battles, or 0 if there are none.
    pub fn per_battle(&self, count: u64) -> f64 {
        count as f64 / self.battles.max(1) as f64
    }

    /// The share of battles won.
    pub fn win_rate(&self) -> f64 {
        self.per_battle(self.wins)
    }

    /// Wilson's 95% interval for the chance to win, low end first.
    pub fn interval(&self) -> (f64, f64) {
        let (wins, battles) = (self.wins as f64, self.battles as f64);
        let reach = Z * (wins * (1.0 - self.win_rate()) + Z * Z / 4.0).sqrt();
        let end = |reach: f64| (wins + Z * Z / 2.0 + reach) / (battles + Z * Z);
        // Rounding must not push an end past a rate of exactly 0 or 1.
        (end(-reach).clamp(0.0, self.win_rate()), end(reach).clamp(self.win_rate(), 1.0))
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            battles: self.battles + other.battles,
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            turns: self.turns + other.turns,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}
