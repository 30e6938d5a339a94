//! Columns of text that line up.

use std::fmt;

pub use mokepon_core::analysis::Column;
use mokepon_core::analysis::document::{Align, Grid};
use unicode_width::UnicodeWidthStr;

use crate::output::BOLD;

/// A [`Grid`] as a terminal shows it.
pub struct Table(pub Grid);

impl Table {
    /// Each column is a `Column::left(title)` or a `Column::right(title)`.
    pub fn with_columns(columns: impl IntoIterator<Item = Column>) -> Self {
        Self(Grid::new(columns, []))
    }

    /// Cells must be plain text, since a style would count towards the width.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.rows.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grid { columns, rows, .. } = &self.0;
        let titles: Vec<String> = columns.iter().map(|column| column.title.clone()).collect();
        let width = |column: usize| {
            let cells = rows.iter().chain([&titles]).filter_map(|row| row.get(column));
            cells.map(|cell| cell.width()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..titles.len()).map(width).collect();
        let line = |row: &[String]| {
            let cells = row.iter().zip(&widths).zip(columns).map(|((cell, width), column)| {
                let padding = " ".repeat(width - cell.width());
                match column.align {
                    Align::Left => format!("{cell}{padding}"),
                    Align::Right => padding + cell,
                }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        writeln!(f, "{BOLD}{}{BOLD:#}", line(&titles))?;
        rows.iter().try_for_each(|row| writeln!(f, "{}", line(row)))
    }
}
