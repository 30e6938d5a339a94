//! Which of a creature's keys each column holds.

use std::collections::BTreeMap;

use super::cells::{Cell, Row};
use super::recognise::Sheet;
use crate::load::diagnostic::Severity;
use crate::load::keys;
use crate::load::report::Report;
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

pub(super) fn is_number(field: &str) -> bool {
    ![NAME, "type", "skills", "traits", "carries"].contains(&field)
}

/// The headings by their columns. One that is not a key has no field.
pub(super) struct Headings<'a> {
    pub by_column: BTreeMap<usize, (&'a Cell, Option<&'static str>)>,
    pub name_column: usize,
}

impl<'a> Headings<'a> {
    /// Reports what is unknown or repeated. Returns nothing if no column holds the names.
    pub fn read(sheet: &'a Sheet, report: &Report) -> Option<Self> {
        let (mut by_column, mut firsts) = (BTreeMap::new(), BTreeMap::new());
        for cell in &sheet.headings.cells {
            let field = field(&cell.text);
            by_column.insert(cell.address.column, (cell, field));
            match field.map(|field| *firsts.entry(field).or_insert(cell)) {
                Some(first) if first.span != cell.span => report.add(Severity::Error, || {
                    let message = format!("the heading {} is given twice", quote(&cell.text));
                    (sheet.fault(Severity::Error, cell, message).also_at(sheet.place(first)))
                        .help("keep one column; a list goes in one cell, as in `Bite | Wait`")
                }),
                None if !keys::is_creature_field(&cell.text) => {
                    report.add(Severity::Warning, || {
                        let message = format!(
                            "unknown heading {}, so its column is not read",
                            quote(&cell.text)
                        );
                        let help = UnknownName::new("heading", &cell.text, FIELDS).help();
                        sheet.fault(Severity::Warning, cell, message).help(help)
                    })
                }
                _ => {}
            }
        }
        let Some(name) = firsts.get(NAME) else {
            report.add(Severity::Error, || {
                let message = "this table has no column `name`".to_owned();
                (sheet.fault(Severity::Error, &sheet.headings.cells[0], message))
                    .help("put the heading `name` over the creatures' names")
            });
            return None;
        };
        Some(Self { name_column: name.address.column, by_column })
    }

    /// Whether a row is these headings again, as it is where two tables were joined.
    pub fn are_repeated_in(&self, row: &Row) -> bool {
        let repeats = |(cell, (heading, _)): (&Cell, &(&Cell, _))| {
            cell.address.column == heading.address.column
                && spelling(&cell.text) == spelling(&heading.text)
        };
        row.cells.len() == self.by_column.len()
            && row.cells.iter().zip(self.by_column.values()).all(repeats)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_key_of_a_creature_is_a_heading() {
        let keys = crate::known_keys();
        let mut fields: Vec<_> =
            keys.iter().filter_map(|key| key.strip_prefix("mokepon.*.")).collect();
        fields.sort_by_key(|field| super::FIELDS.iter().position(|it| it == field));
        assert_eq!(fields, super::FIELDS);
    }
}
