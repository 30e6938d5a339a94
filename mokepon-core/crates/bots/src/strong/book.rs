//! What positions have turned out to be worth, in a game in which the same ones come up again and again.
//!
//! The network only knows what positions are like. Where one point of hp decides a battle, as in a game
//! with little luck, that leaves it sure of things that are false.

use hashbrown::HashTable;

use super::net::Clue;

/// The bits of one chance, and what stands for certainty.
const BITS: u32 = 12;
const CERTAIN: u64 = (1 << BITS) - 1;

/// Each entry is a position's key, with its two chances in the lowest bits.
#[derive(Clone, Debug, Default)]
pub(super) struct Book(HashTable<u64>);

impl Book {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As the network would give them.
    #[inline]
    pub fn chances(&self, clues: &[Clue]) -> Option<[f32; 2]> {
        let hash = (!self.is_empty()).then(|| hash(key(clues)))?;
        let entry = self.0.find(hash, |&entry| self::hash(entry) == hash)?;
        Some([entry >> BITS, *entry].map(|bits| (bits & CERTAIN) as f32 / CERTAIN as f32))
    }

    pub fn write(&mut self, clues: &[Clue], chances: [f32; 2]) {
        let [own, foes] = chances.map(|it| ((it * CERTAIN as f32 + 0.5) as u64).min(CERTAIN));
        self.add(key(clues) | own << BITS | foes);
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

/// It is the same in either of two equal seats, and on every machine.
#[inline]
fn key(clues: &[Clue]) -> u64 {
    let mixed = |&(row, size): &Clue| {
        let bits = u64::from(row) << 32 | u64::from(size.to_bits());
        let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    clues.iter().map(mixed).fold(0, u64::wrapping_add) >> (2 * BITS) << (2 * BITS)
}

/// Of an entry's key alone. The table reads both ends of it.
#[inline]
fn hash(entry: u64) -> u64 {
    (entry >> (2 * BITS)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
