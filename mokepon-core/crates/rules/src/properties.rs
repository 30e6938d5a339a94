//! A reader for `java.util.Properties` files that remembers where each entry stood.
//!
//! It departs from Java in two ways: a no-break space or a stray byte order mark counts as white
//! space, and a lone surrogate is a fault.

use std::ops::Range;

/// One `key = value` entry. Spans are byte offsets into the text that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The key, with escapes resolved.
    pub key: String,
    /// The value, with escapes resolved and continued lines joined.
    pub value: String,
    /// Where the key stands.
    pub key_span: Range<usize>,
    /// Where the value stands, across all its lines.
    pub value_span: Range<usize>,
    /// The first escape that could not be read. It is kept in the key or value as plain text.
    pub fault: Option<BadEscape>,
}

/// An escape that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadEscape {
    /// What is wrong with it.
    pub kind: EscapeError,
    /// Where it stands.
    pub span: Range<usize>,
}

/// What is wrong with an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EscapeError {
    /// `\u` without four hexadecimal digits.
    #[error("a backslash before `u` starts an escape, which needs four hexadecimal digits")]
    MalformedEscape,
    /// Half of a surrogate pair.
    #[error("this escape is a lone surrogate, which is half of a character")]
    LoneSurrogate,
}

/// Reads the entries of a file, in order, duplicates included.
///
/// ```
/// let entry = mokepon_rules::properties::entries("# a comment\nhp : 120").next().unwrap();
/// assert_eq!((entry.key.as_str(), entry.value.as_str()), ("hp", "120"));
/// ```
pub fn entries(text: &str) -> impl Iterator<Item = Entry> {
    let mut cursor = Cursor { text, at: 0, fault: None };
    std::iter::from_fn(move || cursor.entry())
}

/// One line that [`entries`] reads back as this key and value.
#[doc(hidden)]
pub fn line(key: &str, value: &str) -> String {
    let escape = |text: &str, special: &dyn Fn(usize, char) -> bool| {
        let mut escaped = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            match c {
                '\n' => escaped += "\\n",
                '\r' => escaped += "\\r",
                c if c == '\\' || special(at, c) => escaped.extend(['\\', c]),
                c => escaped.push(c),
            }
        }
        escaped
    };
    let key = escape(key, &|_, c| is_space(c) || matches!(c, '=' | ':' | '#' | '!'));
    format!("{key}={}\n", escape(value, &|at, c| at == 0 && is_space(c)))
}

/// A remark for a file, in lines of the usual width.
#[doc(hidden)]
pub fn comment(text: &str) -> String {
    const WIDTH: usize = 98;
    let mut lines = vec!["#".to_owned()];
    for word in crate::text::printable(text).split(' ') {
        if lines
            .last()
            .is_some_and(|line| line.chars().count() + word.chars().count() >= WIDTH && line != "#")
        {
            lines.push("#".to_owned());
        }
        lines.last_mut().into_iter().for_each(|line| line.extend([" ", word]));
    }
    lines.join("\n") + "\n"
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\x0c' | '\u{a0}' | '\u{202f}' | '\u{feff}')
}

pub(crate) fn ends_key(c: char) -> bool {
    is_space(c) || c == '=' || c == ':'
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

#[derive(Clone)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
    fault: Option<BadEscape>,
}

impl<'a> Cursor<'a> {
    fn entry(&mut self) -> Option<Entry> {
        loop {
            self.skip(|c| is_space(c) || is_line_end(c));
            match self.peek() {
                Some('#' | '!') => self.skip(|c| !is_line_end(c)),
                Some(_) => break,
                None if self.rest().is_empty() => return None,
                None => {}
            }
        }
        let (key, key_span) = self.read_until(ends_key);
        self.skip_spaces();
        if matches!(self.peek(), Some('=' | ':')) {
            self.at += 1;
            self.skip_spaces();
        }
        let (value, value_span) = self.read_until(|_| false);
        Some(Entry { key, value, key_span, value_span, fault: self.fault.take() })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(skipped).len();
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(is_space) {
            self.skip(is_space);
        }
    }

    /// The next character of the logical line, after stepping over any continuation.
    fn peek(&mut self) -> Option<char> {
        while let Some(after) = self.rest().strip_prefix('\\') {
            let line_end = match after.as_bytes() {
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                [] => 0,
                _ => break,
            };
            self.at += 1 + line_end;
            self.skip(is_space);
        }
        self.rest().chars().next().filter(|&c| !is_line_end(c))
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn read_until(&mut self, ends: impl Fn(char) -> bool) -> (String, Range<usize>) {
        let (mut read, mut span) = (String::new(), self.at..self.at);
        while let Some(c) = self.peek().filter(|&c| !ends(c)) {
            if c == '\\' {
                self.at += 1;
                read.push(self.escape());
            } else {
                let rest = self.rest();
                let plain = rest.find(|c| c == '\\' || is_line_end(c) || ends(c));
                let plain = &rest[..plain.unwrap_or(rest.len())];
                self.at += plain.len();
                read.push_str(plain);
            }
            span.end = self.at;
        }
        (read, span)
    }

    fn escape(&mut self) -> char {
        let start = self.at - 1;
        let escaped = self.rest().chars().next().unwrap_or('\\');
        self.at += escaped.len_utf8();
        match escaped {
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            'f' => '\x0c',
            'u' => {
                let mut ahead = self.clone();
                match ahead.code_point() {
                    Ok(c) => {
                        self.at = ahead.at;
                        return c;
                    }
                    Err(kind) => self.fault.get_or_insert(BadEscape { kind, span: start..self.at }),
                };
                'u'
            }
            other => other,
        }
    }

    fn code_point(&mut self) -> Result<char, EscapeError> {
        let first = self.code_unit().ok_or(EscapeError::MalformedEscape)?;
        if let Some(c) = char::from_u32(first.into()) {
            return Ok(c);
        }
        let escape_follows = self.next() == Some('\\') && self.next() == Some('u');
        let second = self.code_unit().filter(|_| escape_follows);
        let pair = second.and_then(|second| char::decode_utf16([first, second]).next()?.ok());
        pair.ok_or(EscapeError::LoneSurrogate)
    }

    fn code_unit(&mut self) -> Option<u16> {
        (0..4).try_fold(0, |unit, _| Some(unit << 4 | self.next()?.to_digit(16)? as u16))
    }
}
