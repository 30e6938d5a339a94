//! ChaCha8 with one block in each SIMD lane. `rand_chacha` makes four blocks of one stream at a
//! time, which costs a sixth of a battle and cannot serve many battles at once. The tests of the
//! seed contract hold this to it.

use fearless_simd::{Level, dispatch, prelude::*};

/// The most lanes that any instruction set has.
pub(crate) const MOST_LANES: usize = 16;

/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

/// One stream under the seed contract's key, read two words at a time.
#[derive(Clone, Debug)]
pub(super) struct Stream {
    seed: u64,
    number: u64,
    /// By the word's place in its block, and then by block.
    words: [[u32; MOST_LANES]; 16],
    first_block: u32,
    /// In words, from the start of `first_block`.
    read: usize,
    filled: usize,
}

impl Stream {
    /// `word` is the even position to start reading at.
    #[inline(always)]
    pub fn new(seed: u64, number: u64, word: u64) -> Self {
        let (first_block, read) = ((word / 16) as u32, (word % 16) as usize);
        Self { seed, number, words: [[0; _]; _], first_block, read, filled: 0 }
    }

    /// Goes to the start of another stream, without moving the buffer.
    #[inline(always)]
    pub fn restart(&mut self, number: u64) {
        (self.number, self.first_block, self.read, self.filled) = (number, 0, 0, 0);
    }

    #[inline(always)]
    pub fn next_pair(&mut self) -> [u32; 2] {
        if self.read >= self.filled {
            self.refill(Level::new());
        }
        let (place, block) = (self.read & 14, self.read / 16 % MOST_LANES);
        self.read += 2;
        [self.words[place][block], self.words[place + 1][block]]
    }

    #[cold]
    fn refill(&mut self, level: Level) {
        self.first_block += (self.filled / 16) as u32;
        self.read -= self.filled;
        dispatch!(level, simd => self.fill(simd));
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S) {
        let block = S::u32s::from_fn(simd, |lane| lane as u32) + self.first_block;
        let made = blocks(simd, self.seed, block, &[self.number; _]);
        for (row, words) in self.words.iter_mut().zip(made) {
            words.store_slice(&mut row[..S::u32s::LEN]);
        }
        self.filled = 16 * S::u32s::LEN;
    }
}

/// In each lane, block number `block` of that lane's stream under the seed contract's key.
#[inline(always)]
pub(crate) fn blocks<S: Simd>(
    simd: S,
    seed: u64,
    block: S::u32s,
    streams: &[u64; MOST_LANES],
) -> [S::u32s; 16] {
    let mut start = [S::u32s::splat(simd, 0); 16];
    for (word, &value) in
        start.iter_mut().zip(CONSTANTS.iter().chain(&[seed as u32, (seed >> 32) as u32]))
    {
        *word = S::u32s::splat(simd, value);
    }
    let (first, second) = streams[..S::u32s::LEN].split_at(S::u64s::LEN);
    let halves = |streams| S::u64s::from_slice(simd, streams).bitcast::<S::u32s>();
    start[12] = block;
    (start[14], start[15]) = halves(first).deinterleave(halves(second));

    let mut x = start;
    for _ in 0..4 {
        quarter_round::<S>(&mut x, [0, 4, 8, 12]);
        quarter_round::<S>(&mut x, [1, 5, 9, 13]);
        quarter_round::<S>(&mut x, [2, 6, 10, 14]);
        quarter_round::<S>(&mut x, [3, 7, 11, 15]);
        quarter_round::<S>(&mut x, [0, 5, 10, 15]);
        quarter_round::<S>(&mut x, [1, 6, 11, 12]);
        quarter_round::<S>(&mut x, [2, 7, 8, 13]);
        quarter_round::<S>(&mut x, [3, 4, 9, 14]);
    }
    for (word, start) in x.iter_mut().zip(start) {
        *word += start;
    }
    x
}

#[inline(always)]
fn quarter_round<S: Simd>(x: &mut [S::u32s; 16], [a, b, c, d]: [usize; 4]) {
    mix::<S>(x, [a, b, d], 16);
    mix::<S>(x, [c, d, b], 12);
    mix::<S>(x, [a, b, d], 8);
    mix::<S>(x, [c, d, b], 7);
}

#[inline(always)]
fn mix<S: Simd>(x: &mut [S::u32s; 16], [sum, addend, turned]: [usize; 3], bits: u32) {
    x[sum] += x[addend];
    let mixed = x[turned] ^ x[sum];
    x[turned] = mixed << bits | mixed >> (32 - bits);
}
