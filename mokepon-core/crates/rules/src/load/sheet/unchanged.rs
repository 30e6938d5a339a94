//! A table takes nothing away. Says so where its author seems to have meant it to.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::headings::is_number;
use crate::load::diagnostic::Diagnostic;
use crate::load::table::Table;
use crate::prose::listed;
use crate::text::printable;

/// What a table left as it was, of the creatures that were there before it.
pub(in crate::load) struct Unchanged {
    file: String,
    /// The numbers of those that have no row so far.
    left_out: BTreeSet<u64>,
    roster_size: usize,
    /// The columns that are filled for any creature.
    filled: HashSet<String>,
    restates_a_creature: bool,
    empty_cells: Vec<EmptyCell>,
}

struct EmptyCell {
    creature: u64,
    field: String,
    /// Its row has changes and nothing else, so it may leave the other numbers out.
    is_beside_changes: bool,
}

impl Unchanged {
    pub(super) fn new(file: &str, table: &Table) -> Self {
        let left_out: BTreeSet<u64> = table.creature_names().map(|(number, _)| number).collect();
        let (filled, restates_a_creature, empty_cells) = Default::default();
        let (file, roster_size) = (file.to_owned(), left_out.len());
        Self { file, left_out, roster_size, filled, restates_a_creature, empty_cells }
    }

    /// Takes the fields that a row gives, each with whether that is the value that it had, and those
    /// that have a value and an empty cell.
    pub(super) fn add(&mut self, creature: u64, given: &[(&str, bool)], empty: Vec<String>) {
        let restated = given.iter().filter(|&&(_, is_same)| is_same).count();
        let is_beside_changes = !given.is_empty() && restated == 0;
        self.left_out.remove(&creature);
        self.filled.extend(given.iter().map(|&(field, _)| field.to_owned()));
        self.restates_a_creature |= restated > 1 && restated == given.len();
        let cell = |field| EmptyCell { creature, field, is_beside_changes };
        self.empty_cells.extend(empty.into_iter().map(cell));
    }

    /// `table` has all its layers, so what a later one removed is not told.
    pub fn report(&self, table: &Table) {
        let name = |creature| table.value(&format!("mokepon.{creature}.name")).map(printable);
        let note = |message: String, help: String| {
            let note = Diagnostic::new(format!("{}: {message}", self.file));
            table.report.note(|| note.help(help));
        };
        let left_out: Vec<_> = self.left_out.iter().filter_map(|&it| name(it)).collect();
        if let Some(first) = left_out.first().filter(|_| self.is_whole_roster()) {
            let stay = if left_out.len() == 1 { "stays" } else { "stay" };
            note(
                format!("there is no row for {}, which {stay} in the game", briefly(&left_out)),
                format!("a table removes nothing; to remove {first}, set `mokepon.{first}=`"),
            );
        }
        let is_meant = |cell: &&EmptyCell| {
            !(cell.is_beside_changes && is_number(&cell.field) && self.filled.contains(&cell.field))
        };
        let kept = |EmptyCell { creature, field, .. }: &EmptyCell| {
            table
                .value(&format!("mokepon.{creature}.{field}"))
                .and(name(*creature))
                .zip(Some(field.clone()))
        };
        let kept: Vec<_> = self.empty_cells.iter().filter(is_meant).filter_map(kept).collect();
        if let Some((name, field)) = kept.first() {
            let all: Vec<_> = kept.iter().map(|(name, it)| format!("{name}'s `{it}`")).collect();
            let stay = if all.len() == 1 { "stays as it was" } else { "stay as they were" };
            note(
                format!("an empty cell changes nothing, so {} {stay}", briefly(&all)),
                format!("to take a value away, set `mokepon.{name}.{field}=`"),
            );
        }
    }

    /// Whether the table is meant as all the creatures, and not as changes to a few.
    fn is_whole_roster(&self) -> bool {
        let named = self.roster_size - self.left_out.len();
        let is_in_full = self.filled.contains("hp") && self.filled.contains("skills");
        4 * named > 3 * self.roster_size
            || is_in_full && (self.restates_a_creature || 2 * named >= self.roster_size)
    }
}

fn briefly(all: &[String]) -> String {
    const MOST_NAMED: usize = 30;
    let more = (all.len() > MOST_NAMED).then(|| format!("{} more", all.len() - MOST_NAMED));
    listed(all.iter().take(MOST_NAMED).chain(&more))
}
