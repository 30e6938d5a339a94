use mokepon_core::Policy::{Best, Greedy, Perfect, Random, Search};
use mokepon_core::{Batch, PolicyError, bundled};

use super::*;

/// Each point of a few random battles at which someone must act.
fn positions(game: &Game, setup: &Setup, battles: u64) -> Vec<Battle> {
    let mut positions = Vec::new();
    for number in 0..battles {
        let mut dice = SeededDice::new(7, number);
        let mut battle = Battle::start(game, setup, &mut dice, &mut ());
        while let Some(action) = battle.random_action(game, &mut dice) {
            positions.push(battle.clone());
            battle.act(game, action, &mut dice, &mut ()).unwrap();
        }
    }
    positions
}

#[test]
fn a_choice_is_the_same_whatever_the_dice_hold_next_and_rolls_none() {
    let game = coin_toss(STUN_FIRST);
    for battle in positions(&game, &ann_and_bob(&game, &["Coffee"]), 2) {
        for policy in [Greedy, Search, Best] {
            let expected = choice(&game, &battle, policy);
            for seed in 1..4 {
                let mut dice = SeededDice::new(seed, seed);
                let action = Bot::new(policy).choose(&game, &battle, &mut dice).unwrap();
                assert_eq!(action.name(&game), expected);
                assert_eq!(dice, SeededDice::new(seed, seed));
            }
        }
    }
}

#[test]
fn what_a_bot_remembers_changes_no_choice_even_in_another_game() {
    let harmless_stun = [STUN_FIRST, &["effect.stunned.damageDealt = 100%"]].concat();
    let games = [coin_toss(STUN_FIRST), coin_toss(&harmless_stun)];
    for policy in [Greedy, Search, Best] {
        let mut bot = Bot::new(policy);
        for game in &games {
            let mut positions = positions(game, &ann_and_bob(game, &[]), 4);
            positions.sort_by_key(|battle| (battle.to_act(), u32::MAX - battle.turn()));
            for battle in positions {
                let action = bot.choose(game, &battle, &mut SeededDice::new(0, 0)).unwrap();
                assert_eq!(action.name(game), choice(game, &battle, policy));
            }
        }
    }
}

#[test]
fn greedy_and_search_beat_random_play_from_either_seat_on_every_pack_with_a_choice() {
    for pack in [bundled::CLASSIC, bundled::POWERS, bundled::GEAR] {
        let game = load(pack, &[]);
        let mut setup = Setup::default();
        game.items().for_each(|item| setup.inventories.player.add(item, 1).unwrap());
        for (policy, battles) in [(Greedy, 400), (Search, 30)] {
            for side in Side::BOTH {
                let wins = |policy: Policy| {
                    let choosers =
                        BySide::from_fn(|it| if it == side { policy } else { Random }.into());
                    let tally = Batch::new(&game).choosers(choosers).tally(&setup, 1, 0..battles);
                    tally.map(|it| BySide { player: it.wins, enemy: it.losses }[side]).unwrap()
                };
                assert!(wins(policy) > wins(Random), "{policy} as the {side} in {}", pack.name);
            }
        }
    }
}

#[test]
fn search_comes_within_two_points_of_best_where_greedy_does_not() {
    let game = coin_toss(STUN_FIRST);
    let [greedy, search, best] = [Greedy, Search, Best]
        .map(|it| chance(&game, &ann_and_bob(&game, &[]), it, Random).unwrap());
    assert!(greedy < best - 0.04, "{greedy} against {best}");
    assert!(best - 0.02 < search && search <= best, "{search} against {best}");
}

#[test]
fn no_bot_puts_off_a_win_that_it_is_sure_of() {
    let game = coin_toss(&[
        "mokepon.ann.skills = Wait | Bite",
        "mokepon.bob.skills = Wait",
        "mokepon.bob.dodge = 0",
        "mokepon.bob.hp = 40",
    ]);
    for policy in [Greedy, Search, Best] {
        let choosers = BySide { player: policy.into(), enemy: Random.into() };
        let tally = Batch::new(&game).choosers(choosers).tally(&ann_and_bob(&game, &[]), 1, 0..1);
        // Four Bites, and one Wait to pay for the last two.
        assert_eq!(tally.map(|tally| (tally.wins, tally.turns)), Ok((1, 5)), "{policy}");
    }
}

