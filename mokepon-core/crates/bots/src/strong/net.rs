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

/// The row whose clue is a guess at who leads, on the scale of the network's own score. A new network
/// takes it at its word, and so plays with some sense from its first battle.
pub(super) const GUESS: u32 = 0;

/// Each hidden unit is cut off at 0, but for the first, which carries the guess.
const FLOORS: Row = {
    let mut floors = [[0.0; 16]; VECTORS];
    floors[0][0] = f32::MIN;
    floors
};
/// The wear of a new row. With much less, its first steps would be long enough to kill hidden units.
const FIRST_WEAR: f32 = 200.0;
const HEADS_RATE: f32 = 0.3;

#[derive(Clone, Debug)]
pub(super) struct Net {
    level: Level,
    rows: Vec<Row>,
    heads: [Row; 2],
}

/// Teaches one network.
pub(super) struct Teacher {
    /// The sum of the squares of all the gradients of each row, and then of the heads. A row's steps
    /// shrink by it (AdaGrad), so a rare skill is learnt from its few showings while a common clue
    /// holds still.
    wear: Vec<f32>,
}

impl Net {
    /// Only the first `common` rows start at random. The others say nothing until they are learnt.
    pub fn new(rows: usize, common: usize, dice: &mut impl Dice) -> Self {
        let size = |row| {
            if row < 2 {
                0.3
            } else if row < 2 + common {
                0.1
            } else {
                0.0
            }
        };
        let mut weight = |size: f32| match size {
            0.0 => 0.0,
            size => size * (dice.one_of(2001, Roll::Other) as f32 / 1000.0 - 1.0),
        };
        let mut weights = (0..).map(|at| weight(size(at / (16 * VECTORS))));
        let mut net = Self::of_weights(rows, &mut weights).expect("there is no end of them");
        net.rows.iter_mut().for_each(|row| row[0][0] = 0.0);
        net.rows[GUESS as usize][0][0] = 1.0;
        (net.heads[0][0][0], net.heads[1][0][0]) = (1.0, -1.0);
        net
    }

    /// Takes as many as it needs, in the order of [`weights`](Self::weights), if there are so many
    /// and none is wild.
    pub fn of_weights(rows: usize, weights: &mut impl Iterator<Item = f32>) -> Option<Self> {
        let mut row = || {
            let mut row = Row::default();
            for weight in row.as_flattened_mut() {
                *weight = weights.next().filter(|it| it.abs() < 1e6)?;
            }
            Some(row)
        };
        let heads = [row()?, row()?];
        let rows = (0..rows).map(|_| row()).collect::<Option<_>>()?;
        Some(Self { level: Level::new(), rows, heads })
    }

    pub fn weights(&self) -> impl Iterator<Item = f32> {
        self.heads.iter().chain(&self.rows).flatten().flatten().copied()
    }

    #[inline]
    pub fn chances(&self, clues: &[Clue]) -> [f32; 2] {
        dispatch!(self.level, simd => self.read(simd, &self.hidden(simd, clues)))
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
        for at in 0..VECTORS {
            let floor = f32x16::from_slice(simd, &FLOORS[at]);
            sums[at] = sums[at].simd_gt(floor).select(sums[at], floor);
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
            let score = total(terms);
            *chance = 0.5 + 0.5 * score / (4.0 + score * score).sqrt();
        }
        chances
    }
}

impl Teacher {
    pub fn new(net: &Net) -> Self {
        Self { wear: vec![FIRST_WEAR; net.rows.len() + 1] }
    }

    /// Takes one step of gradient descent towards `wanted`.
    pub fn teach(&mut self, net: &mut Net, clues: &[Clue], wanted: [f32; 2], rate: f32) {
        dispatch!(net.level, simd => self.descend(simd, net, clues, wanted, rate));
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        simd: S,
        net: &mut Net,
        clues: &[Clue],
        wanted: [f32; 2],
        rate: f32,
    ) {
        let wear = &mut self.wear;
        let (hidden, zero) = (net.hidden(simd, clues), f32x16::splat(simd, 0.0));
        let chances = net.read(simd, &hidden);
        let errors = [0, 1].map(|output| wanted[output] - chances[output]);
        let heads_wear = &mut wear[net.rows.len()];
        *heads_wear += (errors[0] * errors[0] + errors[1] * errors[1]) * square(simd, &hidden);
        let heads_rate = HEADS_RATE * rate / heads_wear.sqrt();
        let mut blame = [zero; VECTORS];
        for (head, error) in net.heads.iter_mut().zip(errors) {
            for at in 0..VECTORS {
                let weights = f32x16::from_slice(simd, &head[at]);
                blame[at] += hidden[at]
                    .simd_gt(f32x16::from_slice(simd, &FLOORS[at]))
                    .select(weights * error, zero);
                (weights + hidden[at] * (error * heads_rate)).store_slice(&mut head[at]);
            }
        }
        let blamed = square(simd, &blame);
        for &(row, size) in clues {
            let (row, wear) = (&mut net.rows[row as usize], &mut wear[row as usize]);
            *wear += size * size * blamed;
            let step = size * rate / wear.sqrt();
            for at in 0..VECTORS {
                (f32x16::from_slice(simd, &row[at]) + blame[at] * step).store_slice(&mut row[at]);
            }
        }
    }
}

#[inline(always)]
fn square<S: Simd>(simd: S, vectors: &[f32x16<S>; VECTORS]) -> f32 {
    let mut sums = f32x16::splat(simd, 0.0);
    for &vector in vectors {
        sums += vector * vector;
    }
    total(sums)
}

#[inline(always)]
fn total<S: Simd>(terms: f32x16<S>) -> f32 {
    let (low, high) = terms.split();
    let (low, high) = (low + high).split();
    let four = low + high;
    (four[0] + four[1]) + (four[2] + four[3])
}

#[cfg(test)]
mod tests {
    use mokepon_engine::dice::SeededDice;

    use super::*;

    #[test]
    fn it_learns_the_same_bits_with_and_without_vector_instructions() {
        let [best, fallback] = [Level::new(), Level::fallback()].map(|level| {
            let mut net = Net { level, ..Net::new(4, 4, &mut SeededDice::new(1, 0)) };
            let mut teacher = Teacher::new(&net);
            // Exclusive or, which no sum of the clues can give.
            let cases = [(0, 2, 0.0), (0, 3, 1.0), (1, 2, 1.0), (1, 3, 0.0)];
            for &(a, b, wanted) in cases.iter().cycle().take(4000) {
                teacher.teach(&mut net, &[(a, 1.0), (b, 0.7)], [wanted, 1.0 - wanted], 1.5);
            }
            cases.map(|(a, b, wanted)| (net.chances(&[(a, 1.0), (b, 0.7)])[0], wanted))
        });
        assert_eq!(best, fallback);
        assert!(best.iter().all(|(chance, wanted)| (chance - wanted).abs() < 0.1), "{best:?}");
    }
}
