//! What a release wrote opens whole, and goes on as it did there.
//!
//! Commit 58bf26a wrote the files in `version-1`, and 76f1e54 those in `version-2`. They are never
//! made again.

use mokepon_core::record::Record;
use mokepon_core::world::{Adventure, Move};
use mokepon_core::{Battle, Chooser, Game, Loader, Narrator, SeededDice, bundled};
use serde_json::{Value, from_value, json};

use crate::*;

fn fixture(name: &str) -> String {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli");
    let read = |folder: &str| std::fs::read_to_string(tests.join(folder).join(name));
    read("version-1").or_else(|_| read("version-2")).unwrap()
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn text(lines: &Value) -> String {
    lines.as_array().unwrap().iter().map(|line| format!("{}\n", line.as_str().unwrap())).collect()
}

fn pack(save: &Value) -> Game {
    let pack = bundled::PACKS.iter().find(|pack| save["pack"] == pack.name).unwrap();
    Loader::new(*pack).load().unwrap().game
}

/// The log of a saved game, after more lines of input.
fn resumed(command: &str, save: &str, input: String) -> Run {
    let folder = Folder::new();
    folder.write("game.json", fixture(save));
    folder.run(&format!("{command} --resume game.json"), input).succeeds();
    folder.run("replay game.json", "").succeeds()
}

#[test]
fn every_record_opens_whole_and_replays_to_its_own_log() {
    for (name, verdict) in [
        ("classic", "ok"),
        ("duel", "ok"),
        ("powers", "ok"),
        ("gear", "ok"),
        ("play-unfinished", "unfinished"),
        ("adventure-unfinished", "unfinished"),
        ("look-alikes", "unfinished"),
        ("league", "ok"),
        ("enemy-items", "ok"),
        ("teams-unfinished", "unfinished"),
        ("secret-choice", "unfinished"),
    ] {
        let stored = fixture(&format!("{name}.json"));
        let shown = run("replay -", stored.clone()).succeeds().tells(&format!("-: {verdict}"));
        assert_eq!(shown.out, text(&parsed(&stored)["log"]), "{name}");

        let record = Record::from_json(&stored).unwrap();
        let again = record.resume(&record.loader().load().unwrap().game).unwrap();
        assert_eq!(parsed(&again.record().to_json()), parsed(&stored), "{name}");
    }
}

#[test]
fn a_seed_gives_each_pack_the_battle_that_it_gave() {
    for pack in ["duel", "powers", "gear", "league"] {
        let log = run(&format!("simulate --seed 11 --data {pack}"), "").succeeds().out;
        assert_eq!(log, text(&parsed(&fixture(&format!("{pack}.json")))["log"]), "{pack}");
    }
}

#[test]
fn an_unfinished_game_goes_on_as_it_did() {
    for (command, input) in
        [("play", "Tackle\nWait\nWait\nWait\n".repeat(50)), ("adventure", "1\n".repeat(200))]
    {
        let log = resumed(command, &format!("{command}-unfinished.json"), input).out;
        assert_eq!(log, fixture(&format!("{command}-resumed.log")));
    }
}

#[test]
fn an_unfinished_game_of_teams_goes_on_as_it_did() {
    let input = "1\n2\n3\n4\nswitch 1\nswitch 2\nswitch 3\n".repeat(60);
    let now = resumed("play", "secret-choice.json", input.clone()).out;
    assert_eq!(now, fixture("secret-choice-resumed.log"));

    // This one's enemy is `greedy`, whose choices may differ from one release to the next.
    let now = resumed("play", "teams-unfinished.json", input).tells(": ok").out;
    assert!(now.starts_with(&text(&parsed(&fixture("teams-unfinished.json"))["log"])), "{now}");
}

#[test]
fn a_table_of_creatures_gives_the_game_that_it_was_written_from() {
    for pack in ["classic", "league"] {
        let folder = Folder::new();
        folder.write("roster.csv", fixture(&format!("{pack}.csv")));
        let list = format!("list creatures --format json --data {pack}");
        let patched = folder.run(&format!("{list} --patch roster.csv"), "").succeeds();
        assert_eq!((patched.out, &*patched.err), (run(&list, "").out, ""));
    }
}

#[test]
fn a_record_that_repeats_a_says_last_opens_and_resumes_with_it_said_once() {
    let stored = fixture("repeated-line.json");
    let lifts = |log: &str| log.matches("\nThe daze lifts.\n").count();
    assert_eq!(lifts(&text(&parsed(&stored)["log"])), 5);
    let shown = run("replay -", stored.clone()).succeeds().tells("-: unfinished");
    assert_eq!(lifts(&shown.out), 2);

    let log = resumed("play", "repeated-line.json", "Wait\nStun\n".into()).tells("unfinished").out;
    assert!(log.starts_with(&shown.out) && lifts(&log) == 3, "{log}");

    // Nothing else is forgiven, and the line that is named is the record's own.
    let record = Record::from_json(&stored).unwrap();
    let reworded = record.loader().set("message.enemyUsed=Then {user}.").load().unwrap().game;
    assert_eq!(record.rerun(&reworded, |_| {}).unwrap().difference.unwrap().line, 14);
}

#[test]
fn a_saved_battle_and_its_dice_open_whole_and_go_on_as_they_did() {
    let saves: [Value; 4] = from_value(parsed(&fixture("battle-states.json"))).unwrap();
    for save in saves {
        let (game, mut events) = (pack(&save), Vec::new());
        let state = from_value(save["state"].clone()).unwrap();
        let mut battle = Battle::from_state(&game, &state).unwrap();
        let mut dice: SeededDice = from_value(save["dice"].clone()).unwrap();
        assert_eq!(json!([battle.state(&game), dice]), json!([save["state"], save["dice"]]));

        battle.play_out(&game, &mut dice, &mut events);
        assert_eq!(Narrator::new(&game, &battle).log(&events), text(&save["then"]));
    }
}

/// One is walking, one faces an enemy, and one is in a battle.
#[test]
fn a_saved_adventure_opens_whole_and_goes_on_as_it_did() {
    let saves: [Value; 3] = from_value(parsed(&fixture("adventure-states.json"))).unwrap();
    for save in saves {
        let (game, mut log) = (pack(&save), Vec::new());
        let state = from_value(save["state"].clone()).unwrap();
        let mut adventure = Adventure::from_state(&game, &state).unwrap();
        assert_eq!(json!(adventure.state(&game)), save["state"]);

        for _ in 0..30 {
            let action = adventure.choose(&game, &mut Chooser::default()).unwrap();
            let first_move = adventure.legal_moves(&game).first().copied();
            let Some(chosen) = action.map(Move::Act).or(first_move) else { break };
            let report = adventure.act(&game, chosen).unwrap();
            log.extend(report.lines(&game).iter().map(ToString::to_string));
        }
        assert_eq!(json!(log), save["then"]);
    }
}