#[test]
fn best_refuses_what_it_cannot_solve_and_suggests_strong() {
    let game = Game::classic();
    let battle = start(&game, &matchup(&game, "Owlet", "Bubbore", &[]));
    let refusal =
        Bot::with_budget(Best, 100_000).choose(&game, &battle, &mut SeededDice::new(0, 0));
    assert_eq!(
        refusal,
        Err(PolicyError::Unsolved(Policy::Best, Unsolved::TooLarge { budget: 100_000 }))
    );
    assert!(refusal.unwrap_err().to_string().contains("use `strong`"));
}

#[test]
fn greedy_counts_lingering_damage_but_not_overkill() {
    let skills = ["mokepon.ann.skills = Stun | Bite | Lance | Wait", "mokepon.ann.energy = 4"];
    for (hp, expected) in [("mokepon.bob.hp = 100", "Lance"), ("mokepon.bob.hp = 10", "Bite")] {
        let game = coin_toss(&[skills[0], skills[1], hp]);
        assert_eq!(choice(&game, &start(&game, &ann_and_bob(&game, &[])), Greedy), expected);
    }
}

#[test]
fn greedy_saves_up_for_an_attack_and_keeps_items_until_it_needs_them() {
    let game = coin_toss(&[
        "stat.dodge.default = 0",
        "stat.hp.default = 30",
        "mokepon.ann.skills = Aim | Tackle | Wait",
        "mokepon.ann.energy = 9",
    ]);
    let greedy =
        |items, actions| choice(&game, &after(&game, &ann_and_bob(&game, items), actions), Greedy);
    assert_eq!(greedy(&["Coffee", "Health Tonic"], &[]), "Tackle");
    assert_eq!(greedy(&["Health Tonic"], &["Tackle", "Jab"]), "Wait");
    assert_eq!(greedy(&["Coffee"], &["Tackle", "Jab"]), "Coffee");
    assert_eq!(greedy(&["Health Tonic"], &["Wait", "Jab", "Wait", "Jab"]), "Health Tonic");
}

#[test]
fn bots_take_up_the_tool_that_suits_the_enemy() {
    let game = load(bundled::GEAR, &[]);
    for (enemy, tool) in [("Pebblit", "Stone Pickaxe"), ("Shambler", "Stone Sword")] {
        let setup = matchup(&game, "Woodsman", enemy, &["Stone Pickaxe", "Stone Sword"]);
        for policy in [Greedy, Search] {
            assert_eq!(choice(&game, &start(&game, &setup), policy), tool);
            assert_ne!(choice(&game, &after(&game, &setup, &[tool]), policy), "Wooden Axe");
        }
    }
}

#[test]
fn best_is_the_best_reply_to_what_it_meets_and_perfect_against_itself() {
    let game = coin_toss(STUN_FIRST);
    let setup = ann_and_bob(&game, &[]);
    let win = |player, enemy| chance(&game, &setup, player, enemy).unwrap();
    assert_eq!(win(Best, Best), win(Perfect, Perfect));
    for other in [Random, Greedy, Search, Perfect] {
        assert!(win(Best, Greedy) >= win(other, Greedy) && win(Greedy, Best) <= win(Greedy, other));
    }
    let bots = BySide { player: Best.into(), enemy: Greedy.into() };
    let tally = Batch::new(&game).bots(bots).tally(&setup, 1, 0..10_000).unwrap();
    assert_near(tally.win_rate(), win(Best, Greedy), 0.015);
}

#[test]
fn best_plays_perfectly_against_someone_who_has_no_policy() {
    let game = coin_toss(STUN_FIRST);
    let (setup, whim) = (
        ann_and_bob(&game, &[]),
        Bot::custom("whim", |game, battle, dice| {
            let ways = battle.legal_actions(game).count() as u32;
            battle
                .legal_actions(game)
                .nth(dice.one_of(ways, mokepon_core::Roll::Choice) as usize)
                .unwrap()
        }),
    );
    let tally = |player: Policy, enemy: &Bot| {
        let bots = BySide { player: player.into(), enemy: enemy.clone() };
        Batch::new(&game).bots(bots).tally(&setup, 1, 0..300).unwrap()
    };
    assert_eq!(tally(Best, &whim), tally(Perfect, &whim));
    assert_ne!(tally(Best, &whim), tally(Best, &whim.clone().by_position()));
}
