//! The game's messages, in a form that a line of a log can be read against.

mod book;
mod line;
pub mod numeral;
mod reading;
mod sketch;

use std::borrow::Cow;

pub use book::{Phrasebook, topics};
pub use line::{BattleNames, Phrase, PhraseMatch, figure, is_end, is_figure};
use mokepon_rules::text::is_blank;
pub use reading::{Reading, name_splits, read};
pub use sketch::{ALIKE, Sketch};
use unicode_normalization::UnicodeNormalization;

/// Whether it is all printable ASCII.
#[inline]
pub fn is_printable(text: &str) -> bool {
    text.bytes().fold(true, |is, byte| is & (b' '..=b'~').contains(&byte))
}

/// A line's words in one normal form, with one space between each two.
#[inline]
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_ascii();
    // With no early way out, the compiler tests many bytes at once.
    let (bytes, later) = (text.as_bytes(), text.as_bytes().get(1..).unwrap_or_default());
    let has_gap = bytes.iter().zip(later).fold(false, |has, pair| has | (pair == (&b' ', &b' ')));
    if is_printable(text) && !has_gap {
        return text.into();
    }
    let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().filter(|&c| !is_direction_mark(c)).nfc().collect::<String>().into()
}

/// `str::strip_prefix`, for a prefix that mostly differs in its first byte.
#[inline(always)]
pub fn after<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    match (text.as_bytes(), prefix.as_bytes()) {
        ([own, ..], [wanted, ..]) if own != wanted => None,
        _ => text.strip_prefix(prefix),
    }
}

/// Number formats put these unseen marks around a figure.
fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
