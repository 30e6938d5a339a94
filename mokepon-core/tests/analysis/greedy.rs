//! What the rule of thumb weighs.

use mokepon_core::Batch;
use mokepon_core::Policy::{Greedy, Search};

use super::*;

const SPEED: &str = "battle.clock = speed";

/// Ash's first choice against Berg, between a plain Jab of 10 and a Trick.
fn jab_or_trick(trick: &str, changes: &[&str], after_actions: &[&str]) -> String {
    let does = format!("skill.trick.does = {trick}");
    let skills = [
        "skill.jab.name = Jab",
        "skill.jab.cost = 0",
        "skill.jab.does = damage 100%",
        "skill.trick.name = Trick",
        "skill.trick.cost = 0",
        "skill.trick.aimed = true",
        &does,
        "mokepon.ash.skills = Jab | Trick",
    ];
    let game = triangle(&[&skills, changes].concat());
    choice(&game, &after(&game, &teams(&game, "Ash", "Berg"), after_actions), Greedy)
}

#[track_caller]
fn assert_choices(cases: &[(&str, &[&str], &str)]) {
    for &(trick, changes, expected) in cases {
        assert_eq!(jab_or_trick(trick, changes, &[]), expected, "{trick} with {changes:?}");
    }
}

#[test]
fn it_weighs_the_chart_the_same_type_bonus_and_accuracy() {
    let fire = "skill.trick.type = FIRE";
    let (neutral, useless) = ("type.fire.against.ice = 100%", "type.fire.against.ice = 0%");
    assert_choices(&[
        ("damage 50%", &[fire], "Trick"),
        ("damage 50%", &[fire, "skill.trick.accuracy = 60%"], "Jab"),
        ("damage 80%", &[fire, neutral], "Jab"),
        ("damage 80%", &[fire, neutral, "battle.sameTypeBonus = 150%"], "Trick"),
        ("hurt 50", &[fire, useless], "Jab"),
    ]);
}

#[test]
fn it_works_out_shares_conditions_and_the_damage_roll() {
    assert_choices(&[
        ("hurt 1/4 of current", &[], "Trick"),
        ("hurt 1/10 of max", &[], "Jab"),
        ("if foe is ICE then damage 200%", &[], "Trick"),
        ("if foe hp below 50% then damage 200%", &[], "Jab"),
        ("hurt 9", &[], "Jab"),
        ("hurt 9", &["battle.damageRoll = 50%..100%"], "Trick"),
    ]);
}

#[test]
fn it_takes_priority_to_finish_or_to_strike_before_it_falls() {
    let quick = [SPEED, "skill.trick.priority = 1", "mokepon.berg.speed = 90"];
    assert_choices(&[
        ("damage 50%", &quick, "Jab"),
        ("damage 50%", &[&quick[..], &["mokepon.berg.hp = 5"]].concat(), "Trick"),
        ("damage 50%", &[&quick[..], &["mokepon.ash.hp = 5"]].concat(), "Trick"),
    ]);
}

#[test]
fn it_slows_a_foe_only_to_get_ahead_of_it() {
    let mired = |speed| [SPEED, "effect.mired.name = Mired", "effect.mired.speed = 50%", speed];
    assert_choices(&[
        ("damage 80% | apply mired 3", &mired("mokepon.berg.speed = 90"), "Trick"),
        ("damage 80% | apply mired 3", &mired("mokepon.berg.speed = 200"), "Jab"),
        ("damage 80% | apply mired 3", &mired("mokepon.berg.speed = 10"), "Jab"),
    ]);
}

#[test]
fn it_takes_recoil_but_never_knocks_itself_out() {
    let ram = "damage 300% | hurt 1/3 of dealt on self";
    assert_choices(&[
        (ram, &["mokepon.ash.hp = 11"], "Trick"),
        (ram, &["mokepon.ash.hp = 10"], "Jab"),
        // The battle is over before the recoil.
        (ram, &["mokepon.ash.hp = 10", "mokepon.berg.hp = 30"], "Trick"),
    ]);
}

#[test]
fn it_heals_when_it_must_if_that_outpaces_the_foe_and_it_cannot_finish() {
    let blows = ["Jab", "Chill"].repeat(5);
    let sturdy = ["mokepon.berg.hp = 200"];
    assert_eq!(jab_or_trick("heal 50% of max", &sturdy, &blows), "Trick");
    assert_eq!(jab_or_trick("heal 50% of max", &sturdy, &blows[..4]), "Jab");
    assert_eq!(jab_or_trick("heal 8", &sturdy, &blows), "Jab");
    assert_eq!(jab_or_trick("heal 50% of max", &[], &blows), "Jab");
}

