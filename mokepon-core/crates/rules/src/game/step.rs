use super::{Condition, EffectId, EffectKind, Fraction, Stat, Template};

/// What a skill, item or trigger does, and what the log says of it.
#[derive(Clone, Debug, Default)]
pub struct Deed {
    /// The steps, in order. They stop when a fighter faints.
    pub steps: Vec<Step>,
    /// The wordings, of which the dice pick one.
    #[doc(hidden)]
    pub says: Vec<Template>,
    /// The steps' own lines, each with its step's index.
    #[doc(hidden)]
    pub lines: Vec<(u8, Template)>,
}

/// One thing done to one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// What is done.
    pub verb: Verb,
    /// To whom.
    pub on: Who,
    /// How likely it is to happen, if it is not certain.
    pub chance: Option<Fraction>,
    /// What it depends on. That is asked before its chance is rolled.
    pub condition: Option<Condition>,
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Damage of this power, by the damage formula.
    Damage(Fraction),
    /// Exactly this much damage.
    Hurt(Amount),
    /// Raises a stat, up to its maximum.
    Raise(Stat, Amount),
    /// Lowers a stat, down to its minimum.
    Lower(Stat, Amount),
    /// Sets a stat, within its range.
    Set(Stat, Amount),
    /// Gains block.
    Block(Amount),
    /// Applies an effect.
    Apply(EffectId, Amount),
    /// Lowers an effect's amount, oldest instance first.
    Reduce(EffectId, Amount),
    /// Removes every instance of an effect.
    Remove(EffectId),
}

/// A number in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// This number.
    Fixed(u16),
    /// A roll from the first number to the second, which is greater.
    Between(u16, u16),
    /// The amount of the effect whose trigger this is.
    OfEffect,
    /// The damage that the attack, or the steps so far, dealt.
    Dealt,
    /// As much as there can be.
    Max,
    /// This share of a number, rounded down.
    Share(Fraction, Whole),
}

/// What an [`Amount`] can be a share of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whole {
    /// The most that the step's stat can be, on the fighter that it is done to.
    Max,
    /// What that stat is now.
    Current,
    /// The damage that the attack, or the steps so far, dealt.
    Dealt,
    /// The amount of the effect whose trigger this is.
    OfEffect,
}

/// Whom a step is done to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The user of the skill or item, or the owner of the effect.
    Own,
    /// The other fighter.
    Foe,
    /// The fighter that applied the effect.
    Applier,
}

impl Deed {
    /// The line of the step at this index.
    #[doc(hidden)]
    #[inline]
    pub fn line(&self, step: usize) -> Option<&Template> {
        self.lines.iter().find(|&&(of, _)| usize::from(of) == step).map(|(_, line)| line)
    }
}

impl Step {
    /// Whether it deals damage to the other fighter.
    pub fn harms_foe(&self) -> bool {
        self.on == Who::Foe && matches!(self.verb, Verb::Damage(_) | Verb::Hurt(_))
    }
}

impl Whole {
    /// The word for it in data.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Max => "max",
            Self::Current => "current",
            Self::Dealt => "dealt",
            Self::OfEffect => "amount",
        }
    }
}

impl Verb {
    /// The stat that its amount may be a share of.
    #[inline(always)]
    #[doc(hidden)]
    pub fn stat(self) -> Stat {
        match self {
            Self::Raise(stat, _) | Self::Lower(stat, _) | Self::Set(stat, _) => stat,
            Self::Damage(_)
            | Self::Hurt(_)
            | Self::Block(_)
            | Self::Apply(..)
            | Self::Reduce(..)
            | Self::Remove(_) => Stat::Hp,
        }
    }

    /// Whether it applies or takes away an effect, and so may come to nothing.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_about_an_effect(self) -> bool {
        match self {
            Self::Apply(..) | Self::Reduce(..) | Self::Remove(_) => true,
            Self::Damage(_)
            | Self::Hurt(_)
            | Self::Raise(..)
            | Self::Lower(..)
            | Self::Set(..)
            | Self::Block(_) => false,
        }
    }

    /// Whom it is done to where a skill does not say: harm goes to the foe, the rest to the user.
    pub(crate) fn usual_target(self, kind_of: impl Fn(EffectId) -> EffectKind) -> Who {
        match self {
            Self::Damage(_) | Self::Hurt(_) | Self::Lower(..) => Who::Foe,
            Self::Apply(effect, _) => match kind_of(effect) {
                EffectKind::Debuff => Who::Foe,
                EffectKind::Buff => Who::Own,
            },
            Self::Raise(..)
            | Self::Set(..)
            | Self::Block(_)
            | Self::Reduce(..)
            | Self::Remove(_) => Who::Own,
        }
    }

    /// Whether doing it to the foe makes a skill an attack.
    pub(crate) fn makes_an_attack(self) -> bool {
        match self {
            Self::Damage(_) => true,
            Self::Hurt(_)
            | Self::Raise(..)
            | Self::Lower(..)
            | Self::Set(..)
            | Self::Block(_)
            | Self::Apply(..)
            | Self::Reduce(..)
            | Self::Remove(_) => false,
        }
    }
}
