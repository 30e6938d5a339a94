//! CSV that a spreadsheet opens safely and rightly.

use std::io::{self, Write};

pub use mokepon_core::text::as_cell as as_text;

use crate::options::MarkArgs;

pub type Rows = csv::Writer<Vec<u8>>;

/// The CSV of the rows that `fill` writes.
pub fn csv(fill: impl FnOnce(&mut Rows) -> csv::Result<()>) -> io::Result<Vec<u8>> {
    let mut rows = Rows::from_writer(Vec::new());
    fill(&mut rows)?;
    rows.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Excel reads a file with no byte-order mark in the system's code page. Plain ASCII is the same in
/// all of those, and is easier on scripts without the mark.
pub fn write(out: &mut impl Write, csv: &[u8], mark: MarkArgs) -> io::Result<()> {
    if mark.bom || !csv.is_ascii() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(csv)?;
    out.flush()
}
