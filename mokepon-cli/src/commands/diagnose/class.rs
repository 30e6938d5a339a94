//! Many programs against the causes of their findings.

use std::io::{self, Write};

use mokepon_core::analysis::Column;
use mokepon_core::diagnose::{Class, Diagnosis};

use super::Outcome;
use crate::output::{BAD, counted, paint};
use crate::spreadsheet::{Rows, as_text};
use crate::table::Table;

/// The causes that get a column in text. The others are named at the end of each row.
const MOST_COLUMNS: usize = 12;

/// The causes, and for each outcome its count of battles, of explained ones, and for each cause.
fn cells(outcomes: &[Outcome]) -> (Vec<(&str, usize)>, Vec<Vec<String>>) {
    let Class { causes, rows, .. } =
        Class::of(outcomes.iter().flat_map(|(_, diagnosis)| diagnosis));
    let mut rows = rows.into_iter();
    let row = |(_, diagnosis): &Outcome| match diagnosis {
        Ok(diagnosis) => {
            let counts = [Some(diagnosis.battles), Some(diagnosis.explained)]
                .into_iter()
                .chain(rows.next().unwrap_or_default());
            counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default()).collect()
        }
        Err(_) => vec![String::new(); 2 + causes.len()],
    };
    let cells = outcomes.iter().map(row).collect();
    (causes, cells)
}

/// Why a program has no diagnosis, or the first part of its logs that was not checked.
fn trouble(diagnosis: &Result<Diagnosis, String>) -> Option<String> {
    match diagnosis.as_ref().map(|diagnosis| diagnosis.unread.as_slice()) {
        Ok([]) => None,
        Ok([only]) => Some(format!("not checked: {only}")),
        Ok([first, ..]) => Some(format!("not checked: {first}; and more")),
        Err(why) => Some(why.clone()),
    }
}

pub fn write_text(out: &mut impl Write, outcomes: &[Outcome]) -> io::Result<()> {
    let (causes, cells) = cells(outcomes);
    let letters = ('A'..).take(causes.len().min(MOST_COLUMNS));
    let figures = ["battles".to_owned(), "explained".to_owned()]
        .into_iter()
        .chain(letters.clone().map(String::from));
    let mut table = Table::with_columns(
        [Column::left("program")]
            .into_iter()
            .chain(figures.map(Column::right))
            .chain([Column::left("")]),
    );
    for ((program, diagnosis), mut cells) in outcomes.iter().zip(cells) {
        let rarer = cells
            .split_off(2 + letters.clone().count())
            .into_iter()
            .zip(causes.iter().skip(MOST_COLUMNS));
        let rarer: Vec<String> = rarer
            .filter(|(count, _)| !count.is_empty())
            .map(|(count, (cause, _))| format!("{cause} ({count})"))
            .collect();
        let remark = rarer.into_iter().chain(trouble(diagnosis)).collect::<Vec<_>>().join(", ");
        table.row([program.clone()].into_iter().chain(cells).chain([remark]));
    }
    write!(out, "{table}")?;
    if !causes.is_empty() {
        writeln!(out, "\nUnder each letter is the number of battles that show that cause.")?;
    }
    for (letter, &(cause, programs)) in letters.zip(&causes) {
        writeln!(
            out,
            "  {}  {cause} ({})",
            paint(BAD, letter),
            counted(programs as u64, "program")
        )?;
    }
    Ok(())
}

pub fn write_csv(writer: &mut Rows, outcomes: &[Outcome]) -> csv::Result<()> {
    let (causes, cells) = cells(outcomes);
    let headings = ["program", "battles", "explained"]
        .into_iter()
        .chain(causes.iter().map(|&(cause, _)| cause))
        .chain(["error"]);
    writer.write_record(headings.map(as_text))?;
    for ((program, diagnosis), cells) in outcomes.iter().zip(cells) {
        let error = as_text(&trouble(diagnosis).unwrap_or_default());
        writer.write_record([as_text(program)].into_iter().chain(cells).chain([error]))?;
    }
    Ok(())
}
