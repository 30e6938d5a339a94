use serde::{Deserialize, Serialize};

use super::Hooks;

macro_rules! triggers {
    ($($(#[$doc:meta])* $variant:ident $key:literal $hook:ident $when:literal,)*) => {
        /// A moment at which an effect can do something.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Trigger { $($(#[$doc])* $variant,)* }

        impl Trigger {
            #[doc(hidden)]
            pub const ALL: [Self; 12] = [$(Self::$variant,)*];

            /// The word for it in data keys.
            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)* }
            }

            /// As a description of an effect says it.
            pub(super) fn when(self) -> &'static str {
                match self { $(Self::$variant => $when,)* }
            }
        }

        impl Hooks {
            #[inline(always)]
            pub const fn trigger(trigger: Trigger) -> Self {
                match trigger { $(Trigger::$variant => Self::$hook,)* }
            }
        }
    };
}

triggers! {
    /// Its owner's attack lands.
    Attack "onAttack" ON_ATTACK "when attacking",
    /// An attack lands on its owner.
    Attacked "onAttacked" ON_ATTACKED "when attacked",
    /// A turn ends.
    TurnEnd "onTurnEnd" ON_TURN_END "each turn's end",
    /// It has been applied.
    Apply "onApply" ON_APPLY "when applied",
    /// It has changed the amount of an effect that was being applied.
    Modify "onModify" ON_MODIFY "when that counts",
    /// It has been removed.
    Remove "onRemove" ON_REMOVE "when removed",
    /// Its owner is about to use a skill or to pass.
    BeforeAction "beforeAction" BEFORE_ACTION "before acting",
    /// Its owner has done so, or has been stopped.
    AfterAction "afterAction" AFTER_ACTION "after acting",
    /// A blow of an attack is about to land on its owner.
    BeforeHit "beforeHit" BEFORE_HIT "before a hit",
    /// Its owner has come into the fight.
    Enter "onEnter" ON_ENTER "when coming in",
    /// Its owner is about to leave the fight by choice.
    Leave "onLeave" ON_LEAVE "when leaving",
    /// Its owner's hp has fallen to 0.
    Faint "onFaint" ON_FAINT "when fainting",
}

impl Trigger {
    /// Whether its steps answer an attack, and so go where a skill's would.
    #[doc(hidden)]
    pub fn is_of_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Attacked | Self::BeforeHit)
    }

    /// Whether it can have a `damage` that multiplies the attack.
    pub(crate) fn scales_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Attacked)
    }
}
