//! `odds` and `balance`.

mod balance;
mod odds;
mod teams;
mod tune;

use serde_json::Value;

use crate::run;

#[track_caller]
fn output(arguments: &str) -> String {
    run(arguments, "").succeeds().out
}

#[track_caller]
fn json(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("{arguments} --format json"))).unwrap()
}

#[track_caller]
fn assert_refused(arguments: &str, why: &str) {
    assert_eq!(run(arguments, "").refuses(why).out, "");
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}
