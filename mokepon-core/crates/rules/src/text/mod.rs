//! Text as people save and type it: encodings, spelling and near misses.

// The hidden functions are shared with the project's own front ends, and are no part of the API.

mod cell;
mod decode;

pub use cell::as_cell;
pub(crate) use cell::from_cell;
pub use decode::{DecodeError, Decoded, Guess, decode, skim};
pub use decode::{Decoder, line_starts, lines};
use unicode_normalization::UnicodeNormalization;

/// White space, with the invisible characters that pasted and joined files carry.
#[doc(hidden)]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

#[doc(hidden)]
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// The form in which names are compared: `Pocket Sand`, `POCKET_SAND` and `pocket-sand` are one,
/// and so are an `é` and an `e` with a combining accent.
#[doc(hidden)]
pub fn fold(name: &str) -> String {
    if name.is_ascii() { spelling(name) } else { spelling(&name.nfc().collect::<String>()) }
}

/// As [`fold`], but accents stay as they were typed. A game may define two things whose names
/// differ in nothing else, so a look-up tries this first.
#[doc(hidden)]
pub fn spelling(name: &str) -> String {
    let words = name.split(|c| is_blank(c) || c == '-' || c == '_').filter(|word| !word.is_empty());
    let mut spelt = String::with_capacity(name.len());
    for word in words.map(str::to_lowercase) {
        if !spelt.is_empty() {
            spelt.push('-');
        }
        spelt += if word == "defense" { "defence" } else { &word };
    }
    spelt
}

/// The candidate that `typed` is most likely a typo of, if any is close.
#[doc(hidden)]
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = fold(&shorten(typed, 120));
    let tolerance = (typed.chars().count() / 3).clamp(1, 4);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let is_shortened = typed.len() > 2 && candidate.starts_with(&typed);
        strsim::osa_distance(&typed, &candidate).min(if is_shortened {
            tolerance
        } else {
            usize::MAX
        })
    };
    let scored = candidates.into_iter().map(|name| (distance(name.as_ref()), name));
    scored.filter(|&(d, _)| d <= tolerance).min_by_key(|&(d, _)| d).map(|(_, name)| name)
}

/// Text with its control characters spelled out, so that it cannot steer a terminal.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// A user's text in backticks, short and safe enough for an error message.
#[doc(hidden)]
pub fn quote(text: &str) -> String {
    format!("`{}`", printable(&shorten(text, 60)))
}

fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A name that matches nothing of its kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} {}; {}", quote(.name), self.help())]
pub struct UnknownName {
    /// What was looked for, such as `skill`.
    pub kind: &'static str,
    /// The name as it was given.
    pub name: String,
    /// The known name that is closest, if any is close.
    pub nearest: Option<String>,
    /// The known names, or the first of them if there are many.
    pub known: Vec<String>,
}

impl UnknownName {
    const SHOWN: usize = 40;

    /// Describes a failed look-up of `name` among `known`.
    pub fn new<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        Self {
            kind,
            name: name.to_owned(),
            nearest: nearest(name, &known).map(|&found| found.to_owned()),
            known: known.iter().take(Self::SHOWN).map(|&name| name.to_owned()).collect(),
        }
    }

    pub(crate) fn help(&self) -> String {
        let more = if self.known.len() == Self::SHOWN { ", …" } else { "" };
        let choices = match self.known.as_slice() {
            [] => "none is defined".to_owned(),
            known => format!("choose from {}{more}", known.join(", ")),
        };
        match &self.nearest {
            Some(nearest) => format!("did you mean `{nearest}`? ({choices})"),
            None => choices,
        }
    }
}

/// Looks `typed` up in a table of words, in any letter case.
#[doc(hidden)]
pub fn keyword<T: Copy>(
    kind: &'static str,
    typed: &str,
    words: &[(&str, T)],
) -> Result<T, UnknownName> {
    let found = words.iter().find(|(word, _)| *word == typed).or_else(|| {
        let folded = fold(typed);
        words.iter().find(|(word, _)| fold(word) == folded)
    });
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| UnknownName::new(kind, typed, words.iter().map(|&(word, _)| word)))
}

/// Serde for a `u64` as a string, since JavaScript rounds large numbers.
#[doc(hidden)]
pub mod as_string {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
