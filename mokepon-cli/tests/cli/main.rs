//! The commands, through the binary.

mod adventure;
mod analysis;
mod check;
mod diagnose;
mod formulas;
mod list;
mod play;
mod protocol;
mod record;
mod release;
mod replay;
mod simulate;
mod teams;
mod terminals;
mod writing;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const MOKEPON: &str = env!("CARGO_BIN_EXE_mokepon");

/// Impike against Frostback, with every first roll known.
const BATTLE: &str = "--seed 3 --player Impike --enemy Frostback --terrain path";

/// An empty folder to run commands in.
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Arguments are split at spaces.
    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let mut command = Command::new(MOKEPON);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").args(arguments.split(' '));
        let output = command.write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    Folder::new().run(arguments, input)
}

impl Run {
    #[track_caller]
    fn succeeds(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.err);
        self
    }

    #[track_caller]
    fn refuses(self, why: &str) -> Self {
        assert_eq!(self.code, 2, "{}", self.err);
        self.tells(why)
    }

    #[track_caller]
    fn tells(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no `{text}` in:\n{}", self.err);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no `{text}` in:\n{}", self.out);
        self
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// What a Python program prints. Its path is from this crate's folder.
fn python(program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(if cfg!(windows) { "python" } else { "python3" });
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(program)).args(arguments);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
