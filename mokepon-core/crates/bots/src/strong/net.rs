//! A network with one hidden layer, which gives two chances for a list of clues.
//!
//! It only adds, multiplies, divides and takes square roots, each in a fixed order, so it comes to
//! the same bits under every instruction set.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use mokepon_engine::dice::{Dice, Roll};

const VECTORS: usize = 2;
type Row = [[f32; 16]; VECTORS];

/// An input that is not 0: its row, and its size.
pub(super) type Clue = (u32, f32);

#[derive(Clone, Debug)]
pub(super) struct Net {
    level: Level,
    rows: Vec<Row>,
    heads: [Row; 2],
}

impl Net {
    /// Only the first `common` rows start at random. The others say nothing until they are learnt.
    pub fn new(rows: usize, common: usize, dice: &mut impl Dice) -> Self {
        let mut row = |size: f32| {
            let mut weight = |_| size * (dice.one_of(2001, Roll::Other) as f32 / 1000.0 - 1.0);
            [(); VECTORS].map(|()| std::array::from_fn(&mut weight))
        };
        let heads = [(); 2].map(|()| row(0.3));
        let rows = (0..rows).map(|at| row(if at < common { 0.1 } else { 0.0 })).collect();
        Self { level: Level::new(), rows, heads }
    }

    #[inline]
    pub fn chances(&self, clues: &[Clue]) -> [f32; 2] {
        dispatch!(self.level, simd => self.read(simd, &self.hidden(simd, clues)))
    }

    /// Takes one step of gradient descent towards `wanted`.
    pub fn learn(&mut self, clues: &[Clue], wanted: [f32; 2], rate: f32) {
        dispatch!(self.level, simd => self.descend(simd, clues, wanted, rate));
    }

    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, clues: &[Clue]) -> [f32x16<S>; VECTORS] {
        let zero = f32x16::splat(simd, 0.0);
        let mut sums = [zero; VECTORS];
        for &(row, size) in clues {
            let row = &self.rows[row as usize];
            for at in 0..VECTORS {
                sums[at] += f32x16::from_slice(simd, &row[at]) * size;
            }
        }
        for sum in &mut sums {
            *sum = sum.simd_gt(0.0).select(*sum, zero);
        }
        sums
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, hidden: &[f32x16<S>; VECTORS]) -> [f32; 2] {
        let mut chances = [0.0; 2];
        for (chance, head) in chances.iter_mut().zip(&self.heads) {
            let mut terms = f32x16::splat(simd, 0.0);
            for at in 0..VECTORS {
                terms += f32x16::from_slice(simd, &head[at]) * hidden[at];
            }
            let (low, high) = terms.split();
            let (low, high) = (low + high).split();
            let four = low + high;
            let score = (four[0] + four[1]) + (four[2] + four[3]);
            *chance = 0.5 + 0.5 * score / (4.0 + score * score).sqrt();
        }
        chances
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, clues: &[Clue], wanted: [f32; 2], rate: f32) {
        let (hidden, zero) = (self.hidden(simd, clues), f32x16::splat(simd, 0.0));
        let chances = self.read(simd, &hidden);
        // A position with very many clues must not take a longer step than others.
        let length: f32 = clues.iter().map(|&(_, size)| size * size).sum();
        let rate = rate / (length / 40.0).max(1.0);
        let mut blame = [zero; VECTORS];
        for (output, head) in self.heads.iter_mut().enumerate() {
            let step = rate * (wanted[output] - chances[output]);
            for at in 0..VECTORS {
                let weights = f32x16::from_slice(simd, &head[at]);
                blame[at] += hidden[at].simd_gt(0.0).select(weights * step, zero);
                (weights + hidden[at] * step).store_slice(&mut head[at]);
            }
        }
        for &(row, size) in clues {
            let row = &mut self.rows[row as usize];
            for at in 0..VECTORS {
                (f32x16::from_slice(simd, &row[at]) + blame[at] * size).store_slice(&mut row[at]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use mokepon_engine::dice::SeededDice;

    use super::*;

    #[test]
    fn it_learns_the_same_bits_with_and_without_vector_instructions() {
        let [best, fallback] = [Level::new(), Level::fallback()].map(|level| {
            let mut net = Net { level, ..Net::new(4, 4, &mut SeededDice::new(1, 0)) };
            // Exclusive or, which no sum of the clues can give.
            let cases = [(0, 2, 0.0), (0, 3, 1.0), (1, 2, 1.0), (1, 3, 0.0)];
            for &(a, b, wanted) in cases.iter().cycle().take(4000) {
                net.learn(&[(a, 1.0), (b, 0.7)], [wanted, 1.0 - wanted], 0.1);
            }
            cases.map(|(a, b, wanted)| (net.chances(&[(a, 1.0), (b, 0.7)])[0], wanted))
        });
        assert_eq!(best, fallback);
        assert!(best.iter().all(|(chance, wanted)| (chance - wanted).abs() < 0.1), "{best:?}");
    }
}
