//! The one thing that a lane can do: move a register by an amount.

use mokepon_rules::game::{Fraction, Stat};

use super::wide::Ints;

/// A fighter's registers are its stats, these two, and then a timer for each effect.
pub(super) const REGISTERS: usize = 32;
/// The lingering instances, oldest in the lowest bits, each as its effect's number.
pub(super) const QUEUE: usize = Stat::ALL.len();
/// A 1 at the place of the queue's next entry.
pub(super) const QUEUE_END: usize = QUEUE + 1;
pub(super) const FIRST_TIMER: usize = QUEUE + 2;

/// The player's registers, the enemy's, and as many again for formulas to work in.
pub(super) type LaneRegisters<S> = [Ints<S>; 4 * REGISTERS];

/// A register of whoever acts, or of its foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(usize);

/// One step of a skill or an effect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Op {
    pub source: Source,
    /// The amount is the source times this, rounded down.
    pub factor: Fraction,
    /// For a game's own damage formula, which takes it in place of the factor. Otherwise it is 0.
    pub power: Fraction,
    /// If not 0, a roll below this is added.
    pub ways: u32,
    pub change: Change,
}

/// What an amount is a multiple of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    One,
    /// The damage formula, from this strength and this defence. The classic one is at full power.
    Blow(Place, Place),
    Now(Place),
    Most(Place),
    /// The harm of the steps so far.
    Dealt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// Adds the amount, perhaps to 0 instead, up to the register's most.
    Rise { place: Place, afresh: bool },
    /// Subtracts the amount, down to `floor`.
    Fall { place: Place, floor: i32 },
}

impl Place {
    pub const fn new(of_foe: bool, register: usize) -> Self {
        Self(of_foe as usize * REGISTERS + register)
    }

    /// The one that stands for a register of a calculation, which uses only its second half.
    pub const fn scratch(register: usize) -> Self {
        Self(2 * REGISTERS + register % REGISTERS)
    }

    pub const fn register(self) -> usize {
        self.0 % REGISTERS
    }

    pub const fn is_of_foe(self) -> bool {
        self.0 >= REGISTERS
    }

    /// Another register of the same fighter.
    #[inline(always)]
    pub const fn beside(self, register: usize) -> Self {
        Self(self.0 & REGISTERS | register)
    }

    /// Its index among the [`LaneRegisters`].
    #[inline(always)]
    pub const fn index(self, actor: mokepon_rules::game::Side) -> usize {
        (self.0 ^ (actor as usize * REGISTERS)) % (4 * REGISTERS)
    }
}

impl Change {
    pub fn place(self) -> Place {
        let (Self::Rise { place, .. } | Self::Fall { place, .. }) = self;
        place
    }

    /// Whether it is damage, which can fell a fighter.
    pub fn harms(self) -> bool {
        matches!(self, Self::Fall { place, floor: 0 } if place.register() == Stat::Hp as usize)
    }
}
