//! The vector path: one random battle in each SIMD lane.
//!
//! This is the only second copy of any rule. It covers part of the vocabulary, and its tests hold
//! it to the general engine battle by battle.

mod numbers;
mod rules;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use numbers::Rules;
use turn::Fighters;

use crate::battle::{BySide, Ending, Setup};
use crate::dice::SetUpWords;
use crate::dice::chacha::{self, MOST_LANES};
use crate::game::Game;

/// A game's rules, ready to be played in lanes.
#[derive(Clone, Debug)]
pub(super) struct Lanes {
    rules: Rules,
    level: Level,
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
        each: impl FnMut(u64, Ending, u32),
    ) {
        let run = Run { game, rules: &self.rules, setup, seed, battles };
        dispatch!(self.level, simd => play(simd, run, each));
    }
}

/// Each round makes one ChaCha block in every lane, which is four turns. A lane whose battle is
/// over plays on, unheeded, until the next round gives it a new one.
#[inline(always)]
fn play<S: Simd>(simd: S, mut run: Run, mut each: impl FnMut(u64, Ending, u32)) {
    let Run { game, rules, setup, seed, .. } = run;
    let every_lane = (1u64 << S::u32s::LEN) - 1;
    let (zero, none) = (S::i32s::splat(simd, 0), S::mask32s::splat(simd, false));
    let turn_limit = setup.turn_limit(game).cast_signed();

    let mut fighters = BySide { player: Fighters::new(simd), enemy: Fighters::new(simd) };
    let mut numbers = [0u64; MOST_LANES];
    let (mut block, mut turns) = (zero, zero);
    let (mut playing, mut won, mut lost) = (none, none, none);
    let mut seated = 0;
    loop {
        let idle = every_lane & !playing.to_bitmask();
        let (wins, losses, turns_played) = (won.to_bitmask(), lost.to_bitmask(), turns);
        let mut fresh = 0;
        for lane in lanes_of(idle) {
            if seated >> lane & 1 == 1 {
                let endings = [Ending::Draw, Ending::Win, Ending::Loss];
                let ending =
                    endings[(wins >> lane & 1 | (losses >> lane & 1) << 1).min(2) as usize];
                each(numbers[lane], ending, turns_played[lane].cast_unsigned());
            }
            if let Some(number) = run.battles.next() {
                numbers[lane] = number;
                fresh |= 1 << lane;
            }
        }
        seated = seated & !idle | fresh;
        if seated == 0 {
            return;
        }

        let is_fresh = S::mask32s::from_bitmask(simd, fresh);
        block = is_fresh.select(zero, block + 1);
        let words = chacha::blocks(simd, seed, block.cast_unsigned(), &numbers);
        for (quarter, words) in words.as_chunks::<4>().0.iter().enumerate() {
            let (win, loss) = turn::play(simd, rules, &mut fighters, words);
            turns = playing.select(turns + 1, turns);
            (won, lost) = (won | playing & win, lost | playing & loss);
            playing &= !(win | loss) & turns.simd_lt(turn_limit);
            if quarter > 0 {
                continue;
            }
            // In a battle's first block, these four words set it up instead.
            for lane in lanes_of(fresh) {
                let dice = SetUpWords([words[0][lane], words[1][lane], words[2][lane]]);
                let (creatures, terrain) = setup.draw(game, |n, roll| dice.one_of(n, roll));
                fighters.player.seat(
                    lane,
                    game[creatures.player].stats_on(terrain),
                    rules.skills_of(creatures.player),
                );
                fighters.enemy.seat(
                    lane,
                    game[creatures.enemy].stats_on(terrain),
                    rules.skills_of(creatures.enemy),
                );
            }
            fighters.player.clear_effects(rules, is_fresh);
            fighters.enemy.clear_effects(rules, is_fresh);
            turns = is_fresh.select(zero, turns);
            (playing, won, lost) = (playing | is_fresh, won & !is_fresh, lost & !is_fresh);
        }
    }
}

#[inline(always)]
fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % MOST_LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
