//! Lays each row over the creature that it names, or adds a new one.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{Cell, Row};
use super::headings::{Headings, NAME, is_number};
use super::numbers;
use super::recognise::Sheet;
use crate::limits;
use crate::load::diagnostic::{Diagnostic, Severity};
use crate::load::report::Report;
use crate::load::section::Named;
use crate::load::table::{Slot, Table};
use crate::properties::Entry;
use crate::prose::listed;
use crate::text::{fold, nearest, quote, spelling};

/// Each creature's number, by its name.
struct Numbers {
    by_spelling: BTreeMap<String, u128>,
    by_fold: BTreeMap<String, u128>,
    next: u128,
}

impl Numbers {
    fn new(table: &Table) -> Self {
        let by = |form: fn(&str) -> String| {
            table.creature_names().map(|(number, name)| (form(name), number.into())).collect()
        };
        let last = table.numbered("mokepon").last();
        let next = last.map_or(0, |(number, _)| u128::from(number) + 1);
        Self { by_spelling: by(spelling), by_fold: by(fold), next }
    }

    fn get(&self, name: &str) -> Option<u128> {
        self.by_spelling.get(&spelling(name)).or_else(|| self.by_fold.get(&fold(name))).copied()
    }

    fn add(&mut self, name: &str) -> u128 {
        self.by_spelling.insert(spelling(name), self.next);
        self.next += 1;
        self.next - 1
    }
}

impl<'a> Sheet<'a> {
    /// Files each filled cell under the key that a properties file would give it.
    pub fn lay(&self, table: &mut Table<'a>, depth: usize) {
        let report = table.report;
        let Some(headings) = Headings::read(self, report) else { return };
        let (mut numbers, mut rows_of) = (Numbers::new(table), BTreeMap::new());
        let mut unheaded = BTreeSet::new();
        for row in self.rows().filter(|row| !is_remark(row) && !headings.are_repeated_in(row)) {
            let Some(name) = self.name_in(&row, &headings, report) else { continue };
            let known = numbers.get(&name.text);
            let number = known.unwrap_or_else(|| numbers.add(&name.text));
            if let Some(first) = rows_of.insert(number, name.span.clone()) {
                report.add(Severity::Error, || {
                    let message = format!("{} has a row already", quote(&name.text));
                    (self.fault(Severity::Error, name, message))
                        .also_at(self.layer.source.place(first))
                        .help("give each creature one row")
                });
            }
            for cell in &row.cells {
                match headings.by_column.get(&cell.address.column) {
                    // The name stays as it was spelt.
                    Some(&(_, Some(NAME))) if known.is_some() => {}
                    Some(&(heading, Some(field))) => {
                        let slot = Slot::new(
                            self.layer,
                            depth,
                            entry(heading, field, cell, self.delimiter),
                        );
                        table.put(format!("mokepon.{number}.{field}"), slot.at(cell.address));
                    }
                    None if unheaded.insert(cell.address.column) => {
                        report.add(Severity::Warning, || {
                            let message =
                                "this column has no heading, so it is not read".to_owned();
                            self.fault(Severity::Warning, cell, message)
                        })
                    }
                    _ => {}
                }
            }
            // The loader reports the one too many.
            if rows_of.len() > limits::CREATURES {
                break;
            }
        }
    }

    /// The cell with the creature's name, unless the row is faulty.
    fn name_in<'r>(&self, row: &'r Row, headings: &Headings, report: &Report) -> Option<&'r Cell> {
        let find = |test: &dyn Fn(&Cell) -> bool| row.cells.iter().find(|cell| test(cell));
        let (cell, message, help) =
            if let Some(cell) = find(&|it| it.has_stray_quote(&self.layer.source)) {
                (
                    cell,
                    "the quote that opens this cell does not close at its end",
                    "put the whole cell between quotes, and double each quote within it",
                )
            } else if let Some(cell) = find(&|it| it.address.column >= self.headings.width) {
                (
                    cell,
                    "this row has more cells than there are headings",
                    "write a list as `Bite | Wait`, or put it between quotes",
                )
            } else if let Some(name) = find(&|it| it.address.column == headings.name_column) {
                return Some(name);
            } else {
                (
                    &row.cells[0],
                    "this row has nothing in the column `name`",
                    "give its creature's name, or delete the row",
                )
            };
        report.add(Severity::Error, || {
            self.fault(Severity::Error, cell, message.to_owned()).help(help)
        });
        None
    }
}

/// A table that was pasted from Markdown ends in a fence.
fn is_remark(row: &Row) -> bool {
    matches!(&row.cells[..], [only] if only.text.starts_with('#') || only.text == "```")
}

fn entry(heading: &Cell, field: &str, cell: &Cell, delimiter: u8) -> Entry {
    let number = is_number(field).then(|| numbers::plain(&cell.text, delimiter)).flatten();
    Entry {
        key: heading.text.clone(),
        value: number.unwrap_or_else(|| cell.text.clone()),
        key_span: cell.span.clone(),
        value_span: cell.span.clone(),
        fault: None,
    }
}

/// Reports in one error all that a row's new creature lacks, since its name may be a typo.
pub(in crate::load) fn report_gaps(creature: &Named, required: &[&str], roster: &[Named]) {
    let is_missing = |field: &&&str| creature.section.get(field).is_none();
    let Some(row) = creature.name_field.row() else { return };
    let missing: Vec<String> =
        required.iter().filter(is_missing).map(|field| quote(field)).collect();
    if missing.is_empty() {
        return;
    }
    creature.section.table.report.add(Severity::Error, || {
        let columns = if missing.len() == 1 { "column" } else { "columns" };
        let (name, missing) = (quote(&creature.name), listed(missing));
        let older = roster.iter().filter(|other| !other.name_field.is_beside(creature.name_field));
        let help = match nearest(&creature.name, older.map(|other| &other.name)) {
            Some(other) => {
                format!("did you mean {}? A row with a new name adds a creature", quote(other))
            }
            None => "a new creature needs skills, and each stat that has no `stat.STAT.default`"
                .to_owned(),
        };
        let message =
            format!("row {row}: the new creature {name} has nothing in the {columns} {missing}");
        Diagnostic::new(Severity::Error, message, Some(creature.name_field.place())).help(help)
    });
}
