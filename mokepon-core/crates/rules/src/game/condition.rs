use super::{EffectId, Fraction, Stat, TypeId, Who};

/// What must be so, or not so, for a step to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The fighter that it is about.
    pub of: Who,
    /// What is asked of that fighter.
    pub test: Test,
    /// The answer that lets the step happen: `true` for `if`, and `false` for `unless`.
    pub wanted: bool,
}

/// A question about one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// Whether it has this effect.
    Has(EffectId),
    /// Whether this is one of its types.
    Is(TypeId),
    /// Whether a stat is strictly below this share of its maximum.
    Below(Stat, Fraction),
}
