//! The tuner.

use mokepon_core::analysis::{BalanceQuestion, Effort, OneThread, TuneError, TuneQuestion, Tuning};
use mokepon_core::bundled;

use super::*;

const UNEVEN: &str = "
stat.hp.default = 200
skill.jab.does = hurt 1..40
skill.jab.aimed = false
skill.club.name = Club
skill.club.cost = 0
skill.club.aimed = true
skill.club.does = damage 600%
mokepon.ann.hp = 260
mokepon.2.name = Mr. Cy
mokepon.2.hp = 170
mokepon.2.skills = Jab | Wait
mokepon.3.name = Di
mokepon.3.skills = Club | Wait
";

fn loader() -> Loader {
    Loader::new(Source::new("coin toss", COIN_TOSS)).patch(Source::new("uneven", UNEVEN))
}

fn ask(loader: &Loader, vary: &[&str], targets: &[&str]) -> Result<TuneQuestion, TuneError> {
    let mut question = TuneQuestion::new(loader, loader.load().unwrap().game);
    vary.iter().try_for_each(|keys| question.vary(&keys.parse()?))?;
    targets.iter().try_for_each(|target| question.aim(&target.parse()?))?;
    (question.bots, question.within) = (BySide::default(), 0.02);
    Ok(question)
}

fn tuned(loader: &Loader, vary: &[&str], targets: &[&str]) -> Tuning {
    ask(loader, vary, targets).unwrap().answer(3, &OneThread, |_| {}).unwrap()
}

/// The win rates by name, as `balance` finds them with the patch.
fn wins_with(tuning: &Tuning, seed: u64) -> Vec<f64> {
    let loaded = loader().patch(Source::new("tuned", tuning.patch())).load().unwrap();
    assert_eq!(loaded.warnings, []);
    let mut question = BalanceQuestion::new(loaded.game);
    (question.effort, question.bots) = (Effort::Battles(tuning.battles), vec![BySide::default()]);
    let report = question.answer(seed, &OneThread).unwrap();
    let summary = &report.results[0];
    tuning.creatures.iter().map(|it| summary.standing(&it.creature).unwrap().score.value).collect()
}

#[test]
fn its_patch_evens_the_creatures_on_other_battles_and_its_figures_are_those_of_balance() {
    let tuning = tuned(&loader(), &["mokepon.*.hp"], &[]);
    assert!(tuning.reached && tuning.creatures[0].before.value > 0.6, "{tuning:#?}");
    wins_with(&tuning, 1234).into_iter().for_each(|win| assert_near(win, 0.5, 0.02));
    assert_eq!(
        wins_with(&tuning, 3),
        tuning.creatures.iter().map(|it| it.after.value).collect::<Vec<_>>()
    );
}

#[test]
fn the_others_share_what_a_target_leaves() {
    let tuning = tuned(&loader(), &["mokepon.*.hp"], &["ann=35%"]);
    for (win, wanted) in wins_with(&tuning, 99).into_iter().zip([0.35, 0.55, 0.55, 0.55]) {
        assert_near(win, wanted, 0.02);
    }
}

#[test]
fn a_game_that_is_even_is_left_alone_and_one_rule_can_be_enough() {
    let even = loader().set("mokepon.ann.hp=200").set("mokepon.2.hp=200");
    let tuning = tuned(&even.clone().set("mokepon.di.skills=Jab|Wait"), &["mokepon.*.*"], &[]);
    assert!(tuning.reached && tuning.changes.is_empty());
    let tuning = tuned(
        &even.set("mokepon.di.dodge=0").set("skill.club.does=damage 900%"),
        &["skill.club.does"],
        &["Di=66%"],
    );
    assert!(
        tuning.changes[0].to.starts_with("damage ")
            && tuning.creatures[3].after.value < tuning.creatures[3].before.value,
        "{tuning:#?}"
    );
}

#[test]
fn it_keeps_to_a_range_and_says_who_is_left_out_and_why() {
    let tuning = tuned(&loader(), &["mokepon.ann.hp=250..270", "mokepon.bob.energy"], &[]);
    let why = |at: usize| tuning.creatures[at].left_out.clone().unwrap();
    assert!(!tuning.reached && tuning.patch().contains("\nmokepon.ann.hp=250\n"), "{tuning:#?}");
    assert_eq!(why(0), "mokepon.ann.hp = 250 is at the end of its range");
    assert!(why(2).starts_with("none of the keys is its own"));
}

