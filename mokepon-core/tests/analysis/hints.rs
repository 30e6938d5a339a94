use std::num::NonZeroU32;

use super::*;

/// The chances are those of a Jab, then of a Wait.
#[track_caller]
fn assert_hint(game: &Game, battle: &Battle, opponent: Policy, exact: bool, chances: [f64; 2]) {
    let hint = advice(game, battle, opponent).unwrap();
    assert_eq!((hint.exact, hint.chances.len()), (exact, 2));
    assert_eq!(hint.chances[0].action, "Jab");
    for (found, expected) in hint.chances.into_iter().zip(chances) {
        assert_near(found.win, expected, if exact { 1e-9 } else { 0.005 });
    }
}

#[test]
fn a_hint_is_each_actions_chance_for_the_side_to_act() {
    let game = coin_toss(&[]);
    let mut battle = start(&game, &ann_and_bob(&game, &[]));
    for _ in ["the player", "the enemy"] {
        assert_hint(&game, &battle, Policy::Random, true, [0.8, 0.75 * 0.8]);
        assert_hint(&game, &battle, Policy::Greedy, true, [2.0 / 3.0, 1.0 / 3.0]);
        assert_hint(&game, &battle, Policy::Search, false, [2.0 / 3.0, 1.0 / 3.0]);
        let wait = Action::named(&game, "Wait").unwrap();
        battle.act(&game, wait, &mut SeededDice::new(0, 0), &mut ()).unwrap();
    }
}

#[test]
fn near_the_turn_limit_a_hint_is_an_estimate_that_heeds_it() {
    let game = coin_toss(&[]);
    let mut setup = ann_and_bob(&game, &[]);
    setup.max_turns = NonZeroU32::new(1);
    assert_hint(&game, &start(&game, &setup), Policy::Random, false, [0.5, 0.0]);
}

#[test]
fn a_finished_battle_has_no_hint() {
    let game = coin_toss(&[]);
    let mut battle = start(&game, &ann_and_bob(&game, &[]));
    battle.play_out(&game, &mut SeededDice::new(0, 0), &mut ());
    assert_eq!(advice(&game, &battle, Policy::Random), Err(HintError::NoBattle));
}
