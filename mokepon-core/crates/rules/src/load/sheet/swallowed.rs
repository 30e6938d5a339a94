//! Finds the rows that would be lost: above the headings, or between two stray quotes.

use super::cells::{Cell, Row};
use super::headings::{Headings, NAME, is_number};
use super::numbers::is_figure;
use super::recognise::{DELIMITERS, Sheet};
use super::rows::Numbers;
use crate::load::diagnostic::{Diagnostic, Diagnostics};
use crate::text::{lines, quote, trim};

const QUOTES: &str = "put a cell that has a quote between quotes, and double each quote within it";

impl Sheet<'_> {
    /// Warns of what stands beside the table and is more than a title.
    pub(super) fn check_margins(&self, numbers: &Numbers, report: &Diagnostics) {
        for key in &self.keys {
            report.warn(|| {
                let source = &self.layer.source;
                let key_text = quote(&source.text[key.clone()]);
                let message = format!("{key_text} looks like a key, and is not read in a table");
                Diagnostic::new(message)
                    .at(source.place(key.clone()))
                    .help("put keys in a file of their own, and start a remark with `#`")
            });
        }
        for row in self.titles().filter(|row| !row.cells[0].text.starts_with('#')) {
            if is_more_than_title(&row, numbers) && !self.is_key(&row.cells[0]) {
                report.warn(|| {
                    let message = "this row is above the headings, so it is not read".to_owned();
                    self.fault(&row.cells[0], message)
                        .at(self.place(&self.headings.row.cells[0]))
                        .help("move it below the headings, or delete it")
                });
            }
        }
    }

    /// Warns where a quoted cell holds what looks like other cells, or other rows.
    pub(super) fn check_quotes(
        &self,
        row: &Row,
        headings: &Headings,
        numbers: &Numbers,
        report: &Diagnostics,
    ) {
        let (source, delimiter) = (&self.layer.source, char::from(self.delimiter));
        let warn = |cell: &Cell, what: String| {
            let message = format!("the quote that opens this cell takes in {what}");
            report.warn(|| self.fault(cell, message).help(QUOTES));
        };
        let Some(open) = row.cells.iter().find(|cell| cell.text.contains(['\r', '\n'])) else {
            let fills_row = |cell: &&Cell| {
                !headings.fields.contains_key(&cell.address.column)
                    && row.width < headings.row.width
                    && row.width + cell.text.matches(delimiter).count() == headings.row.width
                    && cell.text.split(delimiter).skip(1).any(is_figure)
            };
            if let Some(cell) = row.cells.iter().find(fills_row) {
                warn(cell, "the next cells, so they are not read".to_owned());
            }
            return;
        };
        // The line with the row's own name may well look like a row.
        let name = headings.column(NAME).and_then(|column| row.cell(column));
        let own = name.filter(|_| row.cells.len() > 1).map(|name| source.line(name.span.start));
        let (first, last) = (source.line(row.span().start), source.line(row.span().end));
        let others = (first..=last).zip(lines(source.text_from(first)));
        for (line, text) in others.filter(|&(line, _)| Some(line) != own) {
            if self.is_like_row(text, headings, numbers) {
                warn(open, format!("line {line}, so that is not read as a row"));
            }
        }
    }

    /// Whether a line would be a creature's row if quotes meant nothing.
    fn is_like_row(&self, line: &str, headings: &Headings, numbers: &Numbers) -> bool {
        let cells = line.split(char::from(self.delimiter));
        let cells: Vec<&str> = cells.map(|cell| trim(trim(cell).trim_matches('"'))).collect();
        let filled = |column: usize| cells.get(column).copied().filter(|cell| !cell.is_empty());
        let mut stats = headings.fields.iter().filter(|(_, field)| is_number(field));
        let has_figure = stats.any(|(&column, _)| filled(column).is_some_and(is_figure));
        headings.column(NAME).and_then(filled).is_some_and(|name| {
            // A sentence may have commas, but has no tabs.
            let is_sure = self.delimiter == b'\t' || numbers.get(name).is_some();
            // A row may leave out its last cells, but has no space after its commas.
            let is_short_row =
                numbers.get(name).is_some() && cells.len() > 1 && !line.contains(", ");
            is_sure && cells.len() >= headings.row.width
                || is_short_row
                || has_figure && !is_figure(name)
        })
    }
}

/// Whether a row above some headings looks like a creature's, perhaps with another delimiter.
pub(super) fn is_more_than_title(row: &Row, numbers: &Numbers) -> bool {
    let is_delimiter = |c| u8::try_from(c).is_ok_and(|byte| DELIMITERS.contains(&byte));
    let cells = row.cells.iter().flat_map(|cell| cell.text.split(is_delimiter));
    let cells: Vec<&str> = cells.map(trim).collect();
    let figures = cells.iter().filter(|cell| is_figure(cell)).count();
    let has_name = cells.iter().any(|cell| numbers.get(cell).is_some());
    figures < cells.len() && (has_name && cells.len() > 1 || figures > 2)
}
