//! Tells a table from a properties file by its content, and finds its headings.

use super::cells::{Cell, Row, Rows};
use super::headings::{NAME, field};
use crate::load::diagnostic::{Diagnostic, Place, Severity};
use crate::load::keys;
use crate::load::layer::{Layer, Role};
use crate::properties::{self, Entry};
use crate::text::{is_blank, trim};

const DELIMITERS: [u8; 4] = *b",;\t|";
const FILE_ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xls", "xlsx", "xlsm", "ods", "numbers"];
/// The filled rows among which the headings are looked for.
const MOST_TITLES: usize = 100;

/// A layer that is a table of creatures.
pub(in crate::load) struct Sheet<'a> {
    pub(super) layer: &'a Layer,
    pub(super) headings: Row,
    /// The offset of the first row.
    start: usize,
    pub(super) delimiter: u8,
}

impl<'a> Sheet<'a> {
    /// A file with even one key is a properties file, whatever its other lines look like.
    pub fn recognise(layer: &'a Layer) -> Option<Self> {
        let text = &layer.source.text;
        let mut entries = properties::entries(text).peekable();
        if layer.role != Role::File
            || entries.peek().is_none()
            || entries.any(|it| is_key(&it, text))
        {
            return None;
        }
        let (start, declared) = declared_delimiter(text).unzip();
        let start = start.unwrap_or(0);
        let candidates = declared.into_iter().chain(DELIMITERS).flat_map(|delimiter| {
            let rows = Rows::new(&layer.source, start, delimiter).take(MOST_TITLES);
            rows.map(move |headings| Self { layer, headings, start, delimiter })
        });
        let scored = candidates.filter_map(|sheet| Some((score(&sheet.headings)?, sheet)));
        let (score, sheet) = scored.min_by_key(|&(score, _)| std::cmp::Reverse(score))?;
        // A sentence may have one such word between its commas, but has no rows under it.
        let is_prose = score == (1, false) && !sheet.rows().any(|row| row.cells.len() > 1);
        (!is_prose).then_some(sheet)
    }

    /// The rows below the headings.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        let top = self.headings.cells[0].address.row;
        let rows = Rows::new(&self.layer.source, self.start, self.delimiter);
        rows.skip_while(move |row| row.cells[0].address.row <= top)
    }

    pub(super) fn place(&self, cell: &Cell) -> Place {
        self.layer.source.place(cell.span.clone())
    }

    pub(super) fn fault(&self, severity: Severity, cell: &Cell, message: String) -> Diagnostic {
        Diagnostic::new(severity, format!("{}: {message}", cell.address), Some(self.place(cell)))
    }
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
fn score(row: &Row) -> Option<(usize, bool)> {
    let mut fields: Vec<_> = row.cells.iter().filter_map(|cell| field(&cell.text)).collect();
    fields.sort_unstable();
    fields.dedup();
    let has_enough = !fields.is_empty() && row.cells.len() > 1;
    (has_enough && !row.cells[0].text.contains('=')).then(|| (fields.len(), fields.contains(&NAME)))
}
