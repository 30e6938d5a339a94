//! Nothing is lost on writing.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use crate::{BATTLE, Folder, MOKEPON};

/// A battle that nobody can win.
const STALL: &str = "--seed 1 --player Owlet --enemy Owlet --set mokepon.owlet.skills=Wait";

impl Folder {
    fn file_names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn saved_actions(&self, name: &str) -> Vec<Value> {
        serde_json::from_str::<Value>(&self.read(name)).unwrap()["actions"]
            .as_array()
            .unwrap()
            .clone()
    }

    fn with_unfinished_save() -> Self {
        let folder = Self::new();
        folder.run(&format!("play {BATTLE} --record save.json"), "Wait\n").succeeds();
        folder
    }

    fn mokepon(&self, arguments: &str) -> Command {
        let mut command = Command::new(MOKEPON);
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }
}

/// A running `play` that waits for its next action.
struct Waiting(Child, Lines<BufReader<ChildStdout>>);

impl Waiting {
    fn start(folder: &Folder, flags: &str) -> Self {
        Self::on(folder.mokepon(&format!("play --format json {flags}")))
    }

    fn on(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let messages = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut game = Self(child, messages);
        game.await_question();
        game
    }

    fn await_question(&mut self) {
        self.1
            .find(|line| line.as_ref().unwrap().starts_with(r#"{"type":"choose""#))
            .unwrap()
            .unwrap();
    }

    fn act(&mut self, action: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{action}").unwrap();
        self.await_question();
    }

    /// Ends its input, and returns its standard error.
    fn quit(self) -> String {
        String::from_utf8(self.0.wait_with_output().unwrap().stderr).unwrap()
    }
}

#[test]
fn a_bad_path_is_refused_before_the_work_and_leaves_nothing() {
    let folder = Folder::new();
    let paths =
        [("-", "write ./-"), (".", "a folder"), ("new/", "a folder"), ("no/x", "no folder no")];
    for (path, why) in paths {
        for command in ["simulate", "play", "adventure"] {
            let refused = folder.run(&format!("{command} --record {path}"), "").refuses(why);
            assert_eq!((refused.out.as_str(), refused.err.lines().count()), ("", 1));
        }
    }
    assert_eq!(folder.file_names(), [""; 0]);
}

#[test]
fn a_read_only_file_is_not_overwritten() {
    let folder = Folder::with_unfinished_save();
    let (path, before) = (folder.0.path().join("save.json"), folder.read("save.json"));
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    folder.run("simulate --record save.json", "").refuses("it is read-only");
    folder.run("play --resume save.json", "Stun\n").refuses("it is read-only").tells("--record");
    folder.run("play --resume save.json --record copy.json", "Stun\n").succeeds();
    assert_eq!(folder.read("save.json"), before);
}

#[test]
fn an_unfinished_game_that_is_written_over_is_kept_under_another_name() {
    for command in [
        "simulate --record",
        "play --record",
        "balance --battles 1 --policy random --data duel --html",
    ] {
        let folder = Folder::with_unfinished_save();
        let before = folder.read("save.json");
        let replaced = folder.run(&format!("{command} save.json --seed 9"), "").succeeds();
        replaced.tells("held an unfinished game").tells("`mokepon play --resume save.1.json`");
        assert_eq!(folder.read("save.1.json"), before);
        assert_ne!(folder.read("save.json"), before);
    }
}

#[test]
fn no_copy_is_made_of_a_game_that_is_finished_continued_or_already_copied() {
    let folder = Folder::new();
    for script in ["Wait", "Wait,Stun", "Wait,Stun --policy random", "Lance"] {
        folder.run(&format!("simulate {BATTLE} --record a.json --script {script}"), "").succeeds();
    }
    for _ in 0..3 {
        folder.run(&format!("play {BATTLE} --record b.json"), "Wait\n").succeeds();
    }
    assert_eq!(folder.file_names(), ["a.json", "b.1.json", "b.json"]);
}

#[cfg(unix)]
#[test]
fn the_command_that_resumes_can_be_pasted() {
    let (folder, quoted) = (Folder::new(), r"`mokepon play --resume 'it'\''s;$x.json'`");
    folder.run(&format!("play {BATTLE} --record it's;$x.json"), "").tells(quoted);
    folder.run("adventure --resume it's;$x.json", "").refuses(quoted);
}

#[test]
fn a_save_that_another_program_changes_is_left_to_it() {
    let folder = Folder::with_unfinished_save();
    let mut game = Waiting::start(&folder, "--resume save.json");
    folder.write("save.json", "theirs");
    game.act("Stun");
    assert!(game.quit().contains("this game is now saved in save.1.json"));
    assert_eq!(folder.read("save.json"), "theirs");
    assert_eq!(folder.saved_actions("save.1.json")[2], "Stun");
}

#[test]
fn one_process_at_a_time_has_a_save() {
    let folder = Folder::with_unfinished_save();
    let mut first = Waiting::start(&folder, "--resume save.json");
    for command in ["play --resume save.json", "simulate --record ./save.json"] {
        folder.run(command, "Lance\n").refuses("another mokepon is using it");
        first.act("Stun");
    }
    folder.run("replay save.json", "").succeeds();
    assert_eq!(first.quit(), "");
    folder.run("play --resume save.json", "").succeeds().prints("Impike used Stun");
}

#[test]
fn a_game_that_is_killed_has_every_move_that_it_acknowledged() {
    for turns in [1, 400] {
        let folder = Folder::new();
        let flags = format!("{STALL} --max-turns 9999 --record");
        let mut game = Waiting::start(&folder, &format!("{flags} save.json"));
        (0..turns).for_each(|_| game.act("Wait"));
        game.0.kill().unwrap();
        game.quit();
        assert_eq!(folder.saved_actions("save.json").len(), 2 * turns);
        assert_eq!(folder.read("save.json").contains(r#""logged""#), turns == 400);

        let unbroken = folder.run(&format!("play {flags} whole.json"), "Wait\n".repeat(turns));
        assert_eq!(folder.run("replay save.json", "").succeeds().out, unbroken.out);
        assert_eq!(folder.run("play --resume save.json", "").succeeds().out, unbroken.out);
        assert_eq!(folder.read("save.json"), folder.read("whole.json"));
        assert_eq!(folder.file_names(), ["save.json", "whole.json"]);
    }
}

#[test]
fn the_bytes_that_saving_writes_grow_in_step_with_the_game() {
    let folder = Folder::new();
    let mut game = Waiting::start(&folder, &format!("{STALL} --max-turns 9999 --record save.json"));
    let mut size = 0;
    // A file that is written again is longer, and one that is added to in place is not.
    let mut written_in = |turns| -> u64 {
        let turn = |_| {
            game.act("Wait");
            let now = folder.0.path().join("save.json").metadata().unwrap().len();
            if std::mem::replace(&mut size, now) == now { 0 } else { now }
        };
        (0..turns).map(turn).sum()
    };
    written_in(200);
    let later = written_in(1000);
    game.quit();
    // Writing the whole record for each would make it 1,000 times.
    assert!(later < 20 * size, "{later} bytes for a record of {size}");
    assert!(!folder.read("save.json").contains(r#""logged""#));
}

/// Every output flag, with its seed left to add. The last two leave an unfinished game.
const WRITERS: [&str; 5] = [
    "simulate --record out",
    "balance --data duel --policy random --battles 1 --html out",
    "tune --data duel --policy random --battles 20 --vary mokepon.monk.hp --within 40 --out out",
    "play --record out",
    "adventure --record out",
];

#[test]
fn a_file_of_another_kind_is_kept_by_every_output_flag() {
    let folder = Folder::new();
    let log = folder.run("simulate --seed 1", "").out;
    let others =
        [log.as_str(), "<!DOCTYPE html>", "skill.bite.cost=2\n", "name,hp\nOwlet,9\n", "{}"];
    for (copy, (command, other)) in (1..).zip(WRITERS.into_iter().zip(others)) {
        folder.write("out", other);
        folder
            .run(&format!("{command} --seed 1"), "")
            .succeeds()
            .tells(&format!("now in out.{copy}"));
        assert_eq!(folder.read(&format!("out.{copy}")), other);
    }
}

#[test]
fn a_log_that_is_taken_for_the_name_of_a_patch_is_kept() {
    let folder = Folder::new();
    let log = folder.run("simulate --seed 1", "").out;
    ["a.log", "b.log"].into_iter().for_each(|name| folder.write(name, &log));
    for _ in 0..2 {
        folder.run("diagnose --out a.log b.log", "").succeeds();
    }
    assert_eq!(folder.file_names(), ["a.1.log", "a.log", "b.log"]);
    assert_eq!(folder.read("a.1.log"), log);
}

#[test]
fn a_command_replaces_what_it_wrote_unless_that_was_edited() {
    for command in &WRITERS[..3] {
        let folder = Folder::new();
        for seed in [1, 1, 2] {
            folder.run(&format!("{command} --seed {seed}"), "").succeeds();
        }
        assert_eq!(folder.file_names(), ["out"], "{command}");
        let written = folder.read("out");
        for (copy, edited) in (1..).zip([written.replacen('e', "E", 1), written + "mine=1\n"]) {
            folder.write("out", &edited);
            folder.run(&format!("{command} --seed 2"), "").succeeds().tells("warning: out held");
            assert_eq!(folder.read(&format!("out.{copy}")), edited);
        }
    }
}

#[test]
fn what_one_command_wrote_is_kept_by_a_command_that_writes_another_kind() {
    let folder = Folder::new();
    folder.run("simulate --record out", "").succeeds();
    for (copy, command) in (1..).zip(&WRITERS[1..4]) {
        let before = folder.read("out");
        folder.run(&format!("{command} --seed 1"), "").succeeds();
        assert_eq!(folder.read(&format!("out.{copy}")), before);
    }
}

#[test]
fn a_wildcard_that_names_no_file_is_told_what_to_write() {
    for command in [
        "replay *.log",
        "diagnose *.log",
        "diagnose --each all/*",
        "check *.game",
        "simulate --data *",
        "list creatures --patch my?.patch",
        "play --resume *.json",
        "adventure --script @*.txt",
    ] {
        let refused = Folder::new().run(command, "");
        assert_eq!(refused.code, 2, "{command}");
        assert!((refused.out + &refused.err).contains("write out the names"), "{command}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    #[test]
    fn a_link_is_written_through_even_if_it_leads_nowhere_yet() {
        let folder = Folder::new();
        let at = |name| folder.0.path().join(name);
        fs::create_dir(at("links")).unwrap();
        symlink("../target.json", at("links/first")).unwrap();
        symlink("links/first", at("second")).unwrap();
        folder.run("simulate --seed 1 --record second", "").succeeds();
        fs::hard_link(at("target.json"), at("hard")).unwrap();
        folder.run("simulate --seed 2 --record second", "").succeeds();
        assert!(at("second").is_symlink() && at("links/first").is_symlink());
        assert!(folder.read("hard").contains(r#""seed": "2""#));
        folder.run("replay hard", "").succeeds();
        symlink("circle", at("circle")).unwrap();
        folder.run("simulate --record circle", "").refuses("round in a circle");
    }

    #[test]
    fn a_file_keeps_its_permissions() {
        let folder = Folder::new();
        let path = folder.0.path().join("private.json");
        folder.write("private.json", "");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        folder.run("simulate --record private.json", "").succeeds();
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn dev_stdout_is_added_to_and_never_replaced() {
        let folder = Folder::new();
        let log = folder.run("simulate --seed 1 --record game.json", "").out;
        for is_appended in [true, false] {
            let path = folder.0.path().join(format!("{is_appended}.txt"));
            let open = fs::File::options().create(true).write(true).append(is_appended).open(&path);
            let mut all = open.unwrap();
            all.write_all(b"earlier\n").unwrap();
            let mut command = folder.mokepon("simulate --seed 1 --record /dev/stdout");
            assert!(command.stdout(all).status().unwrap().success());
            let expected = format!("earlier\n{}{log}", folder.read("game.json"));
            assert_eq!(fs::read_to_string(path).unwrap(), expected);
        }
    }

    #[test]
    fn a_record_that_is_resumed_from_dev_stdin_is_left_alone() {
        let folder = Folder::with_unfinished_save();
        let before = folder.read("save.json");
        let save = fs::File::open(folder.0.path().join("save.json")).unwrap();
        let resumed = folder.mokepon("play --resume /dev/stdin").stdin(save).output().unwrap();
        assert!(resumed.status.success());
        assert_eq!(folder.read("save.json"), before);
    }

    #[test]
    fn a_stream_gets_a_games_record_once() {
        let played = Folder::new().run(&format!("play {BATTLE} --record /dev/stdout"), "1\n2\n");
        assert_eq!(played.succeeds().out.matches("mokepon-record").count(), 1);
    }

    #[test]
    fn a_file_that_is_also_standard_output_is_refused() {
        let folder = Folder::new();
        let both = fs::File::create(folder.0.path().join("both")).unwrap();
        let refused = folder.mokepon("simulate --record both").stdout(both).output().unwrap();
        assert!(String::from_utf8(refused.stderr).unwrap().contains("also standard output"));
    }

    #[test]
    fn a_copy_is_as_private_as_its_original() {
        let folder = Folder::new();
        folder.write("notes", "mine");
        let at = |name| folder.0.path().join(name);
        fs::set_permissions(at("notes"), fs::Permissions::from_mode(0o600)).unwrap();
        folder.run("simulate --record notes", "").succeeds();
        assert_eq!(fs::metadata(at("notes.1")).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_signal_that_nohup_has_turned_off_stays_off() {
        let folder = Folder::new();
        let mut command = Command::new("nohup");
        command.current_dir(folder.0.path()).args([MOKEPON, "play", "--format", "json"]);
        command.args(format!("{STALL} --record save.json").split(' '));
        let mut game = Waiting::on(command);
        for _ in 0..20 {
            kill_process(Pid::from_child(&game.0), Signal::HUP).unwrap();
            game.act("Wait");
        }
        assert_eq!(game.quit(), "");
        assert_eq!(folder.saved_actions("save.json").len(), 40);
    }

    #[test]
    fn a_signal_in_a_long_game_loses_no_move_and_leaves_no_draft() {
        let folder = Folder::new();
        let mut game = Waiting::start(&folder, &format!("{STALL} --record save.json"));
        (0..901).for_each(|_| game.act("Wait"));
        kill_process(Pid::from_child(&game.0), Signal::TERM).unwrap();
        let _input_stays_open = game.0.stdin.take();
        game.0.wait().unwrap();
        assert_eq!(folder.saved_actions("save.json").len(), 1802);
        assert!(!folder.read("save.json").contains(r#""logged""#));
        assert_eq!(folder.file_names(), ["save.json"]);
    }
}
