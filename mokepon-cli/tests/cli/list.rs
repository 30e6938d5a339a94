//! `list` and `check` with types, speed and teams, and with spreadsheets.

use serde_json::json;

use crate::*;

const TYPED: &str = "battle.clock=speed\nmokepon.owlet.type=FIRE|ICE\nmokepon.owlet.speed=77
skill.bite.type=FIRE\nskill.bite.accuracy=90%\nskill.bite.priority=1
type.fire.against.ice=200%\ntype.fire.against.water=0%
team.birds.name=Birds\nteam.birds.members=Owlet|Owlet";

/// The table's lines, with one space between cells.
fn listed(what: &str, patch: &str) -> String {
    let table = run(&format!("list {what} --patch -"), patch).succeeds().out;
    table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn list_shows_types_speed_accuracy_priority_the_chart_and_teams() {
    assert!(listed("creatures", TYPED).contains("\nOwlet FIRE/ICE "));
    assert!(listed("skills", TYPED).contains("\nBite bite FIRE 1 yes 90% 1 damage"));
    assert!(listed("types", TYPED).contains("\nFIRE ICE 200% WATER 0%\n"));
    assert_eq!(listed("teams", TYPED), "teams key members\nBirds birds Owlet, Owlet\n");
    let all = run("list --format json --patch -", TYPED).json().remove(0);
    let owlet =
        all["creatures"].as_array().unwrap().iter().find(|it| it["name"] == "Owlet").unwrap();
    assert_eq!(
        json!([owlet["type"], owlet["types"], owlet["speed"]]),
        json!(["FIRE", ["FIRE", "ICE"], 77])
    );
    assert_eq!(all["types"][1]["strong_against"], json!([{"type": "ICE", "factor": [2, 1]}]));
    run("check --patch -", TYPED).prints("3 items, 5 types, 1 team, a 20");
}

#[test]
fn what_a_game_does_not_use_stays_out_of_the_text() {
    let text = run("list", "").out;
    assert!(
        !["speed", "priority", "types", "teams"].iter().any(|word| text.contains(word)),
        "{text}"
    );
    assert!(listed("skills", "#").starts_with("skills key cost aimed does\n"));
}

#[test]
fn check_notes_a_speed_or_a_chart_that_does_nothing() {
    run("check --set mokepon.owlet.speed=9", "").tells("battle.clock = speed").prints("0 warnings");
    run("check --set type.fire.against.ice=200%", "").tells("the type chart does nothing");
}

#[test]
fn a_listed_roster_is_a_game_whose_record_needs_no_other_file() {
    let (folder, table) = (Folder::new(), run("list creatures --format csv", "").succeeds().out);
    let played =
        folder.run("simulate --seed 5 --data - --record game.json", utf16(&table)).succeeds();
    assert_eq!(played.out, run("simulate --seed 5", "").out);
    assert_eq!(folder.run("replay game.json", "").succeeds().out, played.out);
}

#[test]
fn a_workbook_is_refused_with_what_to_do() {
    run("list --data -", *b"PK\x03\x04\x14\0").refuses("save the sheet as CSV");
}

#[test]
fn csv_holds_one_list_and_no_formula() {
    run("list --format csv", "").refuses("mokepon list creatures --format csv");
    run("list skills --format csv --set skill.wait.name==A1", "").prints("\n'=A1,wait,-2,");
}

#[test]
fn a_roster_can_start_with_a_byte_order_mark() {
    let plain = run("list creatures --format csv", "").succeeds().out;
    assert_eq!(
        run("list creatures --format csv --bom", "").succeeds().out,
        format!("\u{feff}{plain}")
    );
    run("list creatures --bom", "").refuses("--bom goes with --format csv");
}

#[test]
fn any_csv_that_is_not_plain_ascii_starts_with_one_byte_order_mark() {
    let folder = Folder::new();
    folder.write("zoë.log", run("simulate --seed 1", "").out);
    for command in [
        "list creatures --set mokepon.owlet.name=Käfer",
        "list skills --set skill.wait.name=Zögern",
        "balance --data duel --policy random --seed 1 --battles 1 --set mokepon.monk.name=Mönch",
        "diagnose --each zoë.log",
    ] {
        let csv = folder.run(&format!("{command} --format csv"), "").succeeds().out;
        assert_eq!(csv.rfind('\u{feff}'), Some(0), "{command}");
        assert_eq!(folder.run(&format!("{command} --format csv --bom"), "").out, csv);
    }
}
