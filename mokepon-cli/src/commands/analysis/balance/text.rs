use std::io::{self, Write};
use std::slice;

use mokepon_core::analysis::{Grid, Matrix, Pairing, Report, tables};

use crate::output::{BOLD, DIM, paint};
use crate::table::Table;

pub fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{}: {}", report.scope(), report.method())?;
    let first = report.pairings.first().and_then(|pairing| pairing.matrices.first());
    first.and_then(tables::teams).map_or(Ok(()), |teams| writeln!(out, "{teams}"))?;
    for pairing in &report.pairings {
        if let Some(caveat) = pairing.caveat {
            writeln!(out, "\nIn {}, {caveat}.", pairing.name())?;
        }
        match (pairing.changed(), report.sweep) {
            ([], _) => {
                pairing.base().map_or(Ok(()), |base| overview(out, report, pairing, base))?
            }
            (changed, Some(key)) => {
                heading(out, pairing, &format!("Sweep of {key}"))?;
                write!(out, "{}", Table(tables::sweep(pairing, &pairing.rows(changed))))?;
                writeln!(out, "{}", tables::SWEEP_KEY)?;
                skills(out, pairing, tables::skills_by_version(pairing, changed, Matrix::value))?;
                if let Some(partners) = tables::partners_by_value(pairing) {
                    heading(out, pairing, "Partners")?;
                    writeln!(out, "{}{}", Table(partners), tables::PARTNERS_BY_VALUE_KEY)?;
                }
            }
            (changed, None) => changed.iter().try_for_each(|it| comparison(out, pairing, it))?,
        }
    }
    Ok(())
}

fn overview(
    out: &mut impl Write,
    report: &Report,
    pairing: &Pairing,
    matrix: &Matrix,
) -> io::Result<()> {
    heading(out, pairing, "Ranking")?;
    write!(out, "{}", Table(tables::ranking(matrix, report.focus)))?;
    writeln!(out, "{}", tables::first_mover(matrix))?;
    partners(out, pairing, matrix, "Partners")?;
    skills(out, pairing, tables::skills(pairing, matrix))?;
    if let Some(terrains) = tables::terrains(matrix, report.focus) {
        heading(out, pairing, "Terrains")?;
        write!(out, "{}", Table(terrains))?;
    }
    for (title, highlights) in [
        ("Most lopsided", report.lopsided(pairing, matrix)),
        ("Most drawn-out", report.drawn_out(pairing, matrix)),
    ] {
        if !highlights.is_empty() {
            heading(out, pairing, title)?;
        }
        for highlight in highlights {
            writeln!(out, "{}: {}", highlight.matchup, highlight.finding)?;
            if let Some(command) = highlight.command {
                writeln!(out, "  {}", paint(DIM, command))?;
            }
        }
    }
    Ok(())
}

fn comparison(out: &mut impl Write, pairing: &Pairing, changed: &Matrix) -> io::Result<()> {
    heading(out, pairing, &format!("With {}", changed.change.unwrap_or_default()))?;
    write!(out, "{}", Table(tables::comparison(&pairing.rows(slice::from_ref(changed)))))?;
    tables::consequences(pairing, changed).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    for (place, line) in changed.most_changed().enumerate() {
        if place == 0 {
            heading(out, pairing, "Most changed")?;
        }
        writeln!(out, "{line}")?;
    }
    partners(out, pairing, changed, "Partners after the change")?;
    skills(out, pairing, tables::skills_by_version(pairing, slice::from_ref(changed), |_| "After"))
}

fn skills(out: &mut impl Write, pairing: &Pairing, skills: Option<Grid>) -> io::Result<()> {
    let Some(skills) = skills else { return Ok(()) };
    heading(out, pairing, "Skills")?;
    writeln!(out, "{}{}", Table(skills), tables::skills_key(pairing))
}

fn partners(
    out: &mut impl Write,
    pairing: &Pairing,
    matrix: &Matrix,
    title: &str,
) -> io::Result<()> {
    let Some(partners) = tables::partners(matrix) else { return Ok(()) };
    heading(out, pairing, title)?;
    writeln!(out, "{}{}", Table(partners), tables::partners_key(matrix))
}

fn heading(out: &mut impl Write, pairing: &Pairing, title: &str) -> io::Result<()> {
    writeln!(out, "\n{}", paint(BOLD, format_args!("{title}, {}", pairing.name())))
}
