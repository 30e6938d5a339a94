//! The questions that the engine asks of chance, and the dice that answer them.

pub(crate) mod chacha;
mod seeded;

use mokepon_rules::game::{Side, Step, TeamPlace};
pub use seeded::SeededDice;
pub(crate) use seeded::SetUpWords;

/// What a roll is for. [`SeededDice`] keep the kinds apart, so that one cannot shift another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// Picks the player's creature.
    Player,
    /// Picks the enemy.
    Enemy,
    /// Picks the terrain.
    Terrain,
    /// The random policy's pick for the coming action.
    Choice,
    /// A skill's own hit, step or wording.
    Skill,
    /// Anything else: a trigger, an item, the damage roll, a tie in speed, or a game of your own.
    Other,
}

/// A source of chance.
pub trait Dice {
    /// One of `0..n`, each as likely as the next. `n` is at least 1.
    fn one_of(&mut self, n: u32, roll: Roll) -> u32;

    /// Whether a chance of `a` in `b` comes up. `a` is at most `b`, and `b` is at least 1.
    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool;

    /// One of `n` wordings. The answer changes nothing but the log.
    #[inline]
    fn wording(&mut self, n: u32, roll: Roll) -> u32 {
        self.one_of(n, roll)
    }

    /// One of `n` creatures, for a place on a side's bench.
    #[inline]
    fn member(&mut self, n: u32, _side: Side, _place: TeamPlace) -> u32 {
        self.one_of(n, Roll::Other)
    }

    /// The number that a step goes on with. Only the log checker changes it, to what a log says.
    #[doc(hidden)]
    #[inline(always)]
    fn number_of(&mut self, _: &Step, number: u32) -> u32 {
        number
    }

    /// An action other than an item begins, or under the speed clock is chosen.
    #[inline]
    fn begin_action(&mut self) {}

    /// Lets seeded dice find the copy of the rules that is compiled for them.
    #[doc(hidden)]
    #[inline]
    fn as_seeded(&mut self) -> Option<&mut SeededDice> {
        None
    }
}

/// Dice that roll with any [`rand::Rng`], one word a roll.
#[derive(Clone, Debug)]
pub struct RngDice<R>(pub R);

impl<R: rand::Rng> Dice for RngDice<R> {
    fn one_of(&mut self, n: u32, _: Roll) -> u32 {
        one_of(self.0.next_u32(), n)
    }

    fn chance(&mut self, a: u64, b: u64, _: Roll) -> bool {
        chance(self.0.next_u32(), a, b)
    }
}

// `rand`'s own range methods change between versions, so the seed contract spells these two out.

#[inline]
#[doc(hidden)]
pub fn one_of(word: u32, n: u32) -> u32 {
    ((u64::from(word) * u64::from(n)) >> 32) as u32
}

#[inline]
#[doc(hidden)]
pub fn chance(word: u32, a: u64, b: u64) -> bool {
    (u128::from(word) * u128::from(b)) >> 32 < u128::from(a)
}
