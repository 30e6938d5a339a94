use std::num::NonZeroU32;

use mokepon_core::Policy::{Best, Greedy, Random, Search};
use mokepon_core::analysis::Effort;
use mokepon_core::{Batch, Tally, bundled};

use super::*;

#[track_caller]
fn assert_exact(game: &Game, items: &[&str], player: Policy, enemy: Policy, expected: f64) {
    assert_near(chance(game, &ann_and_bob(game, items), player, enemy).unwrap(), expected, 1e-9);
}

/// The first mover's chance when the sides fell each other with these chances a turn.
fn race(player: f64, enemy: f64) -> f64 {
    player / (1.0 - (1.0 - player) * (1.0 - enemy))
}

#[test]
fn misses_and_waits_make_a_geometric_series() {
    let game = coin_toss(&[]);
    assert_exact(&game, &[], Random, Random, race(0.25, 0.25));
    for bot in [Greedy, Search, Best] {
        assert_exact(&game, &[], bot, Random, race(0.5, 0.25));
        assert_exact(&game, &[], Random, bot, race(0.25, 0.5));
        assert_exact(&game, &[], bot, bot, race(0.5, 0.5));
    }
}

#[test]
fn a_stalemate_is_not_a_win() {
    let game = coin_toss(&["mokepon.ann.skills = Bite", "mokepon.bob.skills = Wait"]);
    assert_exact(&game, &[], Random, Random, 1.0 - 0.5 * 0.5);
}

#[test]
fn bots_use_items_and_the_random_policy_does_not() {
    let game = coin_toss(&["mokepon.bob.hp = 20"]);
    let two_hits = |rate| race(rate, 0.25) * 0.75 * race(rate, 0.25);
    assert_exact(&game, &[], Best, Random, two_hits(0.5));
    assert_exact(&game, &["Poison"], Random, Random, two_hits(0.25));
    for bot in [Greedy, Search, Best] {
        assert_exact(&game, &["Poison"], bot, Random, race(0.5, 0.25));
    }
}

#[test]
fn what_the_set_up_leaves_out_is_averaged_over() {
    let game = coin_toss(&["mokepon.bob.skills = Jab"]);
    let setup = Setup::default().player(game.creature("Ann").unwrap());
    let expected = (race(0.25, 0.25) + race(0.25, 0.5)) / 2.0;
    assert_near(chance(&game, &setup, Random, Random).unwrap(), expected, 1e-9);
}

#[test]
fn the_duels_match_an_independent_model() {
    let game = load(bundled::DUEL, &[]);
    let names = ["Blademaster", "Demon Hunter", "Monk"];
    let table = [[0.5572, 0.3148, 0.3473], [0.6932, 0.5166, 0.4897], [0.7213, 0.6316, 0.5445]];
    for (player, row) in names.into_iter().zip(table) {
        for (enemy, expected) in names.into_iter().zip(row) {
            let setup = matchup(&game, player, enemy, &[]);
            assert_near(chance(&game, &setup, Random, Random).unwrap(), expected, 0.5e-4);
        }
    }
}

#[test]
fn exact_odds_agree_with_play_on_every_kind_of_rule() {
    let powers = load(bundled::POWERS, &["mokepon.fuseling.hp = 20", "mokepon.vipress.hp = 60"]);
    let frail = load(bundled::POWERS, &["mokepon.fuseling.hp = 20", "mokepon.vipress.hp = 25"]);
    let gear = load(bundled::GEAR, &["material.wood.uses = 2", "mokepon.stumpling.hp = 70"]);
    let classic = coin_toss(STUN_FIRST);
    for (game, setup, player, enemy) in [
        (&powers, matchup(&powers, "Fuseling", "Vipress", &["Ward Charm"]), Greedy, Random),
        (&frail, matchup(&frail, "Vipress", "Fuseling", &[]), Random, Greedy),
        (&gear, matchup(&gear, "Woodsman", "Stumpling", &["Rotten Flesh"]), Greedy, Greedy),
        (&classic, ann_and_bob(&classic, &["Coffee", "Health Tonic"]), Best, Random),
        (&classic, ann_and_bob(&classic, &["Health Tonic"]), Greedy, Best),
    ] {
        let exact = chance(game, &setup, player, enemy).unwrap();
        let choosers = BySide { player: player.into(), enemy: enemy.into() };
        let tally = Batch::new(game).choosers(choosers).tally(&setup, 1, 0..10_000).unwrap();
        assert!(0.02 < exact && exact < 0.98, "{exact} is too one-sided to tell anything");
        assert_near(tally.win_rate(), exact, 4.0 * (exact * (1.0 - exact) / 1e4).sqrt());
    }
}

