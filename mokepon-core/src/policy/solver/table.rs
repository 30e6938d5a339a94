use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Value;
use crate::battle::{Battle, Side};

/// Every position met so far, numbered in the order of meeting.
#[derive(Clone, Debug)]
pub(super) struct Table {
    nodes: Vec<Node>,
    /// The nodes' positions, end to end.
    words: Vec<u16>,
    /// Each node's number, and its hash, so that growing reads no position.
    numbers: HashTable<(u32, u32)>,
    /// The outcomes that have been looked up.
    lookups: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    start: usize,
    length: u32,
    /// `UNSEEN`, `SOLVED`, or its place among the nodes that are being solved.
    pub mark: u32,
    pub value: Value,
}

impl Node {
    pub const UNSEEN: u32 = u32::MAX;
    pub const SOLVED: u32 = u32::MAX - 1;
}

/// The first two nodes stand for every finished battle: not won, and won.
const ENDINGS: u32 = 2;

impl Default for Table {
    fn default() -> Self {
        let ending = |value| Node { start: 0, length: 0, mark: Node::SOLVED, value };
        let nodes = vec![ending(Value::default()), ending(Value::WON)];
        Self { nodes, words: Vec::new(), numbers: HashTable::new(), lookups: 0 }
    }
}

impl Table {
    /// The number of a battle's node, which is added if it is new.
    #[inline]
    pub fn node_of(&mut self, battle: &Battle, side: Side) -> u32 {
        if let Some(ending) = battle.ending() {
            return (ending.winner() == Some(side)).into();
        }
        let start = self.words.len();
        battle.pack(|words| self.words.extend_from_slice(words));
        let position = &self.words[start..];
        let hash = FixedState::default().hash_one(position) as u32;
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_it = |&(node, other): &(u32, u32)| other == hash && self.position(node) == position;
        if let Some(&(node, _)) = self.numbers.find(widen(hash), is_it) {
            self.words.truncate(start);
            return node;
        }
        let (node, length) = (self.nodes.len() as u32, position.len() as u32);
        self.nodes.push(Node { start, length, mark: Node::UNSEEN, value: Value::default() });
        self.numbers.insert_unique(widen(hash), (node, hash), |&(_, hash)| widen(hash));
        node
    }

    #[inline]
    pub fn position(&self, node: u32) -> &[u16] {
        &self.words[self[node].start..][..self[node].length as usize]
    }

    #[inline]
    pub fn is_solved(&self, node: u32) -> bool {
        self[node].mark == Node::SOLVED
    }

    pub fn states(&self) -> u32 {
        self.nodes.len() as u32 - ENDINGS
    }

    /// Counts one more outcome, and says whether all is still within a budget of positions. Long
    /// positions and actions with very many outcomes use it up sooner, so that it bounds memory
    /// and time whatever the data.
    #[inline]
    pub fn admits_outcome(&mut self, budget: u32) -> bool {
        self.lookups += 1;
        let room = u64::from(budget.max(1 << 16));
        self.states() <= budget.min(Node::SOLVED / 2)
            && self.words.len() as u64 <= 40 * room
            && self.lookups <= 24 * room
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
