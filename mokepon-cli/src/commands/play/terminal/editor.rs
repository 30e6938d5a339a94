//! The line that a person types, at `play`'s prompt and at the foot of an adventure's screen.
//!
//! A readline library would own the keyboard and the cursor, which the screen cannot give up.

use crossterm::event::KeyCode;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Frame, Key};
use crate::commands::play::view::Row;

/// Bytes in a line. A name has at most 100 characters.
const LONGEST: usize = 1024;
/// The columns that a long prompt leaves to type in.
const LEAST_ROOM: usize = 16;

pub struct Editor {
    /// The text on either side of the cursor.
    before: String,
    after: String,
    /// What ↓ and ↑ go through, round the ends.
    choices: Vec<String>,
}

impl Editor {
    pub fn new(choices: Vec<String>) -> Self {
        Self { before: String::new(), after: String::new(), choices }
    }

    pub fn text(&self) -> String {
        [self.before.as_str(), &self.after].concat().trim().to_owned()
    }

    /// Edits the line. Enter gives it up and starts a new one, unless it is empty.
    pub fn press(&mut self, key: Key) -> Option<String> {
        use Key::{Control, Plain};
        let last = self.before.grapheme_indices(true).next_back().map_or(0, |(at, _)| at);
        let next = self.after.graphemes(true).next().map_or(0, str::len);
        match key {
            Plain(KeyCode::Enter) => {
                let line = self.text();
                self.set("");
                return Some(line).filter(|line| !line.is_empty());
            }
            Plain(KeyCode::Char(letter)) if self.before.len() + self.after.len() < LONGEST => {
                self.before.extend(Some(letter).filter(|letter| !letter.is_control()));
            }
            Plain(KeyCode::Left) | Control('b') => self.move_back_to(last),
            Plain(KeyCode::Home) | Control('a') => self.move_back_to(0),
            Plain(KeyCode::Right) | Control('f') => self.before.extend(self.after.drain(..next)),
            Plain(KeyCode::End) | Control('e') => self.before.extend(self.after.drain(..)),
            Plain(KeyCode::Backspace) => self.before.truncate(last),
            Plain(KeyCode::Delete) => self.after.replace_range(..next, ""),
            Control('w') => {
                let kept = self.before.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
                self.before.truncate(kept.len());
            }
            Control('u') => self.before.clear(),
            Control('k') => self.after.clear(),
            Plain(KeyCode::Esc) => self.set(""),
            Plain(KeyCode::Down) | Control('n') => self.pick(false),
            Plain(KeyCode::Up) | Control('p') => self.pick(true),
            _ => {}
        }
        None
    }

    /// The prompt and the line as a frame's foot. A long line scrolls to keep the cursor in view.
    pub fn frame(&self, prompt: &Row, width: usize) -> Frame {
        let prompt = prompt.clip(width.saturating_sub(LEAST_ROOM));
        let room = width.saturating_sub(prompt.width() + 1);
        let mut tails = self.before.grapheme_indices(true).map(|(at, _)| &self.before[at..]);
        let shown = tails.find(|tail| tail.width() <= room).unwrap_or_default();
        let typed = prompt.then(Row::plain(shown));
        Frame {
            cursor: Some(typed.width()),
            foot: typed.then(Row::plain(&self.after)),
            rows: Vec::new(),
        }
    }

    fn move_back_to(&mut self, at: usize) {
        self.after.insert_str(0, &self.before.split_off(at));
    }

    fn pick(&mut self, upwards: bool) {
        let (text, mut choices) = (self.text(), self.choices.clone());
        if upwards {
            choices.reverse();
        }
        let following = choices.iter().skip_while(|&choice| *choice != text).nth(1);
        self.set(following.or(choices.first()).unwrap_or(&text));
    }

    fn set(&mut self, text: &str) {
        (self.before, self.after) = (text.to_owned(), String::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str, keys: &[KeyCode]) -> Editor {
        let mut editor = Editor::new(["1", "3"].map(str::to_owned).into());
        for key in text.chars().map(KeyCode::Char).chain(keys.iter().copied()) {
            editor.press(Key::Plain(key));
        }
        editor
    }

    #[test]
    fn a_letter_is_passed_and_deleted_whole() {
        use KeyCode::{Backspace, Delete, Home, Left, Right};
        assert_eq!(typed("e\u{301}火👩‍🔬", &[Left, Backspace]).text(), "e\u{301}👩‍🔬");
        assert_eq!(typed("e\u{301}火👩‍🔬", &[Home, Delete, Right, Delete]).text(), "火");
    }

    #[test]
    fn the_arrows_go_round_the_choices() {
        use KeyCode::{Down, Up};
        let picked = [&[Down][..], &[Up], &[Down, Down], &[Down, Down, Down], &[Up, Up]];
        assert_eq!(picked.map(|keys| typed("", keys).text()), ["1", "3", "3", "1", "1"]);
    }

    #[test]
    fn the_cursor_counts_columns_and_stays_in_view() {
        let frame = |text: &str| typed(text, &[KeyCode::Left]).frame(&Row::plain("> "), 20);
        assert_eq!(frame("火の鳥").cursor, Some(6));
        assert_eq!(frame(&"火".repeat(50)).cursor, Some(18));
    }
}
