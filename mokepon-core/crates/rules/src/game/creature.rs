use std::sync::Arc;

use super::{EffectId, ItemId, SkillId, StatId, Stats, TerrainId, TypeId};
use crate::order::Order;

/// A creature of the roster.
#[derive(Clone, Debug)]
pub struct Creature {
    /// Its name.
    pub name: String,
    /// All its types. There is at least one.
    pub types: Vec<TypeId>,
    /// Its stats before terrain.
    pub stats: Stats,
    /// Its skills, in order.
    pub skills: Vec<SkillId>,
    /// The effects that it starts every battle with: its own, then those that all creatures have.
    pub traits: Vec<Trait>,
    /// The items that it brings along. The enemy brings them only with `battle.enemyItems`.
    pub carries: Vec<Carried>,
    /// The milliseconds between its actions under the cooldown clock.
    pub interval: u16,
    /// Its other stats before terrain, by their [`StatId`].
    pub own_stats: Vec<i32>,
    /// What it leaves when it is beaten.
    pub loot: Option<Loot>,
    #[doc(hidden)]
    pub stats_by_terrain: Vec<Stats>,
    #[doc(hidden)]
    pub menu: Menu,
}

/// An effect that a creature is born with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trait {
    /// Which effect.
    pub effect: EffectId,
    /// Its amount.
    pub amount: u16,
}

/// Items that a creature brings along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carried {
    /// Which item.
    pub item: ItemId,
    /// How many.
    pub count: u16,
}

/// What a beaten creature leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loot {
    /// The item.
    pub item: ItemId,
    /// If set, the player must hold a tool of at least this level.
    pub level: Option<u16>,
}

impl Creature {
    /// The faster creature moves first under the speed clock.
    #[inline]
    pub fn speed(&self) -> u16 {
        self.own_stats[StatId::SPEED.index()] as u16
    }

    /// The stats that it starts with on a terrain.
    #[inline]
    pub fn stats_on(&self, terrain: TerrainId) -> Stats {
        self.stats_by_terrain[terrain.index()]
    }

    /// The skills that this much energy pays for, in order.
    #[inline]
    pub fn affordable(&self, energy: u16) -> &[SkillId] {
        self.menu.affordable(energy)
    }
}

/// The affordable skills for each energy, so that a turn does not filter them.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Menu {
    /// For each energy below the dearest cost.
    by_energy: Vec<Arc<[SkillId]>>,
    all: Arc<[SkillId]>,
}

impl Menu {
    pub fn new(known: &[SkillId], cost: impl Fn(SkillId) -> i16) -> Self {
        let mut prices: Vec<i16> = known.iter().map(|&skill| cost(skill).max(0)).collect();
        prices.order();
        prices.dedup();
        let mut menu = Self { by_energy: Vec::new(), all: Arc::default() };
        for price in prices {
            menu.by_energy.resize(price as usize, menu.all);
            menu.all = known.iter().copied().filter(|&skill| cost(skill) <= price).collect();
        }
        menu
    }

    #[inline(always)]
    pub fn affordable(&self, energy: u16) -> &[SkillId] {
        self.by_energy.get(usize::from(energy)).unwrap_or(&self.all)
    }
}
