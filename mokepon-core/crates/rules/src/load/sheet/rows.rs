//! Lays each row over the creature that it names, or adds a new one.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::cells::{Cell, Row};
use super::headings::{Headings, NAME, is_list, is_number};
use super::numbers;
use super::recognise::Sheet;
use super::swallowed::is_more_than_title;
use super::unchanged::Unchanged;
use crate::limits;
use crate::load::diagnostic::{Diagnostic, Diagnostics};
use crate::load::section::Named;
use crate::load::table::{Slot, Table};
use crate::properties::Entry;
use crate::prose::listed;
use crate::text::{fold, lines, nearest, quote, spelling, trim};

/// Each creature's number, by its name.
pub(super) struct Numbers {
    by_spelling: HashMap<String, u128>,
    by_fold: HashMap<String, u128>,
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

    pub fn get(&self, name: &str) -> Option<u128> {
        self.by_spelling.get(&spelling(name)).or_else(|| self.by_fold.get(&fold(name))).copied()
    }

    fn add(&mut self, name: &str) -> u128 {
        self.by_spelling.insert(spelling(name), self.next);
        self.next += 1;
        self.next - 1
    }
}

/// A table as far as it has been laid.
struct RowReader<'s, 'a> {
    sheet: &'s Sheet<'a>,
    table: &'s mut Table<'a>,
    depth: usize,
    numbers: Numbers,
    /// Where each creature's last name cell is.
    rows_of: HashMap<u128, Range<usize>>,
    /// Where each key was given, since a creature may have a row under each row of headings.
    cells_of: HashMap<String, Range<usize>>,
    unheaded: HashSet<usize>,
    unchanged: Unchanged,
}

impl<'a> RowReader<'_, 'a> {
    fn row(&mut self, row: &Row, name: &Cell, headings: &Headings) {
        let (sheet, report) = (self.sheet, self.table.report);
        let known = self.numbers.get(&name.text);
        let number = known.unwrap_or_else(|| self.numbers.add(&name.text));
        let key = |field: &str| format!("mokepon.{number}.{field}");
        let earlier = self.rows_of.insert(number, name.span.clone());
        let mut repeated = earlier.clone().filter(|it| it.start > headings.row.span().start);
        let mut given = Vec::new();
        for cell in &row.cells {
            let column = cell.address.column;
            match (headings.row.cell(column), headings.fields.get(&column).map(String::as_str)) {
                // The name stays as it was spelt.
                (_, Some(NAME)) if known.is_some() => {}
                (Some(heading), Some(field)) => {
                    let entry = entry(heading, field, cell, sheet.delimiter);
                    let is_same = self.table.value(&key(field)) == Some(&entry.value);
                    given.push((field, is_same));
                    let before = self.cells_of.insert(key(field), cell.span.clone());
                    repeated = repeated.or(before.filter(|it| it.end < row.span().start));
                    let slot = Slot::new(sheet.layer, self.depth, entry);
                    self.table.put(key(field), slot.at(cell.address));
                }
                (None, _) if self.unheaded.insert(column) => report.warn(|| {
                    let message = "this column has no heading, so it is not read".to_owned();
                    sheet.fault(cell, message)
                }),
                _ => {}
            }
        }
        if let Some(first) = repeated {
            report.error(|| {
                let message = format!("{} has a row already", quote(&name.text));
                sheet
                    .fault(name, message)
                    .at(sheet.layer.source.place(first))
                    .help("give each creature one row")
            });
        }
        if let (Some(Ok(number)), None) = (known.map(u64::try_from), earlier) {
            let empty = headings.fields.iter().filter(|&(&column, _)| row.cell(column).is_none());
            let has_value = |field: &&String| self.table.value(&key(field)).is_some();
            let empty = empty.map(|(_, field)| field).filter(has_value).cloned().collect();
            self.unchanged.add(number, &given, empty);
        }
    }
}

