//! What a build tool or a logger puts before every line: `[java] `, `10:20:03.123 INFO - `.

/// The form of a prefix: its punctuation, with any word or number where it had one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prefix {
    marks: Vec<Mark>,
    /// The prefix as it was seen. One that is a part of the line's first word must be just this.
    seen: String,
}

/// A sign, or `None` for any word.
type Mark = Option<char>;

/// The first mark of a text, and what follows it. A dotted name is one word.
fn next_mark(text: &str) -> Option<(Mark, &str)> {
    let text = text.trim_start();
    let first = text.chars().next()?;
    if !first.is_alphanumeric() {
        return Some((Some(first), &text[first.len_utf8()..]));
    }
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || "._$".contains(c));
    Some((None, rest))
}

impl Prefix {
    pub fn of(seen: &str) -> Self {
        let marks = std::iter::successors(next_mark(seen), |&(_, rest)| next_mark(rest));
        Self { marks: marks.map(|(mark, _)| mark).collect(), seen: seen.to_owned() }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// The rest of a line that starts with such a prefix.
    pub fn strip<'l>(&self, line: &'l str) -> Option<&'l str> {
        let by_form = || {
            self.marks.iter().try_fold(line, |rest, &wanted| {
                next_mark(rest).filter(|&(mark, _)| mark == wanted).map(|(_, rest)| rest)
            })
        };
        let but_for_digits = || {
            self.seen.chars().try_fold(line, |rest, seen| match seen {
                '0'..='9' => Some(rest.trim_start_matches(|c: char| c.is_ascii_digit())),
                _ => rest.strip_prefix(seen),
            })
        };
        let is_glued = self.seen.ends_with(|c: char| c.is_ascii_digit());
        let as_seen =
            if is_glued { but_for_digits() } else { line.strip_prefix(self.seen.as_str()) };
        as_seen.or_else(by_form).map(str::trim_start)
    }
}
