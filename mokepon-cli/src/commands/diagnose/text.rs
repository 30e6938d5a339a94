//! One program's diagnosis, for a person.

use std::io::{self, Write};

use mokepon_core::diagnose::{Diagnosis, Example, Finding, FindingKind};
use mokepon_rules::text::printable;

use crate::output::{BAD, BOLD, DIM, DOUBTFUL, GOOD, counted, paint};

const WIDTH: usize = 100;
/// Without `--all`: the open rules that get their command, and a reason's last lines that are shown.
const MOST_UNTESTED: usize = 3;
const MOST_REASON_LINES: usize = 3;

pub fn write(out: &mut impl Write, diagnosis: &Diagnosis, all: bool) -> io::Result<()> {
    let Diagnosis { program, findings, untested, unread, .. } = diagnosis;
    let clean = if diagnosis.caveats.is_empty() { GOOD } else { DOUBTFUL };
    let verdict = paint(if diagnosis.breaks_rules() { BAD } else { clean }, diagnosis.verdict());
    writeln!(out, "{}: {verdict}", paint(BOLD, program))?;
    writeln!(out, "{}", diagnosis.lawful("the patch that --out writes"))?;
    for caveat in diagnosis.further_caveats() {
        writeln!(out, "{}", wrap("note: ", caveat))?;
    }
    if !findings.is_empty() {
        writeln!(out)?;
    }
    for (number, finding) in (1..).zip(findings) {
        write_finding(out, number, finding, all)?;
    }
    if !untested.is_empty() {
        let heading = "These logs would also fit each of the following. Its battle would tell:";
        writeln!(out, "\n{}", paint(BOLD, heading))?;
    }
    let shown = if all { untested.len() } else { untested.len().min(MOST_UNTESTED) };
    for untested in &untested[..shown] {
        let counts = if untested.decisive { "" } else { " Only the chances differ." };
        writeln!(out, "{}", wrap("  - ", &format!("{}{counts}", untested.summary)))?;
        writeln!(out, "    {}", paint(DIM, &untested.command))?;
    }
    if shown < untested.len() {
        writeln!(out, "  and {} more; --all shows them", untested.len() - shown)?;
    }
    unread.iter().try_for_each(|why| writeln!(out, "{} {why}", paint(DOUBTFUL, "not checked:")))
}

fn write_finding(out: &mut dyn Write, number: u32, finding: &Finding, all: bool) -> io::Result<()> {
    let Finding { kind, summary, battles, example, rule, house_rule, .. } = finding;
    let style = if *kind == FindingKind::Wording { DOUBTFUL } else { BAD };
    let lead = format!("{number:>2}. ");
    let tag = format!("[{kind}, {}]", counted(*battles as u64, "battle"));
    let first = wrap(&lead, &format!("{tag} {summary}"));
    writeln!(out, "{}", first.replacen(&tag, &paint(style, &tag), 1))?;
    if let Some(rule) = rule {
        writeln!(out, "{}", wrap("    ", &format!("The rule: {rule}")))?;
    }
    if let Some(name) = house_rule {
        writeln!(out, "    That is the house rule `{name}`.")?;
    }
    let example = example.as_ref().filter(|_| all || *kind != FindingKind::Wording);
    let Some(Example { file, line, text, reasons }) = example else { return Ok(()) };
    writeln!(out, "    {DIM}{file}:{line}:{DIM:#} {}", printable(text))?;
    for reason in reasons {
        let mut lines: Vec<&str> = reason.lines().collect();
        if !all && lines.len() > MOST_REASON_LINES + 1 {
            lines.splice(1..=lines.len() - MOST_REASON_LINES, ["     …"]);
        }
        lines.iter().try_for_each(|line| writeln!(out, "      {}", paint(DIM, line)))?;
    }
    Ok(())
}

/// A paragraph after `lead`, with its later lines indented as far.
fn wrap(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options)
}
