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
        let mut command = folder.mokepon(&format!("play --format json {flags}"));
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
    for command in ["simulate --record", "play --record", "balance --battles 1 --data duel --html"]
    {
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
fn a_long_game_is_saved_in_a_pause_and_at_its_end() {
    let folder = Folder::new();
    let mut game = Waiting::start(&folder, &format!("{STALL} --record save.json"));
    (0..900).for_each(|_| game.act("Wait"));
    // The limit only turns a hang into a failure.
    let caught_up = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        folder.saved_actions("save.json").len() == 1800
    });
    assert!(caught_up);
    game.act("Wait");
    game.quit();
    assert_eq!(folder.saved_actions("save.json").len(), 1802);
}

#[cfg(target_os = "linux")]
#[test]
fn the_bytes_that_saving_writes_grow_in_step_with_the_game() {
    let folder = Folder::new();
    let mut game = Waiting::start(&folder, &format!("{STALL} --max-turns 9999 --record save.json"));
    let mut written_after = |turns| {
        (0..turns).for_each(|_| game.act("Wait"));
        let counts = fs::read_to_string(format!("/proc/{}/io", game.0.id())).unwrap();
        counts.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse::<u64>().ok()).unwrap()
    };
    let (short, ten_times) = (written_after(200), written_after(1800));
    game.quit();
    // Writing the whole record after each move would make it about 70 times.
    assert!(ten_times < 20 * short, "{short} bytes, then {ten_times}");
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
    fn a_signal_in_a_long_game_loses_no_move_and_leaves_no_draft() {
        let folder = Folder::new();
        let mut game = Waiting::start(&folder, &format!("{STALL} --record save.json"));
        (0..901).for_each(|_| game.act("Wait"));
        kill_process(Pid::from_child(&game.0), Signal::TERM).unwrap();
        let _input_stays_open = game.0.stdin.take();
        game.0.wait().unwrap();
        assert_eq!(folder.saved_actions("save.json").len(), 1802);
        assert_eq!(folder.file_names(), ["save.json"]);
    }
}
