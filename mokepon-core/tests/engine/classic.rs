use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use crate::support::*;

fn hit_chance(fight: &Fight) -> (u64, u64) {
    fight.battle.hit_chance(&fight.game, Player, fight.game.skill("Bite").unwrap()).odds()
}

#[test]
fn terrain_multiplies_all_six_stats_rounding_half_up_and_capping() {
    let game = Game::classic();
    let on = |terrain| {
        let stats =
            game[game.creature("Galecrest").unwrap()].stats_on(game.terrain(terrain).unwrap());
        Stat::ALL.map(|stat| stats[stat])
    };
    assert_eq!(on("path"), [185, 28, 73, 86, 59, 79]);
    assert_eq!(on("grass"), [278, 42, 100, 100, 89, 100]);
    assert_eq!(on("forest"), [93, 14, 37, 43, 30, 40]);
}

#[test]
fn each_type_has_its_own_strong_and_weak_terrain() {
    let game = Game::classic();
    let names =
        |types: &[TypeId]| types.iter().map(|&id| game[id].name.as_str()).collect::<String>();
    let table: Vec<_> = game
        .terrains()
        .map(|id| {
            format!("{} +{} -{}", game[id].name, names(&game[id].favours), names(&game[id].hinders))
        })
        .collect();
    assert_eq!(
        table,
        [
            "forest +FIRE -LIGHTNING",
            "grass +LIGHTNING -ICE",
            "path + -",
            "rocks +ICE -WATER",
            "water +WATER -FIRE"
        ]
    );
}

#[test]
fn the_cost_is_paid_even_on_a_miss() {
    let mut fight = Fight::classic("Impike", "Owlet");
    assert_eq!(
        fight.act("Lance", &[MISS]).said(),
        "\nPlayer's Impike used Lance!\n\tBut they missed.\n"
    );
    assert_eq!(
        (fight.stat(Player, Stat::Energy), fight.hp(Enemy), fight.effects(Enemy)),
        (18, 120, vec![])
    );
}

#[test]
fn a_skill_needs_energy_at_least_its_cost() {
    let fight = Fight::classic("Impike", "Owlet").with_stat(Player, Stat::Energy, 3);
    assert_eq!(fight.refusal("Lance"), "Lance costs 4, and Impike has 3 energy");
    assert_eq!(fight.refusal("Bite"), "Impike does not know Bite");
    assert_eq!(
        fight.with_stat(Player, Stat::Energy, 4).act("Lance", &[MISS]).stat(Player, Stat::Energy),
        0
    );
}

#[test]
fn wait_regains_two_energy_up_to_the_maximum() {
    let mut fight = Fight::classic("Impike", "Owlet").with_stat(Player, Stat::Energy, 19);
    assert_eq!(fight.wait().stat(Player, Stat::Energy), 21);
    assert_eq!(fight.wait().wait().stat(Player, Stat::Energy), 22);
}

#[test]
fn the_hit_chance_compares_squares_and_is_zero_without_accuracy() {
    let fight = Fight::classic("Impike", "Owlet");
    assert_eq!(hit_chance(&fight), (74 * 74, 74 * 74 + 89 * 89));
    assert_eq!(
        hit_chance(&fight.with_stat(Player, Stat::Accuracy, 0).with_stat(Enemy, Stat::Dodge, 0)),
        (0, 1)
    );
}

#[test]
fn the_message_shows_the_full_damage_and_hp_stops_at_zero() {
    let mut fight = Fight::classic("Galecrest", "Owlet");
    assert!(
        fight
            .act("Tackle", &[HIT])
            .said()
            .contains("Hit Owlet for 202 damage!\n\n\nEnemy's Owlet fainted!\nYou win\n")
    );
    assert_eq!(fight.hp(Enemy), 0);
    assert_eq!(fight.refusal("Wait"), "the battle is over");
}

#[test]
fn a_boost_shows_the_gain_after_the_cap() {
    let mut fight = Fight::classic("Owlet", "Impike").with_stat(Player, Stat::Strength, 99);
    assert!(fight.act("Swole", &[boost(7)]).said().ends_with("strength by 1 points!\n"));
    assert!(fight.wait().act("Swole", &[boost(7)]).said().ends_with("strength by 0 points!\n"));
}

