use std::io::{self, Write};
use std::slice;

use super::report::{self, Matrix, Pairing, Report};
use super::tables::{self, Grid};
use crate::output::{BOLD, DIM, paint};
use crate::table::Table;

pub fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{}: {}", report.scope(), report.method())?;
    for pairing in &report.pairings {
        match (pairing.changed(), report.sweep) {
            ([], _) => {
                pairing.base().map_or(Ok(()), |base| overview(out, report, pairing, base))?
            }
            (changed, Some(key)) => {
                heading(out, pairing, &format!("Sweep of {key}"))?;
                table(out, tables::sweep(pairing, &pairing.rows(changed)))?;
                writeln!(out, "{}", tables::SWEEP_KEY)?;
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
    table(out, tables::ranking(matrix, report.focus))?;
    writeln!(out, "{}", tables::first_mover(&matrix.summary.overall))?;
    if let Some(terrains) = tables::terrains(matrix, report.focus) {
        heading(out, pairing, "Terrains")?;
        table(out, terrains)?;
    }
    for (title, highlights) in [
        ("Most lopsided", report.lopsided(pairing, matrix)),
        ("Most drawn-out", report.drawn_out(pairing, matrix)),
    ] {
        if !highlights.is_empty() {
            heading(out, pairing, title)?;
        }
        for highlight in highlights {
            writeln!(out, "{}: {}", report::describe(highlight.matchup), highlight.finding)?;
            writeln!(out, "  {}", paint(DIM, highlight.command))?;
        }
    }
    Ok(())
}

fn comparison(out: &mut impl Write, pairing: &Pairing, changed: &Matrix) -> io::Result<()> {
    heading(out, pairing, &format!("With {}", changed.change.unwrap_or_default()))?;
    table(out, tables::comparison(&pairing.rows(slice::from_ref(changed))))?;
    tables::consequences(pairing, changed).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    for (place, line) in changed.most_changed().enumerate() {
        if place == 0 {
            heading(out, pairing, "Most changed")?;
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn heading(out: &mut impl Write, pairing: &Pairing, title: &str) -> io::Result<()> {
    writeln!(out, "\n{}", paint(BOLD, format_args!("{title}, {}", pairing.name())))
}

fn table(out: &mut impl Write, grid: Grid) -> io::Result<()> {
    let mut table = Table::new(grid.headings);
    grid.rows.into_iter().for_each(|row| table.row(row));
    write!(out, "{table}")
}
