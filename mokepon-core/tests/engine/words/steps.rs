use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use super::*;

fn trick(does: &str, more: &str) -> Fight {
    fight(&format!("skill.trick.does = {does}\n{more}"), "Ash", "Brook")
}

#[test]
fn a_skills_accuracy_multiplies_its_hit_chance() {
    let chance = |more: &str| {
        let fight = trick(
            "hurt 1",
            &format!("skill.trick.aimed = true\nskill.trick.accuracy = 80%\n{more}"),
        );
        let hit = fight.battle.outcomes(&fight.game, Action::named(&fight.game, "Trick").unwrap());
        hit.unwrap().find(|it| it.battle.fighter(Enemy).hp() < 100).unwrap().probability
    };
    assert_eq!(chance(""), 0.8);
    assert_eq!(chance("stat.dodge.default = 60"), 0.4);
    assert_eq!(chance("stat.dodge.default = 60\nmokepon.ash.traits = blinded"), 0.2);
}

#[test]
fn a_share_is_of_the_steps_stat_on_the_fighter_that_it_lands_on_and_is_truncated() {
    let after = |does, side, stat| {
        let fight = trick(does, "mokepon.brook.hp = 50\nstat.defence.max = 90");
        fight
            .with_stat(Player, Stat::Hp, 31)
            .with_stat(Enemy, Stat::Hp, 35)
            .play("Trick")
            .stat(side, stat)
    };
    assert_eq!(after("heal 50% of max", Player, Stat::Hp), 81);
    assert_eq!(after("hurt 1/3 of max", Enemy, Stat::Hp), 35 - 16);
    assert_eq!(after("hurt 50% of current", Enemy, Stat::Hp), 35 - 17);
    assert_eq!(after("lower defence 1/3 of current", Enemy, Stat::Defence), 50 - 16);
    assert_eq!(after("raise defence 10% of max", Player, Stat::Defence), 59);
    assert_eq!(after("damage 200% | hurt 1/3 of dealt on self", Player, Stat::Hp), 31 - 6);
}

#[test]
fn an_effect_can_take_a_share_of_its_amount_and_be_applied_by_a_share() {
    let mut fight =
        trick("hurt 20 | apply mark 45% of dealt", "effect.mark.onTurnEnd = hurt 150% of amount");
    assert_eq!(fight.play("Trick").effects(Enemy), [("mark", 9)]);
    assert_eq!(fight.play("Rest").hp(Enemy), 100 - 20 - 13);
}

#[test]
fn a_condition_decides_its_one_step() {
    let happens = |condition: &str| {
        let fight = trick(&format!("{condition} then hurt 5 | hurt 1"), "");
        let mut fight = fight.with_effect(Enemy, "mark", 2).with_stat(Player, Stat::Hp, 50);
        fight.play("Trick").hp(Enemy) == 94
    };
    for (condition, holds) in [
        ("foe has mark", true),
        ("self has mark", false),
        ("foe is tide", true),
        ("SELF IS Tide", false),
        ("self hp below 50%", false),
        ("self hp below 50.01%", true),
        ("foe defence below 51%", true),
        ("foe energy below 100%", false),
    ] {
        let both = [happens(&format!("if {condition}")), happens(&format!("unless {condition}"))];
        assert_eq!(both, [holds, !holds], "{condition}");
    }
}

#[test]
fn a_condition_sees_the_steps_before_it_and_is_asked_before_the_chance_is_rolled() {
    let does = "chance 50% if foe has mark then hurt 1 | apply mark | if foe has mark then chance 50% hurt 7";
    assert_eq!(trick(does, "").act("Trick", &[YES]).hp(Enemy), 93);
}

#[test]
fn the_damage_roll_is_one_whole_percent_for_all_the_blows_of_an_attack() {
    let rolled = || trick("damage 200% | damage 200% | hurt 1", "battle.damageRoll = 85%..100%");
    let dealt = |pick| 100 - rolled().act("Trick", &[Answer::Pick(pick)]).hp(Enemy);
    assert_eq!([dealt(0), dealt(5), dealt(15)], [35, 37, 41]);
    assert_eq!(rolled().play("Rest").hp(Enemy), 100);

    let fight = rolled();
    let preview = fight.battle.preview(&fight.game, Player, fight.game.skill("Trick").unwrap());
    assert_eq!((preview.damage, preview.may_deal_more), (35, true));
}

#[test]
fn every_creature_has_the_battles_traits_after_its_own_and_its_own_amount_wins() {
    let fight = fight(
        "battle.traits = mark 2 | stunned\nmokepon.ash.traits = blinded | mark 7",
        "Ash",
        "Dun",
    );
    assert_eq!(fight.effects(Player), [("blinded", 3), ("mark", 7), ("stunned", 3)]);
    assert_eq!(fight.effects(Enemy), [("mark", 2), ("stunned", 3)]);
}

#[test]
fn damage_is_the_sum_of_what_was_inflicted_and_the_recoil_and_check_says_so() {
    let data = "skill.trick.does = damage 300% | hurt 4 on self\nskill.trick.says = {inflicted} + {recoil} = {damage}";
    assert!(fight(data, "Ash", "Dun").play("Trick").said().ends_with("\t30 + 4 = 34\n"));
    assert!(
        complaints(data)[0]
            .to_string()
            .starts_with("test:2: warning: `{damage}` here is the damage to both")
    );
    assert_eq!(complaints(&data.replace(" = {damage}", "")), []);
}

#[test]
fn a_steps_own_line_is_said_only_when_it_happened() {
    let says = "skill.trick.says = Zap.\nskill.trick.says.2 = {target} is marked for {turns}.\n\
                skill.trick.says.3 = {user} loses {amount}.\nskill.trick.says.4 = {user} is cured.";
    let fight = || trick("hurt 9 | chance 30% apply mark | hurt 2 on self | remove bleeding", says);
    let details = |said: String| said.lines().skip(2).map(str::trim).collect::<Vec<_>>().join(" ");
    assert_eq!(details(fight().act("Trick", &[NO]).said()), "Zap. Ash loses 2.");
    assert_eq!(
        details(fight().with_effect(Player, "bleeding", 2).act("Trick", &[YES]).said()),
        "Zap. Brook is marked for 3. Ash loses 2. Ash is cured."
    );
}

#[test]
fn a_lines_number_counts_the_steps_that_does_lists() {
    let data = "item.pie.name = Pie\nitem.pie.food = 5\nitem.pie.does = raise dodge 2\nitem.pie.says.1 = Up {amount}.";
    let mut fight = fight(data, "Ash", "Dun").with_item("pie", 1).with_stat(Player, Stat::Hp, 9);
    assert_eq!(fight.play("Pie").said(), "\nYou used your Pie.\n\tUp 2.\n");
}
