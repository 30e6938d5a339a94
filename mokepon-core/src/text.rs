//! Text as people save and type it: encodings, spelling and near misses.

// The hidden functions are shared with the `mokepon` binary, and are no part of the API.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// A file's bytes as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text, without a byte order mark.
    pub text: String,
    /// The bytes were not Unicode, and were read as Windows-1252. Tell the user.
    pub guessed: bool,
}

/// Why bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The file is UTF-16 but is cut short or holds a lone surrogate.
    #[error("line {line} is not valid UTF-16: the file is cut short or holds a lone surrogate")]
    #[non_exhaustive]
    BrokenUtf16 {
        /// The line of the fault, from 1.
        line: usize,
    },
    /// The file holds NUL characters.
    #[error("this is not a text file in UTF-8, UTF-16 or Windows-1252")]
    Binary,
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and failing those Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let decoded = decode_with_nuls(bytes)?;
    if decoded.text.contains('\0') { Err(DecodeError::Binary) } else { Ok(decoded) }
}

pub(crate) fn decode_with_nuls(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let (encoding, mark) = sniff(bytes);
    let body = &bytes[mark..];
    let (mut text, malformed) = encoding.decode_without_bom_handling(body);
    if malformed && encoding != UTF_8 {
        if text.contains('\0') {
            return Err(DecodeError::Binary);
        }
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(DecodeError::BrokenUtf16 { line: line_starts(before).len() });
    }
    if malformed {
        text = WINDOWS_1252.decode_without_bom_handling(body).0;
    }
    // DOS tools end a file with Ctrl-Z.
    Ok(Decoded { text: text.trim_end_matches('\x1a').to_owned(), guessed: malformed })
}

/// The encoding that a file's first bytes show, and the length of its byte order mark.
pub(crate) fn sniff(start: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(start).unwrap_or_else(|| {
        // Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
        let start = &start[..start.len().min(256)];
        let zeros = |half| start.iter().skip(half).step_by(2).filter(|&&b| b == 0).count();
        let (even, odd) = (zeros(0), zeros(1));
        // A few may be strays, or the spaces and line ends of a text in another script.
        let few = even.abs_diff(odd) < (start.len() / 8).clamp(2, 8);
        if even == odd || few && reads_as_bytes(start) {
            (UTF_8, 0)
        } else {
            (if even < odd { UTF_16LE } else { UTF_16BE }, 0)
        }
    })
}

/// Whether, NULs aside, this starts a text in UTF-8, or one in Windows-1252 that is mostly ASCII.
fn reads_as_bytes(start: &[u8]) -> bool {
    let is_odd = |byte: &u8| byte.is_ascii_control() && !b"\0\t\n\x0c\r\x1a\x1b".contains(byte);
    let is_utf_8 = str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    let beyond_ascii = start.iter().filter(|byte| !byte.is_ascii()).count();
    !start.iter().any(is_odd) && (is_utf_8 || beyond_ascii * 10 <= start.len())
}

/// The offset of each line, whether lines end in LF, CRLF or CR.
pub(crate) fn line_starts(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| match bytes[at] {
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect()
}

/// White space, with the invisible characters that pasted and joined files carry.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

pub(crate) fn trim(text: &str) -> &str {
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
pub(crate) fn spelling(name: &str) -> String {
    let words = name.split(|c| is_blank(c) || c == '-' || c == '_').filter(|word| !word.is_empty());
    let fold_word = |word: &str| match word.to_lowercase() {
        word if word == "defense" => "defence".to_owned(),
        word => word,
    };
    words.map(fold_word).collect::<Vec<_>>().join("-")
}

/// The candidate that `typed` is most likely a typo of, if any is close.
pub(crate) fn nearest<S: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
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
#[non_exhaustive]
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
pub(crate) fn keyword<T: Copy>(
    kind: &'static str,
    typed: &str,
    words: &[(&str, T)],
) -> Result<T, UnknownName> {
    let folded = fold(typed);
    let found = words.iter().find(|(word, _)| fold(word) == folded).map(|&(_, value)| value);
    found.ok_or_else(|| UnknownName::new(kind, typed, words.iter().map(|&(word, _)| word)))
}

/// Serde for a `u64` as a string, since JavaScript rounds large numbers.
pub(crate) mod as_string {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
