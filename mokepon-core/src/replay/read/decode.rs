//! Bytes to lines, a piece at a time. The encoding may change on the way, as it does in a file that
//! several shells have appended to.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::console;
use super::error::ReadError;
use crate::limits;
use crate::replay::phrase::tidy;
use crate::text::{DecodeError, sniff};

/// The bytes that show an encoding.
const SAMPLE: usize = 64;

/// A line that is not blank, with its layout and escapes taken out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextLine {
    pub number: usize,
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Lines {
    /// `UTF_8` stands for that or, line by line, Windows-1252.
    encoding: Option<&'static Encoding>,
    pending: Vec<u8>,
    finished: usize,
    after_carriage_return: bool,
    pub guessed_encoding: bool,
}

type Taken = Result<Option<usize>, ReadError>;

impl Lines {
    /// Adds the lines that these bytes complete to `lines`.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        last: bool,
        lines: &mut Vec<TextLine>,
    ) -> Result<(), ReadError> {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend(bytes);
        let mut at = 0;
        while at < pending.len() {
            let rest = &pending[at..];
            let taken = match self.encoding {
                None if rest.len() < SAMPLE && !last => None,
                None => {
                    let (encoding, mark) = sniff(&rest[..rest.len().min(SAMPLE)]);
                    self.encoding = Some(encoding);
                    Some(mark)
                }
                Some(encoding) if encoding == UTF_8 => self.take_bytes(rest, last, lines)?,
                Some(encoding) => self.take_utf_16(encoding, rest, last, lines)?,
            };
            let Some(taken) = taken else { break };
            at += taken;
        }
        pending.drain(..at);
        self.pending = pending;
        Ok(())
    }

    fn take_bytes(&mut self, rest: &[u8], last: bool, lines: &mut Vec<TextLine>) -> Taken {
        let end = rest.iter().position(|byte| b"\n\r\0".contains(byte));
        let line = &rest[..end.unwrap_or(rest.len())];
        self.check_length(line.len())?;
        let ending = end.map(|end| rest[end]);
        if !last && (ending.is_none() || ending == Some(0) && rest.len() < line.len() + SAMPLE) {
            return Ok(None);
        }
        let mark = line.windows(2).position(|pair| matches!(pair, [0xff, 0xfe] | [0xfe, 0xff]));
        let wide = mark.or((ending == Some(0)).then(|| line.len().saturating_sub(1)));
        if let Some(start) = wide {
            let (encoding, mark) = sniff(&rest[start..rest.len().min(start + SAMPLE)]);
            if encoding == UTF_8 {
                let mut later = rest.iter().skip(line.len() + 1).take(SAMPLE);
                let is_stray =
                    self.finished > 0 && ending == Some(0) && later.all(|&byte| byte != 0);
                if !is_stray {
                    return Err(DecodeError::Binary.into());
                }
                self.add_bytes(line, lines);
                return Ok(Some(line.len() + 1));
            }
            self.add_bytes(&line[..start], lines);
            self.encoding = Some(encoding);
            return Ok(Some(start + mark));
        }
        self.add_bytes(line, lines);
        self.end_line(line.is_empty(), ending);
        Ok(Some(rest.len().min(line.len() + 1)))
    }

    fn take_utf_16(
        &mut self,
        encoding: &'static Encoding,
        rest: &[u8],
        last: bool,
        lines: &mut Vec<TextLine>,
    ) -> Taken {
        let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
        // 0xfffe is the mark of the other byte order.
        let mut units = rest.as_chunks().0.iter().map(|&pair| unit(pair)).enumerate();
        let end = units.find(|(_, unit)| matches!(unit, 0x0a | 0x0d | 0xfffe));
        let mut line = &rest[..end.map_or(rest.len(), |(at, _)| 2 * at)];
        if end.is_none() && !last && line.len() <= 2 * limits::LOG_LINE {
            return Ok(None);
        }
        let narrow = is_echoed(rest, last).then_some(0).or_else(|| start_of_narrow_text(line));
        line = &line[..narrow.unwrap_or(line.len())];
        self.check_length(line.len() / 2)?;
        let text = encoding.decode_without_bom_handling_and_without_replacement(line);
        let text = text.ok_or(DecodeError::BrokenUtf16 { line: self.finished + 1 })?;
        if text.contains('\0') {
            return Err(DecodeError::Binary.into());
        }
        self.add(&text, lines);
        match end {
            _ if narrow.is_some() => {
                self.encoding = Some(UTF_8);
                return Ok(narrow);
            }
            Some((_, 0xfffe)) if encoding == UTF_16LE => self.encoding = Some(UTF_16BE),
            Some((_, 0xfffe)) => self.encoding = Some(UTF_16LE),
            _ => self.end_line(line.is_empty(), end.map(|(_, unit)| unit as u8)),
        }
        Ok(Some(rest.len().min(line.len() + 2)))
    }

    fn check_length(&self, length: usize) -> Result<(), ReadError> {
        match length > limits::LOG_LINE {
            true => Err(ReadError::LongLine { line: self.finished + 1 }),
            false => Ok(()),
        }
    }

    fn end_line(&mut self, is_empty: bool, ending: Option<u8>) {
        let after_return =
            std::mem::replace(&mut self.after_carriage_return, ending == Some(b'\r'));
        self.finished += usize::from(!(after_return && is_empty && ending == Some(b'\n')));
    }

    fn add_bytes(&mut self, line: &[u8], lines: &mut Vec<TextLine>) {
        let text = str::from_utf8(line).map(Cow::Borrowed).unwrap_or_else(|_| {
            self.guessed_encoding = true;
            WINDOWS_1252.decode_without_bom_handling(line).0
        });
        self.add(&text, lines);
    }

    fn add(&self, text: &str, lines: &mut Vec<TextLine>) {
        let mut add = |text: &str| {
            let (number, text) = (self.finished + 1, tidy(text));
            lines.extend((!text.is_empty()).then(|| TextLine { number, text: text.into_owned() }));
        };
        if text.contains(|c: char| c.is_control() && c != '\t') {
            console::shown(text).iter().for_each(|row| add(row));
        } else {
            add(text);
        }
    }
}

