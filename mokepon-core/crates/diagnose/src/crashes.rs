//! Stack traces. They are taken out of the logs first, so that none is learnt as a message.

use std::borrow::Cow;

use mokepon_replay::read::{TextLine, terrain_line};
use mokepon_rules::game::Game;
use mokepon_rules::prose::counted;

use super::logs::Logs;
use super::report::{Example, Finding, FindingKind};

/// How Java, Python, Rust, C# and C++ begin to tell of a crash.
const HEADINGS: [&str; 7] = [
    "Exception in thread",
    "Exception in Application",
    "Traceback (most recent call last)",
    "' panicked at ",
    "Unhandled exception",
    "terminate called",
    "Segmentation fault",
];

/// One log without its crashes.
pub(super) struct Intact<'l> {
    pub lines: Cow<'l, [TextLine]>,
    /// The first line of each.
    pub crashes: Vec<&'l TextLine>,
}

impl<'l> Intact<'l> {
    pub fn new(game: &Game, all: &'l [TextLine]) -> Self {
        let begins_crash = |line: &TextLine| HEADINGS.iter().any(|it| line.text.contains(it));
        if !all.iter().any(|line| begins_crash(line) || is_frame(line)) {
            return Self { lines: all.into(), crashes: Vec::new() };
        }
        let (mut lines, mut crashes, mut is_in_trace) = (Vec::new(), Vec::new(), false);
        let is_of_battle = |text: &str| {
            let lower = text.to_lowercase();
            terrain_line(text).is_some()
                || game.creatures().any(|id| lower.contains(&game[id].name.to_lowercase()))
        };
        let mut has_fought = false;
        for (at, line) in all.iter().enumerate() {
            let heads_frames = !is_frame(line) && all.get(at + 1).is_some_and(is_frame);
            if begins_crash(line) || heads_frames && !is_in_trace {
                // A trace that a library prints as it starts up stops nothing.
                crashes.extend((begins_crash(line) || has_fought).then_some(line));
                is_in_trace = true;
            } else if !is_frame(line) && !heads_frames {
                if (is_in_trace || !has_fought) && is_of_battle(&line.text) {
                    (is_in_trace, has_fought) = (false, true);
                }
                lines.extend((!is_in_trace).then(|| line.clone()));
            }
        }
        Self { lines: lines.into(), crashes }
    }
}

fn is_frame(TextLine { text, .. }: &TextLine) -> bool {
    let places = [".java:", ".kt:", "Native Method", "Unknown Source", ".js:"];
    places.iter().any(|it| text.contains(it)) && (text.starts_with("at ") || text.contains(" at "))
        || text.contains("File \"") && text.contains("\", line ")
}

pub(super) fn finding(logs: &Logs, files: &[Intact]) -> Option<Finding> {
    let (file, first) =
        logs.files.iter().zip(files).find_map(|(log, it)| Some((log, *it.crashes.first()?)))?;
    let count: usize = files.iter().map(|file| file.crashes.len()).sum();
    let times = counted(count as u64, "time");
    let summary = format!("The program prints a stack trace or crashes ({times}).");
    let next = file.lines.iter().find(|line| line.number > first.number);
    let reasons = Vec::from_iter(next.filter(|it| is_frame(it)).map(|it| it.text.clone()));
    let example =
        Example { file: file.name.clone(), line: first.number, text: first.text.clone(), reasons };
    let finding = Finding::new(FindingKind::Unexplained, "crash", summary, count);
    Some(Finding { example: Some(example), confirmed: true, ..finding })
}
