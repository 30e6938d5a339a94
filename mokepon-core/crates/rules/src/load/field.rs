//! Reads typed values. A reader that fails reports why and returns `None`.

use std::ops::RangeInclusive;

use super::diagnostic::{Diagnostic, Place, Severity};
use super::loader::Role;
use super::parameter::{Number, Parameter};
use super::table::{Slot, Table};
use crate::game::{Fraction, Id, Names, Template, TemplateError};
use crate::limits;
use crate::text::{UnknownName, is_blank, keyword, quote, trim};

/// A key's value, or a piece of it.
#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    pub text: &'t str,
    slot: &'t Slot<'t>,
    table: &'t Table<'t>,
}

/// A type that a whole number of the data is read into.
pub(super) trait Integer: TryFrom<i64> + Into<i64> + Copy {}

impl<T: TryFrom<i64> + Into<i64> + Copy> Integer for T {}

pub(super) fn widened<T: Integer>(range: RangeInclusive<T>) -> RangeInclusive<i64> {
    (*range.start()).into()..=(*range.end()).into()
}

/// The range of a share that is at most `times` × 100%.
pub(super) fn percents(times: u32) -> RangeInclusive<i64> {
    0..=100 * i64::from(times)
}

impl<'t> Field<'t> {
    pub fn new(slot: &'t Slot<'t>, table: &'t Table<'t>) -> Self {
        Self { text: slot.value(), slot, table }
    }

    /// `text` must be a slice of this field's own.
    pub fn piece(self, text: &'t str) -> Self {
        Self { text: trim(text), ..self }
    }

    pub fn is_from_base(self) -> bool {
        self.slot.layer.role == Role::Base
    }

