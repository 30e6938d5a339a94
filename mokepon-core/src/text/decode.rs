//! Bytes to text, and text to lines.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
