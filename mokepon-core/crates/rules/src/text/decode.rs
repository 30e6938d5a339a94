//! Bytes to text, and text to lines.

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The bytes from which an encoding is guessed. They start where a text stops being ASCII.
const SAMPLE: usize = 64 << 10;

/// A file's bytes as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, without a byte order mark.
    pub text: String,
    /// Its encoding, if that is not Unicode. Tell the user.
    pub guess: Option<Guess>,
}

/// An encoding that is not Unicode, and so may be the wrong one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess(&'static Encoding);

impl Guess {
    /// What to tell the user of a file that was read in it.
    pub fn note(self, file: &str) -> String {
        format!(
            "{file} is not UTF-8, so it was read as {self}; if a name looks wrong, save it as UTF-8"
        )
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// Why bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The file is cut short or damaged, or changes its encoding.
    #[error("line {line} is not in {encoding}, as other text in the file is; save it all as UTF-8")]
    Malformed {
        /// The line of the fault, from 1.
        line: usize,
        /// The encoding that the line is not in.
        encoding: &'static str,
    },
    /// The file is binary, or has UTF-16 that no byte order mark announces.
    #[error(
        "line {line} has a NUL character, so this is not a text file, or is UTF-16 with no byte \
         order mark at its start; save text as UTF-8"
    )]
    Nul {
        /// That line, from 1.
        line: usize,
    },
}

/// Reads a file in the encoding of its byte order mark, or else in the likeliest one.
pub fn decode(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let mut decoder = Decoder::default();
    let mut text = decoder.feed(bytes, true)?;
    if let Some(nul) = text.find('\0') {
        return Err(DecodeError::Nul { line: lines(&text[..=nul]).count() });
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok(Decoded { text, guess: decoder.guess() })
}

/// Enough of a file's first bytes to tell its kind, which shows in its ASCII.
#[doc(hidden)]
pub fn skim(start: &[u8]) -> String {
    UTF_8.decode(start).0.into_owned()
}

/// Decodes a text of any length, a piece at a time. How it is cut into pieces changes nothing.
#[derive(Default)]
#[doc(hidden)]
pub struct Decoder {
    /// There is none until the sample is whole, since ASCII needs none.
    decoder: Option<encoding_rs::Decoder>,
    sample: Vec<u8>,
    /// What follows the last line end.
    pub unfinished: String,
    finished: usize,
    is_malformed: bool,
    /// Under a guess, whether a line has been UTF-8 all the same, and the first that has not.
    has_utf_8: bool,
    first_guessed: Option<usize>,
}

impl Decoder {
    /// The whole lines that these bytes complete.
    pub fn feed(&mut self, bytes: &[u8], last: bool) -> Result<String, DecodeError> {
        let mut text = std::mem::take(&mut self.unfinished);
        let bytes = self.take_sample(bytes, last, &mut text);
        if let Some(decoder) = &mut self.decoder {
            for (bytes, last) in [(&std::mem::take(&mut self.sample)[..], false), (bytes, last)] {
                text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX));
                self.is_malformed |= decoder.decode_to_string(bytes, &mut text, last).2;
            }
        }
        if !last {
            // A last CR may be half of a CRLF.
            let end = text.strip_suffix('\r').unwrap_or(&text).rfind(['\r', '\n']);
            self.unfinished = text.split_off(end.map_or(0, |end| end + 1));
        }
        lines(&text).try_for_each(|line| self.check(line))?;
        Ok(text)
    }

    /// The encoding, once it is known not to be Unicode.
    pub fn guess(&self) -> Option<Guess> {
        self.encoding().filter(|it| ![UTF_8, UTF_16LE, UTF_16BE].contains(it)).map(Guess)
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.decoder.as_ref().map(encoding_rs::Decoder::encoding)
    }

    /// Adds the ASCII before the sample to `text`, and returns the bytes that follow the sample.
    fn take_sample<'b>(&mut self, mut bytes: &'b [u8], last: bool, text: &mut String) -> &'b [u8] {
        while self.decoder.is_none() {
            let taken = bytes.split_off(..bytes.len().min(SAMPLE - self.sample.len()));
            self.sample.extend(taken.unwrap_or_default());
            // The detector looks at the two letters before an accent.
            let ascii = Encoding::ascii_valid_up_to(&self.sample).saturating_sub(2);
            text.push_str(&UTF_8.decode_without_bom_handling(&self.sample[..ascii]).0);
            self.sample.drain(..ascii);
            let is_full = self.sample.len() == SAMPLE;
            if is_full || last && bytes.is_empty() {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(&self.sample, !is_full);
                // With no hint, short Western names are often taken for other languages'.
                self.decoder =
                    Some(detector.guess(Some(b"fr"), Utf8Detection::Allow).new_decoder());
            } else if bytes.is_empty() {
                break;
            }
        }
        bytes
    }

    /// Refuses a line that would be misread. A program may print one stray NUL.
    fn check(&mut self, text: &str) -> Result<(), DecodeError> {
        self.finished += 1;
        let line = self.finished;
        if text.matches('\0').nth(1).is_some() {
            return Err(DecodeError::Nul { line });
        }
        let Some(encoding) = self.encoding().filter(|_| !text.is_ascii()) else { return Ok(()) };
        if self.is_malformed && text.contains(char::REPLACEMENT_CHARACTER)
            || [UTF_16LE, UTF_16BE].contains(&encoding) && has_paired_letters(text)
        {
            return Err(DecodeError::Malformed { line, encoding: encoding.name() });
        }
        if encoding.is_single_byte() {
            match str::from_utf8(&encoding.encode(text).0) {
                Ok(_) => self.has_utf_8 = true,
                Err(_) => _ = self.first_guessed.get_or_insert(line),
            }
        }
        let mixed = self.first_guessed.filter(|_| self.has_utf_8);
        mixed.map_or(Ok(()), |line| Err(DecodeError::Malformed { line, encoding: UTF_8.name() }))
    }
}

/// Whether words were appended to UTF-16 in another encoding. Their bytes pair up as valid
/// characters, so a whole battle would pass for one line of Chinese.
fn has_paired_letters(line: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || b" .,=\0".contains(byte);
    let is_pair = |&unit: &u16| unit > 0xff && unit.to_le_bytes().iter().all(is_letter);
    let units: Vec<u16> = line.encode_utf16().collect();
    units.split(|unit| !is_pair(unit)).any(|run| run.len() >= 8)
}

/// Each line with its end, whether that is LF, CRLF or CR.
#[doc(hidden)]
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = text.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
        let with_end = |end: usize| end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        let (line, rest) = text.split_at(end.map_or(text.len(), with_end));
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

/// The offset of each line, and of the empty one after a last line end.
#[doc(hidden)]
pub fn line_starts(text: &str) -> Vec<usize> {
    let ended = lines(text).filter(|line| line.ends_with(['\r', '\n']));
    let ends = ended.scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    std::iter::once(0).chain(ends).collect()
}
