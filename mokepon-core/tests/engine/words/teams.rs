use mokepon_core::Side::{Enemy, Player};
use mokepon_core::*;

use super::*;

const KNOCK_OUT: &str = "skill.trick.does = hurt 100 | heal 1\n";

fn fighting(fight: &Fight) -> [&str; 2] {
    Side::BOTH.map(|side| fight.game[fight.battle.creatures()[side]].name.as_str())
}

#[test]
fn a_switch_goes_by_name_or_place_and_takes_the_sides_turn() {
    let mut fight = fight("", "Ash,Brook,Clover", "Dun");
    assert!(fight.log().ends_with(
        "\tPlayer's Brook waits on the bench.\n\tPlayer's Clover waits on the bench.\n"
    ));
    assert_eq!(fight.legal(), ["Jab", "Rest", "Trick", "switch 2", "switch 3"]);
    assert_eq!(
        fight.play("Switch clover, Jab, switch 2, Jab").said(),
        "\nPlayer called back Ash and sent out Clover!\nEnemy Dun used Jab!\n\tClover loses 10.\n\
         \nPlayer called back Clover and sent out Brook!\nEnemy Dun used Jab!\n\tBrook loses 10.\n"
    );
    let team =
        fight.battle.team(Player).map(|(_, it)| (fight.game[it.creature()].name.as_str(), it.hp()));
    assert_eq!(team.collect::<Vec<_>>(), [("Ash", 100), ("Brook", 90), ("Clover", 90)]);
}

#[test]
fn of_two_members_with_one_name_a_switch_means_the_first_that_can_come_in() {
    let mut fight = fight(KNOCK_OUT, "Dun", "Ash,Ash,Ash");
    let places = ["Trick, switch Ash", "Rest, Trick, switch Ash"]
        .map(|steps| fight.play(steps).battle.place(Enemy).number());
    assert_eq!(places, [2, 3]);
}

#[test]
fn a_switch_is_refused_with_its_reason() {
    let held = |what| {
        fight(&format!("effect.mark.prevents = {what}"), "Ash,Brook", "Dun")
            .with_effect(Player, "mark", 2)
    };
    assert_eq!(held("switching").refusal("switch 2"), "an effect keeps Ash from switching");
    assert_eq!(held("acting").refusal("switch 2"), "an effect keeps Ash from acting");
    assert_eq!(held("acting").legal(), ["pass"]);
    assert_eq!(held("effects").refusal("switch 1"), "Ash is fighting already");
    assert_eq!(held("effects").refusal("switch 3"), "the team has no member 3");

    let mut fight = fight(KNOCK_OUT, "Dun", "Ash,Brook");
    assert_eq!(
        fight.play("Trick").refusal("Jab"),
        "Ash has fainted, and a replacement must be picked first"
    );
    assert_eq!(fight.play("switch 2").refusal("switch Ash"), "Ash has fainted");
}

#[test]
fn a_fighter_that_leaves_keeps_only_its_hp_energy_traits_and_what_stays_on_the_bench() {
    let data = "skill.trick.cost = 4\nmokepon.ash.traits = mark 5\neffect.mark.countdown = never\n\
                skill.trick.does = raise strength 9 | hurt 30 on self | block 9 | apply mark on self\n\
                effect.bleeding.staysOnBench = true\neffect.stunned.onRemove = hurt 1";
    let mut fight = fight(data, "Ash,Brook", "Dun");
    fight.play("Trick, Rest");
    let mut fight = fight.with_effect(Player, "stunned", 2).with_effect(Player, "bleeding", 2);
    fight.play("switch 2, Rest, Rest, Rest, Rest, Rest, switch 1");
    let stats = [Stat::Hp, Stat::Energy, Stat::Strength].map(|stat| fight.stat(Player, stat));
    assert_eq!((stats, fight.battle.fighter(Player).block()), ([70, 6, 10], 0));
    assert_eq!(fight.effects(Player), [("mark", 5), ("bleeding", 2)]);
}

#[test]
fn an_effects_applier_is_whoever_stands_on_that_side_now() {
    let data = "skill.trick.does = apply bleeding\nmokepon.brook.strength = 40";
    assert_eq!(
        fight(data, "Ash,Brook", "Dun").play("Trick, Rest, switch 2, Rest").hp(Enemy),
        100 - 5 - 20
    );
}

