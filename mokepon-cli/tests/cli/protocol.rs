use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{BATTLE, Folder, MOKEPON, python, run};

fn play(flags: &str, input: impl Into<Vec<u8>>) -> Vec<Value> {
    run(format!("play --format json {BATTLE} {flags}").trim(), input).succeeds().json()
}

/// One field of each message of a type.
fn fields(messages: &[Value], kind: &str, field: &str) -> Value {
    messages.iter().filter(|it| it["type"] == kind).map(|it| it[field].clone()).collect()
}

pub fn types(messages: &[Value]) -> String {
    messages.iter().map(|it| it["type"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn out_go_events_the_state_and_the_legal_actions() {
    let messages = play("--items coffee", "{\"action\": \"Lance\"}\n");
    assert_eq!(types(&messages), "start choose events events choose end");
    assert_eq!((&messages[0]["protocol"], &messages[0]["seed"]), (&json!(1), &json!("3")));
    assert_eq!(messages[1]["legal"], json!(["Lance", "Stun", "Wait", "Coffee"]));
    assert_eq!(fields(&messages, "events", "side"), json!(["player", "enemy"]));
    assert_eq!(messages[2]["events"][0]["skill"], "lance");
    let enemy = &messages[4]["battle"]["fighters"]["enemy"];
    assert_eq!((&enemy["stats"]["hp"], &enemy["max_hp"]), (&json!(188), &json!(230)));
    assert_eq!(messages[5]["result"], "unfinished");
}

#[test]
fn an_action_may_also_be_a_string_or_a_bare_name() {
    let object = play("", "{\"action\": \"Lance\"}");
    assert_eq!(play("", "\"Lance\""), object);
    assert_eq!(play("", "lance"), object);
}

#[test]
fn a_bad_line_gets_an_error_and_the_game_goes_on() {
    let long = "x".repeat(70_000);
    let bad: [(&[u8], &str); 8] = [
        (b"{\"action\": ", "EOF while parsing"),
        (b"{\"action\": 1}", "expected a string"),
        (b"{\"acton\": \"Lance\"}", "unknown field `acton`"),
        (b"", "expected {\"action\": NAME}"),
        (b"Lnace", "did you mean `Lance`?"),
        (b"Poison", "there is no Poison left"),
        (b"\0\0\0\0\0", "not a text file"),
        (long.as_bytes(), "at most 64 KiB"),
    ];
    let clean = play("", "Lance\n");
    for (line, why) in bad {
        let mut messages = play("", [line, b"\nLance\n"].concat());
        let error = messages.remove(2);
        assert!(error["message"].as_str().unwrap().contains(why), "{error}");
        assert_eq!(messages.remove(2), clean[1], "the question is asked again");
        assert_eq!(messages, clean);
    }
}

#[test]
fn a_client_takes_either_side_or_both() {
    let asked = |side| fields(&play(&format!("--side {side}"), "Wait\nWait\n"), "choose", "side");
    assert_eq!(asked("player"), json!(["player", "player", "player"]));
    assert_eq!(asked("enemy"), json!(["enemy", "enemy", "enemy"]));
    assert_eq!(asked("both"), json!(["player", "enemy", "player"]));
}

#[test]
fn one_process_plays_a_seeds_battles_in_a_row() {
    let messages = play("--battles 3 --max-turns 1", "Lance\n".repeat(3));
    assert_eq!(fields(&messages, "start", "number"), json!(["0", "1", "2"]));
    assert_eq!(fields(&messages, "end", "result"), json!(["draw", "draw", "draw"]));
    assert!(messages.ends_with(&play("--battle 2 --max-turns 1", "Lance\n")));
    let cut_short = play("--battles 3 --max-turns 1", "Lance\n");
    assert_eq!(fields(&cut_short, "end", "result"), json!(["draw", "unfinished"]));
}

#[test]
fn a_hint_lists_the_best_action_first() {
    let last_chance = "--max-turns 1 --set mokepon.frostback.hp=1 --set mokepon.frostback.dodge=0";
    let messages = play(last_chance, "hint\n");
    assert_eq!(types(&messages), "start choose hint choose end");
    assert_eq!(messages[2]["chances"][0], json!({ "action": "Lance", "win": 1.0 }));
    assert_eq!(messages[2]["chances"][2]["win"], 0.0);
}

#[test]
fn an_adventure_sends_its_map_and_where_the_player_stands() {
    let messages = run("adventure --format json --seed 1", "up\nup\nleft\n").succeeds().json();
    assert_eq!(messages[0]["map"]["rows"][18], "OOWWPPGGGFFFFFBBFFFO");
    assert_eq!(messages[0]["map"]["terrains"]["G"], "grass");
    let last = &messages[messages.len() - 2];
    assert_eq!(last["legal"], json!(["fight", "run"]));
    assert_eq!(last["adventure"]["position"], json!({ "x": 4, "y": 16 }));
    assert_eq!(last["adventure"]["facing"], "Rimehare");
}

#[test]
fn a_crash_loses_no_action_that_was_answered() {
    let folder = Folder::new();
    let mut command = Command::new(MOKEPON);
    command.args(format!("play --format json --record game.json {BATTLE}").split(' '));
    command.current_dir(folder.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = command.spawn().unwrap();
    writeln!(game.stdin.as_mut().unwrap(), "Lance").unwrap();
    let lines = BufReader::new(game.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let question = lines.filter(|line| line.starts_with(r#"{"type":"choose""#)).nth(1).unwrap();
    game.kill().unwrap();
    game.wait().unwrap();
    let resumed = folder.run("play --format json --resume game.json", "").succeeds();
    assert_eq!(resumed.out.lines().nth(1), Some(question.as_str()));
}

#[test]
fn the_example_bot_wins_battles_and_finishes_an_adventure() {
    let bot = |flags: &str| {
        python(
            "../examples/bot.py",
            &[MOKEPON].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(),
        )
    };
    let easy = "--seed 1 --battles 5 --player Ironshell --enemy Owlet --set mokepon.owlet.strength=0 \
                --set mokepon.owlet.skills=Wait";
    assert_eq!(bot(&format!("play {easy}")).trim(), "win: 5");
    let strong = "--player Owlet --set mokepon.owlet.hp=1000 --set mokepon.owlet.strength=100";
    assert_eq!(bot(&format!("adventure --seed 1 {strong}")).trim(), "finished: 1");
}