    /// A part of its key as that is written, from 0.
    pub fn key_part(self, place: usize) -> Option<&'t str> {
        self.slot.entry.key.split('.').nth(place)
    }

    /// Its key, if it is all of that key's value.
    pub fn own_key(self) -> Option<String> {
        (self.text.len() == self.slot.value().len())
            .then(|| super::keys::normalise(&self.slot.entry.key))
    }

    pub fn is_under(self, prefix: &str) -> bool {
        super::keys::normalise(&self.slot.entry.key)
            .strip_prefix(prefix)
            .is_some_and(|it| it.starts_with('.'))
    }

    /// Its row, if it is from a spreadsheet.
    pub fn row(self) -> Option<usize> {
        self.slot.address.map(|address| address.row)
    }

    /// Whether the two are from one file.
    pub fn is_beside(self, other: Self) -> bool {
        std::ptr::eq(self.slot.layer, other.slot.layer)
    }

    pub fn place(self) -> Place {
        let (entry, source) = (&self.slot.entry, &self.slot.layer.source);
        let written = &source.text[entry.value_span.clone()];
        // Escapes and continuations only ever push a piece further along in the file.
        let offset = (self.text.as_ptr() as usize).saturating_sub(entry.value.as_ptr() as usize);
        let earlier =
            entry.value.get(..offset).map_or(0, |before| before.matches(self.text).count());
        let mut later = written.match_indices(self.text).skip(earlier).map(|(at, _)| at);
        let start = later.find(|&at| at >= offset).map(|at| entry.value_span.start + at);
        source.place(start.map_or(entry.value_span.clone(), |start| start..start + self.text.len()))
    }

    /// Reports the message and the help that `describe` gives.
    pub fn flag_as(self, severity: Severity, describe: impl FnOnce() -> (String, String)) {
        self.table.report.add(severity, || {
            let (message, help) = describe();
            Diagnostic::new(self.slot.locate(message)).at(self.place()).help(help)
        });
    }

    pub fn warn(self, message: String, help: &str) {
        self.flag_as(Severity::Warning, || (message, help.to_owned()));
    }

    /// Reports "`text` {complaint}".
    pub fn fail<T>(self, complaint: &str, help: impl Into<String>) -> Option<T> {
        self.refuse(complaint, help.into());
        None
    }

    fn refuse(self, complaint: &str, help: String) {
        self.flag_as(Severity::Error, || {
            (format!("{} {complaint}", quote(self.text)), self.with_hints(help))
        });
    }

    /// Adds a word on the habits of other formats that this value shows.
    fn with_hints(self, mut help: String) -> String {
        if self.text.contains(" #") {
            help += "; a comment needs a line of its own";
        }
        if self.slot.value().starts_with(['"', '“']) {
            help += "; values take no quotes";
        }
        let is_grouped = |(_, last): (&str, &str)| last.len() == 3 && last.parse::<u16>().is_ok();
        let may_be_list = self.row().is_some() || help.contains("choose from");
        if self.row().is_some() && self.text.rsplit_once(['.', ',']).is_some_and(is_grouped) {
            help += "; write it with no thousands separator";
        } else if may_be_list && self.text.contains([';', '/']) && !help.contains("whole number") {
            help += "; a list has `|` between its entries";
        }
        help
    }

    /// Reports that this value is at odds with an earlier one.
    pub fn clash(self, earlier: Self, message: String) {
        self.table.report.error(|| {
            Diagnostic::new(self.slot.locate(message)).at(self.place()).at(earlier.place())
        });
    }

    pub fn unknown<T>(self, error: impl FnOnce() -> UnknownName) -> Option<T> {
        self.flag_as(Severity::Error, || {
            let error = error();
            (
                format!("there is no {} {}", error.kind, quote(&error.name)),
                self.with_hints(error.help()),
            )
        });
        None
    }

    /// A whole number, which is one of the game's parameters.
    pub fn number<T: Integer>(self, range: RangeInclusive<T>) -> Option<T> {
        let number = self.plain_number(range.clone())?;
        self.note_parameter(Number::Whole(number.into()), widened(range));
        Some(number)
    }

    /// Lists the value of a formula or of a skill's own number as a parameter, if it is a plain one.
    pub fn note_named_number(self) {
        let most = i64::from(limits::OWN_STAT);
        match Number::parse(self.text) {
            Some(Number::Whole(whole)) => {
                let lowest = if whole < 0 { -most.max(-whole) } else { 0 };
                self.note_parameter(Number::Whole(whole), lowest..=most.max(whole));
            }
            Some(share) => self.note_parameter(share, 0..=most.max(share.rounded())),
            None => {}
        }
    }

    pub fn plain_number<T: Integer>(self, range: RangeInclusive<T>) -> Option<T> {
        let range = widened(range);
        let allowed = || {
            let key = quote(&self.slot.entry.key);
            format!("{key} takes a whole number from {} to {}", range.start(), range.end())
        };
        // Word processors turn a hyphen into a minus sign or a dash.
        let Ok(number) = self.text.replace(['−', '–'], "-").parse::<i128>() else {
            return self.fail("is not a whole number", allowed());
        };
        let Some(number) = i64::try_from(number).ok().filter(|it| range.contains(it)) else {
            return self.fail("is out of range", allowed());
        };
        number.try_into().ok()
    }

    /// A fraction from 0 to `times` × 100%.
    pub fn fraction(self, times: u32) -> Option<Fraction> {
        let allowed =
            format!("write 0% to {times}00% with at most two decimals, or a fraction like 1/3");
        match Fraction::parse(self.text) {
            Some(fraction) if fraction <= Fraction::whole(times) => {
                self.note_parameter(Number::Share(fraction), percents(times));
                Some(fraction)
            }
            Some(_) => self.fail("is out of range", allowed),
            None => self.fail("is not a percentage", allowed),
        }
    }

    /// Lists this piece among the game's parameters.
    pub fn note_parameter(self, number: Number, range: RangeInclusive<i64>) {
        self.table.list(|| {
            let value = self.slot.value();
            let start = self.text.as_ptr() as usize - value.as_ptr() as usize;
            let (before, after) = (&value[..start], value[start + self.text.len()..].to_owned());
            // The sign of an adjustment such as `-1` is read apart from its number.
            let (before, number, range) = match before.strip_suffix('-') {
                Some(before) => (before, Number::Whole(-number.rounded()), -range.end()..=-1),
                None => (before, number, range),
            };
            let whole = Parameter::new(&self.slot.entry.key, number, range);
            Parameter { before: before.to_owned(), after, ..whole }
        });
    }

    pub fn keyword<T: Copy>(self, kind: &'static str, words: &[(&str, T)]) -> Option<T> {
        keyword(kind, self.text, words).map_or_else(|error| self.unknown(|| error), Some)
    }

    pub fn switch(self) -> Option<bool> {
        if self.is("on") || self.is("off") {
            return self.fail("is not an answer", format!("write `{}`", self.is("on")));
        }
        self.keyword("answer", &[("true", true), ("false", false), ("yes", true), ("no", false)])
    }

    pub fn id<I: Id>(self, names: &Names<I>) -> Option<I> {
        names.get(self.text).or_else(|| self.unknown(|| names.unknown(self.text)))
    }

    pub fn name(self) -> Option<String> {
        if self.text.contains(|c: char| c.is_control() || c == '|' || c == ',') {
            return self.fail("cannot be a name", "a name has no `|`, `,` or control characters");
        }
        if self.text.chars().count() > limits::NAME {
            return self
                .fail("is too long", format!("a name has at most {} characters", limits::NAME));
        }
        let quoted = self.text.starts_with(['"', '“']) && self.text.ends_with(['"', '”']);
        if quoted || self.text.contains(" #") {
            let help = "values take no quotes, and a comment needs a line of its own";
            self.warn(format!("all of {} is the name", quote(self.text)), help);
        }
        Some(self.text.to_owned())
    }

    /// The entries between bars or commas.
    pub fn list(self, most: usize) -> Vec<Self> {
        self.bounded(self.text.split(['|', ',']), most)
    }

    /// A list that must name at least one of a kind.
    pub fn filled(self, most: usize, kind: &str) -> Vec<Self> {
        let entries = self.list(most);
        if entries.is_empty() {
            self.fail::<()>("is an empty list", format!("name at least one {kind}"));
        }
        entries
    }

    /// The entries between bars, which may hold commas.
    pub fn between_bars(self, most: usize) -> Vec<Self> {
        self.bounded(self.text.split('|'), most)
    }

    fn bounded(self, pieces: impl Iterator<Item = &'t str>, most: usize) -> Vec<Self> {
        let mut entries =
            pieces.map(|text| self.piece(text)).filter(|entry| !entry.text.is_empty());
        let kept = entries.by_ref().take(most).collect();
        if let Some(extra) = entries.next() {
            extra.fail::<()>("is one too many", format!("this list has at most {most} entries"));
        }
        kept
    }

    /// A list of names, none of them twice.
    pub fn ids<I: Id + PartialEq>(self, names: &Names<I>, most: usize) -> Vec<I> {
        let mut ids = Vec::new();
        for entry in self.list(most) {
            match entry.id(names) {
                Some(id) if ids.contains(&id) => {
                    _ = entry.fail::<()>("is listed twice", "leave one out")
                }
                id => ids.extend(id),
            }
        }
        ids
    }

    /// The first word, and the rest.
    pub fn first_word(self) -> (Self, Self) {
        let (word, rest) = self.text.split_at(self.text.find(is_blank).unwrap_or(self.text.len()));
        (self.piece(word), self.piece(rest))
    }

    /// Whether this is that word, in any letter case.
    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// What stands before the first `word`, and what stands after it.
    pub fn around(self, word: &str) -> Option<(Self, Self)> {
        let rests = std::iter::successors(Some(self), |rest| Some(rest.first_word().1));
        let rest =
            rests.take_while(|it| !it.text.is_empty()).find(|it| it.first_word().0.is(word))?;
        Some((self.piece(&self.text[..self.text.len() - rest.text.len()]), rest.first_word().1))
    }

    /// All but the last word, and the last word.
    pub fn last_word(self) -> (Self, Self) {
        let (rest, word) = self.text.split_at(self.text.rfind(is_blank).unwrap_or(0));
        (self.piece(rest), self.piece(word))
    }

    /// A name with perhaps a word after it, as in `iron axe 2`.
    pub fn id_and_rest<I: Id>(self, names: &Names<I>) -> Option<(I, Option<Self>)> {
        let (name, last) = self.last_word();
        let ends_in_number = last.text.starts_with(|c: char| c.is_ascii_digit());
        if names.get(self.text).is_none() && (ends_in_number || names.get(name.text).is_some()) {
            return Some((name.id(names)?, Some(last)));
        }
        Some((self.id(names)?, None))
    }

    pub fn template(self, placeholders: &str) -> Option<Template> {
        if self.text.len() > limits::MESSAGE {
            return self
                .fail("is too long", format!("a message has at most {} bytes", limits::MESSAGE));
        }
        if self.text.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
            return self
                .fail("holds a control character", "a message may hold only `\\n` and `\\t`");
        }
        match Template::parse(self.text, placeholders) {
            Ok(template) => Some(template),
            Err(TemplateError::Unclosed) => {
                self.fail("has a `{` with no `}`", "write `{{` for a brace")
            }
            Err(TemplateError::Unknown(error)) => self.unknown(|| error),
        }
    }

    /// Wordings between bars.
    pub fn templates(self, placeholders: &str) -> Vec<Template> {
        let wordings = self.between_bars(limits::LIST);
        wordings.into_iter().filter_map(|wording| wording.template(placeholders)).collect()
    }
}