#[test]
fn a_faint_stops_the_action_and_a_newcomer_of_the_enemys_still_acts() {
    let mut fight = fight(KNOCK_OUT, "Dun", "Ash,Brook").with_stat(Player, Stat::Hp, 50);
    assert!(fight.play("Trick").said().ends_with("Enemy's Ash fainted!\n"));
    assert_eq!((fight.battle.is_replacing(), fight.legal()), (true, vec!["switch 2"]));
    assert_eq!(
        fight.play("switch 2, Jab").said(),
        "Enemy sent out Brook!\nEnemy Brook used Jab!\n\tDun loses 10.\n"
    );
    assert_eq!((fight.hp(Player), fight.battle.turn()), (40, 2));
    assert_eq!(fight.play("Trick").battle.ending(), Some(Ending::Win));
    assert!(fight.log().ends_with("Enemy's Brook fainted!\nYou win\n"));
}

#[test]
fn a_newcomers_lingering_damage_still_falls_at_the_turns_end() {
    let mut fight =
        fight(&format!("{KNOCK_OUT}mokepon.brook.traits = bleeding"), "Ash,Brook", "Dun");
    fight.play("Rest, Trick, switch 2");
    assert_eq!(
        (fight.hp(Player), fight.battle.turn(), fight.battle.to_act()),
        (95, 2, Some(Player))
    );
}

#[test]
fn a_faint_in_the_turns_end_skips_the_rest_of_it_and_the_next_turn_begins() {
    let fight = fight("", "Dun", "Ash,Brook").with_stat(Enemy, Stat::Hp, 1);
    let mut fight = fight.with_effect(Enemy, "bleeding", 2).with_effect(Player, "bleeding", 2);
    fight.play("Rest, Rest, switch 2");
    assert_eq!((fight.hp(Player), fight.effects(Player)), (100, vec![("bleeding", 2)]));
    assert_eq!((fight.battle.turn(), fight.battle.to_act()), (2, Some(Player)));
}

#[test]
fn the_blow_that_fells_a_foe_still_counts_as_its_users_action() {
    let data = format!(
        "{KNOCK_OUT}effect.mark.countdown = after-acting\neffect.mark.onRemove = hurt 3 on foe"
    );
    let mut fight = fight(&data, "Dun", "Ash,Brook").with_effect(Player, "mark", 1);
    assert_eq!((fight.play("Trick, switch 2").hp(Enemy), fight.effects(Player)), (97, vec![]));
}

#[test]
fn after_an_item_fells_the_foe_its_user_has_still_to_act() {
    let mut fight = fight("item.poison.does = hurt 100", "Dun", "Ash,Brook").with_item("poison", 1);
    assert_eq!(fight.play("Poison, switch 2").battle.to_act(), Some(Player));
}

#[test]
fn under_the_cooldown_clock_a_newcomer_starts_a_full_interval() {
    let data = format!(
        "{KNOCK_OUT}battle.clock = cooldown\nmokepon.dun.interval = 800\nmokepon.brook.interval = 700"
    );
    let mut fight = fight(&data, "Dun", "Ash,Brook,Clover");
    let next = |fight: &Fight| (fight.battle.time(), fight.battle.to_act().unwrap());
    assert_eq!(next(fight.play("Trick, switch 2")), (1500, Enemy));
    assert_eq!(next(fight.play("switch 3, Rest, Rest")), (2500, Enemy));
}

#[test]
fn the_random_policy_never_switches_by_choice_and_picks_a_replacement_evenly() {
    let mut fight = fight(KNOCK_OUT, "Dun,Dun", "Ash,Brook,Clover");
    let picks = |fight: &Fight, ways| {
        let pick = |answer| {
            let mut dice = ScriptedDice::new([Answer::Pick(answer)]);
            let action = fight.battle.random_action(&fight.game, &mut dice).unwrap();
            dice.finish().ok().map(|()| action.name(&fight.game).to_owned())
        };
        (0..ways).filter_map(pick).collect::<Vec<_>>()
    };
    assert_eq!(picks(&fight, 6), ["Jab", "Rest", "Trick"]);
    assert_eq!(picks(fight.play("Trick"), 6), ["switch 2", "switch 3"]);
}

#[test]
fn a_terrain_scales_every_member_and_the_side_has_all_that_they_carry() {
    let data = "terrain.path.favours = tide\nmokepon.ash.carries = coffee\nmokepon.brook.carries = coffee 2";
    let mut fight = fight(data, "Ash,Brook", "Dun");
    assert_eq!((fight.count("coffee"), fight.play("switch 2").hp(Player)), (3, 150));
}

