//! Games with formulas: their odds, their bots and their reports.

use mokepon_core::Policy::{Best, Greedy, Perfect, Random, Search, Strong};
use mokepon_core::analysis::{BalanceQuestion, TuneQuestion};
use mokepon_core::{Batch, Tally, bundled};

use super::*;

const TWISTS: &str = include_str!("../samples/twists.patch");

/// Small enough to solve.
fn frail(changes: &[&str]) -> Game {
    load(bundled::SAGA, &[&[TWISTS, "stat.hp.default = 30"], changes].concat())
}

fn played(game: &Game, setup: &Setup, [player, enemy]: [Policy; 2], battles: u64) -> Tally {
    let bots = BySide { player: player.into(), enemy: enemy.into() };
    Batch::new(game).bots(bots).tally(setup, 7, 0..battles).unwrap()
}

#[track_caller]
fn assert_agrees(game: &Game, setup: &Setup, policies @ [player, enemy]: [Policy; 2]) {
    let exact = exact_odds(game, setup, BySide { player, enemy }, DEFAULT_BUDGET).unwrap();
    let tally = played(game, setup, policies, 10_000);
    assert_near(tally.win_rate(), exact.win, 0.02);
    assert_near(tally.per_battle(tally.draws), exact.draw, 0.04);
}

#[test]
fn exact_odds_agree_with_play() {
    for clock in ["battle.clock = speed", "battle.clock = turns", "battle.clock = cooldown"] {
        let game = frail(&[clock]);
        for (player, enemy, policies) in [
            ("Jester", "Berserker", [Random, Random]),
            ("Knight", "Jester", [Greedy, Random]),
            ("Berserker", "Pyromancer", [Best, Random]),
            ("Knight", "Berserker", [Perfect, Perfect]),
            ("Berserker, Knight", "Berserker, Berserker", [Random, Greedy]),
        ] {
            assert_agrees(&game, &teams(&game, player, enemy), policies);
        }
    }
}

#[test]
fn an_early_draw_ends_the_battle_and_is_no_win() {
    for jab in ["damage 100% | always hurt 99 on self", "draw"] {
        let does = format!("skill.dud.does = {jab}");
        let dud = ["skill.dud.name = Dud", "skill.dud.cost = 0", &does];
        let game = coin_toss(
            &[&dud[..], &["mokepon.ann.skills = Jab", "mokepon.bob.skills = Dud"]].concat(),
        );
        let odds =
            exact_odds(&game, &ann_and_bob(&game, &[]), BySide::default(), DEFAULT_BUDGET).unwrap();
        assert_eq!((odds.win, odds.draw), (0.5, 0.5));
    }
}

#[test]
fn an_entrance_may_roll_and_may_end_the_battle() {
    let game = coin_toss(&[
        "effect.ambush.name = Ambush",
        "effect.ambush.countdown = never",
        "effect.ambush.onEnter = chance 25% hurt 10 on foe",
        "mokepon.ann.traits = Ambush",
    ]);
    let setup = ann_and_bob(&game, &[]);
    assert_near(chance(&game, &setup, Random, Random).unwrap(), 0.25 + 0.75 * 4.0 / 7.0, 1e-8);
    for policy in [Greedy, Search, Strong, Best, Perfect] {
        assert!(played(&game, &setup, [policy, Random], 60).win_rate() > 0.65, "{policy:?}");
    }
}

#[test]
fn the_solver_sees_an_expression_read_the_energy_of_the_side_that_waits() {
    for reader in [
        "skill.jab.does = strike exactly 3 * foe.energy",
        "formula.hit = foe.energy / 3",
        "skill.jab.requires = foe.energy < 2",
        "effect.calm.name = Calm\neffect.calm.countdown = never\nbattle.traits = Calm\neffect.calm.damageTaken = self.energy / 2",
    ] {
        let game = coin_toss(&[
            "stat.energy.default = 3\nstat.hp.default = 20\nskill.jab.cost = 1",
            "skill.tire.name = Tire\nskill.tire.cost = 1\nskill.tire.does = hurt 2",
            "mokepon.ann.skills = Jab | Tire | Wait\nmokepon.bob.skills = Jab | Tire | Wait",
            "skill.wait.cost = -1",
            reader,
        ]);
        assert_agrees(&game, &ann_and_bob(&game, &[]), [Random, Random]);
    }
}

#[test]
fn a_hint_knows_that_a_skill_has_one_use() {
    let game = coin_toss(&["skill.jab.uses = 1", "mokepon.bob.skills = Wait"]);
    let hint = advice(&game, &start(&game, &ann_and_bob(&game, &[])), Random).unwrap();
    assert!(hint.exact && hint.chances.iter().all(|it| it.win == 0.5), "{hint}");
}

