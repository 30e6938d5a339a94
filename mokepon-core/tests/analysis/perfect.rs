//! `perfect`: best play against best play.

use mokepon_core::analysis::ExactOdds;
use mokepon_core::*;

use super::*;

const BOTH: BySide<Policy> = BySide { player: Policy::Perfect, enemy: Policy::Perfect };

/// Each of three throws beats one other, both throw at once, and a tie is thrown again.
const THROWS: &str = "
battle.clock = speed
mokepon.ann.skills = Rock | Paper | Shears
mokepon.bob.skills = Rock | Paper | Shears
";

fn throws(rock_beats_shears: &str) -> Game {
    let throw = |(own, beaten, chance): (&str, &str, &str)| {
        format!(
            "skill.{own}.name = {own}\nskill.{own}.cost = 0\nskill.{own}.does = apply {own} on self\n\
             effect.{own}.name = {own}\neffect.{own}.onTurnEnd = if foe has {beaten} then chance {chance} hurt 10 on foe\n"
        )
    };
    let all = [
        ("rock", "shears", rock_beats_shears),
        ("paper", "rock", "100%"),
        ("shears", "paper", "100%"),
    ];
    game_with(&(THROWS.to_owned() + &all.map(throw).concat()))
}

fn game_with(patch: &str) -> Game {
    coin_toss(&[patch])
}

fn pair(game: &Game) -> Setup {
    ann_and_bob(game, &[])
}

/// The games of the independent model, each with its matchup and its value.
fn samples() -> impl Iterator<Item = (Game, Setup, f64)> {
    team_odds::samples().map(|(game, answers)| {
        let setup = teams(&game, &answers.player, &answers.enemy);
        (game, setup, answers.perfect)
    })
}

fn exact(game: &Game, setup: &Setup, policies: BySide<Policy>) -> ExactOdds {
    exact_odds(game, setup, policies, DEFAULT_BUDGET).unwrap()
}

fn played(game: &Game, setup: &Setup, policies: BySide<Policy>, battles: u64) -> Tally {
    let bots = BySide::from_fn(|side| policies[side].into());
    Batch::new(game).bots(bots).tally(setup, 7, 0..battles).unwrap()
}

#[test]
fn it_has_the_values_of_an_independent_model_and_its_battles_reach_them() {
    for (game, setup, value) in samples() {
        assert_near(exact(&game, &setup, BOTH).win, value, 1e-6);
        let deviation = (value * (1.0 - value) / 2000.0).sqrt();
        assert_near(played(&game, &setup, BOTH, 2000).win_rate(), value, 4.0 * deviation);
    }
}

#[test]
fn no_other_policy_in_either_seat_does_better_against_it() {
    for (ref game, ref setup, value) in samples() {
        for other in [Policy::Random, Policy::Greedy] {
            assert!(exact(game, setup, BySide { player: other, ..BOTH }).win < value + 1e-6);
            assert!(exact(game, setup, BySide { enemy: other, ..BOTH }).win > value - 1e-6);
        }
    }
}

#[test]
fn under_the_speed_clock_it_mixes_its_actions_by_an_equilibrium() {
    // With Rock half as sure, the only mix that cannot be exploited is 2 : 1 : 2.
    let game = throws("50%");
    let start = start(&game, &pair(&game));
    let (mut bot, mut counts) = (Bot::new(Policy::Perfect), [0; 3]);
    for number in 0..5000 {
        let action = bot.choose(&game, &start, &mut SeededDice::new(1, number)).unwrap();
        counts[start.legal_actions(&game).position(|legal| legal == action).unwrap()] += 1;
    }
    assert!(
        counts.iter().zip([2000, 1000, 2000]).all(|(&count, due)| i32::abs(count - due) < 130),
        "{counts:?}"
    );
    assert!((exact(&game, &pair(&game), BOTH).win - 0.5).abs() < 1e-6);
}