#[test]
fn it_replaces_a_fainted_fighter_with_the_one_that_beats_the_foe() {
    let game = triangle(&["mokepon.berg.hp = 30"]);
    for enemy in ["Berg,Ash,Creek", "Berg,Creek,Ash"] {
        let battle = after(&game, &teams(&game, "Ash", enemy), &["Burn"]);
        assert_eq!(choice(&game, &battle, Greedy), "switch Creek");
    }
}

#[test]
fn it_switches_out_of_a_clearly_bad_matchup_and_no_other() {
    for clock in [SPEED, "battle.clock = turns"] {
        let game = triangle(&[clock]);
        let first = |player| choice(&game, &start(&game, &teams(&game, player, "Ash")), Greedy);
        assert_eq!(first("Berg,Ash,Creek"), "switch Creek");
        assert_eq!(first("Berg,Berg"), "Chill");
        assert_eq!(first("Ash,Creek"), "Burn");
    }
}

#[test]
fn bots_that_can_answer_each_others_every_switch_still_end_their_battle() {
    for clock in ["turns", "speed", "cooldown"] {
        let game = triangle(&[&format!("battle.clock = {clock}"), "battle.teamSize = 3"]);
        for (policy, battles) in [(Greedy, 100), (Search, 4)] {
            let mut batch = Batch::new(&game).bots(BySide::from_fn(|_| policy.into()));
            let tally = batch.tally(&Setup::default(), 1, 0..battles).unwrap();
            assert!(tally.turns < 60 * battles, "{policy} under {clock}: {tally:?}");
        }
    }
}

#[test]
fn as_the_enemy_it_uses_its_own_items() {
    let game = triangle(&["battle.enemyItems = true"]);
    let mut setup = teams(&game, "Ash", "Berg");
    setup.inventories.enemy.add(game.item("Health Tonic").unwrap(), 1).unwrap();
    assert_eq!(choice(&game, &after(&game, &setup, &["Burn"]), Greedy), "Health Tonic");
}

#[test]
fn it_counts_a_blow_that_takes_two_turns_as_two_actions() {
    let charging = |blow| {
        [
            "effect.charging.name = Charging",
            "effect.charging.turns = 2",
            "effect.charging.prevents = acting",
            blow,
        ]
    };
    let charge = "apply charging on self";
    assert_choices(&[
        (charge, &charging("effect.charging.onRemove = hurt 35 on foe"), "Trick"),
        (charge, &charging("effect.charging.onRemove = hurt 18 on foe"), "Jab"),
    ]);
}

#[test]
fn it_sees_what_traits_do_to_an_attack() {
    let brawn = [
        "effect.brawn.name = Brawn",
        "effect.brawn.countdown = never",
        "effect.brawn.attackBonus = amount",
        "mokepon.ash.traits = Brawn 5",
    ];
    let flurry = "damage 40% | damage 40%";
    assert_choices(&[(flurry, &[], "Jab"), (flurry, &brawn, "Trick")]);
}

#[test]
fn it_does_not_cut_a_foe_down_to_the_hp_that_it_has() {
    assert_eq!(jab_or_trick("set hp 1 on foe", &[], &[]), "Trick");
    assert_eq!(jab_or_trick("set hp 1 on foe", &[], &["Trick", "Chill"]), "Jab");
}

#[test]
fn it_counts_the_healing_that_a_skill_puts_an_end_to() {
    let regrowing = [
        "effect.regrowth.name = Regrowth",
        "effect.regrowth.countdown = never",
        "effect.regrowth.onTurnEnd = heal 5",
        "mokepon.berg.traits = Regrowth",
        "mokepon.berg.hp = 200",
        "mokepon.ash.hp = 1000",
    ];
    let dispel = |turns| {
        jab_or_trick("hurt 9 | remove regrowth on foe", &regrowing, &["Jab", "Chill"].repeat(turns))
    };
    assert_eq!([dispel(0), dispel(12)], ["Jab", "Trick"]);
}

#[test]
fn it_cuts_short_an_effect_that_the_foes_skills_require() {
    let poised = [
        "effect.poise.name = Poise",
        "mokepon.berg.traits = Poise 6",
        "mokepon.berg.skills = Chill",
        "skill.chill.requires = self has poise",
    ];
    let shove = "hurt 1 | reduce poise 4 on foe";
    assert_choices(&[(shove, &poised, "Trick"), (shove, &poised[..3], "Jab")]);
}
