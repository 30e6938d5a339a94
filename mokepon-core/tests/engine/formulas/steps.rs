use super::*;

#[test]
fn a_block_has_one_condition_or_one_roll_for_all_its_steps() {
    assert_eq!(after("if foe.hp = 100 then (hurt 1 | hurt 2) else hurt 50 | hurt 4"), [100, 93]);
    assert_eq!(
        after(
            "unless foe is FIRE then hurt 1 else if self is FIRE then hurt 2 else (hurt 4, hurt 8)"
        ),
        [100, 88]
    );
    let rules = "skill.trick.does = chance self.hp / 400 (hurt 1 | hurt 2) else hurt 9";
    assert_eq!([YES, NO].map(|roll| fight(rules).act("Trick", &[roll]).hp(Enemy)), [97, 91]);
}

#[test]
fn a_roll_is_kept_under_its_name() {
    let mut fight =
        fight("skill.trick.does = let roll = 1..self.strength | hurt roll | hurt 2 * roll on self");
    assert_eq!(hps(fight.act("Trick", &[boost(7)])), [86, 93]);
}

#[test]
fn a_repeat_rolls_its_count_once_and_ends_at_a_faint() {
    let mut fight = fight("skill.trick.does = let n = 0 | repeat 2..5 (let n = n + 1 | hurt n)");
    assert_eq!(fight.act("Trick", &[Answer::Pick(2)]).hp(Enemy), 90);
    assert_eq!(after("repeat 9 (hurt 1 on self | hurt 40)"), [97, 0]);
}

#[test]
fn named_steps_are_done_as_if_written_out_and_stop_ends_them_all() {
    assert_eq!(
        after(
            "let x = 3 | do sting | hurt x | do quit | hurt 50\nsteps.sting = hurt x | let x = 10\nsteps.quit = stop"
        ),
        [100, 87]
    );
}

#[test]
fn a_line_shows_the_step_before_it_or_its_own_number() {
    let mut fight = fight(
        "skill.trick.does = chance 50% (hurt 4 | say sum) | if foe.hp < 99 then (hurt 2 | hurt 3) | say sum foe.hp\n\
         line.sum = {target}: {amount}.\nskill.trick.says.2 = Then {amount}.",
    );
    assert_eq!(
        fight.act("Trick", &[YES]).said(),
        "\nPlayer's Ann used Trick!\n\tBob: 4.\n\tThen 3.\n\tBob: 91.\n"
    );
}

#[test]
fn only_an_always_step_follows_a_faint_and_it_revives_nobody() {
    assert_eq!(
        after("hurt max | hurt 1 on self | always hurt 2 on self | always heal 5 on foe"),
        [98, 0]
    );
}

#[test]
fn both_may_fall_which_is_a_draw() {
    let mut fight = fight("skill.trick.does = hurt max on self | always hurt max");
    assert!(fight.play("Trick").said().ends_with("Both Ann and Bob fainted!\nDraw\n"));
    assert_eq!((fight.battle.ending(), fight.battle.turn()), (Some(Ending::Draw), 1));
}

#[test]
fn after_both_fall_each_side_replaces_and_one_with_no_bench_loses() {
    let rules = "skill.trick.does = hurt max on self | always hurt max";
    let mut fight = team_fight(rules);
    assert_eq!(hps(fight.play("Trick, switch 2, switch 2")), [100, 100]);
    assert_eq!(fight.battle.to_act(), Some(Enemy));
    let mut uneven = Fight::new(dojo(rules), "Ann,Bob", "Bob", "path");
    assert_eq!(uneven.play("Trick").battle.ending(), Some(Ending::Win));
}

#[test]
fn a_step_can_call_a_draw() {
    assert_eq!(
        fight("skill.trick.does = draw | hurt 5").play("Trick").battle.ending(),
        Some(Ending::Draw)
    );
}

#[test]
fn the_work_of_one_action_is_cut_off_at_its_limit() {
    let busy = "repeat 90 repeat 90 hurt 0";
    let mut fight = fight(&format!(
        "skill.trick.does = repeat 90 repeat 90 damage 0%\neffect.mark.beforeHit = {busy}\nmokepon.bob.traits = mark"
    ));
    let (action, mut dice) =
        (Action::Skill(fight.game.skill("Trick").unwrap()), SeededDice::new(0, 0));
    fight.battle.act(&fight.game, action, &mut dice, &mut fight.events).unwrap();
    assert_eq!(
        fight.events.iter().filter(|it| **it == Event::LimitReached { limit: Limit::Work }).count(),
        1
    );
    assert!(fight.events.len() < limits::ACTION_WORK as usize);
}

#[test]
fn a_skills_long_number_counts_as_work_where_a_trigger_reads_it() {
    let long = vec!["self.hp"; 200].join(" + ");
    let mut fight = fight(&format!(
        "skill.trick.long = {long}\nskill.trick.does = repeat 100 repeat 10 strike exactly 0\n\
         effect.mark.beforeHit = repeat 10 let hit = min(0, skill.long)\nmokepon.bob.traits = mark"
    ));
    assert!(fight.play("Trick").events.contains(&Event::LimitReached { limit: Limit::Work }));
}

#[test]
fn a_step_on_a_foe_that_it_cannot_touch_is_told_of_whatever_its_condition() {
    for more in ["", "| let one = 1 | heal one"] {
        let mut fight = fight(&format!(
            "type.ice.against.fire = 0%\nskill.trick.type = ICE\nskill.trick.does = if self.hp < 5 then hurt 1 {more}"
        ));
        assert!(fight.play("Trick").events.iter().any(|it| matches!(it, Event::Charted { .. })));
    }
}

#[test]
fn a_name_with_brackets_or_signs_in_it_is_still_a_name() {
    let mut fight = fight(
        "effect.mark.name = Sad :( - x2\nskill.trick.does = apply Sad :( - x2 3 | if foe has sad :( - X2 then hurt 1",
    );
    assert_eq!((fight.play("Trick").hp(Enemy), fight.amounts(Enemy, "mark")), (99, vec![3]));
}

#[test]
fn a_name_that_ends_in_a_number_takes_none_from_an_amount() {
    let mut fight = fight("effect.stunned.name = Mark 1\nskill.trick.does = apply mark 1..3");
    assert_eq!(fight.act("Trick", &[boost(2)]).effects(Enemy), [("mark", 2)]);
}

#[test]
fn max_at_the_end_of_a_roll_or_in_a_cost_is_the_stats_maximum() {
    let mut fight = fight("skill.trick.does = hurt 1..max\nskill.trick.cost = max energy");
    assert_eq!(
        (fight.act("Trick", &[boost(100)]).hp(Enemy), fight.stat(Player, Stat::Energy)),
        (0, 0)
    );
}

#[test]
fn an_always_after_then_is_not_for_the_else() {
    assert_eq!(
        after("hurt max | if foe is ICE then always hurt 1 on self else hurt 2 on self"),
        [100, 0]
    );
}

#[test]
fn blocks_within_a_chain_of_triggers_end_before_the_stack_does() {
    let deep = "repeat 1 ".repeat(40);
    let mut fight =
        fight(&format!("skill.trick.does = apply mark\neffect.mark.onApply = {deep} apply mark"));
    assert!(fight.play("Trick").events.contains(&Event::LimitReached { limit: Limit::Work }));
}
