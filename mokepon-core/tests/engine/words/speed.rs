use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use super::*;

fn race(overrides: &str, player: &str, enemy: &str) -> Fight {
    fight(&format!("battle.clock = speed\n{overrides}"), player, enemy)
}

/// Who moved in the last actions, in order.
fn movers(fight: &Fight) -> Vec<Side> {
    let mover = |event: &Event| match *event {
        Event::SkillUsed { side, .. }
        | Event::Passed { side, .. }
        | Event::Switched { side, .. } => Some(side),
        _ => None,
    };
    fight.last_events().iter().filter_map(mover).collect()
}

#[test]
fn nothing_happens_until_both_have_chosen_and_then_the_faster_moves_first() {
    let mut fight = race("", "Brook", "Ash");
    assert_eq!(fight.play("Jab").last_events(), []);
    assert_eq!((fight.battle.to_act(), hps(&fight)), (Some(Enemy), [100, 100]));
    assert_eq!(
        fight.play("Jab").said(),
        "\nEnemy Ash used Jab!\n\tBrook loses 10.\nPlayer's Brook used Jab!\n\tAsh loses 10.\n"
    );
    assert_eq!((fight.battle.to_act(), fight.battle.turn()), (Some(Player), 2));
}

#[test]
fn priority_comes_before_speed() {
    assert_eq!(
        movers(race("skill.trick.priority = 1", "Brook", "Ash").play("Trick, Jab")),
        [Player, Enemy]
    );
    assert_eq!(
        movers(race("skill.trick.priority = -1", "Ash", "Brook").play("Trick, Jab")),
        [Enemy, Player]
    );
}

#[test]
fn a_fair_coin_settles_a_tie() {
    for (toss, order) in [(YES, [Player, Enemy]), (NO, [Enemy, Player])] {
        assert_eq!(movers(race("", "Clover", "Dun").play("Jab").act("Rest", &[toss])), order);
    }
    let mut fight = race("", "Clover", "Dun");
    fight.play("Jab");
    let ways =
        fight.battle.outcomes(&fight.game, Action::named(&fight.game, "Jab").unwrap()).unwrap();
    assert_eq!(ways.map(|way| way.probability).collect::<Vec<_>>(), [0.5, 0.5]);
}

#[test]
fn different_effects_compound_on_speed_and_the_product_is_truncated() {
    let data = "effect.stunned.speed = 1/7\neffect.mark.speed = 350%\nmokepon.ash.speed = 61";
    let slowed = |data| {
        race(data, "Ash", "Dun").with_effect(Player, "stunned", 2).with_effect(Player, "stunned", 3)
    };
    let speed = |fight: Fight| fight.battle.speeds(&fight.game).player;
    assert_eq!(speed(slowed(data)), 8);
    assert_eq!(speed(slowed(data).with_effect(Player, "mark", 1)), 30);
    assert_eq!(speed(slowed(&format!("{data}\neffect.stunned.compounds = true"))), 1);
}

#[test]
fn speed_counts_as_it_stood_at_the_turns_start() {
    let data = "effect.mark.speed = 200%\nitem.coffee.does = apply mark on self";
    let mut fight = race(data, "Brook", "Ash").with_item("coffee", 1);
    assert_eq!(movers(fight.play("Coffee, Jab, Jab")), [Enemy, Player]);
    assert_eq!(movers(fight.play("Jab, Jab")), [Player, Enemy]);
}

#[test]
fn switches_come_first_and_the_players_before_the_enemys() {
    let fight = || race("skill.jab.priority = 10", "Brook,Dun", "Ash,Clover");
    assert_eq!(movers(fight().play("switch 2, switch 2")), [Player, Enemy]);
    let mut fight = fight();
    assert!(
        fight
            .play("Jab, switch 2")
            .said()
            .ends_with("Player's Brook used Jab!\n\tClover loses 10.\n")
    );
}

#[test]
fn a_fighter_that_can_no_longer_act_or_pay_passes() {
    for (does, line) in [("apply mark", "cannot move!"), ("lower energy 6", "is too tired to act!")]
    {
        let data =
            format!("skill.trick.does = {does}\neffect.mark.prevents = acting\nskill.jab.cost = 5");
        let mut fight = race(&data, "Ash", "Brook");
        assert!(fight.play("Trick, Jab").said().ends_with(&format!("Enemy Brook {line}\n")));
        assert_eq!(fight.hp(Player), 100);
    }
}

#[test]
fn a_faint_on_either_side_cancels_the_action_that_is_waiting() {
    for (does, fainted) in [("hurt 100", Enemy), ("hurt 100 on self", Player)] {
        let mut fight = race(&format!("skill.trick.does = {does}"), "Ash,Dun", "Brook,Dun");
        assert_eq!(movers(fight.play("Trick, Jab, switch 2")), [Player, fainted]);
        assert_eq!(
            (hps(&fight), fight.battle.turn(), fight.battle.to_act()),
            ([100, 100], 2, Some(Player))
        );
    }
}

#[test]
fn the_turn_ends_as_a_classic_one_does() {
    let mut fight =
        race("", "Brook", "Ash").with_effect(Player, "bleeding", 2).with_effect(Enemy, "mark", 1);
    fight.play("Rest, Rest");
    assert_eq!(
        (fight.hp(Player), fight.effects(Player), fight.effects(Enemy)),
        (95, vec![("bleeding", 1)], vec![])
    );
    assert_eq!(fight.battle.time(), 1000);
}

#[test]
fn a_saved_state_holds_the_waiting_choice_and_a_chooser_does_not_see_it() {
    let mut fight = race("", "Ash", "Brook");
    let waiting = |battle: &Battle, game| battle.state(game).round.unwrap().waiting;
    fight.play("Jab");
    assert_eq!(waiting(&fight.battle, &fight.game).as_deref(), Some("Jab"));
    assert_eq!(waiting(&fight.battle.as_seen(), &fight.game), None);
    assert_eq!(fight.edit(|_| {}).play("Rest").hp(Enemy), 90);
}

#[test]
fn a_waiting_choice_that_could_not_have_been_made_is_refused() {
    let mut fight = race("", "Ash", "Brook");
    fight.play("Jab");
    let mut state = fight.battle.state(&fight.game);
    state.round.as_mut().unwrap().waiting = Some("Lance".to_owned());
    let error = Battle::from_state(&fight.game, &state).unwrap_err();
    assert_eq!(error.to_string(), "round.waiting: Ash does not know Lance");
}
