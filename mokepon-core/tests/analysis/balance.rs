use mokepon_core::Ending;
use mokepon_core::analysis::{BalanceQuestion, Effort, Estimate, Matchup, OneThread, Results};

use super::*;

const CAT: [&str; 2] = ["mokepon.2.name = Cat", "mokepon.2.skills = Jab"];

/// For random play in the first game and in its other versions.
fn ask(games: &[&Game], effort: Effort) -> BalanceQuestion {
    let loader = |game: &Game| Loader::from_data("a version", game.data());
    let others = games[1..].iter().map(|game| ("changed".to_owned(), loader(game)));
    let mut question = BalanceQuestion::compare(&loader(games[0]), others).unwrap();
    (question.bots, question.effort) = (vec![BySide::default()], effort);
    question
}

fn results(question: &BalanceQuestion, seed: u64) -> Vec<Results<'_>> {
    question.answer(seed, &OneThread).unwrap().results
}

#[test]
fn a_matchups_seed_is_fixed_for_good() {
    // The first eight bytes of SHA-256 of the seed's eight and "ann\nbob\npath\n".
    let matchup = Matchup { player: "Ann", enemy: "Bob", terrain: "path" };
    assert_eq!(matchup.seed(42), 15_556_501_740_142_277_552);
}

#[test]
fn adding_or_moving_a_creature_changes_no_other_cell() {
    let game = coin_toss(&[]);
    let larger = coin_toss(&[
        "mokepon.0.name = Cat",
        "mokepon.2.name = Ann",
        "mokepon.2.skills = Jab | Wait",
    ]);
    let questions = [&game, &larger].map(|it| ask(&[it], Effort::Precision(0.05)));
    let [cells, more] = questions.each_ref().map(|it| results(it, 1).remove(0).cells);
    assert_eq!((cells.len(), more.len()), (4, 9));
    assert!(cells.iter().all(|cell| more.contains(cell)));
}

#[test]
fn a_cells_examples_are_battles_of_its_seed() {
    let game = coin_toss(&[]);
    for cell in results(&ask(&[&game], Effort::Battles(200)), 1).remove(0).cells {
        let setup = matchup(&game, cell.matchup.player, cell.matchup.enemy, &[]);
        let play = |number| {
            let mut dice = SeededDice::new(cell.seed, number);
            let mut battle = Battle::start(&game, &setup, &mut dice, &mut ());
            (battle.play_out(&game, &mut dice, &mut ()), battle.turn())
        };
        let first = |ending| (0..200).find(|&number| play(number).0 == ending);
        assert_eq!(cell.first_win(Side::Player), first(Ending::Win));
        assert_eq!(cell.first_win(Side::Enemy), first(Ending::Loss));
        assert_eq!(Some(cell.longest_battle()), (0..200).rev().max_by_key(|&it| play(it).1));
    }
}

#[test]
fn a_change_that_touches_no_battle_is_exactly_nothing() {
    let (game, changed) = (coin_toss(&[]), coin_toss(&["skill.tackle.cost = 1"]));
    for cell in results(&ask(&[&game, &changed], Effort::Battles(500)), 1).remove(1).cells {
        assert!(cell.change().is_some_and(|it| it.value == 0.0 && it.is_within_noise()));
    }
}

#[test]
fn the_same_dice_show_a_change_that_is_smaller_than_the_rankings_own_noise() {
    let (game, changed) = (coin_toss(&[]), coin_toss(&["mokepon.ann.accuracy = 51"]));
    let question = ask(&[&game, &changed], Effort::Battles(3_000));
    let summary = results(&question, 1).remove(1);
    let ann = summary.standing("Ann").unwrap();
    assert!(ann.change.is_some_and(|it| it.low > 0.0 && it.value < ann.win.margin()), "{ann:?}");
}

#[test]
fn a_creature_that_one_version_lacks_has_cells_in_the_other_and_no_change() {
    let (game, larger) = (coin_toss(&[]), coin_toss(&CAT));
    let question = ask(&[&game, &larger], Effort::Battles(100));
    let [before, summary] = &results(&question, 1)[..] else { panic!() };
    assert_eq!((before.cells.len(), summary.cells.len()), (4, 9));
    assert_eq!((summary.ranking[0].creature, summary.ranking[0].change), ("Cat", None));
    assert_eq!(summary.standing("Ann").unwrap().change.unwrap().value, 0.0);
}

#[test]
fn a_summarys_intervals_cover_the_exact_values_95_times_in_100() {
    let (game, changed) =
        (coin_toss(&CAT), coin_toss(&[CAT[0], CAT[1], "mokepon.ann.accuracy = 70"]));
    let exact = |game: &Game, player, enemy| {
        chance(game, &matchup(game, player, enemy, &[]), Policy::Random, Policy::Random).unwrap()
    };
    let ann = |game| {
        let both_seats = |other| exact(game, "Ann", other) + 1.0 - exact(game, other, "Ann");
        (both_seats("Bob") + both_seats("Cat")) / 4.0
    };
    let first_mover = chance(&changed, &Setup::default(), Policy::Random, Policy::Random).unwrap();
    let truths = [ann(&changed), ann(&changed) - ann(&game), 2.0 * first_mover - 1.0];
    let mut covered = [0.0; 3];
    let question = ask(&[&game, &changed], Effort::Battles(100));
    for seed in 0..500 {
        let summary = results(&question, seed).remove(1);
        let ann = summary.standing("Ann").unwrap();
        let estimates = [ann.win, ann.change.unwrap(), summary.overall.advantage];
        for (at, Estimate { low, high, .. }) in estimates.into_iter().enumerate() {
            covered[at] += f64::from(low <= truths[at] && truths[at] <= high);
        }
    }
    covered.into_iter().for_each(|count| assert_near(count, 475.0, 15.0));
}

#[test]
fn a_draw_is_half_a_win_in_a_ranking_and_a_change_but_not_in_win() {
    let idle = ["mokepon.ann.skills = Wait", "battle.maxTurns = 50"];
    let (losing, drawing) =
        (coin_toss(&idle), coin_toss(&[idle[0], idle[1], "mokepon.bob.skills = Wait"]));
    let question = ask(&[&losing, &drawing], Effort::Battles(100));
    let after = results(&question, 1).remove(1);
    let ann = after.standing("Ann").unwrap();
    assert_eq!((ann.win.value, ann.draw, ann.score.value), (0.0, 1.0, 0.5));
    assert!(ann.change.is_some_and(|it| it.value == 0.5 && !it.is_within_noise()));
}

#[test]
fn strong_plays_a_matchup_that_is_past_the_budget_and_the_report_says_so() {
    let mut question = BalanceQuestion::new(coin_toss(&["mokepon.bob.hp = 300"]));
    question.compare_bots(
        [Bot::with_budget(Policy::Best, 1_000).with_lessons(hasty(0).lessons())],
        None,
    );
    question.effort = Effort::Battles(8);
    let results = results(&question, 1).remove(0);
    let unsolved: Vec<_> = results.cells.iter().map(|it| (it.unsolved, it.tally.battles)).collect();
    assert_eq!(unsolved, [(false, 8), (false, 8), (false, 8), (true, 8)]);
    assert!(results.caveat.unwrap().contains("in Bob against Bob on path, which"));
}
