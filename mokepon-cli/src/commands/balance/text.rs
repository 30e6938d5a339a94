use std::io::{self, Write};

use mokepon_analysis::document::{About, Body, Document, Part};
use mokepon_core::analysis::Highlight;

use crate::output::{BOLD, DIM, paint};
use crate::tables::lined_up;

pub fn write(out: &mut impl Write, document: Document) -> io::Result<()> {
    writeln!(out, "{}: {}", document.scope, document.method)?;
    document.teams.iter().try_for_each(|teams| writeln!(out, "{teams}"))?;
    for chapter in document.chapters {
        chapter.caveat.iter().try_for_each(|caveat| writeln!(out, "\n{caveat}"))?;
        for it in chapter.parts.into_iter().filter(|it| !it.is_background) {
            part(out, &chapter.name, it)?;
        }
    }
    Ok(())
}

fn part(out: &mut impl Write, bots: &str, part: Part) -> io::Result<()> {
    let heading = |title: &str| format!("\n{}\n", paint(BOLD, format_args!("{title}, {bots}")));
    write!(out, "{}{}", heading(&part.title), lined_up(&part.table))?;
    part.notes.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if part.about == About::Change {
        highlights(out, &heading("Most changed"), &part.matchups[0].most_changed)?;
    }
    for section in part.sections {
        match section.body {
            Body::Highlights(all) => highlights(out, &heading(&section.title), all)?,
            Body::Partners(grid) | Body::Skills(grid) | Body::Terrains(grid) => {
                write!(out, "{}{}", heading(&section.title), lined_up(&grid))?;
            }
        }
        section.key.iter().try_for_each(|key| writeln!(out, "{key}"))?;
    }
    Ok(())
}

fn highlights(out: &mut impl Write, heading: &str, all: &[Highlight]) -> io::Result<()> {
    if !all.is_empty() {
        write!(out, "{heading}")?;
    }
    for Highlight { matchup, finding, command } in all {
        writeln!(out, "{matchup}: {finding}")?;
        command.iter().try_for_each(|command| writeln!(out, "  {}", paint(DIM, command)))?;
    }
    Ok(())
}
