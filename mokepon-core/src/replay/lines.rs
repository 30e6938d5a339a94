//! Bytes to lines, a piece at a time, with the layout taken out.

use std::borrow::Cow;

use encoding_rs::{Decoder, UTF_8, WINDOWS_1252};

use crate::limits;
use crate::text::{DecodeError, is_blank, sniff};

/// Why no more of a log can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is not text.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// A line is past [`limits::LOG_LINE`].
    #[error("line {line} is too long: a line of a log may hold at most {} KiB", limits::LOG_LINE >> 10)]
    #[non_exhaustive]
    LongLine {
        /// The line, from 1.
        line: usize,
    },
    /// A battle is past [`limits::LOG_BATTLE`].
    #[error("the battle at line {line} is too long: one battle's log may hold at most {} MiB", limits::LOG_BATTLE >> 20)]
    #[non_exhaustive]
    LongBattle {
        /// Its first line, from 1.
        line: usize,
    },
    /// The game's `message.begin` cannot tell who fought.
    #[error(
        "this game's logs cannot be checked, since the first line of `message.begin` lacks {{player}} or {{enemy}}"
    )]
    NamelessOpening,
}

/// A line that is not blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LogLine {
    pub number: usize,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Lines {
    encoding: Encoding,
    partial: Vec<u8>,
    finished: usize,
    after_carriage_return: bool,
    pub guessed_encoding: bool,
}

enum Encoding {
    /// Too few bytes have come to tell.
    Unknown(Vec<u8>),
    /// UTF-8, or line by line, Windows-1252.
    Bytes,
    Utf16(Decoder),
}

impl Default for Encoding {
    fn default() -> Self {
        Self::Unknown(Vec::new())
    }
}

impl Lines {
    /// Adds the lines that these bytes complete to `lines`.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        last: bool,
        lines: &mut Vec<LogLine>,
    ) -> Result<(), ReadError> {
        match &mut self.encoding {
            Encoding::Unknown(start) => {
                start.extend(bytes);
                if start.len() < 32 && !last {
                    return Ok(());
                }
                let start = std::mem::take(start);
                let (encoding, mark) = sniff(&start);
                let utf_16 = || Encoding::Utf16(encoding.new_decoder_without_bom_handling());
                self.encoding = if encoding == UTF_8 { Encoding::Bytes } else { utf_16() };
                self.feed(&start[mark..], last, lines)
            }
            Encoding::Bytes => self.split(bytes, last, lines),
            Encoding::Utf16(decoder) => {
                let mut text = String::with_capacity(2 * bytes.len() + 16);
                let (result, _) =
                    decoder.decode_to_string_without_replacement(bytes, &mut text, last);
                let whole = result == encoding_rs::DecoderResult::InputEmpty;
                self.split(text.as_bytes(), last && whole, lines)?;
                if whole {
                    Ok(())
                } else {
                    Err(DecodeError::BrokenUtf16 { line: self.finished + 1 }.into())
                }
            }
        }
    }

    fn split(
        &mut self,
        bytes: &[u8],
        last: bool,
        lines: &mut Vec<LogLine>,
    ) -> Result<(), ReadError> {
        if bytes.contains(&0) {
            return Err(DecodeError::Binary.into());
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            let ends_crlf =
                std::mem::replace(&mut self.after_carriage_return, piece.ends_with(b"\r"))
                    && piece == b"\n";
            let body = piece.strip_suffix(b"\n").or(piece.strip_suffix(b"\r"));
            self.partial.extend(body.unwrap_or(piece));
            if self.partial.len() > limits::LOG_LINE {
                return Err(ReadError::LongLine { line: self.finished + 1 });
            }
            if body.is_some() && !ends_crlf {
                self.end_line(lines);
            }
        }
        if last {
            self.end_line(lines);
        }
        Ok(())
    }

    fn end_line(&mut self, lines: &mut Vec<LogLine>) {
        self.finished += 1;
        let text = str::from_utf8(&self.partial).map(Cow::Borrowed).unwrap_or_else(|_| {
            self.guessed_encoding = true;
            WINDOWS_1252.decode_without_bom_handling(&self.partial).0
        });
        let text = if text.contains('\x1b') { without_colours(&text).into() } else { text };
        let text = tidy(text.trim_end_matches('\x1a'));
        if !text.is_empty() {
            lines.push(LogLine { number: self.finished, text: text.into_owned() });
        }
        self.partial.clear();
    }
}

/// Drops the `ESC [ … m` sequences of a log that was captured from a terminal.
fn without_colours(text: &str) -> String {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces
        .map(|piece| piece.trim_start_matches(is_parameter).strip_prefix('m').unwrap_or(piece));
    first.into_iter().chain(rest).collect()
}

/// A line's words with one space between each two.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_ascii();
    let mut previous = 0;
    let is_plain = |byte| {
        (b' '..=b'~').contains(&byte)
            && (std::mem::replace(&mut previous, byte), byte) != (b' ', b' ')
    };
    if text.bytes().all(is_plain) {
        return text.into();
    }
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}
