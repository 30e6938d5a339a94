use std::ops::Range;
use std::sync::OnceLock;

use super::code::CompiledDeed;
use super::{AnyStat, EffectId, EffectKind, FormulaId, Share, Template};

/// What a skill, item or trigger does, and what the log says of it.
#[derive(Clone, Debug, Default)]
pub struct Deed {
    /// The steps, in order. Those of a block follow the [`Control`] that opens it.
    pub steps: Vec<Step>,
    /// The wordings, of which the dice pick one.
    #[doc(hidden)]
    pub says: Vec<Template>,
    #[doc(hidden)]
    pub lines: Vec<StepLine>,
    /// The steps as the data has them, if they are more than a row that ends at a faint.
    #[doc(hidden)]
    pub script: Option<String>,
    #[doc(hidden)]
    pub compiled: OnceLock<CompiledDeed>,
}

/// A step's own line.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct StepLine {
    pub step: u16,
    pub key: String,
    pub template: Template,
}

/// One thing done to one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// What is done.
    pub verb: Verb,
    /// To whom.
    pub on: Who,
    /// How likely it is to happen, if it is not certain.
    pub chance: Option<Share>,
    /// What it depends on. That is asked before its chance is rolled.
    pub condition: Option<Condition>,
    /// Whether it is done even though a fighter has fainted.
    pub always: bool,
}

/// What must be so, or not so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// What is asked.
    pub test: FormulaId,
    /// The answer that is wanted: `true` for `if`, and `false` for `unless`.
    pub wanted: bool,
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// With a tag of its own it is quicker to tell apart, as is an amount.
#[repr(u8)]
pub enum Verb {
    /// Damage of this power, by the damage formula.
    Damage(Share),
    /// Damage with this number in the formula's place.
    Strike(Amount),
    /// The same, and nothing adds to it or multiplies it.
    StrikeExactly(Amount),
    /// Exactly this much damage, which is no attack.
    Hurt(Amount),
    /// Raises a stat, up to its maximum.
    Raise(AnyStat, Amount),
    /// Lowers a stat, down to its minimum.
    Lower(AnyStat, Amount),
    /// Sets a stat, within its range.
    Set(AnyStat, Amount),
    /// Gains block.
    Block(Amount),
    /// Applies an effect.
    Apply(EffectId, Amount),
    /// Lowers an effect's amount, oldest instance first.
    Reduce(EffectId, Amount),
    /// Removes every instance of an effect.
    Remove(EffectId),
    /// Steers the other steps.
    Control(Control),
}

/// A step that is done to neither fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Control {
    /// Does the next so many `steps`. If it does not happen, the `otherwise` after them are done.
    Branch { steps: u16, otherwise: u16 },
    /// Does the next so many `steps` some number of `times`.
    Repeat { steps: u16, times: Amount },
    /// Keeps a number in this place, for later steps.
    Let(u8, Amount),
    /// Says its line, with this amount or else the figures of the step before.
    Say(Option<Amount>),
    /// Ends the steps.
    Stop,
    /// Ends them, and calls off the action or the hit that they come before.
    Cancel,
    /// Ends the battle in a draw.
    Draw,
}

/// A number in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Amount {
    /// This number.
    Fixed(u16),
    /// A roll from the first number to the second, which is greater.
    Between(u16, u16),
    /// Worked out each time.
    Worked(FormulaId),
    /// A roll between two numbers that are worked out.
    WorkedBetween(FormulaId, FormulaId),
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
    /// The indices of those of these steps that are in no block of another of them.
    #[doc(hidden)]
    pub fn row(&self, steps: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| Some(index + 1 + self.steps.get(index)?.inner_steps());
        std::iter::successors(Some(steps.start), next).take_while(move |&index| index < steps.end)
    }

    /// The line of the step at this index.
    #[doc(hidden)]
    #[inline]
    pub fn line(&self, step: usize) -> Option<&StepLine> {
        self.lines.iter().find(|line| usize::from(line.step) == step)
    }
}

impl Step {
    pub(crate) fn new(verb: Verb, on: Who) -> Self {
        Self { verb, on, chance: None, condition: None, always: false }
    }

    /// Whether it deals damage to the other fighter.
    pub fn harms_foe(&self) -> bool {
        self.on == Who::Foe && self.verb.is_harm()
    }

    /// How many of the steps after it are in its blocks.
    #[inline]
    pub fn inner_steps(&self) -> usize {
        match self.verb.control() {
            Some(Control::Branch { steps, otherwise }) => usize::from(steps + otherwise),
            Some(Control::Repeat { steps, .. }) => steps.into(),
            Some(
                Control::Let(..)
                | Control::Say(_)
                | Control::Stop
                | Control::Cancel
                | Control::Draw,
            )
            | None => 0,
        }
    }
}

impl Verb {
    /// Whether it deals damage.
    #[inline(always)]
    pub fn is_harm(self) -> bool {
        self.makes_an_attack() || matches!(self, Self::Hurt(_))
    }

    /// The stat that it raises, lowers or sets.
    #[inline(always)]
    pub fn stat(self) -> Option<AnyStat> {
        let (Self::Raise(stat, _) | Self::Lower(stat, _) | Self::Set(stat, _)) = self else {
            return None;
        };
        Some(stat)
    }

    /// The effect that it applies or takes away. Such a step may come to nothing.
    #[inline(always)]
    pub fn effect(self) -> Option<EffectId> {
        let (Self::Apply(effect, _) | Self::Reduce(effect, _) | Self::Remove(effect)) = self else {
            return None;
        };
        Some(effect)
    }

    /// How it steers the other steps, if it does.
    #[inline(always)]
    pub fn control(self) -> Option<Control> {
        if let Self::Control(control) = self { Some(control) } else { None }
    }

    /// Whom it is done to where a skill does not say: harm goes to the foe, the rest to the user.
    pub(crate) fn usual_target(self, kind_of: impl Fn(EffectId) -> EffectKind) -> Who {
        match self {
            Self::Damage(_) | Self::Strike(_) | Self::StrikeExactly(_) | Self::Hurt(_) => Who::Foe,
            Self::Lower(stat, _) if stat != AnyStat::Uses => Who::Foe,
            Self::Apply(effect, _) if kind_of(effect) == EffectKind::Debuff => Who::Foe,
            Self::Raise(..)
            | Self::Lower(..)
            | Self::Set(..)
            | Self::Block(_)
            | Self::Apply(..)
            | Self::Reduce(..)
            | Self::Remove(_)
            | Self::Control(_) => Who::Own,
        }
    }

    /// Whether doing it to the foe makes a skill an attack.
    #[inline(always)]
    pub(crate) fn makes_an_attack(self) -> bool {
        matches!(self, Self::Damage(_) | Self::Strike(_) | Self::StrikeExactly(_))
    }
}
