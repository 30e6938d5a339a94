use super::{EffectId, ItemId, SkillId, Stats, TerrainId, TypeId};
use crate::limits;

/// A creature of the roster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Creature {
    /// Its name.
    pub name: String,
    /// Its type.
    pub creature_type: TypeId,
    /// Its stats before terrain.
    pub stats: Stats,
    /// Its skills, in order.
    pub skills: Vec<SkillId>,
    /// The effects that it starts every battle with, and their amounts.
    pub traits: Vec<(EffectId, u16)>,
    /// The items that it brings along as the player's creature, and how many.
    pub carries: Vec<(ItemId, u16)>,
    /// The milliseconds between its actions under the cooldown clock.
    pub interval: u16,
    /// What it leaves when it is beaten.
    pub drop: Option<Loot>,
    pub(crate) stats_by_terrain: Vec<Stats>,
    pub(crate) menu: Menu,
}

/// What a beaten creature leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loot {
    /// The item.
    pub item: ItemId,
    /// If set, the player must hold a tool of at least this level.
    pub level: Option<u16>,
}

impl Creature {
    /// The stats that it starts with on a terrain.
    #[inline]
    pub fn stats_on(&self, terrain: TerrainId) -> Stats {
        self.stats_by_terrain[terrain.index()]
    }

    /// The skills that this much energy pays for, in order.
    #[inline]
    pub fn affordable(&self, energy: u16) -> &[SkillId] {
        let dearer = self.menu.prices.iter().filter(|&&price| price > energy).count();
        &self.menu.by_prices_missed[dearer]
    }
}

/// The affordable skills for any energy, worked out at load so that a turn does not filter them.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    /// The distinct positive costs, dearest first.
    prices: Vec<u16>,
    by_prices_missed: Vec<Box<[SkillId]>>,
}

impl Menu {
    pub fn new(skills: &[SkillId], cost: impl Fn(SkillId) -> i16) -> Self {
        debug_assert!(skills.len() <= limits::LIST);
        let price = |&skill: &SkillId| cost(skill).max(0).unsigned_abs();
        let mut prices: Vec<u16> = skills.iter().map(price).filter(|&price| price > 0).collect();
        prices.sort_unstable_by(|a, b| b.cmp(a));
        prices.dedup();
        let within =
            |energy| skills.iter().filter(|skill| price(skill) <= energy).copied().collect();
        Self { by_prices_missed: prices.iter().copied().chain([0]).map(within).collect(), prices }
    }
}
