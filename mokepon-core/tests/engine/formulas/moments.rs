use super::*;

#[test]
fn a_trigger_before_an_action_can_call_it_off_unpaid() {
    let mut fight = fight(
        "effect.mark.beforeAction = chance 50% (say no | cancel)\nline.no = {owner} dozes.\n\
         effect.mark.afterAction = hurt 1\nmokepon.ann.traits = mark\nskill.jab.cost = 3",
    );
    assert_eq!(fight.act("Jab", &[YES]).said(), "\nPlayer's Ann tried to use Jab!\n\tAnn dozes.\n");
    assert_eq!((hps(&fight), fight.stat(Player, Stat::Energy)), ([99, 100], 10));
    assert_eq!(
        fight.play("Idle").act("Jab", &[NO]).said(),
        "\nPlayer's Ann used Jab!\n\tHit for 10.\n"
    );
    assert_eq!(hps(&fight), [98, 90]);
}

#[test]
fn a_trigger_sees_and_changes_each_blow_before_it_lands() {
    let shield = "\nmokepon.bob.traits = mark 15\neffect.mark.beforeHit = let held = min(hit, amount) | let hit = hit - held | reduce mark held";
    assert_eq!(after(&format!("damage 100% | strike 10 | hurt 1{shield}")), [100, 94]);
    assert_eq!(
        after("damage 100%\nmokepon.bob.traits = mark\neffect.mark.beforeHit = hurt hit | cancel"),
        [90, 100]
    );
}

#[test]
fn triggers_fire_as_a_fighter_comes_in_and_as_it_leaves() {
    let mut fight = team_fight(
        "mokepon.ann.traits = mark\neffect.mark.onEnter = hurt 5 on foe\neffect.mark.onLeave = hurt max\neffect.mark.onLeave.says = {owner} stumbles.",
    );
    assert_eq!(hps(&fight), [100, 95]);
    assert_eq!(
        fight.play("switch 2").said(),
        "\nPlayer called back Ann and sent out Bob!\n\tAnn stumbles.\n"
    );
    assert_eq!(hps(fight.play("Idle, switch 1")), [1, 90]);
}

#[test]
fn a_trigger_at_a_faint_can_bring_its_owner_back_or_take_the_foe_along() {
    let trigger = "hurt max | hurt 3\nmokepon.bob.traits = mark\neffect.mark.onFaint =";
    assert_eq!(after(&format!("{trigger} heal 10 | remove mark")), [100, 7]);
    assert_eq!(after(&format!("{trigger} hurt max on foe")), [0, 0]);
}

#[test]
fn a_fighter_has_one_effect_of_a_group_at_a_time() {
    let rules = "effect.mark.group = ailment\neffect.stunned.group = ailment\nskill.trick.does = apply mark | apply stunned";
    assert_eq!(fight(rules).play("Trick").effects(Enemy), [("mark", 1)]);
    assert_eq!(
        fight(&format!("{rules}\neffect.stunned.replaces = true")).play("Trick").effects(Enemy),
        [("stunned", 3)]
    );
    assert_eq!(
        fight(&format!("{rules} | if foe has ailment then remove ailment on foe"))
            .play("Trick")
            .effects(Enemy),
        []
    );
}

#[test]
fn a_sides_effect_passes_to_each_member_that_comes_in() {
    let mut fight = team_fight(
        "effect.mark.of = side\neffect.mark.onEnter = hurt 8\nskill.trick.does = apply mark",
    );
    assert_eq!(hps(fight.play("Trick, switch 2")), [100, 92]);
    assert_eq!(fight.play("Idle, switch 1").effects(Enemy), [("mark", 1)]);
}

#[test]
fn the_fields_effect_is_on_both_sides_and_is_told_once() {
    let mut fight = fight(
        "effect.rain.name = Rain\neffect.rain.of = field\neffect.rain.turns = 2\neffect.rain.onTurnEnd = hurt 1\n\
         effect.rain.onApply.says = It rains.\neffect.rain.onRemove.says = It stops.\nskill.trick.does = apply rain",
    );
    let said = fight.play("Trick, Idle, Idle, Idle, Idle, Idle").said();
    assert_eq!(
        (hps(&fight), ["It rains.", "It stops."].map(|it| said.matches(it).count())),
        ([98, 98], [1, 1])
    );
}

#[test]
fn a_battle_goes_on_if_both_fall_and_both_rise() {
    let mut fight = fight(
        "skill.trick.does = hurt max on self\nmokepon.ann.traits = mark\nmokepon.bob.traits = stunned\n\
         effect.mark.onFaint = hurt max on foe | always heal 10\neffect.stunned.onFaint = heal 10",
    );
    assert_eq!((hps(fight.play("Trick")), fight.battle.to_act()), ([10, 10], Some(Enemy)));
}
