//! `play` and its protocol with teams, the speed clock and the enemy's items.

use serde_json::json;

use crate::protocol::types;
use crate::*;

const PLAY: &str = "play --data my.game --seed 1 --player Ember,Sleet --enemy Sleet,Medic";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("my.game", include_str!("../../../mokepon-core/tests/samples/little-league.game"));
    folder
}

#[test]
fn a_person_sees_the_benches_and_how_a_skill_fares_and_is_asked_for_a_replacement() {
    folder()
        .run(&format!("{PLAY} --side both"), "Jab\nJab\nJab\nJab\nswitch sleet\n")
        .succeeds()
        .tells("#2 Sleet  20/20 ICE/WATER")
        .tells("Speed 70, Health Tonic ×1")
        .tells("FIRE ×2    0   90%      20  priority +1; damage 100%; accuracy")
        .tells("Ember has fainted. Pick a replacement")
        .tells("Replace Ember (")
        .tells("#1 Ember fainted");
}

#[test]
fn a_person_whose_choice_an_item_takes_back_is_told_so() {
    folder()
        .run(&format!("{PLAY} --side both"), "Jab\nHealth Tonic\nJab\n")
        .tells("The enemy has used an item, so choose again.");
}

#[test]
fn a_client_gets_no_events_until_both_have_chosen() {
    let sent =
        folder().run(&format!("{PLAY} --format json --side both"), "switch Sleet\nJab\n").json();
    assert_eq!(types(&sent), "start choose choose events choose end");
    assert_eq!(sent[3]["actions"], json!({"player": "switch 2", "enemy": "Jab"}));
}

#[test]
fn a_client_in_the_enemys_seat_cannot_tell_what_the_bot_has_chosen() {
    let (folder, mut chosen, mut told) = (folder(), Vec::new(), Vec::new());
    for seed in 0..6 {
        let play = PLAY.replace("--seed 1", &format!("--seed {seed}"));
        let command = format!("{play} --format json --side enemy --record {seed}.json");
        let mut sent = folder.run(&command, "hint\nFlare\nnothing\n").succeeds().json();
        assert_eq!(types(&sent), "start choose hint choose error choose error choose end");
        sent[0]["seed"].take();
        told.push(sent);
        let record: Value = serde_json::from_str(&folder.read(&format!("{seed}.json"))).unwrap();
        chosen.push(record["actions"][0].clone());
    }
    assert!(chosen.iter().any(|it| *it != chosen[0]) && told.iter().all(|it| *it == told[0]));
}

#[test]
fn a_save_holds_the_waiting_choice_and_resuming_does_not_tell_it() {
    let resumed = ["Flare", "switch 2"].map(|choice| {
        let folder = folder();
        folder.run(&format!("{PLAY} --side both --record game.json"), choice).succeeds();
        let text = folder.run("play --resume game.json --side enemy", "help\n").succeeds();
        let mut sent = folder.run("play --resume game.json --format json", "Jab\n").json();
        assert_eq!(sent.drain(2..).next().unwrap()["actions"]["player"], choice);
        (text.out, text.err, sent)
    });
    assert_eq!(resumed[0], resumed[1]);
}

#[test]
fn the_example_bot_plays_teams_from_either_seat() {
    for side in ["player", "enemy"] {
        let command =
            [MOKEPON, "play", "--data", "league", "--seed", "1", "--battles", "3", "--side", side];
        let results = python("../examples/bot.py", &command);
        let counts =
            results.lines().map(|line| line.split_once(": ").unwrap().1.parse::<u32>().unwrap());
        assert!(counts.sum::<u32>() == 3 && !results.contains("unfinished"), "{results}");
    }
}

#[test]
fn the_json_of_a_battle_names_who_led_and_not_who_fought_last() {
    let battle = "--data my.game --seed 1 --player Ember,Sleet --enemy Sleet,Medic";
    let told = folder().run(&format!("simulate {battle} --format json"), "").json();
    assert_eq!([&told[0]["player"], &told[0]["enemy"]], ["Ember", "Sleet"]);
}
