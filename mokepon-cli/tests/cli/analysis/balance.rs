use std::fs;

use assert_cmd::Command;

use super::*;

const ANY_POLICY: &str = "balance --data powers --seed 1 --battles 40";
const SMALL: &str = "balance --data powers --seed 1 --battles 40 --policy random,greedy";

/// The first result's cells.
fn cells(report: &Value) -> &Vec<Value> {
    report["results"][0]["cells"].as_array().unwrap()
}

/// The page that a command writes.
pub(super) fn page(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let mut command = Command::new(env!("CARGO_BIN_EXE_mokepon"));
    command.args(arguments.split(' ')).arg("--html").arg(&path).assert().success();
    fs::read_to_string(path).unwrap()
}

#[test]
fn it_reports_under_each_policy() {
    let text = output("balance --data gear --seed 1 --battles 5 --policy random,greedy");
    for policy in ["random", "greedy"] {
        for title in ["Ranking", "Terrains", "Most lopsided", "Most drawn-out"] {
            assert_has(&text, &[&format!("{title}, {policy} against {policy}\n")]);
        }
    }
    assert_has(
        &text,
        &["95% interval", "The first mover (the player) wins", "First mover (player)"],
    );
    let mixed = output(&format!("{ANY_POLICY} --policy greedy --enemy-policy random"));
    assert_has(&mixed, &["Ranking, greedy against random"]);
}

#[test]
fn every_format_has_the_same_bytes_at_any_thread_count() {
    let run = "balance --data powers --seed 1 --policy random,greedy --precision 15% --compare skill.strike.cost=2";
    for format in ["text", "json", "csv"] {
        let [one, three] =
            [1, 3].map(|it| output(&format!("{run} --format {format} --threads {it}")));
        assert_eq!(one, three);
    }
    assert_eq!(page(&format!("{run} --threads 1")), page(&format!("{run} --threads 3")));
}

#[test]
fn json_and_csv_hold_every_cell_and_a_focus_holds_the_same_ones() {
    let (all, focus) = (json(SMALL), json(&format!("{SMALL} --player vipress")));
    assert_eq!((cells(&all).len(), cells(&focus).len()), (36, 11));
    assert!(cells(&focus).iter().all(|cell| cells(&all).contains(cell)));
    let csv = output(&format!("{SMALL} --format csv"));
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 1 + 2 * 36);
    assert_has(
        rows[1],
        &[&format!("random,random,,Ironhide,Ironhide,spire,40,{},", cells(&all)[0]["wins"])],
    );
}

#[test]
fn each_simulate_command_shows_the_battle_that_it_promises() {
    let report =
        json(&format!("{SMALL} --set skill.strike.cost=2 --items war-draught=1 --max-turns 30"));
    for result in report["results"].as_array().unwrap() {
        for list in ["lopsided", "drawn_out"] {
            let highlight = &result[list][0];
            let battle = json(&highlight["command"].as_str().unwrap()["mokepon ".len()..]);
            assert!(["player", "enemy", "terrain"].iter().all(|it| battle[it] == highlight[it]));
            let finding = highlight["finding"].as_str().unwrap();
            match finding.split_once(" turns on average") {
                Some((mean, _)) => assert!(battle["turns"].as_f64() >= mean.parse().ok()),
                None => assert_eq!(battle["ending"] == "win", finding.ends_with("as the player")),
            }
        }
    }
}

#[test]
fn a_comparison_marks_what_is_within_noise() {
    let compare = format!(
        "{ANY_POLICY} --policy random --compare mokepon.whirlcat.strength=30 --compare refresh"
    );
    let text = output(&compare);
    let (stronger, untouched) = text.split_once("With refresh").unwrap();
    assert!(
        stronger.lines().any(|it| it.starts_with("Whirlcat") && it.ends_with("stronger")),
        "{text}"
    );
    assert_eq!(untouched.matches("within noise").count(), 6);
    assert_eq!(json(&compare)["results"][2]["cells"][0]["change"]["within_noise"], true);
    assert_has(&page(&compare), &["With refresh", "within noise"]);
}

#[test]
fn a_comparison_can_add_a_creature() {
    let folder = tempfile::tempdir().unwrap();
    let patch = folder.path().join("add.patch");
    let keys = ["name = Squire", "hp = 500", "strength = 30", "skills = Attack"];
    fs::write(&patch, keys.map(|key| format!("mokepon.3.{key}\n")).concat()).unwrap();
    for focus in ["Monk", "Squire"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mokepon"));
        command
            .args("balance --data duel --policy random --battles 5 --player".split(' '))
            .arg(focus);
        let text =
            command.arg("--compare").arg(&patch).assert().success().get_output().stdout.clone();
        let is_new = |line: &str| line.starts_with("Squire") && line.ends_with("new");
        assert!(String::from_utf8(text).unwrap().lines().any(is_new));
    }
}

#[test]
fn a_sweep_plays_each_value_as_set_would() {
    let sweep = format!("{ANY_POLICY} --policy random --sweep mokepon.vipress.hp=92..60:10");
    let results = json(&sweep)["results"].take();
    let versions: Vec<_> =
        results.as_array().unwrap().iter().map(|it| it["version"].as_str()).collect();
    assert_eq!(versions.len(), 5);
    assert_eq!((versions[0], versions[4]), (None, Some("mokepon.vipress.hp=62")));
    let set = json(&format!("{ANY_POLICY} --policy random --set mokepon.vipress.hp=62"));
    assert_eq!(results[4]["overall"], set["results"][0]["overall"]);
    assert_has(&output(&sweep), &["Sweep of mokepon.vipress.hp", "%~"]);
    assert_has(&page(&sweep), &["Sweep of mokepon.vipress.hp"]);
}