#[test]
fn keys_and_targets_that_cannot_be_used_are_refused_with_the_cause() {
    for (vary, target, why) in [
        ("mokepon.*.hpp", "Owlet=50%", "did you mean `hp`?"),
        ("mokepon.owlett.hp", "Owlet=50%", "did you mean `Owlet`?"),
        ("skill.tackel.cost", "Owlet=50%", "did you mean `skill.tackle.cost`?"),
        ("skill.tackle.name", "Owlet=50%", "not one number"),
        ("skill.tackle.priority", "Owlet=50%", "must be given a value first"),
        ("skill.tackle.cost=8..3", "Owlet=50%", "lower number first"),
        ("effect.stunned.damageDealt=20..80", "Owlet=50%", "as 20%..80%"),
        ("mokepon.*.hp=1..2000", "Owlet=50%", "from 1 to 1000"),
        ("mokepon.*.hp", "Owlet=0.4", "NAME=P"),
        ("mokepon.*.hp", "Owlett=40%", "did you mean `Owlet`?"),
    ] {
        let told = ask(&Loader::new(bundled::CLASSIC), &[vary], &[target]).unwrap_err().to_string();
        assert!(told.contains(why), "{vary}, {target}: {told}");
    }
}

/// Di is too strong, and has the least hp that is allowed.
fn tuned_from_the_floor(club: &str) -> Tuning {
    let loader = loader().set("mokepon.ann.hp=200").set("mokepon.2.hp=200");
    tuned(&loader.set(&format!("skill.club.does={club}")), &["mokepon.*.hp=200..400"], &[])
}

#[test]
fn keys_that_all_start_at_one_end_of_their_range_can_be_tuned() {
    let tuning = tuned_from_the_floor("hurt 1..100");
    assert!(tuning.reached && !tuning.changes.is_empty(), "{tuning:#?}");
}

#[test]
fn a_creature_that_the_others_bring_near_is_not_given_up_on() {
    // A fixed blow makes Di's wins fall by stairs of 16 points, the nearest of which is at 55%.
    let tuning = tuned_from_the_floor("damage 600%");
    let di = &tuning.creatures[3];
    assert!(di.before.value > 0.7 && di.after.value < 0.57, "{tuning:#?}");
}

#[test]
fn targets_that_no_game_could_meet_are_refused() {
    let question = ask(&loader(), &["mokepon.*.hp"], &["Ann=90%", "Bob=90%"]).unwrap();
    let told = question.answer(1, &OneThread, |_| {}).unwrap_err().to_string();
    assert!(told.ends_with("at most 83.3%"), "{told}");
}

#[test]
fn where_every_team_has_every_creature_it_goes_by_the_lead_and_says_so() {
    let loader = Loader::new(Source::new("coin toss", COIN_TOSS)).set("battle.teamSize=2");
    let tuning = tuned(&loader, &["mokepon.*.hp"], &[]);
    assert!(tuning.by_lead && tuning.verdict()[0].starts_with("Every team has every creature"));

    let mut question = BalanceQuestion::new(loader.load().unwrap().game);
    (question.effort, question.bots) = (Effort::Battles(tuning.battles), vec![BySide::default()]);
    let report = question.answer(3, &OneThread).unwrap();
    let ann = report.results[0].standing("Ann").unwrap();
    assert_eq!(Some(tuning.creatures[0].before), ann.as_lead);
}

#[test]
fn a_change_that_a_range_forces_is_told() {
    let tuning = tuned(&loader(), &["mokepon.ann.hp=10..20"], &[]);
    assert!(tuning.changes[0].forced && !tuning.by_lead);
    assert_eq!(
        tuning.verdict()[1],
        "mokepon.ann.hp had to change, since 260 is outside its range."
    );
}

