use smallvec::SmallVec;

use crate::game::{Carried, Game, ItemId};
use crate::limits;

/// A side's items, and the tool in hand.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventory {
    /// One entry an item, by id. ItemStack limits only matter to [`stacks`](Self::stacks).
    pub(super) holdings: SmallVec<[ItemStack; 3]>,
    pub(super) equipped: Option<ItemId>,
}

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct ItemStack {
    /// Which item.
    pub item: ItemId,
    /// How many; never 0.
    pub count: u16,
    /// The uses that the top one has had.
    pub wear: u16,
}

/// More of one item than an inventory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an inventory holds at most {} of one item", limits::ITEM_COUNT)]
#[non_exhaustive]
pub struct InventoryFull;

impl Clone for Inventory {
    #[inline]
    fn clone(&self) -> Self {
        Self { holdings: SmallVec::from_slice(&self.holdings), ..*self }
    }
}

impl Inventory {
    /// How many of an item there are, in all its stacks.
    pub fn count(&self, item: ItemId) -> u16 {
        self.holding(item).map_or(0, |holding| holding.count)
    }

    /// The uses that the top one of an item has had.
    pub fn wear(&self, item: ItemId) -> u16 {
        self.holding(item).map_or(0, |holding| holding.wear)
    }

    /// The tool in hand.
    #[inline]
    pub fn equipped(&self) -> Option<ItemId> {
        self.equipped
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.holdings.is_empty()
    }

    /// Puts in `count` of an item, or nothing if they do not all fit.
    pub fn add(&mut self, item: ItemId, count: u16) -> Result<(), InventoryFull> {
        if count > limits::ITEM_COUNT - self.count(item) {
            return Err(InventoryFull);
        }
        if count > 0 {
            self.put(item, self.count(item) + count, self.wear(item));
        }
        Ok(())
    }

    /// The stacks in battle order. Of each item, the stack in use comes first and the rest are full.
    pub fn stacks<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = ItemStack> + 'a {
        let holdings = game.items_in_battle_order().iter().filter_map(|&item| self.holding(item));
        holdings.flat_map(|&holding| {
            let limit = game[holding.item].stack;
            let full = (holding.count - 1) / limit;
            let rest =
                std::iter::repeat_n(ItemStack { count: limit, wear: 0, ..holding }, full.into());
            std::iter::once(ItemStack { count: holding.count - full * limit, ..holding })
                .chain(rest)
        })
    }

    /// Adds what a creature carries, as far as it fits. An empty hand takes up its first tool.
    #[inline]
    pub(crate) fn pack(&mut self, game: &Game, carried: &[Carried]) {
        for &Carried { item, count } in carried {
            let room = limits::ITEM_COUNT - self.count(item);
            if self.add(item, count.min(room)).is_ok() && game[item].tool().is_some() {
                self.equipped.get_or_insert(item);
            }
        }
    }

    /// Takes out the top one of an item, and says how many are left.
    pub(crate) fn take(&mut self, item: ItemId) -> u16 {
        let Ok(at) = self.search(item) else { return 0 };
        let count = self.holdings[at].count - 1;
        self.holdings[at] = ItemStack { item, count, wear: 0 };
        if count == 0 {
            self.holdings.remove(at);
            self.equipped = self.equipped.filter(|&held| held != item);
        }
        count
    }

    /// Sets how many of an item there are, which must not be 0, and the wear on the top one.
    pub(crate) fn put(&mut self, item: ItemId, count: u16, wear: u16) {
        match self.search(item) {
            Ok(at) => self.holdings[at] = ItemStack { item, count, wear },
            Err(at) => self.holdings.insert(at, ItemStack { item, count, wear }),
        }
    }

    fn holding(&self, item: ItemId) -> Option<&ItemStack> {
        self.search(item).ok().map(|at| &self.holdings[at])
    }

    fn search(&self, item: ItemId) -> Result<usize, usize> {
        self.holdings.binary_search_by_key(&item, |holding| holding.item)
    }
}
