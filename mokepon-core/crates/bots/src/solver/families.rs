//! Positions that differ only in their pools are a family, and the rest of them is stored once.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use mokepon_engine::battle::{Battle, Pools};

/// A family is known by where it starts among the words.
#[derive(Clone, Debug, Default)]
pub(super) struct Families {
    /// Each family's length and words, end to end.
    words: Vec<u64>,
    starts: HashTable<u32>,
}

impl Families {
    /// A battle's family, which is added if it is new, and its pools.
    #[inline(always)]
    pub fn of(&mut self, battle: &Battle) -> (u32, Pools) {
        let start = self.words.len();
        self.words.push(0);
        let pools = battle.pack(|word| self.words.push(word));
        if let Some(known) = self.find(&self.words[start + 1..]) {
            self.words.truncate(start);
            return (known, pools);
        }
        (self.keep(start), pools)
    }

    /// The family that has these words.
    #[inline(always)]
    pub fn find(&self, words: &[u64]) -> Option<u32> {
        // A loop of our own, since a call to compare so few words costs more than comparing them.
        let is_it = |&start: &u32| {
            let known = self.words(start);
            known.len() == words.len() && known.iter().zip(words).all(|(a, b)| a == b)
        };
        self.starts.find(hash(words), is_it).copied()
    }

    /// Makes a family of the last words.
    #[inline(never)]
    fn keep(&mut self, start: usize) -> u32 {
        let Self { words, starts } = self;
        words[start] = (words.len() - start - 1) as u64;
        let hash = |&start: &u32| hash(family(words, start));
        *starts.insert_unique(hash(&(start as u32)), start as u32, hash).get()
    }

    #[inline(always)]
    pub fn words(&self, start: u32) -> &[u64] {
        family(&self.words, start)
    }

    /// The words of them all.
    #[inline]
    pub fn size(&self) -> usize {
        self.words.len()
    }
}

#[inline(always)]
fn family(words: &[u64], start: u32) -> &[u64] {
    &words[start as usize + 1..][..words[start as usize] as usize]
}

#[inline(always)]
fn hash(words: &[u64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    let (pairs, odd) = words.as_chunks();
    pairs.iter().for_each(|&[a, b]| hasher.write_u128(u128::from(a) << 64 | u128::from(b)));
    hasher.write_u128(odd.first().copied().unwrap_or(0).into());
    hasher.finish()
}
