//! The line that a person types, at `play`'s prompt and at the foot of an adventure's screen.
//!
//! `tui_input` edits it. A readline library would own the keyboard and the cursor, which the screen
//! cannot give up.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Frame;
use crate::commands::play::view::Row;

/// Bytes in a line. A name has at most 100 characters.
const LONGEST: usize = 1024;
/// The columns that a long question leaves to type in.
const LEAST_ROOM: usize = 16;

pub struct Prompt {
    input: Input,
    /// What ↓ and ↑ go through, round the ends.
    choices: Vec<String>,
}

impl Prompt {
    pub fn new(choices: Vec<String>) -> Self {
        Self { input: Input::default(), choices }
    }

    pub fn text(&self) -> &str {
        self.input.value().trim()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.input.value().is_empty()
    }

    /// Enter gives up the line and starts a new one, unless it is empty.
    pub(super) fn press(&mut self, key: KeyEvent) -> Option<String> {
        const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
        match (key.code, key.modifiers) {
            (KeyCode::Enter, _) => {
                let line = self.input.value_and_reset();
                return Some(line.trim().to_owned()).filter(|line| !line.is_empty());
            }
            (KeyCode::Esc, _) => self.input.reset(),
            (KeyCode::Down, _) | (KeyCode::Char('n'), CONTROL) => self.pick(false),
            (KeyCode::Up, _) | (KeyCode::Char('p'), CONTROL) => self.pick(true),
            (KeyCode::Char('d'), CONTROL) => _ = self.input.handle(InputRequest::DeleteNextChar),
            (KeyCode::Char(letter), held)
                if held != CONTROL
                    && (letter.is_control() || self.input.value().len() >= LONGEST) => {}
            _ => _ = self.input.handle_event(&Event::Key(key)),
        }
        None
    }

    /// The question and the line as a frame's foot. A long line scrolls to keep the cursor in view.
    pub fn frame(&self, question: &Row, width: usize) -> Frame {
        let question = question.clip(width.saturating_sub(LEAST_ROOM));
        let hidden = self.input.visual_scroll(width.saturating_sub(question.width() + 1));
        let mut column = 0;
        let shown = self.input.value().graphemes(true).skip_while(|letter| {
            column += letter.width();
            column <= hidden
        });
        Frame {
            cursor: Some(question.width() + self.input.visual_cursor().saturating_sub(hidden)),
            foot: question.then(Row::plain(shown.collect::<String>())),
            rows: Vec::new(),
        }
    }

    fn pick(&mut self, upwards: bool) {
        let mut choices = self.choices.clone();
        if upwards {
            choices.reverse();
        }
        let following = choices.iter().skip_while(|&choice| choice != self.text()).nth(1);
        if let Some(choice) = following.or(choices.first()) {
            self.input = choice.as_str().into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str, keys: &[KeyCode]) -> Prompt {
        let mut prompt = Prompt::new(["1", "3"].map(str::to_owned).into());
        for key in text.chars().map(KeyCode::Char).chain(keys.iter().copied()) {
            prompt.press(key.into());
        }
        prompt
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
        assert_eq!(picked.map(|keys| typed("", keys).text().to_owned()), ["1", "3", "3", "1", "1"]);
    }

    #[test]
    fn the_cursor_counts_columns_and_stays_in_view() {
        let frame = |text: &str| typed(text, &[KeyCode::Left]).frame(&Row::plain("> "), 20);
        assert_eq!(frame("火の鳥").cursor, Some(6));
        assert_eq!(frame(&"火".repeat(50)).cursor, Some(18));
    }
}
