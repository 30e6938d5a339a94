//! A log's lines as a console shows them, a piece at a time.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use mokepon_rules::limits;
use mokepon_rules::text::{self, Decoder};

use super::ReadError;
use crate::phrase::{is_printable, tidy};

/// A line that is not blank, with its layout and escapes taken out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextLine {
    pub number: usize,
    pub text: String,
}

#[derive(Default)]
pub struct Lines {
    pub decoder: Decoder,
    finished: usize,
}

impl Lines {
    /// Adds the lines that these bytes complete to `lines`.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        last: bool,
        lines: &mut Vec<TextLine>,
    ) -> Result<(), ReadError> {
        for line in text::lines(&self.decoder.feed(bytes, last)?) {
            let line = self.within_limit(line)?;
            self.finished += 1;
            let mut add = |text: &str| {
                let (number, text) = (self.finished, tidy(text).into_owned());
                lines.extend((!text.is_empty()).then_some(TextLine { number, text }));
            };
            if !is_printable(line) && line.contains(|c: char| c.is_control() && c != '\t') {
                shown(line).iter().for_each(|row| add(row));
            } else {
                add(line);
            }
        }
        self.within_limit(&self.decoder.unfinished).map(drop)
    }

    /// The next line without its end.
    fn within_limit<'t>(&self, line: &'t str) -> Result<&'t str, ReadError> {
        Some(line.trim_end_matches(['\r', '\n']))
            .filter(|line| line.len() <= limits::LOG_LINE)
            .ok_or(ReadError::LongLine { line: self.finished + 1 })
    }
}

/// The text of a line. An escape that moves to another row, or to the margin, starts another piece.
fn shown(line: &str) -> Vec<String> {
    let (mut parser, mut screen) = (Parser::<DefaultCharAccumulator>::new(), ShownRows::default());
    for c in line.chars() {
        let mut bytes = [0; 4];
        let bytes: &[u8] = match c {
            // The parser knows only the two-letter forms of these.
            '\u{80}'..='\u{9f}' => &[0x1b, c as u8 - 0x40],
            _ => c.encode_utf8(&mut bytes).as_bytes(),
        };
        bytes.iter().for_each(|&byte| parser.advance(&mut screen, byte));
    }
    screen.end_row();
    screen.rows
}

#[derive(Default)]
struct ShownRows {
    rows: Vec<String>,
    row: Vec<char>,
    /// What stands from here on is lost once something is written or erased.
    column: usize,
}

impl ShownRows {
    fn end_row(&mut self) {
        self.rows.push(self.row.drain(..).collect());
        self.column = 0;
    }

    fn move_to(&mut self, column: usize) {
        match column {
            0 => self.end_row(),
            _ if column <= self.row.len() => self.column = column,
            // Windows writes a run of spaces as a move to the right.
            _ => {
                self.row.push(' ');
                self.column = self.row.len();
            }
        }
    }
}

impl Perform for ShownRows {
    fn print(&mut self, c: char) {
        self.row.truncate(self.column);
        self.row.extend((!c.is_control()).then_some(c));
        self.column = self.row.len();
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\x08' => self.column = self.column.saturating_sub(1),
            b'\t' | b'\x0b' | b'\x0c' => self.print(' '),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: u8) {
        let count = params.iter().flatten().next().map_or(1, |&count| usize::from(count).max(1));
        match action {
            b'C' => self.move_to(self.column + count),
            b'D' => self.move_to(self.column.saturating_sub(count)),
            b'G' => self.move_to(count - 1),
            b'K' => self.row.truncate(self.column),
            b'A' | b'B' | b'E' | b'F' | b'H' | b'd' | b'f' => self.end_row(),
            _ => {}
        }
    }
}