#[test]
fn a_game_loads_with_a_parameter_at_each_end_of_its_range_and_not_beyond() {
    for pack in [mokepon_core::bundled::POWERS, mokepon_core::bundled::GEAR] {
        let (loader, mut seen) = (Loader::new(pack), std::collections::BTreeSet::new());
        let game = loader.load().unwrap().game;
        // The ends of a roll also bound each other.
        let all = game.parameters().iter().filter(|it| !it.is_of_roll());
        let mut is_new = |key: &str, field, before| {
            seen.insert((key[..key.find('.').unwrap()].to_owned(), field, before))
        };
        for it in all.filter(|it| is_new(&it.key, it.field(), &it.before)) {
            let loads = |number: i64| {
                let number = format!("{number}{}", if it.number.is_share() { "%" } else { "" });
                loader.clone().set(&format!("{}={}", it.key, it.with(number))).load().is_ok()
            };
            let (low, high) = it.range.clone().into_inner();
            assert_eq!(
                [low - 1, low, high, high + 1].map(loads),
                [false, true, true, false],
                "{it:?}"
            );
        }
        assert!(seen.len() > 30, "{seen:?}");
    }
}

#[test]
fn a_game_with_no_luck_is_evened_out_although_its_win_rates_move_in_jumps() {
    let loader = Loader::new(bundled::POWERS);
    let mut question = ask(&loader, &["mokepon.*.hp"], &[]).unwrap();
    question.bots = BySide::from_fn(|_| Policy::Greedy.into());
    (question.within, question.effort) = (0.01, Some(Effort::Battles(2)));
    let tuning = question.answer(1, &OneThread, |_| {}).unwrap();
    assert!(tuning.creatures.iter().any(|it| it.before.value > 0.7));
    assert!(
        tuning.reached && tuning.creatures.iter().all(|it| it.after.value == 0.5),
        "{tuning:#?}"
    );
}

#[test]
fn a_creature_that_never_wins_is_helped_whichever_way_is_probed_first() {
    for weak in ["ann", "bob"] {
        let loader = Loader::new(Source::new("coin toss", COIN_TOSS))
            .set("skill.jab.does=hurt 5..15")
            .set("skill.jab.aimed=false")
            .set("stat.hp.default=200")
            .set(&format!("mokepon.{weak}.hp=140"));
        assert!(tuned(&loader, &["mokepon.*.hp"], &[]).reached, "{weak}");
    }
}

#[test]
fn few_battles_do_not_pass_for_the_luck_of_learning() {
    let loader = Loader::new(Source::new("coin toss", COIN_TOSS)).set("mokepon.ann.hp=500");
    let mut question = ask(&loader, &["mokepon.ann.hp=500..500"], &[]).unwrap();
    (question.bots, question.effort) = (BySide::from_fn(|_| hasty(0)), Some(Effort::Battles(1)));
    assert!(!question.answer(1, &OneThread, |_| {}).unwrap().reached);
}

#[test]
fn by_default_the_game_is_fair_in_good_play_with_other_dice_and_other_learnings() {
    let loader = Loader::new(Source::new("coin toss", COIN_TOSS))
        .set("skill.jab.does=hurt 1..40")
        .set("mokepon.ann.hp=160")
        .set("mokepon.bob.hp=100");
    let mut question = TuneQuestion::new(&loader, loader.load().unwrap().game);
    question.vary(&"mokepon.ann.hp".parse().unwrap()).unwrap();
    assert_eq!(question.bots.enemy.policy(), Policy::Strong);
    (question.bots, question.within) = (BySide::from_fn(|_| hasty(0)), 0.04);
    let tuning = question.answer(3, &OneThread, |_| {}).unwrap();
    assert!(tuning.reached && tuning.creatures[0].before.low > 0.6);

    let tuned = loader.patch(Source::new("tuned", tuning.patch())).load().unwrap().game;
    let mut check = BalanceQuestion::new(tuned);
    check.compare_bots([hasty(9)], None);
    for it in &check.answer(4, &OneThread).unwrap().results[0].ranking {
        assert_near(it.score.value, 0.5, 0.04 + it.score.margin());
    }
}

#[test]
fn the_only_creature_of_a_game_can_have_no_target_but_an_even_one() {
    let alone = Loader::new(Source::new("coin toss", COIN_TOSS)).set("mokepon.1=");
    for target in ["Ann=70%", "Ann=30%"] {
        let question = ask(&alone, &["mokepon.*.hp"], &[target]).unwrap();
        assert_eq!(
            question.answer(3, &OneThread, |_| {}).unwrap_err().to_string(),
            "the target cannot be met: the game's only creature meets nobody but itself, so it always scores 50%"
        );
    }
    assert!(tuned(&alone, &["mokepon.*.hp"], &["Ann=51%"]).reached);
}