#[test]
fn a_turn_limit_that_matters_leaves_no_exact_answer() {
    let game = coin_toss(&[]);
    let mut setup = ann_and_bob(&game, &[]);
    // A win after 25 turns has a chance of about 3e-7.
    setup.max_turns = NonZeroU32::new(25);
    assert_eq!(chance(&game, &setup, Random, Random), Err(Unsolved::TurnLimit));
    setup.max_turns = NonZeroU32::new(100);
    assert_near(chance(&game, &setup, Random, Random).unwrap(), race(0.25, 0.25), 1e-9);

    let slow = coin_toss(&["stat.accuracy.default = 3"]);
    assert_eq!(chance(&slow, &ann_and_bob(&slow, &[]), Random, Random), Err(Unsolved::TurnLimit));
}

#[test]
fn the_budget_holds_exactly_as_many_states_as_it_says() {
    let game =
        coin_toss(&[STUN_FIRST, &["stat.hp.default = 40", "mokepon.bob.energy = 60"]].concat());
    let solve = |budget| exact_odds(&game, &ann_and_bob(&game, &[]), BySide::default(), budget);
    let odds = solve(DEFAULT_BUDGET).unwrap();
    assert!(odds.states > 20_000, "{} states are too few for a census", odds.states);
    assert_eq!(solve(odds.states), Ok(odds));
    assert_eq!(solve(odds.states - 1), Err(Unsolved::TooLarge { budget: odds.states - 1 }));
}

#[test]
fn an_action_with_countless_outcomes_is_too_large() {
    let game = coin_toss(&["skill.jab.does = heal 1..60000 | heal 1..60000 | damage 100%"]);
    let odds = exact_odds(&game, &ann_and_bob(&game, &[]), BySide::default(), 1_000);
    assert_eq!(odds, Err(Unsolved::TooLarge { budget: 1_000 }));
}

#[test]
fn a_roll_before_the_first_action_is_averaged_over() {
    let fuse = [
        "effect.fuse.name = Fuse",
        "effect.fuse.countdown = time",
        "effect.fuse.onRemove = chance 25% hurt 600",
        "mokepon.monk.traits = fuse 100",
    ];
    let game = load(bundled::DUEL, &fuse);
    let duds = load(bundled::DUEL, &[&fuse[..], &["effect.fuse.onRemove = heal 1"]].concat());
    let setup = matchup(&game, "Monk", "Monk", &[]);
    // The enemy's fuse burns down first.
    let expected = 0.25 + 0.75 * 0.75 * chance(&duds, &setup, Random, Random).unwrap();
    assert_near(chance(&game, &setup, Random, Random).unwrap(), expected, 1e-9);
}

#[test]
fn sampled_intervals_are_as_narrow_as_asked_and_cover_the_exact_value_95_times_in_100() {
    for changes in [&[][..], &["mokepon.ann.accuracy = 12"]] {
        let game = coin_toss(changes);
        let (setup, mut batch) = (ann_and_bob(&game, &[]), Batch::new(&game));
        let exact = chance(&game, &setup, Random, Random).unwrap();
        let covers = |&seed: &u64| {
            let mut tally = Tally::default();
            while let Some(goal) = Effort::Precision(0.04).goal(&tally) {
                tally += batch.tally(&setup, seed, tally.battles..goal).unwrap();
            }
            let (low, high) = tally.interval();
            assert!(tally.win_rate() - low <= 0.04 && high - tally.win_rate() <= 0.04);
            low <= exact && exact <= high
        };
        assert_near((0..1000).filter(covers).count() as f64, 950.0, 25.0);
    }
}
