//! Small games of teams, types and speed, whose odds come from an independent model.

use std::collections::BTreeMap;
use std::fs;

use mokepon_core::Batch;
use mokepon_core::Policy::{Best, Greedy, Random, Search};
use mokepon_core::analysis::{Chance, Effort, OddsQuestion, OneThread};

use super::*;

#[derive(serde::Deserialize)]
pub struct Answers {
    pub player: String,
    pub enemy: String,
    random: f64,
    best: f64,
    pub perfect: f64,
}

#[allow(clippy::disallowed_methods, reason = "the samples are files")]
pub fn samples() -> impl Iterator<Item = (Game, Answers)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/teams");
    let read = move |name: &str| fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let all: BTreeMap<String, Answers> = serde_json::from_str(&read("odds.json")).unwrap();
    all.into_iter()
        .map(move |(name, answers)| (load(Source::new(&name, read(&name)), &[]), answers))
}

fn sampled(game: &Game, setup: &Setup, policies: [Policy; 2], battles: u64) -> f64 {
    let [player, enemy] = policies.map(Bot::new);
    let mut batch = Batch::new(game).bots(BySide { player, enemy });
    batch.tally(setup, 1, 0..battles).unwrap().win_rate()
}

#[test]
fn exact_odds_match_the_model_and_sampling_agrees() {
    for (game, answers) in samples() {
        let setup = teams(&game, &answers.player, &answers.enemy);
        for (policy, expected) in [(Random, answers.random), (Best, answers.best)] {
            assert_near(chance(&game, &setup, policy, Random).unwrap(), expected, 1e-6);
            let noise = (expected * (1.0 - expected) / 4e3).sqrt();
            assert_near(sampled(&game, &setup, [policy, Random], 4_000), expected, 4.0 * noise);
        }
    }
}

#[test]
fn drawn_members_are_averaged_over_unless_they_make_too_many_matchups() {
    let game = triangle(&["battle.teamSize = 2", "stat.dodge.default = 50"]);
    let win = |enemy| chance(&game, &teams(&game, "Ash,Berg", enemy), Random, Random).unwrap();
    assert_near(win("Creek"), (win("Creek,Ash") + win("Creek,Berg")) / 2.0, 1e-8);

    let mut question = OddsQuestion::new(&game, Setup::default());
    (question.budget, question.effort) = (300, Some(Effort::Battles(10)));
    let odds = question.answer(|| 1, &OneThread).unwrap();
    assert!(matches!(odds.chance, Chance::Sampled { why: Unsolved::TooManyMatchups, .. }));
}

#[test]
fn best_does_as_well_from_the_enemys_seat_where_the_seats_are_alike() {
    let (game, answers) = samples().nth(6).unwrap();
    let swapped = teams(&game, &answers.enemy, &answers.player);
    assert_near(chance(&game, &swapped, Random, Best).unwrap(), 1.0 - answers.best, 1e-6);
}

#[test]
fn greedy_and_search_make_up_most_of_the_way_from_random_to_best() {
    let (mut random, mut greedy, mut search, mut best) = (0.0, 0.0, 0.0, 0.0);
    for (game, answers) in samples() {
        let setup = teams(&game, &answers.player, &answers.enemy);
        (random, best) = (random + answers.random, best + answers.best);
        greedy += chance(&game, &setup, Greedy, Random).unwrap();
        search += chance(&game, &setup, Search, Random).unwrap();
    }
    let share = |sum: f64| (sum - random) / (best - random);
    assert!(share(greedy) > 0.6 && share(search) > 0.9, "{} {}", share(greedy), share(search));
}
