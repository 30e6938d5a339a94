//! Policies, exact odds, hints and surveys.

mod balance;
mod bots;
mod custom;
mod formulas;
mod greedy;
mod hints;
mod odds;
mod perfect;
mod runs;
mod secrecy;
mod skills;
mod strong;
mod team_balance;
mod team_odds;
mod tune;

use mokepon_analysis::DEFAULT_BUDGET;
use mokepon_core::analysis::{
    Advisor, Chance, Effort, ExactOdds, Hint, HintError, OddsQuestion, OneThread, RunError,
    Unsolved,
};
use mokepon_core::{
    Action, Battle, Bot, BySide, Game, Lessons, Loader, Policy, SeededDice, Setup, Side, Source,
};

fn advice(game: &Game, battle: &Battle, opponent: Policy) -> Result<Hint, HintError> {
    Advisor::default().hint(game, battle, BySide::from_fn(|_| Some(opponent)), &OneThread)
}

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

/// Fire beats Ice beats Water beats Fire. A blow never misses, and does 10, or 30 if it is strong.
const TRIANGLE: &str = "
battle.terrains = arena
stat.hp.default = 60
stat.energy.default = 0
stat.strength.default = 10
stat.accuracy.default = 50
stat.defence.default = 50
stat.dodge.default = 0
type.fire.against.ice = 300%
type.ice.against.water = 300%
type.water.against.fire = 300%
skill.burn.name = Burn
skill.burn.cost = 0
skill.burn.aimed = true
skill.burn.type = FIRE
skill.burn.does = damage 100%
skill.chill.name = Chill
skill.chill.cost = 0
skill.chill.aimed = true
skill.chill.type = ICE
skill.chill.does = damage 100%
skill.soak.name = Soak
skill.soak.cost = 0
skill.soak.aimed = true
skill.soak.type = WATER
skill.soak.does = damage 100%
mokepon.0.name = Ash
mokepon.0.type = FIRE
mokepon.0.skills = Burn
mokepon.1.name = Berg
mokepon.1.type = ICE
mokepon.1.skills = Chill
mokepon.2.name = Creek
mokepon.2.type = WATER
mokepon.2.skills = Soak
";

/// `strong` after an eighth of its usual learning, for a test that needs many learnings of a simple game.
fn hasty(seed: u64) -> Bot {
    Bot::new(Policy::Strong).with_lessons(&Lessons::with_seed(seed).others(3))
}

fn triangle(changes: &[&str]) -> Game {
    load(Source::new("triangle", TRIANGLE), changes)
}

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
    items
        .iter()
        .for_each(|item| setup.inventories.player.add(game.item(item).unwrap(), 1).unwrap());
    setup
}

fn ann_and_bob(game: &Game, items: &[&str]) -> Setup {
    matchup(game, "Ann", "Bob", items)
}

/// Each side's members between commas, on the game's first terrain.
fn teams(game: &Game, player: &str, enemy: &str) -> Setup {
    let setup = Setup::default().terrain(game.terrains().next().unwrap());
    let [player, enemy] = [player, enemy].map(|names| game.lineup(names).unwrap());
    setup.team(Side::Player, player).team(Side::Enemy, enemy)
}

fn start(game: &Game, setup: &Setup) -> Battle {
    Battle::start(game, setup, &mut SeededDice::new(0, 0), &mut ())
}

fn choice(game: &Game, battle: &Battle, policy: Policy) -> String {
    let action = Bot::new(policy).choose(game, battle, &mut SeededDice::new(0, 0)).unwrap();
    battle.action_name(game, battle.to_act().unwrap(), action).into_owned()
}

/// Takes the named actions, on dice of no importance.
fn after(game: &Game, setup: &Setup, actions: &[&str]) -> Battle {
    let mut battle = start(game, setup);
    for name in actions {
        let action = Action::named(game, name).unwrap();
        battle.act(game, action, &mut SeededDice::new(0, 0), &mut ()).unwrap();
    }
    battle
}

fn chance(game: &Game, setup: &Setup, player: Policy, enemy: Policy) -> Result<f64, Unsolved> {
    exact_odds(game, setup, BySide { player, enemy }, DEFAULT_BUDGET).map(|odds| odds.win)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

fn exact_odds(
    game: &Game,
    setup: &Setup,
    policies: BySide<Policy>,
    budget: u32,
) -> Result<ExactOdds, Unsolved> {
    let mut question = OddsQuestion::new(game, setup.clone());
    question.bots = BySide::from_fn(|side| policies[side].into());
    (question.budget, question.effort) = (budget, Some(Effort::Battles(1)));
    match question.answer(|| 1, &OneThread).map(|odds| odds.chance) {
        Ok(Chance::Exact(odds)) => Ok(odds),
        Ok(Chance::Sampled { why, .. }) => Err(why),
        Err(RunError::Policy(error)) => Err(error.why_unsolved().unwrap()),
        Err(error) => panic!("{error}"),
    }
}
