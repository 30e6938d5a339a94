//! `odds` and `balance`.

mod balance;
mod odds;

use assert_cmd::Command;
use serde_json::Value;

/// The exit code, standard output and standard error. Arguments are split at spaces.
fn run(arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mokepon"));
    let output = command.env_remove("CLICOLOR_FORCE").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn output(arguments: &str) -> String {
    let (code, out, err) = run(arguments);
    assert_eq!(code, 0, "{err}");
    out
}

#[track_caller]
fn json(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("{arguments} --format json"))).unwrap()
}

#[track_caller]
fn assert_refused(arguments: &str, why: &str) {
    let (code, out, err) = run(arguments);
    assert_eq!((code, &*out), (2, ""), "{err}");
    assert_has(&err, &[why]);
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}
