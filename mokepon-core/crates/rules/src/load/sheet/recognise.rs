//! Tells a table from a properties file by its content, and finds its headings.

use std::ops::Range;

use super::cells::{Cell, Row, Rows};
use super::headings::{Fields, Headings, NAME};
use crate::load::diagnostic::{Diagnostic, Place};
use crate::load::keys;
use crate::load::loader::{Layer, Role};
use crate::order::Order;
use crate::properties::{self, Entry};
use crate::text::{is_blank, trim};

pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";
const FILE_ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xls", "xlsx", "xlsm", "ods", "numbers"];
/// The filled rows among which the headings are looked for.
const MOST_TITLES: usize = 100;

/// A layer that is a table of creatures.
pub(in crate::load) struct Sheet<'a> {
    pub(super) layer: &'a Layer,
    pub(super) fields: Fields,
    /// The first headings.
    pub(super) headings: Headings,
    /// The offset of the first row.
    start: usize,
    pub(super) delimiter: u8,
    /// The lines that look like keys, and are in no creature's row.
    pub(super) keys: Vec<Range<usize>>,
}

impl<'a> Sheet<'a> {
    /// A file with keys is a table only if it has sure headings, and no fewer rows than keys.
    /// `layers` are all of the game's.
    pub fn recognise(layer: &'a Layer, layers: &[Layer]) -> Option<Self> {
        let text = &layer.source.text;
        let entries = || properties::entries(text);
        if layer.role != Role::File || entries().take(MOST_TITLES).all(|it| is_key(&it, text)) {
            return None;
        }
        let mut sheet = Self::by_headings(layer, Fields::of(layers))?;
        sheet.keys = entries().filter(|it| is_key(it, text)).map(|it| it.key_span).collect();
        if sheet.keys.is_empty() {
            return Some(sheet);
        }
        if !sheet.fields.are_headings(&sheet.headings.row) || is_comment(&sheet.headings.row) {
            return None;
        }
        let rows: Vec<_> = sheet.rows_of_creatures().collect();
        sheet.keys.retain(|key| {
            let next = rows.partition_point(|row| row.end <= key.start);
            !rows.get(next).is_some_and(|row| row.contains(&key.start))
        });
        (sheet.keys.len() <= rows.len()).then_some(sheet)
    }

    /// The row with the most of a creature's keys tells the delimiter.
    fn by_headings(layer: &'a Layer, fields: Fields) -> Option<Self> {
        let (start, declared) = declared_delimiter(&layer.source.text).unzip();
        let start = start.unwrap_or(0);
        let top = |delimiter| Rows::new(&layer.source, start, delimiter).take(MOST_TITLES);
        let known = &fields;
        let scored = declared.into_iter().chain(DELIMITERS).flat_map(|delimiter| {
            top(delimiter).filter_map(move |row| Some((score(&row, known)?, delimiter, row)))
        });
        let (score, delimiter, best) =
            scored.min_by_key(|&(score, ..)| std::cmp::Reverse(score))?;
        // Earlier headings count if a row of cells is under them, and are otherwise a title.
        let above: Vec<_> = top(delimiter).take_while(|it| it.span() != best.span()).collect();
        let first = above.windows(2).position(|pair| {
            fields.are_headings(&pair[0]) && !is_comment(&pair[0]) && pair[1].cells.len() > 1
        });
        let row = first.and_then(|at| above.into_iter().nth(at)).unwrap_or(best);
        let headings = Headings::of(row, &fields);
        let sheet = Self { layer, fields, headings, start, delimiter, keys: Vec::new() };
        // A sentence or a comment may have such words between its commas, but has no rows under it.
        let is_doubtful = score == (1, false) || is_comment(&sheet.headings.row);
        let is_prose = is_doubtful && !sheet.rows().any(|row| row.cells.len() > 1);
        (!is_prose).then_some(sheet)
    }

    /// The rows above the first headings.
    pub(super) fn titles(&self) -> impl Iterator<Item = Row> {
        let rows = Rows::new(&self.layer.source, self.start, self.delimiter);
        rows.take_while(|row| row.span().start < self.headings.row.span().start)
    }

    /// The rows below the first headings.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        let rows = Rows::new(&self.layer.source, self.start, self.delimiter);
        rows.skip_while(|row| row.span().start <= self.headings.row.span().start)
    }

    /// Where the rows are that have a name and more.
    fn rows_of_creatures(&self) -> impl Iterator<Item = Range<usize>> {
        let column = self.headings.column(NAME);
        let is_named = move |row: &Row| {
            column.and_then(|column| row.cell(column)).is_some_and(|name| !self.is_key(name))
        };
        let rows = self.rows().filter(|row| row.cells.len() > 1 && !is_comment(row));
        rows.filter(is_named).map(|row| row.span())
    }

    /// Whether a cell starts one of its [`keys`](Self::keys).
    pub(super) fn is_key(&self, cell: &Cell) -> bool {
        self.keys.binary_search_by_key(&cell.span.start, |key| key.start).is_ok()
    }

    pub(super) fn place(&self, cell: &Cell) -> Place {
        self.layer.source.place(cell.span.clone())
    }

    pub(super) fn fault(&self, cell: &Cell, message: String) -> Diagnostic {
        Diagnostic::new(format!("{}: {message}", cell.address)).at(self.place(cell))
    }
}

/// A lone `#` is the heading over row numbers.
fn is_comment(row: &Row) -> bool {
    row.cells[0].text.strip_prefix(['#', '!']).is_some_and(|rest| !rest.is_empty())
}

/// Whether a line could change a game, or was plainly meant to.
fn is_key(entry: &Entry, text: &str) -> bool {
    let has_sign = text[entry.key_span.end..entry.value_span.start].contains('=');
    let is_one_cell = |part: &str| !part.contains([',', ';', '"']);
    let Some((kind, rest)) = entry.key.split_once('.') else {
        return has_sign && keys::is_kind(&entry.key);
    };
    match has_sign {
        true => is_one_cell(&entry.key) || keys::is_kind(kind),
        // A title may be a file's name, such as `Team.xlsx`, or start with a sentence.
        false => {
            let last = rest.rsplit('.').next().unwrap_or(rest);
            let is_title =
                !rest.contains('.') && FILE_ENDINGS.iter().any(|it| it.eq_ignore_ascii_case(last));
            is_one_cell(last) && !last.is_empty() && !is_title && keys::is_kind(kind)
        }
    }
}

/// The end of a first line such as `sep=;`, and the delimiter that it names.
fn declared_delimiter(text: &str) -> Option<(usize, u8)> {
    let (line, _) = text.split_once(['\r', '\n'])?;
    let (word, value) = line.trim_start_matches(|c| is_blank(c) || c == '"').split_once('=')?;
    let delimiter = value.bytes().next().filter(|&byte| byte.is_ascii() && byte != b'"')?;
    let ending = if text[line.len()..].starts_with("\r\n") { 2 } else { 1 };
    trim(word).eq_ignore_ascii_case("sep").then_some((line.len() + ending, delimiter))
}

/// How many of a creature's keys a row has, and whether `name` is one, if it can be the headings.
fn score(row: &Row, known: &Fields) -> Option<(usize, bool)> {
    let mut fields: Vec<_> = row.cells.iter().filter_map(|cell| known.get(&cell.text)).collect();
    fields.order();
    fields.dedup();
    let has_enough = !fields.is_empty() && row.cells.len() > 1;
    (has_enough && !row.cells[0].text.contains('=')).then(|| (fields.len(), fields.contains(&NAME)))
}