#[test]
fn the_turns_in_a_message_follow_the_effects_length() {
    let mut fight = Fight::new(classic("effect.stunned.turns=5"), "Impike", "Owlet", "path");
    assert!(fight.act("Stun", &[HIT]).said().ends_with("halved for 5 turns.\n"));
}

#[test]
fn every_hit_adds_an_instance_and_every_bleeding_instance_hurts() {
    let mut fight = Fight::classic("Impike", "Ironshell");
    fight.act("Lance", &[HIT]).wait().act("Lance", &[HIT]);
    assert_eq!(fight.amounts(Enemy, "bleeding"), [1, 2]);
    assert_eq!(fight.wait().hp(Enemy), 280 - 5 * 19);
    assert!(fight.said().ends_with("bored.\nThe bleeding stopped.\n"));
}

#[test]
fn stuns_and_blindness_do_not_compound() {
    let twice =
        |fight: Fight, effect| fight.with_effect(Player, effect, 2).with_effect(Player, effect, 3);
    let mut fight = twice(twice(Fight::classic("Owlet", "Impike"), "stunned"), "blinded");
    assert_eq!(hit_chance(&fight), (84 * 84, 2 * (84 * 84 + 70 * 70)));
    assert_eq!(fight.act("Bite", &[HIT]).hp(Enemy), 150 - 24);
}

#[test]
fn blindness_does_not_touch_skills_that_are_not_aimed() {
    let mut fight = Fight::classic("Owlet", "Impike").with_effect(Player, "blinded", 3);
    assert_eq!(fight.act("Bunker", &[boost(2)]).stat(Player, Stat::Defence), 38);
}

#[test]
fn once_the_owner_has_fainted_later_instances_do_nothing_and_say_nothing() {
    let mut fight = Fight::classic("Owlet", "Impike")
        .with_stat(Enemy, Stat::Hp, 1)
        .with_effect(Enemy, "bleeding", 1)
        .with_effect(Enemy, "bleeding", 1);
    assert_eq!(fight.wait().wait().said().matches("The bleeding stopped.").count(), 1);
}

#[test]
fn the_enemy_bleeds_first_so_both_never_faint() {
    let dying =
        |fight: Fight, side| fight.with_stat(side, Stat::Hp, 1).with_effect(side, "bleeding", 2);
    let mut fight = dying(dying(Fight::classic("Owlet", "Impike"), Player), Enemy);
    fight.wait().wait();
    assert_eq!((fight.battle.ending(), fight.hp(Player)), (Some(Ending::Win), 1));
}

#[test]
fn a_stun_covers_three_enemy_actions_or_two_player_actions() {
    let stunned_actions = |fight: &mut Fight, side| {
        let mut count = 0;
        for _ in 0..10 {
            count +=
                usize::from(fight.battle.to_act() == Some(side) && !fight.effects(side).is_empty());
            fight.wait();
        }
        count
    };
    assert_eq!(stunned_actions(Fight::classic("Impike", "Impike").act("Stun", &[HIT]), Enemy), 3);
    assert_eq!(
        stunned_actions(Fight::classic("Impike", "Impike").wait().act("Stun", &[HIT]), Player),
        2
    );
}

#[test]
fn a_fighter_that_can_afford_no_skill_passes() {
    let game = classic("mokepon.owlet.skills=Bite\nmokepon.owlet.energy=0");
    let mut fight = Fight::new(game, "Owlet", "Owlet", "path");
    fight.act("pass", &[]).act("pass", &[]);
    assert!(
        fight.log().ends_with(
            "!\n\nPlayer's Owlet is too tired to act!\nEnemy Owlet is too tired to act!\n"
        )
    );
    assert_eq!(
        Fight::classic("Owlet", "Owlet").refusal("pass"),
        "Owlet can use a skill, and so cannot pass"
    );
}

