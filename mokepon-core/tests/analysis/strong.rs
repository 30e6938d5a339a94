//! `strong`: it learns a game, and then plays it nearly as `perfect` does.

use mokepon_core::Policy::{Greedy, Perfect, Strong};
use mokepon_core::analysis::BalanceQuestion;
use mokepon_core::{Batch, LessonsError};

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
fn in_a_game_with_no_luck_it_wins_what_can_be_won_also_from_a_file() {
    let sure = ["skill.jab.aimed = false", "mokepon.bob.hp = 110", "battle.maxTurns = 100000"];
    let (game, lessons) = (coin_toss(&[&[TACTICS], &sure[..]].concat()), Lessons::default());
    lessons.learn(&game, 1, &OneThread).unwrap();
    let bytes = lessons.save(&game);
    let loaded = Lessons::load(&game, &bytes).unwrap();
    assert!(loaded.save(&game) == bytes);
    let wins = |policy| {
        let bots = BySide { player: Bot::new(policy).with_lessons(&loaded), enemy: Perfect.into() };
        Batch::new(&game).bots(bots).tally(&ann_and_bob(&game, &[]), 1, 0..1).unwrap().wins
    };
    assert_eq!([Perfect, Strong, Greedy].map(wins), [1, 1, 0]);
}

#[test]
fn it_tells_terrains_apart_where_a_rule_does() {
    let game = coin_toss(&[
        "battle.terrains = sun | fog\nterrain.sun.favours =\nterrain.fog.favours =\nskill.jab.aimed = false",
        "skill.mend.name = Mend\nskill.mend.cost = 2",
        "skill.mend.does = if terrain is sun then heal 35 | unless terrain is sun then hurt 15 on self",
        "mokepon.ann.skills = Jab | Mend\nmokepon.ann.hp = 100\nmokepon.bob.hp = 115",
    ]);
    let tally = |policy: Policy| {
        let setup = Setup { terrain: None, ..ann_and_bob(&game, &[]) };
        Batch::new(&game)
            .bots(BySide::from_fn(|_| policy.into()))
            .tally(&setup, 1, 0..20)
            .unwrap()
            .wins
    };
    assert!((1..20).contains(&tally(Perfect)));
    assert_eq!(tally(Strong), tally(Perfect));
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

#[test]
fn saved_lessons_play_as_they_did_with_nothing_to_learn_and_only_their_own_game() {
    let (game, lessons) = (coin_toss(&[TACTICS]), Lessons::with_seed(5));
    let tally = |lessons: &Lessons| {
        let bots = BySide::from_fn(|_| Bot::new(Strong).with_lessons(lessons));
        Batch::new(&game).bots(bots).tally(&Setup::default(), 1, 0..300).unwrap()
    };
    let (before, bytes) = (tally(&lessons), lessons.save(&game));
    let loaded = Lessons::load(&game, &bytes).unwrap();
    assert!(loaded.save(&game) == bytes && bytes.len() > Lessons::default().save(&game).len());
    assert_eq!(tally(&loaded), before);

    let refusal = |game, bytes| Lessons::load(game, bytes).unwrap_err();
    let (other, mut changed) = (coin_toss(&[]), bytes.clone());
    changed[1000] ^= 1;
    assert_eq!(refusal(&other, &bytes), LessonsError::OtherData);
    assert_eq!(refusal(&game, &changed), LessonsError::Damaged);
    assert_eq!(refusal(&game, &bytes[..20]), LessonsError::Damaged);
    assert_eq!(refusal(&game, b"mokepon.0.hp=1"), LessonsError::NotLessons);
}

#[test]
fn equal_seats_are_played_alike() {
    let (game, mut bot) = (coin_toss(&[TACTICS, "battle.clock = speed"]), Bot::new(Strong));
    let mut choices = |player, enemy, side| {
        let mut battle = start(&game, &matchup(&game, player, enemy, &[]));
        let each_hp = (1..60).map(|hp| {
            battle.set_stat(side, mokepon_core::Stat::Hp, hp);
            let seen = battle.as_chosen_by(&game, side).unwrap();
            bot.choose(&game, &seen, &mut SeededDice::new(hp.into(), 0)).unwrap()
        });
        each_hp.collect::<Vec<_>>()
    };
    let first = choices("Bob", "Ann", Side::Player);
    assert!(first.iter().any(|&it| it != first[0]), "the hp makes no difference");
    assert_eq!(first, choices("Ann", "Bob", Side::Enemy));
}

#[test]
fn a_change_moves_only_the_matchups_that_it_reaches() {
    let data = [
        COIN_TOSS,
        TACTICS,
        "mokepon.2.name = Cat\nmokepon.2.hp = 50\nmokepon.2.skills = Lance | Wait",
    ];
    let loader = Loader::new(Source::new("three", data.concat()));
    let wilder = ("wilder".to_owned(), loader.clone().set("skill.lance.accuracy=99%"));
    let mut question = BalanceQuestion::compare(&loader, [wilder]).unwrap();
    assert_eq!(question.bots[0].enemy.policy(), Strong);
    question.compare_bots([hasty(0)], None);
    question.effort = Effort::Battles(2_000);
    let report = question.answer(1, &OneThread).unwrap();
    let [before, after] = &report.results[..] else { panic!() };
    for (before, after) in before.cells.iter().zip(&after.cells) {
        let has_cat = [after.matchup.player, after.matchup.enemy].contains(&"Cat");
        assert_eq!(before.tally != after.tally, has_cat, "{}", after.matchup);
    }
}
