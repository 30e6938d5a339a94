//! Many programs against the causes of their findings.

use std::collections::BTreeMap;
use std::io::{self, Write};

use mokepon_analysis::document::{Column, Grid};
use mokepon_core::diagnose::{Diagnosis, Finding, Sureness};

use super::Diagnosed;
use crate::output::{BAD, counted, paint};
use crate::tables::{Rows, as_text, lined_up};

/// The causes that get a column in text. The others are named at the end of each row.
const MOST_COLUMNS: usize = 12;
const LEGEND: &str = "\
Under each letter is the number of battles that show it. With `!` the cause is confirmed, with no
mark it is only seen, and with `~` it is seen just once or twice. `?` means that the logs cannot tell.";

/// A finding with each cause and how many programs have that, the commonest first.
fn causes(outcomes: &[Diagnosed]) -> Vec<(&Finding, usize)> {
    let diagnoses = || outcomes.iter().flat_map(|(_, diagnosis)| diagnosis);
    let mut findings = BTreeMap::new();
    findings.extend(diagnoses().flat_map(|it| &it.findings).map(|it| (&it.cause, it)));
    let programs = |like| diagnoses().filter(|it| it.shows(like).0.is_some()).count();
    let mut causes = Vec::from_iter(findings.into_values().map(|it| (it, programs(it))));
    causes.sort_by_key(|&(_, programs)| std::cmp::Reverse(programs));
    causes
}

/// A program's count of battles and of explained ones.
fn counts(diagnosis: &Result<Diagnosis, String>) -> [String; 2] {
    diagnosis
        .as_ref()
        .map(|it| [it.battles, it.explained].map(|it| it.to_string()))
        .unwrap_or_default()
}

/// How many of a program's battles show a cause, and how sure that is.
fn cell(diagnosis: &Result<Diagnosis, String>, like: &Finding) -> (String, Option<Sureness>) {
    let (battles, sureness) = diagnosis.as_ref().ok().map(|it| it.shows(like)).unzip();
    (battles.flatten().map(|it| it.to_string()).unwrap_or_default(), sureness)
}

fn marked((count, sureness): (String, Option<Sureness>)) -> String {
    match sureness {
        Some(Sureness::Confirmed) => count + "!",
        Some(Sureness::Rare) => count + "~",
        Some(Sureness::Open) => count + "?",
        Some(Sureness::Seen | Sureness::Absent) | None => count,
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

pub fn write_text(out: &mut impl Write, outcomes: &[Diagnosed]) -> io::Result<()> {
    let causes = causes(outcomes);
    let letters = ('A'..).take(causes.len().min(MOST_COLUMNS));
    let mut columns =
        vec![Column::left("program"), Column::right("battles"), Column::right("explained")];
    columns.extend(letters.clone().map(String::from).map(Column::right).chain([Column::left("")]));
    let mut table = Grid::new(columns, []);
    for (program, diagnosis) in outcomes {
        let mut cells = causes.iter().map(|&(like, _)| (like, cell(diagnosis, like)));
        let mut row = [&[program.clone()][..], &counts(diagnosis)].concat();
        row.extend(cells.by_ref().take(MOST_COLUMNS).map(|(_, cell)| marked(cell)));
        let rarer = cells.filter(|(_, (count, _))| !count.is_empty());
        let rarer = rarer.map(|(like, cell)| format!("{} ({})", like.cause, marked(cell)));
        row.push(rarer.chain(trouble(diagnosis)).collect::<Vec<_>>().join(", "));
        table.rows.push(row);
    }
    write!(out, "{}", lined_up(&table))?;
    if !causes.is_empty() {
        writeln!(out, "\n{LEGEND}")?;
    }
    for (letter, &(Finding { cause, .. }, programs)) in letters.zip(&causes) {
        let programs = counted(programs as u64, "program");
        writeln!(out, "  {}  {cause} ({programs})", paint(BAD, letter))?;
    }
    Ok(())
}

pub fn write_csv(writer: &mut Rows, outcomes: &[Diagnosed]) -> csv::Result<()> {
    let causes = causes(outcomes);
    let names = causes.iter().map(|(like, _)| &*like.cause);
    let headings = ["program", "battles", "explained"].into_iter().chain(names.clone());
    let of_sureness = names.map(|cause| as_text(&format!("{cause} (how sure)")));
    writer.write_record(headings.chain(["error"]).map(as_text).chain(of_sureness))?;
    for (program, diagnosis) in outcomes {
        let cells = causes.iter().map(|(like, _)| cell(diagnosis, like));
        let mut row = [&[as_text(program)][..], &counts(diagnosis)].concat();
        row.extend(cells.clone().map(|(count, _)| count));
        row.push(as_text(&trouble(diagnosis).unwrap_or_default()));
        row.extend(cells.map(|(_, sure)| sure.map(|it| it.to_string()).unwrap_or_default()));
        writer.write_record(row)?;
    }
    Ok(())
}