impl<'a> Sheet<'a> {
    /// Files each filled cell under the key that a properties file would give it.
    pub fn lay(&self, table: &mut Table<'a>, depth: usize) -> Unchanged {
        let (report, file) = (table.report, &self.layer.source.name);
        let (numbers, unchanged) = (Numbers::new(table), Unchanged::new(file, table));
        self.headings.check(self, report);
        if self.headings.column(NAME).is_none() {
            return unchanged;
        }
        self.check_margins(&numbers, report);
        self.check_quotes(&self.headings.row, &self.headings, &numbers, report);
        let (rows_of, cells_of, unheaded) = Default::default();
        let mut reader = RowReader {
            sheet: self,
            table,
            depth,
            numbers,
            rows_of,
            cells_of,
            unheaded,
            unchanged,
        };
        let (mut later, mut rows, mut has_rows) = (None, self.rows().peekable(), false);
        // The loader reports the one creature too many.
        while let Some(row) = rows.next().filter(|_| reader.rows_of.len() <= limits::CREATURES) {
            let headings = later.as_ref().unwrap_or(&self.headings);
            let is_title = row.cells.len() == 1
                && rows.peek().is_some_and(|next| headings.give_way_to(next, &self.fields))
                && !is_more_than_title(&row, &reader.numbers);
            if is_title
                || is_remark(&row)
                || self.is_key(&row.cells[0])
                || headings.are_repeated_in(&row)
            {
                self.check_quotes(&row, headings, &reader.numbers, report);
            } else if headings.give_way_to(&row, &self.fields) {
                let headings = later.insert(Headings::of(row, &self.fields));
                headings.check(self, report);
                self.check_quotes(&headings.row, headings, &reader.numbers, report);
                reader.unheaded.clear();
            } else {
                has_rows = true;
                let Some(name) = self.name_in(&row, headings, report) else { continue };
                self.check_quotes(&row, headings, &reader.numbers, report);
                reader.row(&row, name, headings);
            }
        }
        if !has_rows {
            let message = format!("{file} has headings and no rows, so it changes nothing");
            report.note(|| Diagnostic::new(message));
        }
        reader.unchanged
    }

    /// The cell with the creature's name, unless the row is faulty.
    fn name_in<'r>(
        &self,
        row: &'r Row,
        headings: &Headings,
        report: &Diagnostics,
    ) -> Option<&'r Cell> {
        let find = |test: &dyn Fn(&Cell) -> bool| row.cells.iter().find(|cell| test(cell));
        let (cell, message, help) =
            if let Some(cell) = find(&|it| it.has_stray_quote(&self.layer.source)) {
                (
                    cell,
                    "the quote that opens this cell does not close at its end",
                    "put the whole cell between quotes, and double each quote within it",
                )
            } else if let Some(cell) = find(&|it| it.address.column >= headings.row.width) {
                (
                    cell,
                    "this row has more cells than there are headings",
                    "write a list as `Bite | Wait`, or put it between quotes",
                )
            } else if let Some(name) = headings.column(NAME).and_then(|column| row.cell(column)) {
                return Some(name);
            } else {
                (
                    &row.cells[0],
                    "this row has nothing in the column `name`",
                    "give its creature's name, or delete the row",
                )
            };
        report.error(|| self.fault(cell, message.to_owned()).help(help));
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
        value: number.unwrap_or_else(|| unwrapped(&cell.text, field)),
        key_span: cell.span.clone(),
        value_span: cell.span.clone(),
        fault: None,
    }
}

/// A line break parts the entries of a list, and is a space in a name.
fn unwrapped(cell: &str, field: &str) -> String {
    let lines: Vec<&str> = lines(cell).map(trim).filter(|line| !line.is_empty()).collect();
    let has_bar = |pair: &[&str]| pair[0].ends_with(['|', ',']) || pair[1].starts_with(['|', ',']);
    match field {
        NAME => lines.join(" "),
        _ if is_list(field) && !lines.windows(2).all(has_bar) => lines.join(" | "),
        _ => cell.to_owned(),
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
    creature.section.table.report.error(|| {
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
        Diagnostic::new(message).at(creature.name_field.place()).help(help)
    });
}
