//! Creatures from a spreadsheet: CSV or TSV, with one row each.

mod cells;
mod headings;
mod numbers;
mod recognise;
mod rows;
mod swallowed;
mod unchanged;
mod write;

pub(super) use cells::Address;
pub(super) use recognise::Sheet;
pub(super) use rows::report_gaps;
