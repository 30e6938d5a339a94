//! CSV that a spreadsheet opens safely.

use std::io;

pub use mokepon_core::text::as_cell as as_text;

/// So that a closed pipe is still known for one.
pub fn unwrapped(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