#[test]
fn of_equally_good_actions_it_takes_one_that_makes_progress_in_either_seat() {
    let game = game_with("mokepon.ann.skills = Wait | Jab\nmokepon.bob.skills = Wait");
    let tally = played(&game, &pair(&game), BOTH, 200);
    assert!(tally.wins == 200 && tally.turns < 600, "{tally:?}");
    let turned =
        pair(&game).player(game.creature("Bob").unwrap()).enemy(game.creature("Ann").unwrap());
    let tally = played(&game, &turned, BOTH, 200);
    assert!(tally.losses == 200 && tally.turns < 600, "{tally:?}");
}

#[test]
fn a_battle_that_the_enemy_can_keep_from_ending_is_not_a_win() {
    let game = game_with(
        "mokepon.bob.hp = 20\nmokepon.bob.skills = Mend | Wait\nskill.mend.name = Mend\nskill.mend.cost = 0\nskill.mend.does = heal 10",
    );
    assert_eq!(exact(&game, &pair(&game), BOTH).win, 0.0);
    assert!(exact(&game, &pair(&game), BySide { enemy: Policy::Random, ..BOTH }).win > 0.99);
}

#[test]
fn a_doomed_enemy_does_not_swap_its_tools_for_ever() {
    let tools = "battle.enemyItems = true\ntool.club.damage = 0\nmaterial.oak.uses = 9\nmokepon.bob.carries = a | b\nmokepon.bob.skills = Wait\n\
                 item.a.name = A\nitem.a.tool = club\nitem.a.material = oak\nitem.b.name = B\nitem.b.tool = club\nitem.b.material = oak";
    let game = game_with(tools);
    assert_eq!(
        (exact(&game, &pair(&game), BOTH).win, played(&game, &pair(&game), BOTH, 50).wins),
        (1.0, 50)
    );
}

#[test]
fn past_the_budget_it_refuses() {
    let game = Game::classic();
    let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(1, 0), &mut ());
    let refusal = Bot::with_budget(Policy::Perfect, 10)
        .choose(&game, &battle, &mut SeededDice::new(1, 0))
        .unwrap_err();
    assert_eq!(refusal.why_unsolved(), Some(Unsolved::TooLarge { budget: 10 }));
    assert!(refusal.to_string().starts_with("`perfect` cannot solve this matchup"));
}

#[test]
fn a_hint_against_it_is_exact_and_its_best_action_has_the_games_value() {
    for (game, setup, value) in samples() {
        let hint = advice(&game, &start(&game, &setup), Policy::Perfect).unwrap();
        assert!(hint.exact);
        assert_near(hint.chances[0].win, value, 1e-6);
    }
}

#[test]
fn the_solver_follows_the_waiting_sides_energy_wherever_a_rule_touches_it() {
    let costly = "skill.jab.cost = 1\nstat.energy.default = 5\nstat.hp.default = 30\n";
    for rule in [
        "",
        "skill.jab.does = damage 100% | lower energy 2",
        "skill.jab.does = damage 100% | if foe energy below 70% then hurt 20",
        "mokepon.ann.traits = tired\neffect.tired.name = Tired\neffect.tired.countdown = never\neffect.tired.onTurnEnd = lower energy 1",
    ] {
        let game = game_with(&format!("{costly}{rule}"));
        let win = exact(&game, &pair(&game), BySide::default()).win;
        let sampled = played(&game, &pair(&game), BySide::default(), 100_000).win_rate();
        assert!((win - sampled).abs() < 0.006, "{rule}: {win} and {sampled}");
    }
}

#[test]
fn it_plays_on_where_the_chances_take_too_long_to_settle() {
    let game =
        game_with("stat.accuracy.default = 1\nstat.dodge.max = 10000\nstat.dodge.default = 10000");
    assert_eq!(
        chance(&game, &pair(&game), Policy::Perfect, Policy::Perfect),
        Err(Unsolved::TooLong)
    );
    assert_eq!(choice(&game, &start(&game, &pair(&game)), Policy::Perfect), "Jab");
}
