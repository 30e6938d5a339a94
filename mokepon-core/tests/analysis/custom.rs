//! A library user's own policy.

use mokepon_core::analysis::{BalanceQuestion, Chance, Effort, OddsQuestion, OneThread, RunError};
use mokepon_core::{Batch, ChooseError, PolicyError, Roll, bundled};

use super::*;

fn always(name: &'static str) -> Bot {
    Bot::custom(name, move |game, _, _| Action::named(game, name).unwrap())
}

fn against_random(bot: Bot) -> BySide<Bot> {
    BySide { player: bot, enemy: Bot::default() }
}

fn chance_of(game: &Game, bot: Bot) -> Result<Chance, RunError> {
    let mut question = OddsQuestion::new(game, ann_and_bob(game, &[]));
    (question.bots, question.effort) = (against_random(bot), Some(Effort::Battles(10_000)));
    question.answer(|| 1, &OneThread).map(|odds| odds.chance)
}

#[test]
fn it_plays_a_batch_as_a_built_in_policy_with_the_same_choices_does() {
    let game = coin_toss(&[]);
    let [own, greedy] = [always("Jab"), Policy::Greedy.into()].map(|bot| {
        Batch::new(&game).bots(against_random(bot)).tally(&Setup::default(), 1, 0..500).unwrap()
    });
    assert_eq!(own, greedy);
    assert_ne!(own, Batch::new(&game).tally(&Setup::default(), 1, 0..500).unwrap());
}

#[test]
fn its_odds_are_exact_over_its_own_rolls_once_it_promises_to_go_by_the_position() {
    let game = coin_toss(&[]);
    let mostly_jabs = Bot::custom("mostly", |game, _, dice| {
        let waits = dice.one_of(4, Roll::Choice) == 0;
        Action::named(game, if waits { "Wait" } else { "Jab" }).unwrap()
    });
    let expected = 0.375 / (1.0 - 0.625 * 0.75);
    let exact = chance_of(&game, mostly_jabs.clone().by_position()).unwrap();
    assert!(matches!(exact, Chance::Exact(_)));
    assert_near(exact.win(), expected, 1e-9);

    let sampled = chance_of(&game, mostly_jabs).unwrap();
    assert!(matches!(sampled, Chance::Sampled { why: Unsolved::OwnPolicy, .. }));
    assert_near(sampled.win(), expected, 0.02);
}

#[test]
fn a_balance_report_names_it_and_offers_no_command_that_could_not_repeat_it() {
    let mut question = BalanceQuestion::new(coin_toss(&[]));
    question.bots = vec![against_random(always("Jab"))];
    let report = serde_json::to_value(question.answer(1, &OneThread).unwrap()).unwrap();
    let result = &report["results"][0];
    assert_eq!((&result["policy"], &result["enemy_policy"]), (&"Jab".into(), &"random".into()));
    assert_near(result["overall"]["first_mover"]["value"].as_f64().unwrap(), 0.8, 0.03);
    assert_eq!(result["lopsided"][0].get("command"), Some(&serde_json::Value::Null));
}

#[test]
fn an_illegal_action_is_an_error_that_names_the_policy() {
    let error = chance_of(&coin_toss(&[]), always("Lance").by_position()).unwrap_err().to_string();
    assert!(error.starts_with("in battle 0: the policy `Lance` picked an illegal"), "{error}");
}

#[test]
fn swapping_tools_for_ever_is_an_error_and_not_a_hang() {
    let game = load(bundled::GEAR, &[]);
    let fidget = Bot::custom("fidget", |game, battle, _| {
        let tools = ["Stone Sword", "Stone Pickaxe"].map(|name| game.item(name).unwrap());
        Action::Item(
            tools[usize::from(battle.inventory(Side::Player).equipped() == Some(tools[0]))],
        )
    });
    let setup = matchup(&game, "Woodsman", "Pebblit", &["Stone Sword", "Stone Pickaxe"]);
    let error = Batch::new(&game).bots(against_random(fidget)).tally(&setup, 1, 0..1).unwrap_err();
    assert!(matches!(error.cause, ChooseError::Policy(PolicyError::Endless { .. })));
}
