//! The vector path: one random battle in each SIMD lane.
//!
//! This is the only second copy of any rule. It covers part of the vocabulary, and the tests hold
//! it to the general engine battle by battle.

mod formula;
mod frame;
mod lingering;
mod menus;
mod numbers;
mod op;
mod program;
mod rules;
mod turn;
mod wide;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use mokepon_rules::game::Game;
use numbers::Rules;
use turn::Battles;
use wide::{Ints, Mask, PARTS};

use crate::battle::{Ending, Setup, Side};
use crate::dice::SetUpWords;
use crate::dice::chacha::{self, MOST_LANES};

/// A game's rules, ready to be played in lanes.
#[derive(Clone, Debug)]
pub struct Lanes {
    rules: Rules,
    pub level: Level,
}

/// The battles to play.
struct Run<'a> {
    game: &'a Game,
    rules: &'a Rules,
    setup: &'a Setup,
    seed: u64,
    battles: Range<u64>,
}

impl Lanes {
    /// Picks the best instruction set, or says what in the game the vector path does not cover.
    pub fn new(game: &Game) -> Result<Self, String> {
        Ok(Self { rules: Rules::new(game)?, level: Level::new() })
    }

    /// Gives `each` the number, the ending and the turns of every battle. The player must hold no tool.
    pub fn play(
        &self,
        game: &Game,
        setup: &Setup,
        seed: u64,
        battles: Range<u64>,
        each: &mut dyn FnMut(u64, Ending, u32),
    ) {
        let run = Run { game, rules: &self.rules, setup, seed, battles };
        dispatch!(self.level, simd => play(simd, run, each));
    }
}

/// Each round makes one ChaCha block in every lane, which is four turns. A lane whose battle is
/// over plays on, unheeded, until the next round gives it a new one.
#[inline(always)]
fn play<S: Simd>(simd: S, mut run: Run, each: &mut dyn FnMut(u64, Ending, u32)) {
    let Run { game, rules, setup, seed, .. } = run;
    let width = S::i32s::LEN;
    let every_lane = u64::MAX >> (64 - PARTS * width);
    let zero = Ints::splat(simd, 0);
    let turn_limit = setup.turn_limit(game).cast_signed();

    let mut battles = Battles::new(simd, rules);
    let mut numbers = [[0u64; MOST_LANES]; PARTS];
    let (mut block, mut words, mut seated) = (zero, [zero; 16], 0);
    loop {
        let idle = every_lane & !battles.playing().bits();
        let mut fresh = 0;
        for lane in lanes_of(idle) {
            let number = &mut numbers[lane / width % PARTS][lane % width];
            if seated >> lane & 1 == 1 {
                let (ending, turns) = battles.result(lane);
                each(*number, ending, turns);
            }
            if let Some(next) = run.battles.next() {
                *number = next;
                fresh |= 1 << lane;
            }
        }
        seated = seated & !idle | fresh;
        if seated == 0 {
            return;
        }

        let is_fresh = Mask::from_bits(simd, fresh);
        block = is_fresh.select(0, block + 1);
        for (part, numbers) in numbers.iter().enumerate() {
            let (first, second) = numbers[..width].split_at(S::u64s::LEN);
            let halves = |numbers| S::u64s::from_slice(simd, numbers).bitcast::<S::u32s>();
            let stream = halves(first).deinterleave(halves(second)).into();
            let made = chacha::blocks(simd, seed, block.0[part].cast_unsigned(), stream);
            for (word, made) in words.iter_mut().zip(made) {
                word.0[part] = made.bitcast();
            }
        }
        for (quarter, words) in words.as_chunks::<4>().0.iter().enumerate() {
            battles.play_turn(words, turn_limit);
            if quarter > 0 {
                continue;
            }
            // In a battle's first block, these four words set it up instead.
            for lane in lanes_of(fresh) {
                let dice = SetUpWords([0, 1, 2].map(|word| words[word][lane].cast_unsigned()));
                let (creatures, terrain) = setup.draw(game, |n, roll| dice.one_of(n, roll));
                for side in Side::BOTH {
                    let menu = rules.menus.of(creatures[side], creatures[side.other()]);
                    let stats = rules.stats
                        [terrain.index() * game.creatures().len() + creatures[side].index()];
                    battles.seat(lane, side, stats, menu);
                }
            }
            battles.start(is_fresh);
        }
    }
}

#[inline(always)]
fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
