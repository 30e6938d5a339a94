use std::ops::{Deref, DerefMut};

use super::{Benches, Inventory, Round};

/// The parts of a battle that most games lack. They are made on first use, so that a battle without
/// them stays small and allocates nothing.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Extras(Option<Box<Parts>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Parts {
    pub benches: Benches,
    pub round: Round,
    pub enemy_inventory: Inventory,
}

static UNUSED: Parts =
    Parts { benches: Benches::EMPTY, round: Round::EMPTY, enemy_inventory: Inventory::EMPTY };

impl Extras {
    /// Becomes equal to `source`, in the memory that it has.
    #[inline(always)]
    pub fn refill(&mut self, source: &Self) {
        if self.0.is_some() || source.0.is_some() {
            self.refill_parts(source);
        }
    }

    #[inline(never)]
    fn refill_parts(&mut self, Parts { benches, round, enemy_inventory }: &Parts) {
        let own = &mut **self;
        own.benches.refill(benches);
        own.round = *round;
        super::refill(&mut own.enemy_inventory.holdings, &enemy_inventory.holdings);
    }

    /// Whether something is so that is not so of unused parts. This is the quick way to ask.
    #[inline(always)]
    pub fn has(&self, test: impl FnOnce(&Parts) -> bool) -> bool {
        self.0.as_deref().is_some_and(test)
    }
}

impl From<Parts> for Extras {
    fn from(parts: Parts) -> Self {
        Self((parts != UNUSED).then(|| Box::new(parts)))
    }
}

impl Deref for Extras {
    type Target = Parts;

    #[inline(always)]
    fn deref(&self) -> &Parts {
        self.0.as_deref().unwrap_or(&UNUSED)
    }
}

impl DerefMut for Extras {
    #[inline]
    fn deref_mut(&mut self) -> &mut Parts {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for Extras {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.is_none() && other.0.is_none() || **self == **other
    }
}
