//! ChaCha8 with another stream in each lane, which `rand_chacha` cannot do.

use fearless_simd::prelude::*;

use super::MOST_LANES;

/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

/// In each lane, block number `block` of that lane's stream under the seed contract's key.
#[inline(always)]
pub(super) fn blocks<S: Simd>(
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
