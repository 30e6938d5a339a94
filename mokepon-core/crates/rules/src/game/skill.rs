use super::{Amount, AnyStat, Condition, Deed, Share, TypeId};

/// Something that a fighter spends its action on.
#[derive(Clone, Debug)]
pub struct Skill {
    /// Its id in data keys, such as `pocket-sand`.
    pub key: String,
    /// Its name in the log.
    pub name: String,
    /// The energy that it takes, if that is a plain number. A negative cost regains energy.
    pub cost: i16,
    /// Any other cost.
    pub price: Option<Price>,
    /// How often each fighter can use it in a battle, if there is a limit.
    pub uses: Option<u16>,
    /// How many of its user's next actions it is barred from.
    pub cooldown: u16,
    /// What must be so for it to be used.
    pub requires: Option<Condition>,
    /// Whether it can miss.
    pub aimed: bool,
    /// What multiplies its chance to hit, if it is aimed.
    pub accuracy: Share,
    /// Its rows of the type chart: none, one or two.
    pub types: Vec<TypeId>,
    /// The higher priority moves first under the speed clock, whatever the speeds.
    pub priority: i8,
    /// Whether it has a `damage` or `strike` step on the foe, and so sets off attack triggers.
    pub is_attack: bool,
    /// What it does unless it misses.
    pub deed: Deed,
    /// What it does if it misses.
    pub on_miss: Option<Deed>,
    /// By their places among the game's tags, in order.
    #[doc(hidden)]
    pub tags: Vec<u16>,
    /// Whether a type or the damage roll bears on it.
    #[doc(hidden)]
    pub has_factors: bool,
}

/// A cost in any stat, which the fighter must be able to pay in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    /// What it is paid in.
    pub stat: AnyStat,
    /// How much. It is never a roll, and below 0 it is a gain.
    pub amount: Amount,
}

impl Skill {
    /// Whether a fighter keeps count of its use.
    #[inline]
    pub fn is_counted(&self) -> bool {
        self.uses.is_some() || self.cooldown > 0
    }
}
