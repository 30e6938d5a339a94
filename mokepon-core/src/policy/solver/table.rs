use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::budget::Budget;
use super::value::Value;
use crate::battle::{Battle, Pools, Side};
use crate::game::Game;

/// Every position met so far, numbered in the order of meeting.
///
/// Positions that differ only in their pools are a family, and the rest of them is stored once.
#[derive(Clone, Debug)]
pub(super) struct Table {
    nodes: Vec<Node>,
    numbers: HashTable<(Key, u32)>,
    /// Each family's length and words, end to end. A family is known by where it starts.
    words: Vec<u16>,
    families: HashTable<u32>,
    /// The work that has gone into it.
    pub work: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key {
    family: u32,
    pools: Pools,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    key: Key,
    /// `UNSEEN`, `SOLVED`, or its place among the nodes that are being solved.
    pub mark: u32,
    pub value: Value,
}

impl Node {
    pub const UNSEEN: u32 = u32::MAX;
    pub const SOLVED: u32 = u32::MAX - 1;
}

/// The first two nodes, and families, stand for every finished battle: not won, and won.
const ENDINGS: u32 = 2;

impl Default for Table {
    fn default() -> Self {
        let ending = |value| Node { key: Key::default(), mark: Node::SOLVED, value };
        let (numbers, families, work) = Default::default();
        let nodes = vec![ending(Value::default()), ending(Value::WON)];
        Self { nodes, numbers, words: vec![0; ENDINGS as usize], families, work }
    }
}

impl Table {
    /// The number of a key's node, which is added if it is new.
    #[inline]
    pub fn node_of(&mut self, key: Key) -> u32 {
        if key.family < ENDINGS {
            return key.family;
        }
        if let Some(&(_, node)) = self.numbers.find(key.hash(), |entry| entry.0 == key) {
            return node;
        }
        let node = self.nodes.len() as u32;
        self.nodes.push(Node { key, mark: Node::UNSEEN, value: Value::default() });
        self.numbers.insert_unique(key.hash(), (key, node), |entry| entry.0.hash());
        node
    }

    /// A battle's key, in a table of chances for `side`.
    #[inline]
    pub fn key_of(&mut self, battle: &Battle, side: Side) -> Key {
        if let Some(ending) = battle.ending() {
            return Key { family: (ending.winner() == Some(side)).into(), ..Key::default() };
        }
        let (start, words) = (self.words.len(), &mut self.words);
        words.push(0);
        let pools = battle.pack(|more| words.extend_from_slice(more));
        words[start] = (words.len() - start - 1) as u16;
        let (new, is_new) = (start as u32, |&old: &u32| family(words, old) == &words[start + 1..]);
        let hash = |&start: &u32| FixedState::default().hash_one(family(words, start));
        let family = *self.families.entry(hash(&new), is_new, hash).or_insert(new).get();
        if family != new {
            words.truncate(start);
        }
        Key { family, pools }
    }

    pub fn battle(&self, game: &Game, node: u32) -> Battle {
        let key = self[node].key;
        Battle::unpack(game, family(&self.words, key.family), key.pools)
    }

    /// An order of positions that does not depend on when they were met.
    #[inline]
    pub fn compare(&self, a: u32, b: u32) -> Ordering {
        let (a, b) = (self[a].key, self[b].key);
        let by_family = || family(&self.words, a.family).cmp(family(&self.words, b.family));
        a.pools.cmp(&b.pools).then_with(by_family)
    }

    #[inline]
    pub fn is_solved(&self, node: u32) -> bool {
        self[node].mark == Node::SOLVED
    }

    pub fn states(&self) -> u32 {
        self.nodes.len() as u32 - ENDINGS
    }

    #[inline]
    pub fn fits(&self, budget: Budget) -> bool {
        self.states() <= budget.states()
            && self.words.len() as u64 <= budget.words()
            && self.work <= budget.work()
    }
}

#[inline]
fn family(words: &[u16], start: u32) -> &[u16] {
    &words[start as usize + 1..][..words[start as usize].into()]
}

impl Key {
    /// Neighbours in energy are met together, so they get neighbouring slots. A large table spends
    /// most of its time waiting for memory otherwise.
    #[inline]
    fn hash(self) -> u64 {
        let [hp, energy, enemy_hp, enemy_energy] = self.pools;
        let block = (self.family, hp, enemy_hp, energy / 4, enemy_energy / 4);
        let within = u64::from(energy % 4 * 4 + enemy_energy % 4);
        // The table picks a slot by the low bits, and tells neighbours apart by the top ones.
        FixedState::default().hash_one(block).wrapping_add(within << 60 | within)
    }
}

impl Index<u32> for Table {
    type Output = Node;

    #[inline]
    fn index(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }
}

impl IndexMut<u32> for Table {
    #[inline]
    fn index_mut(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }
}
