//! Many programs against the causes of their findings.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use mokepon_core::analysis::document::{Column, Grid};
use mokepon_core::diagnose::Diagnosis;

use super::Outcome;
use crate::output::{BAD, counted, paint};
use crate::tables::{Rows, as_text, lined_up};

/// The causes that get a column in text. The others are named at the end of each row.
const MOST_COLUMNS: usize = 12;

/// Each cause and how many programs have it, the commonest first.
fn causes(outcomes: &[Outcome]) -> Vec<(&str, usize)> {
    let mut counts = BTreeMap::<_, usize>::new();
    for diagnosis in outcomes.iter().flat_map(|(_, diagnosis)| diagnosis) {
        let causes: BTreeSet<&str> = diagnosis.findings.iter().map(|it| &*it.cause).collect();
        causes.into_iter().for_each(|cause| *counts.entry(cause).or_default() += 1);
    }
    let mut causes = Vec::from_iter(counts);
    causes.sort_by_key(|&(_, programs)| std::cmp::Reverse(programs));
    causes
}

/// A program's count of battles, of explained ones, and of those that show each cause.
fn cells(diagnosis: &Result<Diagnosis, String>, causes: &[(&str, usize)]) -> Vec<String> {
    let Ok(Diagnosis { battles, explained, findings, .. }) = diagnosis else {
        return vec![String::new(); 2 + causes.len()];
    };
    let showing = |cause| findings.iter().filter(|it| it.cause == cause).map(|it| it.battles).max();
    let counts =
        [Some(*battles), Some(*explained)].into_iter().chain(causes.iter().map(|it| showing(it.0)));
    counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default()).collect()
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
    let causes = causes(outcomes);
    let letters = ('A'..).take(causes.len().min(MOST_COLUMNS));
    let mut columns =
        vec![Column::left("program"), Column::right("battles"), Column::right("explained")];
    columns.extend(letters.clone().map(String::from).map(Column::right).chain([Column::left("")]));
    let mut table = Grid::new(columns, []);
    for (program, diagnosis) in outcomes {
        let mut cells = cells(diagnosis, &causes);
        let rarer = cells.split_off(2 + letters.clone().count());
        let rarer =
            rarer.iter().zip(causes.iter().skip(MOST_COLUMNS)).filter(|it| !it.0.is_empty());
        let rarer = rarer.map(|(count, (cause, _))| format!("{cause} ({count})"));
        let remark = rarer.chain(trouble(diagnosis)).collect::<Vec<_>>().join(", ");
        table.rows.push([vec![program.clone()], cells, vec![remark]].concat());
    }
    write!(out, "{}", lined_up(&table))?;
    if !causes.is_empty() {
        writeln!(out, "\nUnder each letter is the number of battles that show that cause.")?;
    }
    for (letter, &(cause, programs)) in letters.zip(&causes) {
        let programs = counted(programs as u64, "program");
        writeln!(out, "  {}  {cause} ({programs})", paint(BAD, letter))?;
    }
    Ok(())
}

pub fn write_csv(writer: &mut Rows, outcomes: &[Outcome]) -> csv::Result<()> {
    let causes = causes(outcomes);
    let headings = ["program", "battles", "explained"]
        .into_iter()
        .chain(causes.iter().map(|&(cause, _)| cause))
        .chain(["error"]);
    writer.write_record(headings.map(as_text))?;
    for (program, diagnosis) in outcomes {
        let cells = cells(diagnosis, &causes);
        let error = as_text(&trouble(diagnosis).unwrap_or_default());
        writer.write_record([as_text(program)].into_iter().chain(cells).chain([error]))?;
    }
    Ok(())
}
