//! How often skills are picked, and sweeps of a number inside a step.

use mokepon_core::analysis::{BalanceQuestion, Effort, OneThread, Sweep, SweepError, Worth};
use mokepon_core::bundled;

use super::*;

/// Each policy's share and verdict for a skill.
fn uses(
    game: Game,
    player: Policy,
    enemy: Policy,
    skill: &str,
) -> Vec<(Option<f64>, Option<Worth>)> {
    let mut question = BalanceQuestion::new(game);
    question.bots = vec![BySide { player: player.into(), enemy: enemy.into() }];
    question.effort = Effort::Battles(500);
    let report = question.answer(1, &OneThread).unwrap();
    let all = report.results[0].skills.iter();
    all.filter(|it| it.skill == skill).map(|it| (it.share(), it.verdict)).collect()
}

#[test]
fn each_policy_has_its_own_share_and_only_one_with_a_taste_has_verdicts() {
    let [random, perfect] = uses(coin_toss(&[]), Policy::Random, Policy::Perfect, "Wait")[..]
    else {
        panic!()
    };
    assert_near(random.0.unwrap(), 0.5, 0.03);
    assert_eq!((random.1, perfect), (None, (Some(0.0), Some(Worth::NeverWorthPicking))));
    assert_eq!(uses(coin_toss(&[]), Policy::Greedy, Policy::Greedy, "Jab"), [(Some(1.0), None)]);
}

#[test]
fn a_skill_counts_only_where_there_was_a_choice() {
    let game = || {
        coin_toss(&[
            "mokepon.ann.skills = Jab | Wait | Tackle",
            "mokepon.bob.skills = Bite",
            "skill.bite.cost = 0",
        ])
    };
    for skill in ["Tackle", "Bite"] {
        assert_eq!(
            uses(game(), Policy::Random, Policy::Random, skill),
            [(None, Some(Worth::NeverAChoice))]
        );
    }
}

fn swept(sweep: &str) -> Result<Vec<String>, String> {
    swept_in(bundled::CLASSIC, sweep)
}

fn swept_in(pack: bundled::Bundled, sweep: &str) -> Result<Vec<String>, String> {
    let (key, _) = sweep.split_once('=').unwrap();
    let sweep: Sweep = sweep.parse().map_err(|why: SweepError| why.to_string())?;
    let mut question =
        BalanceQuestion::sweep(&Loader::new(pack), &sweep).map_err(|it| it.cause.to_string())?;
    (question.bots, question.effort) = (vec![BySide::default()], Effort::Battles(1));
    let report = question.answer(1, &OneThread).unwrap();
    let value = |change: &str| change.strip_prefix(&format!("{key}=")).unwrap().to_owned();
    Ok(report.results.iter().filter_map(|it| it.change).map(value).collect())
}

#[test]
fn a_sweep_can_range_over_a_number_inside_a_step() {
    let lances = ["damage 25% | apply bleeding", "damage 75% | apply bleeding"];
    assert_eq!(swept("skill.lance.does=25%..75%:50").unwrap(), lances);
    assert_eq!(
        swept("skill.bite.does=hurt 1..3:2, heal 1").unwrap(),
        ["hurt 1, heal 1", "hurt 3, heal 1"]
    );
    assert_eq!(swept("skill.lance.does=25%,75%").unwrap(), lances);
    assert_eq!(swept("skill.lance.does=damage 25%..75%:50 | apply bleeding").unwrap(), lances);
    assert_eq!(swept("effect.bleeding.onTurnEnd=hurt 4..5").unwrap(), ["hurt 4", "hurt 5"]);
    assert_eq!(
        swept("skill.aim.does=heal 1..9|hurt 2..4:2").unwrap(),
        ["heal 1..9|hurt 2", "heal 1..9|hurt 4"]
    );
}

#[test]
fn a_sweep_that_could_mean_two_numbers_or_none_is_refused() {
    assert!(swept("skill.aim.does=heal 1..9 | hurt 2..4").unwrap_err().contains("several ranges"));
    assert!(swept("skill.stun.does=25%..75%:50").unwrap_err().contains("has no percentage"));
}

#[test]
fn a_sweep_takes_any_named_number_and_keeps_the_stat_of_a_cost() {
    let swept = |sweep: &str| swept_in(bundled::SAGA, sweep).unwrap();
    for key in [
        "skill.frost.power",
        "mokepon.rogue.magic",
        "stat.luck.default",
        "skill.barrier.uses",
        "skill.flurry.cooldown",
    ] {
        assert_eq!(swept(&format!("{key}=3..4")), ["3", "4"]);
    }
    assert_eq!(swept("skill.frost.cost=3..4"), ["3 mana", "4 mana"]);
    assert_eq!(swept("formula.hit=50%..75%:25"), ["50%", "75%"]);
}
