use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

/// Two plain creatures with every skill, and a skill `Try` that does `steps`.
fn spar(steps: &str, rules: &str) -> Fight {
    let dummy = "mokepon.0.hp=100\nmokepon.0.energy=50\nmokepon.0.strength=12\n\
                 mokepon.0.skills=Try|Strike|Flurry|Envenom|Plant Bomb|Brace|Rage|Wait";
    let game = patched(
        bundled::POWERS,
        &format!("{dummy}\nskill.try.name=Try\nskill.try.cost=0\nskill.try.does={steps}\n{rules}"),
    );
    Fight::new(game, "Ironhide", "Ironhide", "spire")
}

/// An effect that lasts, and counts in its owner's block the times that its `onApply` has run.
const MARK: &str =
    "effect.mark.name=Mark\neffect.mark.countdown=never\neffect.mark.onApply=block 1\n";

#[test]
fn an_effect_has_an_amount_and_remembers_who_applied_it() {
    let mut fight = spar(
        "apply leech 3",
        "effect.leech.name=Leech\neffect.leech.onTurnEnd=heal amount on applier",
    )
    .with_stat(Player, Stat::Hp, 50);
    let instance = fight.act("Try", &[]).battle.fighter(Enemy).effects()[0];
    assert_eq!((instance.amount, instance.applier, fight.wait().hp(Player)), (3, Player, 53));
}

#[test]
fn applying_it_again_adds_unless_it_keeps_separate_instances_or_refreshes() {
    let amounts =
        |rule| spar("apply weak 3 | apply weak 2", rule).act("Try", &[]).amounts(Enemy, "weak");
    assert_eq!(amounts(""), [5]);
    assert_eq!(amounts("effect.weak.stacking=separate"), [3, 2]);
    assert_eq!(amounts("effect.weak.stacking=refresh"), [2]);
}

#[test]
fn nothing_is_applied_if_the_battle_is_over() {
    assert_eq!(spar("hurt 100 | apply weak", "").act("Try", &[]).effects(Enemy), []);
}

#[test]
fn nothing_is_applied_if_the_amount_is_zero() {
    let mut fight =
        spar("apply weak 0", "").with_effect(Player, "malice", 2).with_effect(Enemy, "ward", 1);
    assert_eq!(fight.act("Try", &[]).effects(Enemy), [("ward", 1)]);
}

#[test]
fn nothing_is_applied_if_the_target_cannot_take_effects() {
    let rules = "effect.sealed.name=Sealed\neffect.sealed.prevents=effects";
    let mut fight =
        spar("apply weak", rules).with_effect(Enemy, "sealed", 2).with_effect(Enemy, "ward", 1);
    assert_eq!(fight.act("Try", &[]).effects(Enemy), [("sealed", 2), ("ward", 1)]);
}

#[test]
fn the_appliers_effects_modify_the_amount_and_then_the_targets() {
    let rules = "effect.frail.name=Frail\neffect.frail.debuffsReceived=200%";
    let mut fight =
        spar("apply weak 2", rules).with_effect(Enemy, "frail", 1).with_effect(Player, "malice", 3);
    assert_eq!(fight.act("Try", &[]).amounts(Enemy, "weak"), [(2 + 3) * 2]);
}

#[test]
fn if_zero_is_left_nothing_is_applied() {
    let mut fight = spar("apply mark", MARK).with_effect(Enemy, "ward", 5);
    fight.act("Try", &[]);
    assert_eq!((fight.amounts(Enemy, "mark"), fight.battle.fighter(Enemy).block()), (vec![], 0));
}

#[test]
fn each_modifier_that_took_part_reacts_so_a_ward_spends_one_charge() {
    let warded = |steps| spar(steps, "").with_effect(Enemy, "ward", 2);
    assert_eq!(warded("apply weak 9").act("Try", &[]).effects(Enemy), [("ward", 1)]);
    assert_eq!(
        warded("apply weak | apply venom | apply bomb").act("Try", &[]).effects(Enemy),
        [("bomb", 3)]
    );
    assert_eq!(
        warded("apply strength on foe").act("Try", &[]).effects(Enemy),
        [("ward", 2), ("strength", 1)]
    );
}

#[test]
fn the_effects_own_on_apply_steps_run_after_the_modifiers_react() {
    let mut fight = spar("apply mark", &format!("{MARK}effect.malice.onModify=heal 1"))
        .with_effect(Player, "malice", 1);
    let order = fight.act("Try", &[]).last_events().iter().filter_map(|event| match *event {
        Event::EffectApplied { .. } => Some("applied"),
        Event::Triggered { trigger, .. } => Some(trigger.key()),
        _ => None,
    });
    assert_eq!(order.collect::<Vec<_>>(), ["applied", "onModify", "onApply"]);
}

