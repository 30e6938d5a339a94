//! Columns of text that line up.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::output::BOLD;

/// A table whose headings that start with `>` are of columns set to the right.
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<S: ToString>(headings: impl IntoIterator<Item = S>) -> Self {
        Self {
            headings: headings.into_iter().map(|heading| heading.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    /// Cells must be plain text, since a style would count towards the width.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles: Vec<String> =
            self.headings.iter().map(|h| h.trim_start_matches('>').to_owned()).collect();
        let width = |column: usize| {
            let cells = self.rows.iter().chain([&titles]).filter_map(|row| row.get(column));
            cells.map(|cell| cell.width()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..titles.len()).map(width).collect();
        let line = |row: &[String]| {
            let cells =
                row.iter().zip(&widths).zip(&self.headings).map(|((cell, width), heading)| {
                    let padding = " ".repeat(width - cell.width());
                    if heading.starts_with('>') {
                        padding + cell
                    } else {
                        format!("{cell}{padding}")
                    }
                });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        writeln!(f, "{BOLD}{}{BOLD:#}", line(&titles))?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", line(row)))
    }
}
