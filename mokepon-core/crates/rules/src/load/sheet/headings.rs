//! Which of a creature's keys each column holds.

use std::collections::BTreeMap;

use super::cells::{Cell, Row};
use super::numbers::is_figure;
use super::recognise::Sheet;
use crate::load::diagnostic::Diagnostics;
use crate::load::keys;
use crate::text::{UnknownName, quote, spelling};

pub(super) const NAME: &str = "name";

/// A creature's keys, in the order in which they are written.
pub(super) const FIELDS: [&str; 13] = [
    NAME, "type", "hp", "energy", "strength", "accuracy", "defence", "dodge", "speed", "interval",
    "skills", "traits", "carries",
];

/// The key that a heading stands for.
pub(super) fn field(heading: &str) -> Option<&'static str> {
    let heading = spelling(heading);
    let heading = if heading == "types" { "type" } else { &heading };
    FIELDS.into_iter().find(|&field| field == heading)
}

pub(super) fn is_list(field: &str) -> bool {
    ["type", "skills", "traits", "carries"].contains(&field)
}

pub(super) fn is_number(field: &str) -> bool {
    field != NAME && !is_list(field)
}

/// Whether a row can only be headings: it has `name` and another key.
pub(super) fn are_headings(row: &Row) -> bool {
    let fields = || row.cells.iter().filter_map(|cell| field(&cell.text));
    fields().any(|it| it == NAME) && fields().any(|it| it != NAME)
}

/// The headings over one block of rows.
pub(super) struct Headings {
    pub row: Row,
    /// By their columns. A heading that is not a key has none.
    pub fields: BTreeMap<usize, &'static str>,
}

impl Headings {
    pub fn of(row: Row) -> Self {
        let entry = |cell: &Cell| Some((cell.address.column, field(&cell.text)?));
        Self { fields: row.cells.iter().filter_map(entry).collect(), row }
    }

    pub fn column(&self, field: &str) -> Option<usize> {
        self.fields.iter().find(|&(_, &it)| it == field).map(|(&column, _)| column)
    }

    /// Reports what is unknown, repeated or missing.
    pub fn check(&self, sheet: &Sheet, report: &Diagnostics) {
        let mut firsts = BTreeMap::new();
        for cell in &self.row.cells {
            match field(&cell.text).map(|field| *firsts.entry(field).or_insert(cell)) {
                Some(first) if first.span != cell.span => report.error(|| {
                    let message = format!("the heading {} is given twice", quote(&cell.text));
                    sheet
                        .fault(cell, message)
                        .at(sheet.place(first))
                        .help("keep one column; a list goes in one cell, as in `Bite | Wait`")
                }),
                None if !keys::is_creature_field(&cell.text) => report.warn(|| {
                    let message =
                        format!("unknown heading {}, so its column is not read", quote(&cell.text));
                    let help = UnknownName::new("heading", &cell.text, FIELDS).help();
                    sheet.fault(cell, message).help(help)
                }),
                _ => {}
            }
        }
        if !firsts.contains_key(NAME) {
            report.error(|| {
                let message = "this table has no column `name`".to_owned();
                sheet
                    .fault(&self.row.cells[0], message)
                    .help("put the heading `name` over the creatures' names")
            });
        }
    }

    /// Whether a row is the next block's headings. One with a figure for a stat is a creature's.
    pub fn give_way_to(&self, row: &Row) -> bool {
        let mut stats = self.fields.iter().filter(|(_, field)| is_number(field));
        are_headings(row)
            && !stats.any(|(&column, _)| row.cell(column).is_some_and(|it| is_figure(&it.text)))
    }

    /// Whether a row is these headings again, as it is where two tables were joined.
    pub fn are_repeated_in(&self, row: &Row) -> bool {
        let repeats = |(cell, heading): (&Cell, &Cell)| {
            cell.address.column == heading.address.column
                && spelling(&cell.text) == spelling(&heading.text)
        };
        row.cells.len() == self.row.cells.len()
            && row.cells.iter().zip(&self.row.cells).all(repeats)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_key_of_a_creature_is_a_heading() {
        let keys = crate::load::known_keys();
        let mut fields: Vec<_> =
            keys.iter().filter_map(|key| key.strip_prefix("mokepon.*.")).collect();
        fields.sort_by_key(|field| super::FIELDS.iter().position(|it| it == field));
        assert_eq!(fields, super::FIELDS);
    }
}
