use mokepon_core::Side::{Enemy, Player};

use super::*;

const STOCKED: &str = "battle.enemyItems = true\nmokepon.brook.carries = health | poison\n";

#[test]
fn the_enemy_brings_what_it_carries_only_where_the_game_says_so() {
    let mut without = fight("mokepon.brook.carries = health", "Ash", "Brook");
    assert_eq!(without.play("Jab").refusal("Health Tonic"), "only the player has items");

    let mut fight = fight(STOCKED, "Ash", "Brook");
    assert_eq!(fight.play("Jab").legal(), ["Jab", "Rest", "Trick", "Health Tonic", "Poison"]);
    assert_eq!(
        fight.play("Health Tonic").said(),
        "The enemy used its Health Tonic on Brook. It healed them to max hp!\n"
    );
    assert_eq!((fight.hp(Enemy), fight.battle.to_act()), (100, Some(Enemy)));
    assert_eq!(fight.refusal("Health Tonic"), "there is no Health Tonic left");
}

#[test]
fn an_item_with_no_words_for_the_enemy_has_its_usual_ones() {
    let said = |says| {
        let data = format!("{STOCKED}item.poison.enemySays =\nitem.poison.says = {says}");
        fight(&data, "Ash", "Brook").play("Rest").play("Poison").said()
    };
    assert_eq!(
        [said("{user} throws it."), said("")],
        ["Brook throws it.\n", "The enemy used its Poison.\n"]
    );
}

#[test]
fn the_enemys_tool_adds_to_its_attacks_and_wears_out() {
    let data = "battle.enemyItems = true\nmokepon.brook.carries = club\nitem.club.name = Club\nitem.club.tool = club\n\
                item.club.material = clay\ntool.club.damage = 3\ntool.club.suits = flame\nmaterial.clay.uses = 1\n\
                material.clay.efficiency = 2\nmokepon.ash.type = leaf | flame";
    let mut fight = fight(data, "Ash", "Brook");
    assert!(fight.log().ends_with("Enemy Brook is holding the Club.\n"));
    assert!(
        fight.play("Jab, Jab").said().ends_with("\tAsh loses 16.\n\tThe enemy's Club broke!\n")
    );
    assert_eq!(hps(fight.play("Jab, Jab")), [74, 80]);
}

#[test]
fn under_the_speed_clock_the_player_chooses_again_once_the_enemy_has_used_an_item() {
    let mut fight =
        fight(&format!("{STOCKED}battle.clock = speed"), "Ash", "Brook").with_item("health", 1);
    fight.play("Rest, Poison, Rest");
    assert_eq!((fight.battle.to_act(), fight.battle.is_choosing_again()), (Some(Player), true));
    assert_eq!(fight.refusal("Health Tonic"), "the time for items is over in this turn");
    assert_eq!((hps(fight.play("Jab")), fight.battle.turn()), ([1, 90], 2));
    assert_eq!(fight.play("Health Tonic").hp(Player), 100);
}

#[test]
fn a_script_that_must_choose_again_repeats_its_step() {
    let game = arena(&format!("{STOCKED}battle.clock = speed\nmokepon.ash.carries = coffee"));
    let log = scripted(
        &game,
        &teams(&game, "Ash", "Brook"),
        ["Coffee, Jab, Trick", "Poison, Rest, Rest"],
    )
    .unwrap();
    let used = log.lines().filter_map(|line| line.split_once(" used ")?.1.split(" on ").next());
    assert_eq!(
        used.collect::<Vec<_>>(),
        ["your Coffee", "its Poison", "Jab!", "Rest!", "Trick!", "Rest!"]
    );
}