#[test]
fn an_effect_is_a_buff_or_a_debuff() {
    let mut fight = spar("apply strength | apply weak", "").with_effect(Player, "malice", 1);
    fight.act("Try", &[]);
    assert_eq!(
        (fight.amounts(Player, "strength"), fight.amounts(Enemy, "weak")),
        (vec![1], vec![2])
    );
}

#[test]
fn it_is_permanent_or_loses_one_at_each_turns_end_and_goes_at_zero_running_its_on_remove_steps() {
    let mut fight = spar("", "").with_effect(Enemy, "strength", 2).with_effect(Enemy, "bomb", 2);
    assert_eq!(fight.wait().wait().effects(Enemy), [("strength", 2), ("bomb", 1)]);
    assert_eq!(fight.hp(Enemy), 100);
    assert_eq!(fight.wait().wait().effects(Enemy), [("strength", 2)]);
    assert_eq!(fight.hp(Enemy), 100 - 22);
}

#[test]
fn a_debuff_put_on_the_player_skips_its_first_countdown() {
    let mut fight = spar("apply weak 2 | apply frenzy", "");
    fight.act("Try", &[]).act("Try", &[]);
    assert_eq!([Player, Enemy].map(|side| fight.amounts(side, "weak")), [[2], [1]]);
    assert_eq!(fight.amounts(Player, "frenzy"), [2]);
    assert_eq!(fight.wait().wait().amounts(Player, "weak"), [1]);
}

#[test]
fn a_step_can_remove_an_effect_or_lower_its_amount() {
    let mut fight = spar("remove bomb | reduce weak 2", "")
        .with_effect(Player, "bomb", 3)
        .with_effect(Player, "bomb", 1)
        .with_effect(Player, "weak", 5);
    assert_eq!(fight.act("Try", &[]).effects(Player), [("weak", 3)]);
    assert_eq!(fight.hp(Player), 100 - 2 * 22);
}

#[test]
fn block_absorbs_damage_before_hp_and_lapses_when_its_owner_next_acts() {
    assert_eq!(spar("", "").act("Brace", &[]).act("Strike", &[]).hp(Player), 100 - (12 - 5));
    let mut fight = spar("block 30", "");
    fight.act("Try", &[]).act("Strike", &[]);
    assert_eq!((fight.hp(Player), fight.battle.fighter(Player).block()), (100, 18));
    assert_eq!(fight.wait().act("Strike", &[]).hp(Player), 88);
}

#[test]
fn dexterity_adds_its_amount_to_each_block_gained_and_strength_to_each_attack() {
    let strong = || {
        spar("block 1 | block 1", "")
            .with_effect(Player, "dexterity", 3)
            .with_effect(Player, "strength", 2)
    };
    assert_eq!(strong().act("Try", &[]).battle.fighter(Player).block(), 8);
    assert_eq!(strong().act("Flurry", &[]).hp(Enemy), 100 - 3 * (6 + 2));
}

#[test]
fn applied_changed_and_removed_are_events() {
    let mut fight = spar("apply weak 1 | apply weak 1", "");
    fight.act("Try", &[]).wait().wait().wait();
    let life = fight.events.iter().filter_map(|event| match *event {
        Event::EffectApplied { amount, .. } => Some(format!("applied {amount}")),
        Event::EffectChanged { from, to, .. } => Some(format!("{from} to {to}")),
        Event::EffectRemoved { .. } => Some("removed".to_owned()),
        _ => None,
    });
    assert_eq!(life.collect::<Vec<_>>(), ["applied 1", "1 to 2", "2 to 1", "1 to 0", "removed"]);
}

#[test]
fn a_silent_effect_has_its_events_and_no_line_in_the_log() {
    let mut fight = spar("", "");
    let frenzy = fight.game.effect("frenzy").unwrap();
    assert_eq!(
        fight.act("Rage", &[]).said(),
        "\nPlayer's Ironhide used Rage!\n\tIronhide gains Strength 5.\n"
    );
    assert!(
        fight
            .events
            .iter()
            .any(|event| matches!(*event, Event::EffectApplied { effect, .. } if effect == frenzy))
    );
}

#[test]
fn the_pack_ships_a_weakening_a_vulnerability_a_decaying_poison_and_separate_instances() {
    assert_eq!(spar("", "").with_effect(Player, "weak", 1).act("Strike", &[]).hp(Enemy), 100 - 9);
    assert_eq!(
        spar("", "").with_effect(Enemy, "vulnerable", 1).act("Strike", &[]).hp(Enemy),
        100 - 18
    );
    assert_eq!(spar("", "").act("Envenom", &[]).wait().wait().wait().hp(Enemy), 100 - 4 - 3);
    assert_eq!(
        spar("", "").act("Plant Bomb", &[]).wait().act("Plant Bomb", &[]).amounts(Enemy, "bomb"),
        [2, 3]
    );
}