/// Whether UTF-16 goes on with a few lines of ASCII that put what follows them out of step.
fn is_echoed(rest: &[u8], last: bool) -> bool {
    let is_plain = |byte: &&u8| byte.is_ascii_graphic() || b" \t\r\n".contains(byte);
    let (run, after) = rest.split_at(rest.iter().take_while(is_plain).count());
    let is_over = matches!(after, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) || last && after.is_empty();
    is_over && run.len() % 2 == 1 && run.ends_with(b"\n")
}

/// Where, in what was taken for one line of UTF-16, text of one byte a letter starts. That would
/// pass for Chinese, but it has no NUL and is lines of words.
fn start_of_narrow_text(line: &[u8]) -> Option<usize> {
    let is_narrow = |run: &[u8]| {
        let run = &run[..run.len().min(8 * SAMPLE)];
        let count = |wanted: fn(&u8) -> bool| run.iter().filter(|byte| wanted(byte)).count();
        let plain = count(|byte| byte.is_ascii_graphic() || b" \t\r\n\x1b".contains(byte));
        let (ends, spaces) = (count(|byte| b"\r\n".contains(byte)), count(|&byte| byte == b' '));
        let is_utf_8 = !str::from_utf8(run).is_err_and(|error| error.error_len().is_some());
        let has_lines = (2..run.len() / 3).contains(&ends);
        run.len() >= 24
            && (has_lines && (10 * plain >= 9 * run.len() || is_utf_8 && !run.is_ascii())
                || plain == run.len() && spaces >= 4)
    };
    let mut start = 0_usize;
    for run in line.split(|&byte| byte == 0) {
        if is_narrow(run) {
            return Some(start.next_multiple_of(2));
        }
        start += run.len() + 1;
    }
    None
}
