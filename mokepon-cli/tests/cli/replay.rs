use serde_json::json;

use crate::*;

const LAWFUL: &str = include_str!("../../../mokepon-core/tests/samples/logs/poison.log");
const REFRESH: &str = include_str!("../../../mokepon-core/tests/samples/departures/refresh.log");

#[test]
fn the_log_goes_to_standard_output_and_the_verdict_to_standard_error() {
    let run = run("replay -", utf16(&LAWFUL.replace('\t', "").replace("\n\n", "\r\n"))).succeeds();
    assert_eq!(run.out, LAWFUL);
    assert_eq!(
        run.err,
        "-:1: ok: Impike against Galecrest\n  terrains that fit: forest (a guess, on which the verdict rests)\n  items used: Poison × 1\n"
    );
}

#[test]
fn a_mismatch_exits_1_and_names_the_house_rule_that_makes_it_lawful() {
    let mismatch = run("replay -", REFRESH)
        .tells("26 | Enemy's Nightwing fainted!")
        .tells("lawful with --patch refresh");
    assert_eq!(mismatch.code, 1);
    assert!(mismatch.out.ends_with("may miss for 3 turns.\n"));
    run("replay - --patch refresh", REFRESH).succeeds();
    assert_eq!(run("replay - --terrain path", LAWFUL).code, 1);
}

#[test]
fn json_is_one_line_a_battle_with_the_files_own_line_numbers() {
    let lines = run("replay - --format json", format!("{LAWFUL}{REFRESH}")).json();
    let fixed = |line: &Value| {
        json!(["file", "verdict", "line", "terrains", "fits"].map(|field| &line[field]))
    };
    assert_eq!(fixed(&lines[0]), json!(["-", "ok", null, ["forest"], []]));
    assert_eq!(
        fixed(&lines[1]),
        json!(["-", "mismatch", 20 + 26, ["grass", "path", "rocks"], ["refresh"]])
    );
}

#[test]
fn many_files_get_a_summary_and_the_highest_exit_code() {
    let folder = Folder::new();
    for (name, log) in
        [("a", LAWFUL), ("b", REFRESH), ("c", &LAWFUL.replace("Impike", "Sealance")), ("d", "")]
    {
        folder.write(name, log);
    }
    assert_eq!(folder.run("replay a b a -q", "").tells("3 battles: 2 ok, 1 mismatch").code, 1);
    let run = folder
        .run("replay c d missing b a", "")
        .refuses("there is no creature `Sealance`")
        .tells("--data");
    run.tells("d: no line opens a battle")
        .tells("2 battles: 1 ok, 1 mismatch, 3 more could not be read");
}

#[test]
fn rates_that_stray_are_a_warning() {
    run("replay - -q", LAWFUL.repeat(200))
        .succeeds()
        .tells("warning: hits by the player: 400 of 400");
}

#[test]
fn past_the_cap_a_log_is_undecided() {
    let hiding = "--set skill.swole.says=Hm.";
    let log =
        run(&format!("simulate --seed 1 --player Owlet --script Swole,Swole {hiding}"), "").out;
    run(&format!("replay - --max-states 5 {hiding}"), log)
        .succeeds()
        .tells("undecided")
        .tells("--max-states");
}

#[test]
fn a_record_with_something_before_it_is_not_taken_for_a_log() {
    let folder = Folder::new();
    folder.run("simulate --seed 1 --record game.json", "").succeeds();
    run("replay -", format!("// mine\n{}", folder.read("game.json")))
        .refuses("the record is damaged");
}

#[test]
fn the_exit_code_does_not_depend_on_a_reader() {
    let folder = Folder::new();
    folder.write("a.log", LAWFUL.repeat(300) + REFRESH);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(MOKEPON);
    command.current_dir(folder.0.path()).args(["replay", "a.log"]).stdout(writer);
    assert_eq!(command.output().unwrap().status.code(), Some(1));
}

#[test]
fn a_log_is_told_from_a_record_by_parsing() {
    for title in ["{hp=150, energy=22}", "Output of my mokepon-record branch"] {
        run("replay -", format!("{title}\n{LAWFUL}")).succeeds().tells(": ok: ");
    }
}

#[test]
fn unknown_creatures_ask_for_data_once_and_many_mismatches_point_to_diagnose() {
    let strangers = run("replay - -q", LAWFUL.replace("Impike", "Sealance").repeat(50));
    let strangers = strangers.refuses("47 more battles had a creature that the data lacks");
    assert_eq!(strangers.err.matches("--data FILE").count(), 1);
    let folder = Folder::new();
    folder.write("a&b.log", REFRESH.repeat(3));
    folder
        .run("replay a&b.log -q --data classic", "")
        .tells("mokepon diagnose --data classic 'a&b.log'");
    assert!(!run("replay - -q", REFRESH).err.contains("diagnose"));
}
