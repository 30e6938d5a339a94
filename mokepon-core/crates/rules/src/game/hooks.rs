use super::{Countdown, Modifier, Trigger};

bitflags::bitflags! {
    /// The moments of a turn that some effect cares about, so that the engine skips the others.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[doc(hidden)]
    pub struct Hooks: u32 {
        const BONUS = 1;
        const ADJUSTMENT = 1 << 1;
        const PREVENTS = 1 << 2;
        const SAYS_LAST = 1 << 3;
        const COUNTS_TURN_ENDS = 1 << 4;
        const COUNTS_ACTIONS = 1 << 5;
        const COUNTS_TIME = 1 << 6;
        const ON_ATTACK = 1 << 7;
        const ON_ATTACKED = 1 << 8;
        const ON_TURN_END = 1 << 9;
        const ON_APPLY = 1 << 10;
        const ON_MODIFY = 1 << 11;
        const ON_REMOVE = 1 << 12;
        const SPEED = 1 << 13;
        /// These two are of steps and items, and no effect has them.
        const BLOCK = 1 << 14;
        const TOOL = 1 << 15;

        const LINGERING = Self::ON_TURN_END.bits() | Self::SAYS_LAST.bits();
        /// Those of a game whose effects only multiply, linger and run out.
        const COMMON = Self::LINGERING.bits() | Self::COUNTS_TURN_ENDS.bits() | Self::SPEED.bits();
    }
}

impl Hooks {
    #[inline(always)]
    pub const fn countdown(countdown: Countdown) -> Self {
        match countdown {
            Countdown::TurnEnd => Self::COUNTS_TURN_ENDS,
            Countdown::AfterActing => Self::COUNTS_ACTIONS,
            Countdown::Time => Self::COUNTS_TIME,
            Countdown::Never => Self::empty(),
        }
    }

    #[inline(always)]
    pub const fn trigger(trigger: Trigger) -> Self {
        match trigger {
            Trigger::Attack => Self::ON_ATTACK,
            Trigger::Attacked => Self::ON_ATTACKED,
            Trigger::TurnEnd => Self::ON_TURN_END,
            Trigger::Apply => Self::ON_APPLY,
            Trigger::Modify => Self::ON_MODIFY,
            Trigger::Remove => Self::ON_REMOVE,
        }
    }

    pub const fn modifier(modifier: Modifier) -> Self {
        match modifier {
            Modifier::DamageDealt(_) | Modifier::DamageTaken(_) | Modifier::MissChance(_) => {
                Self::empty()
            }
            Modifier::AttackBonus(_) | Modifier::BlockBonus(_) => Self::BONUS,
            Modifier::Gives(..) | Modifier::Receives(..) => Self::ADJUSTMENT,
            Modifier::Prevents(_) => Self::PREVENTS,
            Modifier::Speed(_) => Self::SPEED,
        }
    }
}
