//! `strong`: it learns a game, and then plays it nearly as `perfect` does.

use mokepon_core::Batch;
use mokepon_core::Policy::{Greedy, Perfect, Strong};

use super::*;

/// Ann should wind up before she strikes, and rest before she must. Bob can stall by healing.
const TACTICS: &str = "
stat.energy.default = 4
stat.accuracy.default = 60
stat.dodge.default = 25
skill.jab.cost = 1
mokepon.ann.hp = 60
mokepon.ann.skills = Jab | Wind Up | Wait
mokepon.bob.hp = 70
mokepon.bob.skills = Jab | Patch | Wait
skill.wind-up.name = Wind Up
skill.wind-up.cost = 0
skill.wind-up.does = apply wound
effect.wound.name = Wound Up
effect.wound.kind = buff
effect.wound.turns = 3
effect.wound.stacking = refresh
effect.wound.damageDealt = 300%
skill.patch.name = Patch
skill.patch.cost = 3
skill.patch.does = heal 30
";

#[test]
fn its_regret_is_small_in_either_seat_where_a_rule_of_thumb_goes_wrong() {
    let game = coin_toss(&[TACTICS, "battle.maxTurns = 100000"]);
    let win = |player, enemy| chance(&game, &ann_and_bob(&game, &[]), player, enemy).unwrap();
    let value = win(Perfect, Perfect);
    assert!(win(Greedy, Perfect) < value - 0.1, "the game is too easy");
    assert_near(win(Strong, Perfect), value, 0.03);
    assert_near(win(Perfect, Strong), value, 0.05);
}

#[test]
fn with_teams_under_the_speed_clock_its_regret_is_small_too() {
    let is_apt = |(game, answers): &(Game, team_odds::Answers)| {
        game.settings().clock == mokepon_core::rules::Clock::Speed && answers.player.contains(',')
    };
    let (game, answers) = team_odds::samples().find(is_apt).unwrap();
    let setup = teams(&game, &answers.player, &answers.enemy);
    assert_near(chance(&game, &setup, Strong, Perfect).unwrap(), answers.perfect, 0.04);
}

#[test]
fn it_uses_an_item_that_wins_the_battle_and_a_hint_says_so() {
    let game = coin_toss(&["item.bomb.name = Bomb", "item.bomb.does = hurt 10"]);
    let battle = start(&game, &ann_and_bob(&game, &["Bomb"]));
    assert_eq!(choice(&game, &battle, Strong), "Bomb");
    let hint = advice(&game, &battle, Strong).unwrap();
    assert_eq!((hint.exact, &*hint.chances[0].action), (false, "Bomb"));
}

#[test]
fn two_loads_of_a_game_learn_the_same_play_whatever_they_are_asked_first() {
    let tally = |warm_up| {
        let game = coin_toss(&[TACTICS]);
        let mut batch = Batch::new(&game).bots(BySide::from_fn(|_| Strong.into()));
        batch.tally(&Setup::default(), 9, 0..warm_up).unwrap();
        batch.tally(&Setup::default(), 1, 0..300).unwrap()
    };
    assert_eq!(tally(0), tally(20));
}