#[test]
fn every_beaten_member_leaves_its_drop() {
    let data = format!(
        "{KNOCK_OUT}team.duo.name = Duo\nteam.duo.members = Ash | Brook\ndrop.d.from = Duo\ndrop.d.item = coffee"
    );
    let mut fight = fight(&data, "Dun", "Duo");
    assert_eq!(fight.play("Trick, switch 2, Rest, Trick").count("coffee"), 2);
}

#[test]
fn a_teams_name_goes_wherever_a_creatures_does() {
    let game = arena("team.twins.name = The Twins\nteam.twins.members = Ash | Ash");
    assert_eq!(
        game.lineup_name(game.lineup("dun, the twins, TWINS").unwrap()),
        "Dun,Ash,Ash,Ash,Ash"
    );
    let error = |names| game.lineup(names).unwrap_err().to_string();
    assert_eq!(error("twins,twins,twins,Dun"), "a team has at most 6 members, and these are 7");
    assert!(
        error("Dun,The Twin")
            .starts_with("there is no creature or team `The Twin`; did you mean `The Twins`?")
    );
    assert_eq!(fighting(&Fight::new(game, "twins", "Dun,twins", "path")), ["Ash", "Dun"]);
}

#[test]
fn a_script_uses_no_step_for_the_only_replacement_and_must_pick_among_several() {
    let game = arena(KNOCK_OUT);
    let log = scripted(&game, &teams(&game, "Dun", "Ash,Brook"), ["Trick, Trick", "Jab"]).unwrap();
    assert!(
        log.contains("Enemy sent out Brook!\nEnemy Brook used Jab!") && log.ends_with("You win\n")
    );

    let three = teams(&game, "Dun", "Ash,Brook,Clover");
    assert_eq!(
        scripted(&game, &three, ["Trick", "Jab"]).unwrap_err(),
        "step 1 of the enemy's script, `Jab`: Ash has fainted, and a replacement must be picked first; \
         possible: switch Brook, switch Clover"
    );
    let typo = scripted(&game, &three, ["Trick", "Jab, switch Clovr"]).unwrap_err();
    assert!(
        typo.contains("there is no such member of the team (did you mean `Clover`?)"),
        "{typo}"
    );
    for (typed, meant) in
        [("swich Clover", "switch Clover"), ("swtich 3", "switch 3"), ("swit", "switch Brook")]
    {
        let typo = scripted(&game, &three, ["Trick", &format!("Jab, {typed}")]).unwrap_err();
        assert!(typo.contains(&format!("did you mean `{meant}`?")), "{typo}");
    }
}

#[test]
fn a_state_with_an_impossible_team_is_refused() {
    let mut fight = fight(KNOCK_OUT, "Dun", "Ash,Brook");
    fight.play("Trick");
    let faults = |change: fn(&mut BattleState)| {
        let mut state = fight.battle.state(&fight.game);
        change(&mut state);
        Battle::from_state(&fight.game, &state).unwrap_err().to_string()
    };
    assert_eq!(faults(|it| it.to_act = Some(Player)), "to_act: the enemy must pick a replacement");
    assert_eq!(
        faults(|it| it.teams.as_mut().unwrap().enemy.place = TeamPlace::numbered(3).unwrap()),
        "teams.enemy.place: 3 is not from 1 to 2"
    );
    let blocking = faults(|it| it.teams.as_mut().unwrap().enemy.bench[0].block = 4);
    assert!(blocking.starts_with("teams.enemy.bench.0: a member on the bench keeps only"));
}

#[test]
fn only_a_record_that_needs_it_is_of_version_2() {
    let game = arena("battle.teamSize = 2");
    let json = |setup: &Setup| record::Recorder::start(&game, setup, 1, 0).record().to_json();
    let alone = Setup { team_size: 1.try_into().ok(), ..Setup::default() };
    assert!(
        json(&Setup::default()).contains("\"version\": 2")
            && json(&alone).contains("\"version\": 1")
    );
    let resumed = record::Record::from_json(&json(&alone)).unwrap().resume(&game).unwrap();
    assert!(!resumed.battle().unwrap().has_teams());
}

#[test]
fn a_switch_has_a_name_that_reads_back_even_if_a_skill_has_taken_the_usual_one() {
    let game = arena("skill.odd.name = Switch 2\nskill.odd.cost = 0");
    for (place, name) in [(2, "switch 02"), (3, "switch 3")] {
        let switch = Action::Switch(TeamPlace::numbered(place).unwrap());
        assert_eq!((switch.name(&game), Action::named(&game, name)), (name, Ok(switch)));
    }
}
