use serde_json::json;

use crate::*;

/// The logs of a program that `simulate` stands in for.
fn logs(flags: &str, battles: u64) -> String {
    (0..battles)
        .map(|seed| run(&format!("simulate --seed {seed} {flags}"), "").succeeds().out)
        .collect()
}

fn folder_with_a_fault() -> Folder {
    let folder = Folder::new();
    folder.write("bite.patch", "skill.bite.does = damage 150%\nmessage.miss = Whiff!");
    let log =
        |seed| folder.run(&format!("simulate --seed {seed} --patch bite.patch"), "").succeeds().out;
    folder.write("theirs.log", (0..20).map(log).collect::<String>());
    folder
}

#[test]
fn a_fault_exits_1_and_its_patch_makes_the_logs_lawful() {
    let folder = folder_with_a_fault();
    let text = folder.run("diagnose theirs.log --out out.patch", "");
    assert_eq!(text.prints("Bite has power 150%, not 1.").code, 1);
    folder.run("replay theirs.log -q --patch out.patch", "").succeeds();

    let report = &folder.run("diagnose theirs.log --format json", "").json()[0];
    assert_eq!((&report["battles"], &report["explained"]), (&json!(20), &json!(20)));
    assert_eq!(report["patch"], folder.read("out.patch"));
    let finding = &report["findings"][0];
    assert_eq!((&finding["kind"], &finding["keys"]), (&json!("rule"), &json!(["skill.bite.does"])));
    assert_eq!(finding["example"]["file"], "theirs.log");
    folder.run("diagnose theirs.log --out theirs.log", "").refuses("would be lost");
}

#[test]
fn wording_alone_exits_0() {
    run("diagnose -", logs("--set message.miss=Whiff!", 10)).succeeds().prints("`Whiff!`");
}

#[test]
fn an_untested_rules_command_goes_differently_with_the_other_value() {
    let report = &run("diagnose - --format json", logs("--data classic", 5)).succeeds().json()[0];
    let untested = report["untested"].as_array().unwrap();
    assert!(untested.len() > 5);
    for rule in untested.iter().filter(|rule| rule["decisive"] == true) {
        let text = |field: &str| rule[field].as_str().unwrap();
        let printed = |flags: &[&str]| {
            let script = text("command").replacen("mokepon", "\"$0\"", 1) + " \"$@\"";
            Command::new("sh").args(["-c", &script, MOKEPON]).args(flags).output().unwrap().stdout
        };
        let (own, other) = (printed(&[]), format!("{}={}", text("key"), text("alternative")));
        assert!(!own.is_empty() && own != printed(&["--set", &other]), "{rule}");
    }
}

#[test]
fn a_bad_submission_is_a_row_and_stops_no_other() {
    let folder = folder_with_a_fault();
    std::fs::create_dir_all(folder.0.path().join("ann/logs")).unwrap();
    folder.write("ann/logs/1.log", logs("--data classic", 2));
    folder.write("ann/Main.java", "class Main {}");
    folder.write("empty.log", "");
    folder.write("binary.log", [0x89, 0, 0, 0, 7, 0, 0, 1].repeat(40));
    folder.write("huge.log", "Working\n".repeat(5 << 20));
    let class = "diagnose --each ann empty.log binary.log huge.log theirs.log";

    let reports = folder.run(&format!("{class} --format json"), "").json();
    let column = |field| Vec::from_iter(reports.iter().map(|report| report[field].to_string()));
    assert_eq!(column("battles"), ["2", "0", "0", "0", "20"]);
    for (error, cause) in
        column("error").iter().zip(["null", "nothing", "binary", "32 MiB", "null"])
    {
        assert!(error.contains(cause), "{error}");
    }
    let table = folder.run(&format!("{class} --format csv"), "");
    assert_eq!((table.code, table.out.lines().count()), (2, 6));
    let table =
        table.prints("program,battles,explained,Bite: does,wording,error,Bite: does (how sure)");
    table.prints("\nann,2,2,,,,open,open\n").prints(",confirmed,confirmed\n");
    folder.run(class, "").prints("A  Bite: does (1 program)");
}

#[test]
fn what_is_no_log_in_a_folder_is_passed_over_whatever_its_size() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.0.path().join("ann/.git")).unwrap();
    folder.write("ann/run.log", logs("--data classic", 2));
    folder.write("ann/.git/old.log", logs("--data classic", 1));
    let line = "x".repeat(1023) + "\n";
    folder.write("ann/game", vec![0; 33 << 20]);
    folder.write("ann/build.txt", line.repeat(33 << 10));
    // It would fit, but not beside the log.
    folder.write("ann/about.txt", format!("Owlet\n{}", &line.repeat(32 << 10)[10..]));
    let report = &folder.run("diagnose --each ann --format json", "").succeeds().json()[0];
    let unread = report["unread"].as_array().unwrap();
    assert_eq!((&report["battles"], unread.len()), (&json!(2), 3), "{unread:?}");
    std::fs::remove_file(folder.0.path().join("ann/about.txt")).unwrap();
    std::fs::remove_file(folder.0.path().join("ann/build.txt")).unwrap();
    folder.write("ann/long.log", logs("--data classic", 1) + &line.repeat(33 << 10));
    folder.run("diagnose ann", "").refuses("long.log: one program's logs may hold at most 32 MiB");
}

#[test]
fn a_log_in_a_folder_is_never_left_out_for_its_name_or_its_encoding() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("ann")).unwrap();
    folder.write("ann/build.log", "build ok\n");
    folder.write("ann/run.1", logs("--data classic", 2));
    assert_eq!(folder.run("diagnose ann --format json", "").succeeds().json()[0]["battles"], 2);
    folder.write(
        "ann/mixed.log",
        [logs("--data classic", 1).as_bytes(), b"caf\xe9\ncaf\xc3\xa9\n"].concat(),
    );
    folder.run("diagnose ann", "").refuses("mixed.log: line");
}
