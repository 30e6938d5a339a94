//! What positions have turned out to be worth, in a game in which the same ones come up again and again.
//!
//! The network only knows what positions are like. Where one point of hp decides a battle, as in a game
//! with little luck, that leaves it sure of things that are false.

use hashbrown::HashTable;
use mokepon_engine::battle::{Battle, Side};
use mokepon_rules::game::Stat;

use super::net::Clue;

/// The bits of one chance, and what stands for certainty.
const BITS: u32 = 12;
const CERTAIN: u64 = (1 << BITS) - 1;

/// Each entry is a position's key, with its two chances in the lowest bits.
#[derive(Clone, Debug, Default)]
pub(super) struct Book(HashTable<u64>);

/// What a position goes by. It is the same in either of two equal seats, and on every machine.
#[derive(Clone, Copy)]
pub(super) struct Key(u64);

impl Book {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As the network would give them.
    #[inline]
    pub fn chances(&self, key: impl FnOnce() -> Key) -> Option<[f32; 2]> {
        let hash = (!self.is_empty()).then(|| hash(key().0))?;
        let entry = self.0.find(hash, |&entry| self::hash(entry) == hash)?;
        Some([entry >> BITS, *entry].map(|bits| (bits & CERTAIN) as f32 / CERTAIN as f32))
    }

    pub fn write(&mut self, key: Key, chances: [f32; 2]) {
        let [own, foes] = chances.map(|it| ((it * CERTAIN as f32 + 0.5) as u64).min(CERTAIN));
        self.add(key.0 | own << BITS | foes);
    }

    /// Takes one of the [`entries`](Self::entries) of a book.
    pub fn add(&mut self, entry: u64) {
        self.0.entry(hash(entry), |&it| hash(it) == hash(entry), |&it| hash(it)).insert(entry);
    }

    /// In order, since that of the table differs between machines.
    pub fn entries(&self) -> Vec<u64> {
        let mut entries = Vec::from_iter(self.0.iter().copied());
        entries.sort_unstable();
        entries
    }
}

impl Key {
    /// The clues blur large numbers, so it also goes by the two fighters' own.
    pub fn of(battle: &Battle, viewer: Side, clues: &[Clue]) -> Self {
        let mixed = |bits: u64| {
            let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let each =
            clues.iter().map(|&(row, size)| u64::from(row) << 32 | u64::from(size.to_bits()));
        let mut key = each.map(mixed).fold(0, u64::wrapping_add);
        let mut add = |number: u32| key = mixed(key ^ u64::from(number));
        for fighter in [viewer, viewer.other()].map(|side| battle.fighter(side)) {
            Stat::ALL.into_iter().for_each(|stat| add(fighter.stats()[stat].into()));
            add(fighter.block().into());
            fighter.effects().iter().for_each(|it| add(it.amount.into()));
            fighter.counters().iter().for_each(|it| add(it.cast_unsigned()));
        }
        Self(key >> (2 * BITS) << (2 * BITS))
    }
}

/// Of an entry's key alone. The table reads both ends of it.
#[inline]
fn hash(entry: u64) -> u64 {
    (entry >> (2 * BITS)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
