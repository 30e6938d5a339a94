use std::cmp::Ordering;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use mokepon_engine::battle::{Battle, BySide, Pools, Side};
use mokepon_rules::game::Game;
use smallvec::SmallVec;

use super::budget::Budget;
use super::facts::uses_energy;
use super::families::Families;
use super::value::Value;

/// Every position met so far. Each is a *node*, with a number.
///
/// A large solve spends most of its time waiting for memory. Neighbours in energy are met together,
/// so they lie together in a *block*, and only the blocks are looked up.
#[derive(Clone, Debug)]
pub(super) struct Table {
    families: Families,
    /// A block holds 2 to the power of this many energies of each side.
    bits: u32,
    /// The key of each block's first node.
    blocks: Vec<Key>,
    numbers: HashTable<(Key, u32)>,
    /// Each node's [`Mark`], in the room of a value: a chance is never below 0.
    marks: Vec<Value>,
    states: u32,
    /// The work that has gone into it.
    pub work: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key {
    family: u32,
    pools: Pools,
}

/// How far a node has got.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Unseen,
    /// Its place among the nodes that are being solved.
    Open(u32),
    Solved(Value),
}

/// The mark of a node that only shares a block with one that was met, and of one that is unseen.
const UNMET: f64 = -1.0;
const UNSEEN: f64 = -2.0;

/// From this family on, a key stands for every finished battle: not won, and won. They are the
/// first two nodes.
const ENDINGS: u32 = u32::MAX - 1;

impl Table {
    pub fn new(game: &Game) -> Self {
        Self::with_bits(if uses_energy(game) { 2 } else { 0 })
    }

    fn with_bits(bits: u32) -> Self {
        let (families, numbers) = Default::default();
        let mut marks = vec![Value::default(); 2 << (2 * bits)];
        marks[1] = Value::WON;
        Self { families, bits, blocks: vec![Key::default(); 2], numbers, marks, states: 0, work: 0 }
    }

    pub fn clear(&mut self) {
        *self = Self::with_bits(self.bits);
    }

    /// A battle's key, in a table of chances for `side`.
    #[inline(always)]
    pub fn key_of(&mut self, battle: &Battle, side: Side) -> Key {
        Key::of_ending(battle, side).unwrap_or_else(|| self.families.of(battle).into())
    }

    /// The number of a key's node, which is added if it is new.
    #[inline(always)]
    pub fn node_of(&mut self, key: Key) -> u32 {
        let node = self.find(key).unwrap_or_else(|| self.add_block(key));
        let mark = &mut self.marks[node as usize].win;
        // With no branch on the mark, the waits for several marks overlap.
        let is_new = u32::from(*mark == UNMET);
        *mark += f64::from(is_new) * (UNSEEN - UNMET);
        self.states += is_new;
        node
    }

    /// A battle's value, if it has been solved.
    pub fn value_of(&self, battle: &Battle, side: Side) -> Option<Value> {
        let key = Key::of_ending(battle, side).or_else(|| {
            let mut words = SmallVec::<[u64; 16]>::new();
            let pools = battle.pack(|word| words.push(word));
            Some((self.families.find(&words)?, pools).into())
        });
        match self.mark(self.find(key?)?) {
            Mark::Solved(value) => Some(value),
            Mark::Unseen | Mark::Open(_) => None,
        }
    }

    #[inline(always)]
    fn find(&self, key: Key) -> Option<u32> {
        if key.family >= ENDINGS {
            return Some(key.family - ENDINGS);
        }
        let (block, within) = self.split(key);
        self.numbers.find(block.hash(), |entry| entry.0 == block).map(|&(_, first)| first + within)
    }

    #[inline(never)]
    fn add_block(&mut self, key: Key) -> u32 {
        let ((block, within), first) = (self.split(key), self.marks.len() as u32);
        self.blocks.push(block);
        self.marks.resize(self.blocks.len() << (2 * self.bits), Value::default().with_win(UNMET));
        self.numbers.insert_unique(block.hash(), (block, first), |entry| entry.0.hash());
        first + within
    }

    /// The key of a node's block, and its place in that.
    #[inline(always)]
    fn split(
        &self,
        Key { family, pools: [hp, energy, enemy_hp, enemy_energy] }: Key,
    ) -> (Key, u32) {
        let low = (1 << self.bits) - 1;
        let within = u32::from(energy & low) << self.bits | u32::from(enemy_energy & low);
        (Key { family, pools: [hp, energy & !low, enemy_hp, enemy_energy & !low] }, within)
    }

    #[inline]
    pub fn key(&self, node: u32) -> Key {
        let (mut key, low) =
            (self.blocks[(node >> (2 * self.bits)) as usize], (1 << self.bits) - 1);
        key.pools[1] |= (node >> self.bits & low) as u16;
        key.pools[3] |= (node & low) as u16;
        key
    }

    #[inline(always)]
    pub fn mark(&self, node: u32) -> Mark {
        match self.marks[node as usize] {
            value if value.win >= 0.0 => Mark::Solved(value),
            value if value.win >= UNSEEN => Mark::Unseen,
            value => Mark::Open((UNSEEN - 1.0 - value.win) as u32),
        }
    }

    #[inline(always)]
    pub fn set_mark(&mut self, node: u32, mark: Mark) {
        self.marks[node as usize] = match mark {
            Mark::Solved(value) => value,
            Mark::Unseen => Value::default().with_win(UNSEEN),
            Mark::Open(place) => Value::default().with_win(UNSEEN - 1.0 - f64::from(place)),
        };
    }

    #[inline]
    pub fn unpack(&self, game: &Game, key: Key, into: &mut Battle) {
        into.unpack(game, self.families.words(key.family), key.pools);
    }

    /// An order of positions that does not depend on when they were met.
    #[inline]
    pub fn compare(&self, a: Key, b: Key) -> Ordering {
        let by_family = || self.families.words(a.family).cmp(self.families.words(b.family));
        a.joined_pools().cmp(&b.joined_pools()).then_with(by_family)
    }

    pub fn states(&self) -> u32 {
        self.states
    }

    #[inline]
    pub fn fits(&self, budget: Budget) -> bool {
        self.states <= budget.states()
            && self.marks.len() <= 1 << 31
            && self.families.size() as u64 <= budget.words()
            && self.work <= budget.work()
    }
}

impl Key {
    #[inline(always)]
    fn of_ending(battle: &Battle, side: Side) -> Option<Self> {
        let is_won = battle.ending()?.winner() == Some(side);
        Some(Self { family: ENDINGS + u32::from(is_won), ..Self::default() })
    }

    #[inline(always)]
    pub fn energy(self, side: Side) -> u16 {
        BySide { player: self.pools[1], enemy: self.pools[3] }[side]
    }

    #[inline(always)]
    pub fn with_energy(self, side: Side, energy: u16) -> Self {
        let [hp, own, enemy_hp, enemys] = self.pools;
        let pools = match side {
            Side::Player => [hp, energy, enemy_hp, enemys],
            Side::Enemy => [hp, own, enemy_hp, energy],
        };
        Self { pools, ..self }
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        let whole = u128::from(self.family) << 64 | u128::from(self.joined_pools());
        FixedState::default().hash_one(whole)
    }

    #[inline(always)]
    fn joined_pools(self) -> u64 {
        self.pools.iter().fold(0, |high, &pool| high << 16 | u64::from(pool))
    }
}

impl From<(u32, Pools)> for Key {
    #[inline(always)]
    fn from((family, pools): (u32, Pools)) -> Self {
        Self { family, pools }
    }
}
