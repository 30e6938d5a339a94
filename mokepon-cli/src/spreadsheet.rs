//! CSV that a spreadsheet opens safely.

use std::io;

/// Keeps a spreadsheet from running a name as a formula. One that splits rows on something else
/// than commas ignores our quotes, so it would begin a cell inside the name.
pub fn as_text(name: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    name.split_inclusive([';', '\t', '\r', '\n']).map(guarded).collect()
}

/// So that a closed pipe is still known for one.
pub fn unwrapped(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
