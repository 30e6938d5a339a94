//! Splits a table into rows and cells, and remembers where each stood.

use std::fmt;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::load::source::Source;
use crate::text::{from_cell, is_blank, trim};

/// The filled cells that are kept of one row, so that a file of rubbish takes little memory.
const WIDEST: usize = 1_000;

/// Where a spreadsheet shows a cell.
#[derive(Clone, Copy)]
pub(in crate::load) struct Address {
    /// From 1.
    pub row: usize,
    /// From 0.
    pub column: usize,
}

/// A cell that is not empty.
pub(super) struct Cell {
    pub address: Address,
    pub text: String,
    /// Its place in the file, quotes included.
    pub span: Range<usize>,
}

/// A row with at least one filled cell.
pub(super) struct Row {
    pub cells: Vec<Cell>,
    /// Its columns, the empty ones included.
    pub width: usize,
}

pub(super) struct Rows<'a> {
    source: &'a Source,
    reader: Reader,
    at: usize,
    /// The lines so far that began no row, such as those within a cell.
    other_lines: usize,
}

impl<'a> Rows<'a> {
    /// The rows from the offset `at`, which is the start of a line.
    pub fn new(source: &'a Source, at: usize, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { source, reader, at, other_lines: source.line(at) - 1 }
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn skip_to(&mut self, rest: &str) {
        self.at = self.source.text.len() - rest.len();
    }

    /// The next cell, and whether it ends its row.
    fn cell(&mut self, address: Address) -> (Cell, bool) {
        // People type a space after the comma, which would make the quotes part of the value.
        if let Some(quoted) =
            Some(self.rest().trim_start_matches(' ')).filter(|it| it.starts_with('"'))
        {
            self.skip_to(quoted);
        }
        let (start, mut bytes, mut buffer) = (self.at, Vec::new(), [0; 64]);
        let is_last = loop {
            let input = &self.source.text.as_bytes()[self.at..];
            let (result, read, written) = self.reader.read_field(input, &mut buffer);
            self.at += read;
            bytes.extend(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
            }
        };
        let written =
            self.source.text[start..self.at - usize::from(!is_last)].trim_end_matches(is_blank);
        let end = start + written.len();
        let text = from_cell(trim(&String::from_utf8_lossy(&bytes)));
        (Cell { address, text, span: end - trim(written).len()..end }, is_last)
    }

    fn row(&mut self) -> Row {
        let first_line = self.source.line(self.at);
        let mut row = Row { cells: Vec::new(), width: 0 };
        loop {
            let (cell, is_last) =
                self.cell(Address { row: first_line - self.other_lines, column: row.width });
            row.width += 1;
            if is_last {
                self.other_lines += self.source.line(cell.span.end) - first_line;
            }
            if !cell.text.is_empty() && row.cells.len() < WIDEST {
                row.cells.push(cell);
            }
            if is_last {
                return row;
            }
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        loop {
            self.skip_to(self.rest().trim_start_matches(['\r', '\n', '\u{feff}']));
            if self.rest().is_empty() {
                return None;
            }
            let row = self.row();
            if !row.cells.is_empty() {
                return Some(row);
            }
        }
    }
}

impl Row {
    /// From its first filled cell to its last.
    pub fn span(&self) -> Range<usize> {
        self.cells[0].span.start..self.cells[self.cells.len() - 1].span.end
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.address.column == column)
    }
}

impl Cell {
    /// Whether it opens a quote that does not close at its end, and so may have swallowed others.
    pub fn has_stray_quote(&self, source: &Source) -> bool {
        let written = &source.text[self.span.clone()];
        written.starts_with('"')
            && !(written.ends_with('"') && written.matches('"').count().is_multiple_of(2))
    }
}

/// `row 3, column C`.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn letters(column: usize) -> String {
            let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
            format!("{before}{}", char::from(b'A' + (column % 26) as u8))
        }
        write!(f, "row {}, column {}", self.row, letters(self.column))
    }
}
