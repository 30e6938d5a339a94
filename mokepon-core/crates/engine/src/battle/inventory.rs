use mokepon_rules::game::{Carried, Game, ItemId};
use mokepon_rules::limits;
use smallvec::SmallVec;

/// A side's items, and the tool in hand.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventory {
    /// One entry an item, by id. Stack limits only matter to [`stacks`](Self::stacks).
    pub(super) holdings: SmallVec<[Holding; 3]>,
}

/// All of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Holding {
    pub item: ItemId,
    pub count: u16,
    pub wear: u16,
    /// So for at most one. A field beside the list would cost a battle its third cache line.
    pub in_hand: bool,
}

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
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
pub struct InventoryFull;

impl Clone for Inventory {
    #[inline]
    fn clone(&self) -> Self {
        Self { holdings: SmallVec::from_slice(&self.holdings) }
    }
}

impl Inventory {
    pub(super) const EMPTY: Self = Self { holdings: SmallVec::new_const() };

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
        self.holdings.iter().find(|holding| holding.in_hand).map(|holding| holding.item)
    }

    pub(super) fn has_in_hand(&self, item: ItemId) -> bool {
        self.holding(item).is_some_and(|holding| holding.in_hand)
    }

    /// Takes up a tool that it holds, in place of any other.
    pub(super) fn equip(&mut self, tool: ItemId) {
        self.holdings.iter_mut().for_each(|holding| holding.in_hand = holding.item == tool);
    }

    /// Whether it holds nothing.
    #[inline]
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
        holdings.flat_map(|&Holding { item, count, wear, .. }| {
            let (limit, holding) = (game[item].stack, ItemStack { item, count, wear });
            let full = (count - 1) / limit;
            let rest =
                std::iter::repeat_n(ItemStack { count: limit, wear: 0, ..holding }, full.into());
            std::iter::once(ItemStack { count: count - full * limit, ..holding }).chain(rest)
        })
    }

    /// Adds what a creature carries, as far as it fits. An empty hand takes up its first tool.
    #[inline]
    #[doc(hidden)]
    pub fn pack(&mut self, game: &Game, carried: &[Carried]) {
        for &Carried { item, count } in carried {
            let room = limits::ITEM_COUNT - self.count(item);
            if self.add(item, count.min(room)).is_ok()
                && game[item].tool().is_some()
                && self.equipped().is_none()
            {
                self.equip(item);
            }
        }
    }

    /// Takes out the top one of an item, and says how many are left.
    pub(crate) fn take(&mut self, item: ItemId) -> u16 {
        let Ok(at) = self.search(item) else { return 0 };
        let count = self.holdings[at].count - 1;
        self.holdings[at] = Holding { count, wear: 0, ..self.holdings[at] };
        if count == 0 {
            self.holdings.remove(at);
        }
        count
    }

    /// Sets how many of an item there are, which must not be 0, and the wear on the top one.
    #[doc(hidden)]
    pub fn put(&mut self, item: ItemId, count: u16, wear: u16) {
        match self.search(item) {
            Ok(at) => self.holdings[at] = Holding { count, wear, ..self.holdings[at] },
            Err(at) => self.holdings.insert(at, Holding { item, count, wear, in_hand: false }),
        }
    }

    fn holding(&self, item: ItemId) -> Option<&Holding> {
        self.search(item).ok().map(|at| &self.holdings[at])
    }

    fn search(&self, item: ItemId) -> Result<usize, usize> {
        self.holdings.binary_search_by_key(&item, |holding| holding.item)
    }
}