#[test]
fn greedy_beats_random_and_search_plays_legally() {
    for changes in ["", "battle.teamSize = 2\nbattle.clock = turns"] {
        let (game, setup) = (load(bundled::SAGA, &[TWISTS, changes]), Setup::default());
        let [greedy, random] = [Greedy, Random].map(|it| played(&game, &setup, [it, Random], 600));
        assert!(greedy.win_rate() > random.win_rate() + 0.05, "{greedy:?} {random:?}");
        assert_eq!(played(&game, &setup, [Search, Greedy], 4).unfinished, 0);
    }
}

#[test]
fn the_policies_that_plan_find_what_a_stat_of_the_games_own_is_for() {
    let game = coin_toss(&[
        "stat.charge.default = 0\nstat.charge.max = 3\nstat.hp.default = 60",
        "skill.charge.name = Charge\nskill.charge.cost = 0\nskill.charge.does = raise charge 1",
        "skill.jab.aimed = false\nskill.jab.does = hurt if self.charge == 3 then 60 else 10",
        "mokepon.ann.skills = Jab | Charge\nmokepon.bob.skills = Jab\nmokepon.ann.hp = 40",
    ]);
    for policy in [Strong, Best, Perfect] {
        assert_eq!(
            played(&game, &ann_and_bob(&game, &[]), [policy, Random], 5).wins,
            5,
            "{policy:?}"
        );
    }
}

#[test]
fn greedy_goes_by_what_it_can_use_now() {
    let with_bolt = |changes: &[&str], actions: &[&str]| {
        let bolt = [
            "skill.bolt.name = Bolt\nskill.bolt.cost = 0\nskill.bolt.does = hurt 20",
            "skill.poke.name = Poke\nskill.poke.cost = 0\nskill.poke.does = hurt 1",
            "mokepon.ash.skills = Poke | Bolt\nmokepon.berg.skills = Poke\nstat.hp.default = 100",
        ];
        let game = triangle(&[&bolt, changes].concat());
        choice(&game, &after(&game, &teams(&game, "Ash", "Berg"), actions), Greedy)
    };
    assert_eq!(with_bolt(&["skill.bolt.cooldown = 3"], &[]), "Bolt");
    assert_eq!(
        with_bolt(&["skill.bolt.requires = self.hp < 99"], &["Poke", "Poke", "Poke", "Poke"]),
        "Bolt"
    );
    assert_eq!(
        with_bolt(&["skill.bolt.requires = self.hp == 98"], &["Poke", "Poke", "Poke", "Poke"]),
        "Bolt"
    );
    let mana = [
        "stat.mana.default = 0\nskill.bolt.cost = 6 mana",
        "skill.muse.name = Muse\nskill.muse.cost = -2 mana\nmokepon.ash.skills = Wait | Muse | Bolt",
    ];
    assert_eq!(with_bolt(&mana, &[]), "Muse");
}

#[test]
fn balance_lists_only_the_skills_that_creatures_know() {
    let mut question = BalanceQuestion::new(frail(&[]));
    (question.bots, question.effort) = (vec![BySide::default()], Effort::Battles(20));
    let report = question.answer(1, &OneThread).unwrap();
    let skills: Vec<&str> =
        report.results.iter().flat_map(|it| &it.skills).map(|it| it.skill).collect();
    assert!(skills.contains(&"Rampage") && !skills.contains(&"Punch"), "{skills:?}");
}

#[test]
fn any_named_number_can_be_tuned() {
    let numbers = "
        formula.critBonus = 150%\neffect.luck.onAttack.damage = formula.critBonus
        stat.might.default = 2\nmokepon.rogue.strength = 12 + self.might";
    let loader = Loader::new(bundled::SAGA).patch(Source::new("numbers", numbers));
    for (vary, target, ending) in [
        ("skill.fireball.power", "Pyromancer=30%", ""),
        ("formula.critBonus", "Rogue=80%", "%"),
        ("mokepon.*.magic", "Pyromancer=30%", ""),
        ("stat.might.default", "Rogue=50%", ""),
        ("skill.barrier.uses", "Frost Witch=20%", ""),
        ("skill.fireball.cooldown", "Pyromancer=20%", ""),
        ("skill.fireball.cost", "Pyromancer=20%", " mana"),
    ] {
        let mut question = TuneQuestion::new(&loader, loader.load().unwrap().game);
        question.vary(&vary.parse().unwrap()).unwrap();
        question.aim(&target.parse().unwrap()).unwrap();
        (question.bots, question.within) = (BySide::default(), 0.1);
        let tuning = question.answer(3, &OneThread, |_| {}).unwrap();
        assert!(
            tuning.changes.first().is_some_and(|it| it.to.ends_with(ending)),
            "{vary}: {tuning:#?}"
        );
        assert!(loader.clone().patch(Source::new("tuned", tuning.patch())).load().is_ok());
    }
}
