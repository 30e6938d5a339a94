//! Many programs against the causes of their findings.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use mokepon_core::analysis::document::{Column, Grid};
use mokepon_core::diagnose::{Diagnosis, Sureness};

use super::Outcome;
use crate::output::{BAD, counted, paint};
use crate::tables::{Rows, as_text, lined_up};

/// The causes that get a column in text. The others are named at the end of each row.
const MOST_COLUMNS: usize = 12;
const LEGEND: &str = "\
Under each letter is the number of battles that show it. With `!` the cause is confirmed, with no
mark it is only seen, and with `~` it is seen just once or twice. `?` means that the logs cannot tell.";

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

/// A program's count of battles and of explained ones, and what it shows of each cause.
fn cells(
    diagnosis: &Result<Diagnosis, String>,
    causes: &[(&str, usize)],
) -> (Vec<String>, Vec<(String, Option<Sureness>)>) {
    let Ok(diagnosis) = diagnosis else {
        return (vec![String::new(); 2], vec![Default::default(); causes.len()]);
    };
    let cell = |&(cause, _): &(&str, usize)| {
        let (battles, sureness) = diagnosis.shows(cause);
        (battles.map(|it| it.to_string()).unwrap_or_default(), Some(sureness))
    };
    (
        [diagnosis.battles, diagnosis.explained].map(|it| it.to_string()).into(),
        causes.iter().map(cell).collect(),
    )
}

fn marked((count, sureness): (String, Option<Sureness>)) -> String {
    count
        + match sureness {
            Some(Sureness::Confirmed) => "!",
            Some(Sureness::Rare) => "~",
            Some(Sureness::Open) => "?",
            Some(Sureness::Seen | Sureness::Absent) | None => "",
        }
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
        let (counts, mut cells) = cells(diagnosis, &causes);
        let rarer = cells.split_off(letters.clone().count());
        let rarer = rarer.into_iter().zip(causes.iter().skip(MOST_COLUMNS));
        let rarer = rarer.filter(|((count, _), _)| !count.is_empty());
        let rarer = rarer.map(|(cell, (cause, _))| format!("{cause} ({})", marked(cell)));
        let remark = rarer.chain(trouble(diagnosis)).collect::<Vec<_>>().join(", ");
        let cells = cells.into_iter().map(marked).collect();
        table.rows.push([vec![program.clone()], counts, cells, vec![remark]].concat());
    }
    write!(out, "{}", lined_up(&table))?;
    if !causes.is_empty() {
        writeln!(out, "\n{LEGEND}")?;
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
    let of_sureness = causes.iter().map(|(cause, _)| as_text(&format!("{cause} (how sure)")));
    writer.write_record(headings.map(as_text).chain(of_sureness))?;
    for (program, diagnosis) in outcomes {
        let (counts, cells) = cells(diagnosis, &causes);
        let (shown, sure): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let sure = sure.into_iter().map(|it| it.map(|it| it.to_string()).unwrap_or_default());
        let error = as_text(&trouble(diagnosis).unwrap_or_default());
        writer.write_record(
            [vec![as_text(program)], counts, shown, vec![error], sure.collect()].concat(),
        )?;
    }
    Ok(())
}
