//! Under the speed clock no bot and no hint goes by the choice that is waiting.

use mokepon_core::Policy::{Best, Greedy, Perfect, Random, Search, Strong};
use mokepon_core::analysis::{Chance, OddsQuestion, OneThread};
use mokepon_core::{Batch, ChooseError, PolicyError, bundled};

use super::*;

/// Whoever could see the other's choice would always win: a Jab fells a foe that does not Guard,
/// and a Feint comes after a Jab, but goes through a Guard.
const GUESSING: &[&str] = &[
    "battle.clock = speed",
    "battle.enemyItems = true",
    "stat.dodge.default = 0",
    "effect.guarded.name = Guarded",
    "effect.guarded.kind = buff",
    "effect.guarded.turns = 1",
    "effect.guarded.damageTaken = 0%",
    "effect.guarded.onAttacked = hurt 10",
    "skill.guard.name = Guard",
    "skill.guard.cost = 0",
    "skill.guard.priority = 1",
    "skill.guard.does = apply guarded",
    "skill.feint.name = Feint",
    "skill.feint.cost = 0",
    "skill.feint.priority = -1",
    "skill.feint.does = hurt 10",
    "mokepon.ann.skills = Jab | Guard | Feint",
    "mokepon.bob.skills = Jab | Guard | Feint",
];

/// The battle after each choice that the side to act can leave waiting.
fn with_each_secret(game: &Game, battle: &Battle) -> Vec<Battle> {
    let choose = |action| {
        let mut battle = battle.clone();
        battle.act(game, action, &mut SeededDice::new(0, 0), &mut ()).unwrap();
        battle.has_waiting_choice().then_some(battle)
    };
    battle.legal_actions(game).filter_map(choose).collect()
}

/// Plays the skill that beats the player's, if it is shown that.
fn spy() -> Bot {
    Bot::custom("spy", |game, battle, _| {
        let wins = |&action: &Action| {
            let mut ways = battle.outcomes(game, action).unwrap();
            ways.all(|way| way.battle.ending().is_some_and(|it| it.winner() == battle.to_act()))
        };
        battle.legal_actions(game).find(wins).or(battle.legal_actions(game).next()).unwrap()
    })
}

#[test]
fn choices_and_hints_are_the_same_whatever_is_waiting_in_either_seat() {
    let game = coin_toss(GUESSING);
    let mut setup = teams(&game, "Ann,Bob", "Bob,Ann");
    setup.inventories.enemy.add(game.item("Coffee").unwrap(), 1).unwrap();
    // After the enemy's item it is the enemy's choice that waits.
    for opening in [&[][..], &["Jab", "Coffee"]] {
        let battles = with_each_secret(&game, &after(&game, &setup, opening));
        assert_eq!(battles.len(), 4);
        let seen_by_all = |battle: &Battle| {
            let bots =
                [Greedy.into(), Search.into(), Best.into(), Perfect.into(), Strong.into(), spy()];
            let choose = |mut bot: Bot| bot.choose(&game, battle, &mut SeededDice::new(0, 0));
            let hints = [Random, Greedy].map(|opponent| advice(&game, battle, opponent).unwrap());
            (bots.map(|bot| choose(bot).unwrap()), hints)
        };
        let expected = seen_by_all(&battles[0]);
        battles[1..].iter().for_each(|battle| assert_eq!(seen_by_all(battle), expected));
    }
}

#[test]
fn a_guessing_game_is_even_for_the_best_play_of_either_seat() {
    let game = coin_toss(GUESSING);
    let setup = ann_and_bob(&game, &[]);
    for (player, enemy) in [(Best, Random), (Random, Best), (Random, Search)] {
        assert_near(chance(&game, &setup, player, enemy).unwrap(), 0.5, 1e-9);
    }
    for opening in [&[][..], &["Guard"]] {
        let hint = advice(&game, &after(&game, &setup, opening), Random).unwrap();
        assert!(hint.exact);
        hint.chances.iter().for_each(|chance| assert_near(chance.win, 0.5, 1e-9));
    }
}

#[test]
fn an_estimated_hint_does_not_see_the_waiting_choice_either() {
    let game = coin_toss(GUESSING);
    let battles = with_each_secret(&game, &start(&game, &ann_and_bob(&game, &[])));
    let hints: Vec<_> = battles.iter().map(|it| advice(&game, it, Search).unwrap()).collect();
    assert!(hints.iter().all(|hint| *hint == hints[0] && !hint.exact));
}

#[test]
fn exact_odds_give_a_custom_bot_no_look_at_it() {
    let game = coin_toss(GUESSING);
    let mut question = OddsQuestion::new(&game, ann_and_bob(&game, &[]));
    question.bots.enemy = spy().by_position();
    let chance = question.answer(|| 1, &OneThread).unwrap().chance;
    assert!(matches!(chance, Chance::Exact(_)));
    assert_near(chance.win(), 0.5, 1e-9);
}

#[test]
fn an_enemy_cannot_make_the_player_choose_again_for_ever() {
    let game = load(bundled::GEAR, &["battle.clock = speed", "battle.enemyItems = true"]);
    let tools = ["Stone Sword", "Stone Pickaxe"].map(|name| game.item(name).unwrap());
    let fidget = Bot::custom("fidget", move |_, battle, _| {
        let held = battle.inventory(Side::Enemy).equipped();
        Action::Item(tools[usize::from(held == Some(tools[0]))])
    });
    let mut setup = teams(&game, "Woodsman", "Pebblit");
    tools.iter().for_each(|&tool| setup.inventories.enemy.add(tool, 1).unwrap());
    let mut batch = Batch::new(&game).bots(BySide { player: Bot::default(), enemy: fidget });
    let error = batch.tally(&setup, 1, 0..1).unwrap_err();
    assert!(matches!(error.cause, ChooseError::Policy(PolicyError::Endless { .. })));
}
