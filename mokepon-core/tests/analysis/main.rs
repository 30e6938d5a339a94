//! Policies, exact odds, hints and surveys.

mod balance;
mod bots;
mod custom;
mod hints;
mod odds;
mod runs;

use mokepon_core::analysis::{DEFAULT_BUDGET, Unsolved, exact_odds};
use mokepon_core::{Battle, BySide, Game, Loader, Policy, SeededDice, Setup, Source};

/// Small enough to work by hand: a Jab is free, hits half the time, and fells either of them.
const COIN_TOSS: &str = "
battle.terrains = path
stat.hp.default = 10
stat.energy.default = 2
stat.strength.default = 10
stat.accuracy.default = 50
stat.defence.default = 50
stat.dodge.default = 50
skill.jab.name = Jab
skill.jab.cost = 0
skill.jab.aimed = true
skill.jab.does = damage 100%
mokepon.0.name = Ann
mokepon.0.skills = Jab | Wait
mokepon.1.name = Bob
mokepon.1.skills = Jab | Wait
";

/// Bob's Tackle fells Ann unless he is stunned, which a rule of thumb does not see.
const STUN_FIRST: &[&str] = &[
    "mokepon.ann.skills = Lance | Stun | Wait",
    "mokepon.ann.energy = 12",
    "mokepon.ann.hp = 18",
    "mokepon.ann.accuracy = 100",
    "mokepon.bob.skills = Tackle | Wait",
    "mokepon.bob.energy = 8",
    "mokepon.bob.hp = 25",
    "mokepon.bob.accuracy = 100",
];

fn load(data: impl Into<Source>, changes: &[&str]) -> Game {
    Loader::new(data).patch(Source::new("changes", changes.join("\n"))).load().unwrap().game
}

fn coin_toss(changes: &[&str]) -> Game {
    load(Source::new("coin toss", COIN_TOSS), changes)
}

/// On the game's first terrain.
fn matchup(game: &Game, player: &str, enemy: &str, items: &[&str]) -> Setup {
    let [player, enemy] = [player, enemy].map(|name| game.creature(name).unwrap());
    let terrain = game.terrains().next().unwrap();
    let mut setup = Setup::default().player(player).enemy(enemy).terrain(terrain);
    items.iter().for_each(|item| setup.inventory.add(game.item(item).unwrap(), 1).unwrap());
    setup
}

fn ann_and_bob(game: &Game, items: &[&str]) -> Setup {
    matchup(game, "Ann", "Bob", items)
}

fn start(game: &Game, setup: &Setup) -> Battle {
    Battle::start(game, setup, &mut SeededDice::new(0, 0), &mut ())
}

fn chance(game: &Game, setup: &Setup, player: Policy, enemy: Policy) -> Result<f64, Unsolved> {
    exact_odds(game, setup, BySide { player, enemy }, DEFAULT_BUDGET).map(|odds| odds.win)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
