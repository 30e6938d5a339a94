//! Tables: as columns that line up, and as CSV that a spreadsheet opens safely and rightly.

use std::io::{self, Write};

use mokepon_analysis::document::Grid;
use mokepon_rules::prose;
pub use mokepon_rules::text::as_cell as as_text;
use unicode_width::UnicodeWidthStr;

use crate::options::MarkArgs;
use crate::output::{BOLD, paint};

pub type Rows = csv::Writer<Vec<u8>>;

/// Cells must be plain text, since a style would count towards the width.
pub fn lined_up(Grid { columns, rows }: &Grid) -> String {
    let titles: Vec<String> = columns.iter().map(|column| column.title.clone()).collect();
    let width = |column: usize| {
        let cells = rows.iter().chain([&titles]).filter_map(|row| row.get(column));
        cells.map(|cell| cell.width()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..titles.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(columns).map(|((cell, width), column)| {
            let padding = " ".repeat(width - cell.width());
            if column.has_figures { padding + cell } else { format!("{cell}{padding}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    prose::lines([paint(BOLD, line(&titles))].into_iter().chain(rows.iter().map(line)))
}

/// The CSV of the rows that `fill` writes.
pub fn csv(fill: impl FnOnce(&mut Rows) -> csv::Result<()>) -> io::Result<Vec<u8>> {
    let mut rows = Rows::from_writer(Vec::new());
    fill(&mut rows)?;
    rows.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Excel reads a file with no byte-order mark in the system's code page. Plain ASCII is the same in
/// all of those, and is easier on scripts without the mark.
pub fn write_csv(out: &mut impl Write, csv: &[u8], mark: MarkArgs) -> io::Result<()> {
    if mark.bom || !csv.is_ascii() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(csv)?;
    out.flush()
}
