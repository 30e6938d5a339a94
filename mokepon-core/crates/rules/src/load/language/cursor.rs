//! Steps through a value a word at a time. Every piece keeps its place in the file, for errors.

use unicode_normalization::char::is_combining_mark;

use crate::limits;
use crate::load::field::Field;
use crate::text::{is_blank, quote};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    field: Field<'t>,
    /// What is still to be read. It starts with no blank.
    pub rest: &'t str,
    /// The first word, number or sign of that, which is asked for many times.
    next: Field<'t>,
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || !c.is_ascii() && is_combining_mark(c)
}

impl<'t> Cursor<'t> {
    pub fn new(field: Field<'t>) -> Self {
        Self::at(field, field.text)
    }

    fn at(field: Field<'t>, rest: &'t str) -> Self {
        let word =
            |from: usize| rest[from..].find(|c| !is_in_word(c)).map_or(rest.len(), |at| from + at);
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let len = match word(0) {
            0 if ["<=", ">=", "!=", "==", ".."].iter().any(|sign| rest.starts_with(sign)) => 2,
            0 => rest.chars().next().map_or(0, char::len_utf8),
            len if starts_with_digit(rest)
                && rest[len..].strip_prefix('.').is_some_and(starts_with_digit) =>
            {
                word(len + 1)
            }
            len => len,
        };
        Self { field, rest, next: field.piece(&rest[..len]) }
    }

    /// The next word, number or sign. It is empty at the end.
    pub fn peek(&self) -> Field<'t> {
        self.next
    }

    pub fn take(&mut self) -> Field<'t> {
        let token = self.peek();
        self.skip(token.text.len());
        token
    }

    pub fn skip(&mut self, bytes: usize) {
        *self = Self::at(self.field, self.rest[bytes..].trim_start_matches(is_blank));
    }

    pub fn is_at(&self, words: &[&str]) -> bool {
        let next = self.peek();
        words.iter().any(|word| next.is(word))
    }

    /// Takes the next word if it is this one.
    pub fn eat(&mut self, word: &str) -> bool {
        self.is_at(&[word]).then(|| self.take()).is_some()
    }

    /// Takes the next word if it is in the table.
    pub fn eat_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let next = self.peek();
        let &(_, meaning) = table.iter().find(|(word, _)| next.is(word))?;
        self.take();
        Some(meaning)
    }

    pub fn expect(&mut self, word: &str, help: &str) -> Option<()> {
        if self.eat(word) { Some(()) } else { self.unexpected(&quote(word), help) }
    }

    /// Reports that what comes next is not what is `due`.
    pub fn unexpected<T>(&self, due: &str, help: &str) -> Option<T> {
        let next = self.peek();
        let help =
            if self.is_at(&["&", "!"]) { "write `and`, `or` and `not` as words" } else { help };
        if !self.is_at(&["", "|", ","]) {
            return next.fail(&format!("stands where {due} should"), help);
        }
        let read = self.since(self.field.text);
        let last = if read.text.is_empty() { self.field } else { read.last_word().1 };
        last.fail(&format!("needs {due} after it"), help)
    }

    /// What has been read since the cursor's `rest` was `start`.
    pub fn since(&self, start: &'t str) -> Field<'t> {
        self.field.piece(&start[..start.len() - self.rest.len()])
    }

    /// Takes a name that has no space in it. It may have hyphens, so of `a-b` that is the longest
    /// part that `find` knows. If it knows none, the error is the first word.
    pub fn key<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Result<T, Field<'t>> {
        let run = self.rest.find(|c| !is_in_word(c) && c != '-').unwrap_or(self.rest.len());
        let ends = self.rest[..run].match_indices('-').map(|(at, _)| at).chain([run]);
        self.longest(ends.take(limits::NAME).collect(), find, |_| true).ok_or_else(|| self.take())
    }

    /// Takes a name, which may have spaces and signs in it: the longest that `find` knows, and if
    /// possible one after which the text `goes_on` well.
    pub fn name<T>(
        &mut self,
        find: impl Fn(&str) -> Option<T>,
        goes_on: impl Fn(Self) -> bool,
    ) -> Option<T> {
        let mut ends = Vec::new();
        let mut ahead = *self;
        while !ahead.is_at(&["", "|", ","]) && ends.len() < limits::NAME {
            let token = ahead.peek().text.len();
            ends.push(self.rest.len() - ahead.rest.len() + token);
            ahead.skip(token);
        }
        // `burn 1` is no name in `burn 1..3`.
        let splits_no_number = |after: Self| !after.is_at(&["..", "%", "/", "of"]);
        (self.longest(ends.clone(), &find, goes_on))
            .or_else(|| self.longest(ends, find, splits_no_number))
    }

    fn longest<T>(
        &mut self,
        ends: Vec<usize>,
        find: impl Fn(&str) -> Option<T>,
        goes_on: impl Fn(Self) -> bool,
    ) -> Option<T> {
        // Names compare equal whatever hyphen they end in, which here is a minus.
        let mut ends = ends.into_iter().rev().filter(|&end| !self.rest[..end].ends_with('-'));
        let (found, after) = ends.find_map(|end| {
            let mut after = *self;
            after.skip(end);
            goes_on(after).then(|| Some((find(&self.rest[..end])?, after)))?
        })?;
        *self = after;
        Some(found)
    }

    /// Takes what was meant as a name: the words up to a number, a sign or one of `stops`.
    pub fn unknown_name(&mut self, stops: &[&str]) -> Field<'t> {
        let start = self.rest;
        self.take();
        while self.rest.starts_with(|c: char| c.is_alphabetic() || c == '-') && !self.is_at(stops) {
            self.take();
        }
        self.since(start)
    }

    /// Moves to the end of the step that starts here, to go on after an error in it.
    pub fn skip_step(&mut self) {
        let mut depth = 0_usize;
        while !self.rest.is_empty() && (depth > 0 || !self.is_at(&["|", ",", ")"])) {
            match self.take().text {
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
        }
    }
}
