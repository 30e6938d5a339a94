use mokepon_core::record::{Record, RecordError};
use serde_json::{Value, json};

use crate::{BATTLE, Folder, run, utf16};

/// These files are never made again: every release must read them as they are.
const VERSION_1: [(&str, &str); 2] = [
    (include_str!("version-1/battle.json"), include_str!("version-1/battle.log")),
    (include_str!("version-1/adventure.json"), include_str!("version-1/adventure.log")),
];
const ADVENTURE: &str = VERSION_1[1].0;

/// A folder with `game.json`, and the log that was printed as it was written.
fn recorded(command: &str) -> (Folder, String) {
    let folder = Folder::new();
    let log = folder.run(&format!("{command} --record game.json"), "").succeeds().out;
    (folder, log)
}

#[test]
fn version_1_records_replay_for_good() {
    for (record, log) in VERSION_1 {
        assert_eq!(run("replay -", record).succeeds().tells("-: ok").out, log);
    }
}

#[test]
fn replay_prints_the_identical_log_on_every_pack() {
    for pack in ["classic", "duel", "powers", "gear"] {
        for view in ["", " --explain"] {
            let (folder, log) =
                recorded(&format!("simulate --seed 9 --battle 4 --data {pack}{view}"));
            assert_eq!(folder.run(&format!("replay game.json{view}"), "").tells(": ok").out, log);
        }
    }
}

#[test]
fn a_record_outlives_its_data_file() {
    let folder = Folder::new();
    folder.write("my.game", folder.run("export classic", "").out + "skill.lance.cost=1\n");
    let log = folder.run(&format!("simulate {BATTLE} --data my.game --record game.json"), "").out;
    folder.write("my.game", "nothing");
    assert_eq!(folder.run("replay game.json", "").succeeds().out, log);
}

#[test]
fn changed_rules_show_the_first_line_that_differs() {
    let (folder, _) = recorded(&format!("simulate {BATTLE} --script Lance,Lance,Lance"));
    folder.run("replay game.json", "").succeeds().tells("unfinished");
    folder.write("my.patch", "mokepon.impike.strength=100");
    folder.write("my.game", folder.run("export classic", "").out + "mokepon.4.strength=100");
    for change in ["--set mokepon.impike.strength=100", "--patch my.patch", "--data my.game"] {
        let replayed = folder.run(&format!("replay game.json {change}"), "");
        let replayed =
            replayed.tells("first differ at line 4").tells("recorded: Hit Frostback for 21");
        assert_eq!(replayed.tells("now:      Hit Frostback for 28").code, 1);
    }
}

#[test]
fn changed_rules_may_refuse_an_action_or_change_nothing() {
    let (folder, log) = recorded(&format!("simulate {BATTLE} --script Lance"));
    let refused = folder.run("replay game.json --set skill.lance.cost=30", "");
    assert_eq!(refused.tells("Lance costs 30, and Impike has 22 energy").code, 1);
    assert_eq!(folder.run("replay game.json --set skill.bite.cost=9", "").succeeds().out, log);
    folder.run("replay game.json --data duel", "").refuses("there is no creature `Impike`");
}

#[test]
fn a_cut_edited_or_newer_record_refuses() {
    let cut: String = ADVENTURE.lines().take(40).flat_map(|line| [line, "\n"]).collect();
    let faults = [
        (cut, "the record is cut short"),
        (ADVENTURE.replacen("\"fight\"", "\"run\"", 1), "the record was edited"),
        (ADVENTURE.replacen("You win", "You won", 1), "the record was edited"),
        (ADVENTURE.replacen("\"version\": 1", "\"version\": 3", 1), "the record is of version 3"),
        (ADVENTURE.replacen(',', "", 1), "the record is damaged"),
        ("{}".to_owned(), "not a record"),
    ];
    for (record, why) in faults {
        for command in ["replay -", "adventure --resume -"] {
            assert_eq!(run(command, record.as_str()).refuses(why).out, "");
        }
    }
}

#[test]
fn a_record_may_be_saved_in_any_way() {
    let mut sorted: Value = serde_json::from_str(ADVENTURE).unwrap();
    sorted.sort_all_objects();
    let saved = [
        sorted.to_string().into_bytes(),
        format!("\u{feff}\r\n{}", ADVENTURE.replace('\n', "\r\n")).into_bytes(),
        ADVENTURE.replace('\n', "\r").into_bytes(),
        utf16(ADVENTURE),
    ];
    for record in saved {
        assert_eq!(run("replay -", record).succeeds().out, VERSION_1[1].1);
    }
}

#[test]
fn an_adventure_is_explained_step_by_step() {
    let (folder, log) =
        recorded("adventure --seed 1 --player Impike --script up,up,left,fight,Lance,run");
    assert_eq!(folder.run("replay game.json", "").succeeds().tells("unfinished").out, log);
    let explained = folder.run("replay game.json --explain", "");
    explained.prints("left to 4,16, on grass").prints("hit chance 73.9%").prints("back to 5,16");
}

#[test]
fn an_adventure_has_a_verdict_in_json() {
    let [ok] = &run("replay - --format json", ADVENTURE).json()[..] else { panic!("not one line") };
    let found = ["kind", "verdict", "ending", "line"].map(|field| &ok[field]);
    assert_eq!(json!(found), json!(["adventure", "ok", "finished", null]));
    let changed = run("replay - --format json --set message.finished=Done", ADVENTURE).json();
    assert_eq!(changed[0]["line"], VERSION_1[1].1.lines().count());
    assert_eq!(changed[0]["difference"]["now"], "Done");
}

#[test]
fn a_record_that_grows_in_place_is_whole_after_every_action() {
    let whole = Record::from_json(ADVENTURE).unwrap();
    let game = whole.loader().load().unwrap().game;
    let mut growing = None;
    let watch = |now: &mokepon_core::record::Recorder| {
        let (file, room) = growing.get_or_insert_with(|| now.record().to_growing_json());
        let (at, text) = room.add(now.record()).unwrap();
        file.replace_range(at as usize..at as usize + text.len(), &text);
        assert_eq!(&Record::from_json(file).unwrap(), now.record());
    };
    whole.rerun(&game, watch).unwrap();
    let file = growing.unwrap().0;
    assert_eq!(run("replay -", utf16(&file)).succeeds().out, VERSION_1[1].1);
    let read = |from, to| Record::from_json(&file.replacen(from, to, 1));
    assert!(matches!(read(r#""logged": 0"#, r#""logged": 1"#), Err(RecordError::Edited)));
    assert!(matches!(read(r#","fight""#, r#","fly""#), Err(RecordError::Damaged(_))));
}
