use super::{Deed, Fraction, TypeId};

/// Something that a fighter spends its action on.
#[derive(Clone, Debug)]
pub struct Skill {
    /// Its id in data keys, such as `pocket-sand`.
    pub key: String,
    /// Its name in the log.
    pub name: String,
    /// The energy that it takes. A negative cost regains energy.
    pub cost: i16,
    /// Whether it can miss.
    pub aimed: bool,
    /// What multiplies its chance to hit, if it is aimed.
    pub accuracy: Fraction,
    /// Its row of the type chart.
    pub skill_type: Option<TypeId>,
    /// The higher priority moves first under the speed clock, whatever the speeds.
    pub priority: i8,
    /// Whether it has a `damage` step on the foe, and so sets off attack triggers.
    pub is_attack: bool,
    /// What it does unless it misses.
    pub deed: Deed,
    /// Whether a type or the damage roll bears on it.
    #[doc(hidden)]
    pub has_factors: bool,
}
