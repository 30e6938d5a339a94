use serde::{Deserialize, Serialize};

use super::{Deed, Fraction, Template};

/// A state that a fighter can be in. An innate trait is an effect that it starts with.
#[derive(Clone, Debug)]
pub struct Effect {
    /// Its id in data keys, such as `bleeding`.
    pub key: String,
    /// Its name in the log.
    pub name: String,
    /// Whether it helps or harms its owner.
    pub kind: EffectKind,
    /// The amount that is applied where a step names none.
    pub amount: u16,
    /// What applying it again does.
    pub stacking: Stacking,
    /// When its amount falls.
    pub countdown: Countdown,
    /// Whether the log leaves it out.
    pub silent: bool,
    /// Whether it outlasts its owner's leaving the fight.
    pub stays_on_bench: bool,
    /// What it changes for as long as it lasts.
    pub modifiers: Vec<Modifier>,
    /// Whether its multipliers and miss chance count once for every instance. They then
    /// multiply with each other, and with the one factor of the other effects that counts.
    pub compounds: bool,
    /// What it does, and when.
    pub reactions: Vec<Reaction>,
    #[doc(hidden)]
    pub says_last: Option<Template>,
}

/// Whether an effect helps or harms its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// It helps.
    Buff,
    /// It harms.
    Debuff,
}

/// What applying an effect to a fighter that has it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// The amounts add up.
    Add,
    /// There is one more instance, with its own amount.
    Separate,
    /// The new amount replaces the old.
    Refresh,
}

/// When an effect's amount falls. At 0 the effect is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Countdown {
    /// By 1 at each turn's end.
    TurnEnd,
    /// By 1 after each of its owner's actions.
    AfterActing,
    /// By 1 each millisecond.
    Time,
    /// It is permanent.
    Never,
}

/// Something that an effect changes for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// Multiplies the damage that its owner deals. The lowest counts, unless it compounds.
    DamageDealt(Fraction),
    /// Multiplies the damage that its owner takes. The highest counts, unless it compounds.
    DamageTaken(Fraction),
    /// Makes its owner's aimed skills miss. The highest counts, unless it compounds.
    MissChance(Fraction),
    /// Adds to each of its owner's attacks.
    AttackBonus(Bonus),
    /// Adds to each block that its owner gains.
    BlockBonus(Bonus),
    /// Changes the amount of the effects of one kind that its owner applies.
    Gives(EffectKind, Adjustment),
    /// Changes the amount of the effects of one kind that are applied to its owner.
    Receives(EffectKind, Adjustment),
    /// Stops something altogether.
    Prevents(Prevented),
    /// Multiplies its owner's speed. Different effects compound.
    Speed(Fraction),
}

/// A number that an effect adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// This number.
    Fixed(u16),
    /// The effect's own amount.
    OfEffect,
}

/// A change to the amount of an effect that is being applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Adds.
    Plus(Bonus),
    /// Subtracts, down to 0.
    Minus(Bonus),
    /// Multiplies, rounding down.
    Times(Fraction),
}

/// What an effect can stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prevented {
    /// Its owner's use of skills, and its switching.
    Acting,
    /// Its owner's `onAttacked` triggers.
    Defending,
    /// Every effect that is applied to its owner.
    Effects,
    /// Its owner's leaving the fight by choice.
    Switching,
}

/// A moment at which an effect can do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Its owner's attack lands.
    Attack,
    /// An attack lands on its owner.
    Attacked,
    /// A turn ends.
    TurnEnd,
    /// It has been applied.
    Apply,
    /// It has changed the amount of an effect that was being applied.
    Modify,
    /// It has been removed.
    Remove,
}

/// What an effect does at a [`Trigger`].
#[derive(Clone, Debug)]
pub struct Reaction {
    /// When.
    pub trigger: Trigger,
    /// How likely it is to fire, if it is not certain.
    pub chance: Option<Fraction>,
    /// What multiplies the damage of the attack that set it off.
    pub damage: Option<Fraction>,
    /// Its steps.
    pub deed: Deed,
}

impl Effect {
    /// What it does at a trigger.
    #[inline]
    pub fn reaction(&self, trigger: Trigger) -> Option<&Reaction> {
        self.reactions.iter().find(|reaction| reaction.trigger == trigger)
    }
}

/// Where an effect that is being applied can be adjusted.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Passage {
    /// As it leaves whoever applies it.
    Given,
    /// As it reaches its target.
    Received,
}

impl Modifier {
    #[doc(hidden)]
    pub fn adjustment(self, passage: Passage, kind: EffectKind) -> Option<Adjustment> {
        match self {
            Self::Gives(of, by) => (passage == Passage::Given && of == kind).then_some(by),
            Self::Receives(of, by) => (passage == Passage::Received && of == kind).then_some(by),
            Self::DamageDealt(_)
            | Self::DamageTaken(_)
            | Self::MissChance(_)
            | Self::AttackBonus(_)
            | Self::BlockBonus(_)
            | Self::Prevents(_)
            | Self::Speed(_) => None,
        }
    }

    #[doc(hidden)]
    pub fn block_bonus(self) -> Option<Bonus> {
        match self {
            Self::BlockBonus(bonus) => Some(bonus),
            Self::DamageDealt(_)
            | Self::DamageTaken(_)
            | Self::MissChance(_)
            | Self::AttackBonus(_)
            | Self::Gives(..)
            | Self::Receives(..)
            | Self::Prevents(_)
            | Self::Speed(_) => None,
        }
    }

    #[doc(hidden)]
    pub fn speed(self) -> Option<Fraction> {
        if let Self::Speed(factor) = self { Some(factor) } else { None }
    }
}

impl Bonus {
    #[doc(hidden)]
    pub fn given(self, effect_amount: u16) -> u32 {
        match self {
            Self::Fixed(number) => number.into(),
            Self::OfEffect => effect_amount.into(),
        }
    }
}

impl Trigger {
    /// The word for it in data keys.
    pub fn key(self) -> &'static str {
        match self {
            Self::Attack => "onAttack",
            Self::Attacked => "onAttacked",
            Self::TurnEnd => "onTurnEnd",
            Self::Apply => "onApply",
            Self::Modify => "onModify",
            Self::Remove => "onRemove",
        }
    }

    #[doc(hidden)]
    pub const ALL: [Self; 6] =
        [Self::Attack, Self::Attacked, Self::TurnEnd, Self::Apply, Self::Modify, Self::Remove];

    #[doc(hidden)]
    pub fn is_of_attack(self) -> bool {
        match self {
            Self::Attack | Self::Attacked => true,
            Self::TurnEnd | Self::Apply | Self::Modify | Self::Remove => false,
        }
    }
}
