//! Which of a creature's keys each column holds.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::cells::{Cell, Row};
use super::numbers::is_figure;
use super::recognise::Sheet;
use crate::load::diagnostic::Diagnostics;
use crate::load::keys;
use crate::load::loader::Layer;
use crate::properties;
use crate::text::{UnknownName, fold, quote, spelling, trim};

pub(super) const NAME: &str = "name";

/// A creature's keys, in the order in which they are written.
pub(super) const FIELDS: [&str; 13] = [
    NAME, "type", "hp", "energy", "strength", "accuracy", "defence", "dodge", "speed", "interval",
    "skills", "traits", "carries",
];

/// The keys that can be headings: [`FIELDS`], and the stats that the data makes.
pub(super) struct Fields {
    /// As keys spell them, by their folded names.
    stats: BTreeMap<String, String>,
}

impl Fields {
    /// A layer may make a stat for a table that lies under it.
    pub fn of(layers: &[Layer]) -> Self {
        let entries = layers.iter().flat_map(|layer| properties::entries(&layer.source.text));
        let stats = entries.filter(|entry| !trim(&entry.value).is_empty()).filter_map(|entry| {
            let key = keys::normalise(&entry.key);
            let name = key.strip_prefix("stat.")?.strip_suffix(".default")?;
            (!FIELDS.contains(&name)).then(|| (fold(name), name.to_owned()))
        });
        Self { stats: stats.collect() }
    }

    /// The key that a heading stands for.
    pub fn get(&self, heading: &str) -> Option<&str> {
        let heading = fold(heading);
        let usual = if heading == "types" { "type" } else { &heading };
        let stat = self.stats.get(&heading).map(String::as_str);
        stat.or_else(|| FIELDS.into_iter().find(|&field| field == usual))
    }

    /// Whether a row can only be headings: it has `name` and another key.
    pub fn are_headings(&self, row: &Row) -> bool {
        let fields = || row.cells.iter().filter_map(|cell| self.get(&cell.text));
        fields().any(|it| it == NAME) && fields().any(|it| it != NAME)
    }

    fn help(&self, heading: &str) -> String {
        let known = FIELDS.into_iter().chain(self.stats.values().map(String::as_str));
        let key = quote(&format!("stat.{}.default = 0", spelling(heading)));
        let choices = UnknownName::new("heading", heading, known).help();
        format!("{choices}; {key} in a data file or a patch would make it a stat")
    }
}

pub(super) fn is_list(field: &str) -> bool {
    ["type", "skills", "traits", "carries"].contains(&field)
}

pub(super) fn is_number(field: &str) -> bool {
    field != NAME && !is_list(field)
}

/// The headings over one block of rows.
pub(super) struct Headings {
    pub row: Row,
    /// By their columns. A heading that is not a key has none.
    pub fields: BTreeMap<usize, String>,
}

impl Headings {
    pub fn of(row: Row, fields: &Fields) -> Self {
        let entry = |cell: &Cell| Some((cell.address.column, fields.get(&cell.text)?.to_owned()));
        Self { fields: row.cells.iter().filter_map(entry).collect(), row }
    }

    pub fn column(&self, field: &str) -> Option<usize> {
        self.fields.iter().find(|&(_, it)| it == field).map(|(&column, _)| column)
    }

    /// Reports what is unknown, repeated or missing.
    pub fn check(&self, sheet: &Sheet, report: &Diagnostics) {
        let mut firsts = HashMap::default();
        for cell in &self.row.cells {
            match sheet.fields.get(&cell.text).map(|field| *firsts.entry(field).or_insert(cell)) {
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
                    sheet.fault(cell, message).help(sheet.fields.help(&cell.text))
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
    pub fn give_way_to(&self, row: &Row, fields: &Fields) -> bool {
        let mut stats = self.fields.iter().filter(|(_, field)| is_number(field));
        fields.are_headings(row)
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
