//! What a terminal would show of a line that has escapes in it.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

/// The text of a line. An escape that moves to another row starts another piece.
pub(super) fn shown(line: &str) -> Vec<String> {
    let (mut parser, mut screen) = (Parser::<DefaultCharAccumulator>::new(), Screen::default());
    line.bytes().for_each(|byte| parser.advance(&mut screen, byte));
    screen.rows.push(screen.row);
    screen.rows
}

#[derive(Default)]
struct Screen {
    rows: Vec<String>,
    row: String,
}

impl Perform for Screen {
    fn print(&mut self, c: char) {
        self.row.extend((!c.is_control()).then_some(c));
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\x08' => _ = self.row.pop(),
            b'\t' | b'\x0b' | b'\x0c' => self.row.push(' '),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, _: &Params, _: &[u8], _: bool, action: u8) {
        match action {
            // Windows writes a run of spaces as a move to the right.
            b'C' => self.row.push(' '),
            b'A' | b'B' | b'D' | b'E' | b'F' | b'G' | b'H' | b'd' | b'f' => {
                self.rows.push(std::mem::take(&mut self.row));
            }
            _ => {}
        }
    }
}