#[test]
fn a_battle_undecided_after_turn_1000_is_a_draw() {
    let game = classic("mokepon.owlet.skills=Wait");
    let owlet = game.creature("Owlet").unwrap();
    let log = simulate(&game, &Setup::default().player(owlet).enemy(owlet), 1, 0);
    assert!(log.ends_with(".\n\n\nNobody fainted in 1000 turns.\nDraw\n"));
    assert_eq!(log.matches("Enemy Owlet used Wait!").count(), 1000);
}

#[test]
fn an_item_takes_one_from_the_inventory_and_none_left_changes_nothing() {
    let mut fight = Fight::classic("Owlet", "Impike").with_item("poison", 2);
    assert_eq!(fight.act("Poison", &[]).count("poison"), 1);
    assert_eq!(fight.act("Poison", &[]).refusal("Poison"), "there is no Poison left");
}

#[test]
fn only_the_player_has_items() {
    assert_eq!(
        Fight::classic("Owlet", "Impike").with_item("coffee", 1).wait().refusal("Coffee"),
        "only the player has items"
    );
}

#[test]
fn the_map_and_a_battle_list_items_in_their_own_orders() {
    let game = Game::classic();
    let names =
        |items: &[ItemId]| items.iter().map(|&id| game[id].name.as_str()).collect::<Vec<_>>();
    assert_eq!(names(game.items_in_map_order()), ["Health Tonic", "Coffee", "Poison"]);
    assert_eq!(names(game.items_in_battle_order()), ["Health Tonic", "Poison", "Coffee"]);
}

#[test]
fn any_message_can_be_reworded_and_a_name_stays_text() {
    let game = classic(
        "mokepon.owlet.name={skill} <b>\nmessage.playerUsed={{{user}}}: {skill}\nskill.bite.says=Chomp, {amount}.",
    );
    let mut fight = Fight::new(game, "{skill} <b>", "Impike", "path");
    assert_eq!(fight.act("Bite", &[HIT]).said(), "\n{{skill} <b>}: Bite\n\tChomp, 48.\n");
}

#[test]
fn a_script_names_the_step_why_it_fails_and_what_was_possible() {
    let fight =
        Fight::classic("Impike", "Owlet").with_stat(Player, Stat::Energy, 2).with_item("coffee", 1);
    let first = |script| {
        Chooser::new(Some(Script::parse(script)), None).choose(
            &fight.game,
            &fight.battle,
            &mut SeededDice::new(0, 0),
        )
    };
    let error = |script| first(script).unwrap_err().to_string();
    assert_eq!(
        error("lance"),
        "step 1 of the player's script, `lance`: Lance costs 4, and Impike has 2 energy; possible: Wait, Coffee"
    );
    assert!(error("Lanse").contains(
        "there is no such skill or item (did you mean `Lance`?); possible: Wait, Coffee"
    ));
    assert!(error("Poison").contains("there is no Poison left"));
    assert_eq!(first(""), Ok(None));
}

#[test]
fn a_forced_pass_uses_no_step_of_a_script() {
    let fight = Fight::new(
        classic("mokepon.owlet.skills=Bite\nmokepon.owlet.energy=0"),
        "Owlet",
        "Impike",
        "path",
    );
    let mut chooser = Chooser::new(Some(Script::parse("Bite")), None);
    assert_eq!(
        chooser.choose(&fight.game, &fight.battle, &mut SeededDice::new(0, 0)),
        Ok(Some(Action::Pass))
    );
    assert_eq!(chooser.unused(), ["Bite"]);
}

#[test]
fn a_battle_is_small_and_a_game_can_be_shared_between_threads() {
    fn owned_and_shareable<T: Send + Sync + 'static>() {}
    owned_and_shareable::<(Game, Battle, SeededDice)>();
    assert!(size_of::<Battle>() <= 224, "{}", size_of::<Battle>());
}

#[test]
fn the_interval_is_wilsons() {
    let mut tally = Tally::default();
    (0..100).for_each(|battle| {
        tally.record(Some(if battle < 20 { Ending::Win } else { Ending::Loss }), 1)
    });
    let (low, high) = tally.interval();
    assert!((low - 0.133_367).abs() < 1e-6 && (high - 0.288_829).abs() < 1e-6, "{low} {high}");
}
