//! The seed contract.

use mokepon_core::*;
use mokepon_engine::dice::RngDice;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::*;

/// One of 2³¹ is a word without its last bit.
fn word(dice: &mut SeededDice, roll: Roll) -> u32 {
    dice.one_of(1 << 31, roll)
}

#[test]
fn seed_42_starts_with_the_published_words() {
    let set_up = |battle| {
        [Roll::Player, Roll::Enemy, Roll::Terrain]
            .map(|roll| word(&mut SeededDice::new(42, battle), roll))
    };
    assert_eq!(set_up(0), [0x198f_a887, 0x5927_3471, 0x169d_f72b].map(|word: u32| word >> 1));
    assert_eq!(set_up(1)[..2], [0xe846_98be, 0xc6e0_8c69].map(|word: u32| word >> 1));
}

#[test]
fn every_action_owns_two_words_used_or_not() {
    let mut dice = SeededDice::new(9, 3);
    (0..40).for_each(|_| dice.begin_action());
    assert_eq!(word(&mut dice, Roll::Choice), contract_word(9, 3, 0, 4 + 80));
    dice.begin_action();
    assert_eq!(word(&mut dice, Roll::Skill), contract_word(9, 3, 0, 4 + 81));
}

#[test]
fn the_main_stream_is_rand_chachas_word_for_word() {
    for (seed, battle) in [(0, 0), (u64::MAX, u64::MAX), (0x0123_4567_89ab_cdef, 1 << 32)] {
        let mut dice = SeededDice::new(seed, battle);
        for action in 0..600 {
            let choice = word(&mut dice, Roll::Choice);
            dice.begin_action();
            let expected = [4, 5].map(|first| contract_word(seed, battle, 0, first + 2 * action));
            assert_eq!([choice, word(&mut dice, Roll::Skill)], expected);
        }
    }
}

#[test]
fn dice_that_go_on_to_another_battle_are_as_new_ones() {
    let mut dice = SeededDice::new(9, 0);
    let last = u64::from(u32::MAX);
    for (battle, actions) in [(1, 5), (2, 90), (3, 90), (4, 0), (last, 5), (last + 1, 5), (7, 5)] {
        dice.restart(battle);
        for action in 0..=actions {
            assert_eq!(word(&mut dice, Roll::Choice), contract_word(9, battle, 0, 4 + 2 * action));
            dice.begin_action();
        }
    }
}

#[test]
fn further_rolls_read_the_spare_generator_from_the_count_of_actions() {
    let mut dice = SeededDice::new(9, 3);
    assert_eq!(word(&mut dice, Roll::Other), contract_word(9, 3, 1, 0));
    dice.begin_action();
    dice.begin_action();
    assert_eq!(word(&mut dice, Roll::Other), contract_word(9, 3, 1, 2 << 32));
    assert_eq!(word(&mut dice, Roll::Skill), contract_word(9, 3, 0, 7));
    assert_eq!(word(&mut dice, Roll::Skill), contract_word(9, 3, 1, (2 << 32) + 1));
}

#[test]
fn the_spare_words_are_rand_chachas_however_many_an_action_reads() {
    for (seed, battle) in [(0, 0), (u64::MAX, u64::MAX), (0x0123_4567_89ab_cdef, 1 << 32)] {
        let mut dice = SeededDice::new(seed, battle);
        for action in 0..100 {
            for read in 0..[1, 0, 3, 16, 2, 1, 40][action as usize % 7] {
                let expected = contract_word(seed, battle, 1, action << 32 | read);
                assert_eq!(word(&mut dice, Roll::Other), expected);
            }
            dice.begin_action();
        }
    }
}

#[test]
fn a_chance_comes_up_when_the_word_times_b_is_below_a_times_two_to_the_32() {
    let first_word: u64 = 0x198f_a887;
    let comes_up = |a| SeededDice::new(42, 0).chance(a, 1 << 32, Roll::Player);
    assert_eq!((comes_up(first_word), comes_up(first_word + 1)), (false, true));
}

#[test]
fn fixing_what_a_seed_would_draw_changes_nothing() {
    let game = Game::classic();
    let drawn = Battle::start(&game, &Setup::default(), &mut SeededDice::new(8, 0), &mut ());
    let fixed = Setup::default().player(drawn.creatures().player).terrain(drawn.terrain());
    assert_eq!(simulate(&game, &fixed, 8, 0), simulate(&game, &Setup::default(), 8, 0));
}

#[test]
fn any_generator_can_be_the_dice() {
    let game = Game::classic();
    let play = |seed| {
        let (mut dice, mut events) = (RngDice(ChaCha8Rng::seed_from_u64(seed)), Vec::new());
        Battle::start(&game, &Setup::default(), &mut dice, &mut events).play_out(
            &game,
            &mut dice,
            &mut events,
        );
        events
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn scripted_dice_fail_on_a_roll_that_is_missing_unfit_or_left_over() {
    let after_one_of_3 = |answers: &[Answer]| {
        let mut dice = ScriptedDice::new(answers.to_vec());
        dice.one_of(3, Roll::Other);
        dice.finish()
    };
    assert_eq!(after_one_of_3(&[Answer::Pick(2)]), Ok(()));
    let unfit = |found| Err(ScriptedDiceError::Unfit { asked: "one of 3".to_owned(), found });
    assert_eq!(after_one_of_3(&[]), unfit(None));
    assert_eq!(after_one_of_3(&[Answer::Pick(3)]), unfit(Some(Answer::Pick(3))));
    assert_eq!(after_one_of_3(&[BORED, HIT]), Err(ScriptedDiceError::LeftOver(vec![HIT])));
}
