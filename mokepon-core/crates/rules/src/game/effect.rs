use super::{Amount, AnyStat, Deed, Group, Holder, Share, SkillId, Template, Trigger};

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
    /// Whose it is.
    pub holder: Holder,
    /// The effects that it cannot be on a fighter with.
    pub group: Option<Group>,
    /// Whether it takes the place of another of its group, and is not resisted.
    pub replaces: bool,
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
#[repr(u8)]
pub enum Modifier {
    /// Multiplies the damage that its owner deals. The lowest counts, unless it compounds.
    DamageDealt(Share),
    /// Multiplies the damage that its owner takes. The highest counts, unless it compounds.
    DamageTaken(Share),
    /// Makes its owner's aimed skills miss. The highest counts, unless it compounds.
    MissChance(Share),
    /// Adds to each of its owner's attacks.
    AttackBonus(Amount),
    /// Adds to each block that its owner gains.
    BlockBonus(Amount),
    /// Changes the amount of the effects of one kind that its owner applies.
    Gives(EffectKind, Adjustment),
    /// Changes the amount of the effects of one kind that are applied to its owner.
    Receives(EffectKind, Adjustment),
    /// Stops something altogether.
    Prevents(Prevented),
    /// Changes a stat of its owner's wherever that is read. Sums come before factors, which compound.
    Stat(AnyStat, Adjustment),
    /// Leaves its owner one skill, which costs nothing: this one, or else the one that it last chose.
    Forces(Option<SkillId>),
}

/// A change to a stat, or to the amount of an effect that is being applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Adds.
    Plus(Amount),
    /// Subtracts, down to 0.
    Minus(Amount),
    /// Multiplies, rounding down.
    Times(Share),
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

/// What an effect does at a [`Trigger`].
#[derive(Clone, Debug)]
pub struct Reaction {
    /// When.
    pub trigger: Trigger,
    /// How likely it is to fire, if it is not certain.
    pub chance: Option<Share>,
    /// What multiplies the damage of the attack that set it off.
    pub damage: Option<Share>,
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
    #[inline]
    #[doc(hidden)]
    pub fn adjustment(self, passage: Passage, kind: EffectKind) -> Option<Adjustment> {
        let ((Self::Gives(of, by), Passage::Given) | (Self::Receives(of, by), Passage::Received)) =
            (self, passage)
        else {
            return None;
        };
        (of == kind).then_some(by)
    }

    #[inline]
    #[doc(hidden)]
    pub fn attack_bonus(self) -> Option<Amount> {
        if let Self::AttackBonus(bonus) = self { Some(bonus) } else { None }
    }

    #[inline]
    #[doc(hidden)]
    pub fn block_bonus(self) -> Option<Amount> {
        if let Self::BlockBonus(bonus) = self { Some(bonus) } else { None }
    }

    #[inline]
    #[doc(hidden)]
    pub fn change_of(self, stat: AnyStat) -> Option<Adjustment> {
        if let Self::Stat(of, change) = self { (of == stat).then_some(change) } else { None }
    }
}
