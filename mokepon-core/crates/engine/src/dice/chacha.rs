//! ChaCha8 with one block in each SIMD lane. `rand_chacha` makes four blocks of one stream at a
//! time, which costs a sixth of a battle and cannot serve many battles at once. The tests of the
//! seed contract hold this to it.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

/// The most lanes that any instruction set has.
pub(crate) const MOST_LANES: usize = 16;
const ROW: u8 = MOST_LANES as u8;
/// Few battles need more blocks, so further lanes make the next battle's.
const MOST_BLOCKS: usize = MOST_LANES / 2;

/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

/// One stream under the seed contract's key, read two words at a time.
#[derive(Clone, Debug)]
pub(super) struct Stream {
    seed: u64,
    number: u64,
    /// By the word's place in its block, and then by block.
    words: [u32; 16 * MOST_LANES],
    first_block: u32,
    blocks: u8,
    /// Whether the lanes after those hold the same blocks of the next stream.
    has_next: bool,
    /// Where the present pair's first word is.
    cursor: u8,
}

impl Stream {
    /// It must be told where to [`seek`](Self::seek) before it is read.
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            number: 0,
            words: [0; _],
            first_block: 0,
            blocks: 0,
            has_next: false,
            cursor: 0,
        }
    }

    /// Goes to an even position of a stream.
    #[inline(always)]
    pub fn seek(&mut self, number: u64, word: u64) {
        let next = (self.number.wrapping_add(1), self.first_block);
        (self.number, self.first_block) = (number, (word / 16) as u32);
        self.cursor = (word % 16) as u8 * ROW;
        if std::mem::take(&mut self.has_next) && next == (number, self.first_block) {
            for row in self.words.as_chunks_mut::<MOST_LANES>().0 {
                row.copy_within(MOST_BLOCKS.., 0);
            }
        } else {
            self.refill();
        }
    }

    #[inline(always)]
    pub fn pair(&self) -> [u32; 2] {
        [self.words[usize::from(self.cursor)], self.words[usize::from(self.cursor | ROW)]]
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        // A branch at each block's end would be mispredicted.
        let (cursor, is_block_over) = self.cursor.overflowing_add(2 * ROW);
        self.cursor = cursor + u8::from(is_block_over);
        if self.cursor == self.blocks {
            (self.first_block, self.cursor) =
                (self.first_block.wrapping_add(self.blocks.into()), 0);
            self.refill();
        }
    }

    #[cold]
    fn refill(&mut self) {
        dispatch!(Level::new(), simd => self.fill(simd));
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S) {
        let block = S::u32s::from_fn(simd, |lane| (lane % MOST_BLOCKS) as u32) + self.first_block;
        let number = |lane| halves(self.number.wrapping_add((lane / MOST_BLOCKS) as u64));
        let stream = [0, 1].map(|half| S::u32s::from_fn(simd, |lane| number(lane)[half]));
        let made = blocks(simd, self.seed, block, stream);
        for (row, words) in self.words.as_chunks_mut::<MOST_LANES>().0.iter_mut().zip(made) {
            words.store_slice(&mut row[..S::u32s::LEN]);
        }
        self.blocks = S::u32s::LEN.min(MOST_BLOCKS) as u8;
        self.has_next = S::u32s::LEN > MOST_BLOCKS;
    }
}

/// Words of the spare generator. Each action reads them from a place of its own, and seldom more than
/// a block, so the lanes make one block for each of the coming actions.
#[derive(Clone, Debug, Default)]
pub(super) struct SpareBlocks {
    first_action: u32,
    /// Counted from each action's own place.
    block: u32,
    words: [[u32; 8]; 16],
}

impl SpareBlocks {
    /// Becomes those from the block that has word number `read` of `action`.
    pub fn fill(&mut self, seed: u64, stream: u64, action: u32, read: u32) {
        (self.first_action, self.block) = (action, read / 16);
        dispatch!(Level::new(), simd => self.fill_with(simd, seed, stream));
    }

    #[inline]
    pub fn word(&self, action: u32, read: u32) -> Option<u32> {
        let lane = action.wrapping_sub(self.first_action) as usize;
        self.words[read as usize % 16].get(lane).copied().filter(|_| read / 16 == self.block)
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, seed: u64, stream: u64) {
        let action = u32x8::from_fn(simd, |lane| lane as u32) + self.first_action;
        let [low, high] = halves(stream).map(|half| u32x8::splat(simd, half));
        let made = keyed_blocks(simd, seed, 1, [action << 28 | self.block, action >> 4, low, high]);
        for (row, words) in self.words.iter_mut().zip(made) {
            words.store_slice(row);
        }
    }
}

#[inline(always)]
fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

/// In each lane, block number `block` of that lane's stream under the seed contract's key. A stream's
/// number is given as its low and its high half.
#[inline(always)]
pub(crate) fn blocks<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    seed: u64,
    block: V,
    [low, high]: [V; 2],
) -> [V; 16] {
    keyed_blocks(simd, seed, 0, [block, V::splat(simd, 0), low, high])
}

/// `generator` follows the seed in the key. `place` has the halves of the block's number, then the stream's.
#[inline(always)]
fn keyed_blocks<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    seed: u64,
    generator: u32,
    place: [V; 4],
) -> [V; 16] {
    let mut start = [V::splat(simd, 0); 16];
    let [low, high] = halves(seed);
    for (word, &value) in start.iter_mut().zip(CONSTANTS.iter().chain(&[low, high, generator])) {
        *word = V::splat(simd, value);
    }
    [start[12], start[13], start[14], start[15]] = place;

    let mut x = start;
    for _ in 0..4 {
        quarter_round(&mut x, [0, 4, 8, 12]);
        quarter_round(&mut x, [1, 5, 9, 13]);
        quarter_round(&mut x, [2, 6, 10, 14]);
        quarter_round(&mut x, [3, 7, 11, 15]);
        quarter_round(&mut x, [0, 5, 10, 15]);
        quarter_round(&mut x, [1, 6, 11, 12]);
        quarter_round(&mut x, [2, 7, 8, 13]);
        quarter_round(&mut x, [3, 4, 9, 14]);
    }
    for (word, start) in x.iter_mut().zip(start) {
        *word += start;
    }
    x
}

#[inline(always)]
fn quarter_round<S: Simd, V: SimdInt<S, Element = u32>>(x: &mut [V; 16], [a, b, c, d]: [usize; 4]) {
    mix(x, [a, b, d], 16);
    mix(x, [c, d, b], 12);
    mix(x, [a, b, d], 8);
    mix(x, [c, d, b], 7);
}

#[inline(always)]
fn mix<S: Simd, V: SimdInt<S, Element = u32>>(
    x: &mut [V; 16],
    [sum, addend, turned]: [usize; 3],
    bits: u32,
) {
    x[sum] += x[addend];
    let mixed = x[turned] ^ x[sum];
    x[turned] = mixed << bits | mixed >> (32 - bits);
}