#[test]
fn names_stay_text() {
    let named = format!(
        "{SMALL} --set mokepon.0.name=<b> --set mokepon.1.name==1+1 --set mokepon.2.name=it's"
    );
    let page = page(&named);
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>"));
    let csv = output(&format!("{named} --format csv"));
    assert!(csv.contains(",'=1+1,") && !csv.contains(",=1+1"));
    assert_has(&output(&named), &["--set 'mokepon.0.name=<b>'", r"--set 'mokepon.2.name=it'\''s'"]);
}

#[test]
fn the_page_has_a_heatmap_for_each_terrain_and_fetches_nothing() {
    let page = page("balance --data gear --seed 1 --battles 5 --policy greedy");
    assert_eq!(page.matches("<table class=\"heatmap\">").count(), 1 + 5);
    assert_has(&page, &["data-tip=\"Woodsman against Delver on rocks\nwins ", "<svg"]);
    assert!(["http:", "https:", "src=", "href=", "url("].iter().all(|it| !page.contains(it)));
    assert_eq!(page.matches("<script").count(), 1, "only the one for the arrow keys");
}

#[test]
fn a_run_that_cannot_be_done_is_refused_before_it_starts() {
    for (arguments, why) in [
        ("--policy random --battles 18446744073709551615", "add --force"),
        ("--player Owlett", "did you mean `Owlet`?"),
        ("--compare refersh", "did you mean `refresh`?"),
        ("--sweep skill.tackle.cost", "write KEY=FROM..TO"),
        ("--sweep skill.tackle.cost=3..7:0", "a step above 0"),
        ("--sweep mokepon.owlet.hp=1..1000", "over 50 values"),
        ("--sweep mokepon.owlet.hp=999..1001", "does not load with `mokepon.owlet.hp=1001`"),
        ("--sweep skill.tackle.cots=3..7", "skill.tackle.cost"),
        ("--html nowhere/page.html", "there is no folder nowhere"),
    ] {
        assert_refused(&format!("balance {arguments}"), why);
    }
}

#[test]
fn a_name_is_no_formula_for_a_reader_that_splits_on_semicolons() {
    let csv = output(&format!("{SMALL} --format csv --set mokepon.0.name=a;=1+1;\"@b;c"));
    assert_has(&csv, &[r#","a;'=1+1;'""@b;c","#]);
}

#[test]
fn csv_has_a_byte_order_mark_if_asked() {
    let csv = format!("{SMALL} --format csv");
    assert!(output(&csv).starts_with("policy,"));
    assert_eq!(output(&format!("{csv} --bom")), format!("\u{feff}{}", output(&csv)));
    assert_refused("balance --bom", "--format csv");
}

#[test]
fn a_dash_prints_the_page_in_place_of_the_report() {
    assert_eq!(output(&format!("{SMALL} --html -")), page(SMALL));
    assert_refused("balance --html - --format json", "give --html a file");
    assert_refused("balance --html . --battles 18446744073709551615 --force", "names a folder");
}

#[test]
fn idle_items_get_a_caveat_in_every_format() {
    let (idle, caveat) = (format!("{SMALL} --items war-draught=1"), "items unused");
    assert_has(&output(&idle), &[caveat]);
    assert_has(&page(&idle), &[caveat]);
    assert_has(json(&idle)["results"][0]["caveat"].as_str().unwrap(), &[caveat]);
    run(&format!("{idle} --format csv"), "").tells(caveat);
}

#[test]
fn by_default_strong_plays_and_its_lessons_can_be_kept() {
    let (folder, balance) = (crate::Folder::new(), "balance --data powers --seed 1 --battles 8");
    folder.run("learn --data powers --out kept", "").succeeds().prints("The lessons are in kept.");
    let kept = folder.run(&format!("{balance} --lessons kept --threads 3"), "").succeeds().out;
    assert_has(&kept, &["Ranking, strong against strong"]);
    assert_eq!(kept, folder.run(&format!("{balance} --lessons kept --threads 1"), "").out);

    let example = kept.lines().find_map(|it| it.strip_prefix("  mokepon ")).unwrap();
    let finding = kept.lines().find(|it| it.contains("% as the ")).unwrap();
    let battle = json(&example.replace(" --lessons kept", ""));
    assert_eq!(battle["ending"] == "win", finding.ends_with("as the player"));
    for command in ["simulate", "odds", "play", "balance", "tune --vary mokepon.*.hp"] {
        folder.run(&format!("{command} --lessons kept"), "").refuses("learnt on other data");
    }
}

#[test]
fn draws_are_shown_and_count_as_half() {
    let short = format!("{ANY_POLICY} --policy random --max-turns 1");
    assert_has(&output(&short), &["Score", "Draws", "50.00%", "A draw counts as half a win."]);
    assert_has(&output(&format!("{short} --compare refresh")), &["100.0% to 100.0%"]);
}

#[test]
fn under_the_cooldown_clock_the_player_is_not_called_the_first_mover() {
    let text = output("balance --data duel --seed 1 --battles 2 --policy random");
    assert!(text.contains("The player wins") && !text.contains("first mover"), "{text}");
}
