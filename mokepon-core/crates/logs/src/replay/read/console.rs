//! What a terminal would show of a line that has escapes in it.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

/// The text of a line. An escape that moves to another row, or to the margin, starts another piece.
pub(super) fn shown(line: &str) -> Vec<String> {
    let (mut parser, mut screen) = (Parser::<DefaultCharAccumulator>::new(), Screen::default());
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
struct Screen {
    rows: Vec<String>,
    row: Vec<char>,
    /// What stands from here on is lost once something is written or erased.
    column: usize,
}

impl Screen {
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

impl Perform for Screen {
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
