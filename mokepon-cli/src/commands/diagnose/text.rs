//! One program's diagnosis, for a person.

use std::io::{self, Write};

use mokepon_core::diagnose::{Diagnosis, Finding, FindingKind};
use mokepon_core::text::printable;

use crate::output::{BAD, BOLD, DIM, DOUBTFUL, GOOD, counted, paint};

const WIDTH: usize = 100;
/// Without `--all`: the open rules that get their command, and a reason's last lines that are shown.
const MOST_UNTESTED: usize = 3;
const MOST_REASON_LINES: usize = 3;

pub fn write(out: &mut impl Write, diagnosis: &Diagnosis, all: bool) -> io::Result<()> {
    let Diagnosis { program, findings, untested, unread, .. } = diagnosis;
    let verdict = paint(if diagnosis.breaks_rules() { BAD } else { GOOD }, diagnosis.verdict());
    writeln!(out, "{}: {verdict}", paint(BOLD, program))?;
    writeln!(out, "{}", diagnosis.lawful("the patch that --out writes"))?;
    if !findings.is_empty() {
        writeln!(out)?;
    }
    for (number, finding) in (1..).zip(findings) {
        write_finding(out, number, finding, all)?;
    }
    if !untested.is_empty() {
        writeln!(
            out,
            "\n{}",
            paint(BOLD, "These logs would also fit each of the following. Its battle would tell:")
        )?;
    }
    let shown = if all { untested.len() } else { untested.len().min(MOST_UNTESTED) };
    for untested in &untested[..shown] {
        let counts = if untested.decisive { "" } else { " Only the chances differ." };
        wrap(out, "  - ", &format!("{}{counts}", untested.summary))?;
        writeln!(out, "    {}", paint(DIM, &untested.command))?;
    }
    if shown < untested.len() {
        writeln!(out, "  and {} more; --all shows them", untested.len() - shown)?;
    }
    unread.iter().try_for_each(|why| writeln!(out, "{} {why}", paint(DOUBTFUL, "not checked:")))
}

fn write_finding(
    out: &mut impl Write,
    number: usize,
    finding: &Finding,
    all: bool,
) -> io::Result<()> {
    let Finding { kind, summary, battles, example, rule, house_rule, .. } = finding;
    let style = if *kind == FindingKind::Wording { DOUBTFUL } else { BAD };
    let lead = format!("{number:>2}. ");
    let tag = format!("[{kind}, {}]", counted(*battles as u64, "battle"));
    let mut first = Vec::new();
    wrap(&mut first, &lead, &format!("{tag} {summary}"))?;
    let (before, after) = first.split_at(lead.len());
    out.write_all(before)?;
    write!(out, "{}", paint(style, &tag))?;
    out.write_all(&after[tag.len()..])?;
    if let Some(rule) = rule {
        wrap(out, "    ", &format!("The rule: {rule}"))?;
    }
    if let Some(name) = house_rule {
        writeln!(out, "    That is the house rule `{name}`.")?;
    }
    let Some(example) = example.as_ref().filter(|_| all || *kind != FindingKind::Wording) else {
        return Ok(());
    };
    writeln!(
        out,
        "    {DIM}{}:{}:{DIM:#} {}",
        example.file,
        example.line,
        printable(&example.text)
    )?;
    for reason in &example.reasons {
        let lines: Vec<&str> = reason.lines().collect();
        let hidden = if all || lines.len() <= MOST_REASON_LINES + 1 {
            0
        } else {
            lines.len() - MOST_REASON_LINES
        };
        let shown = lines
            .iter()
            .take(1)
            .chain((hidden > 0).then_some(&"     …"))
            .chain(lines.iter().skip(1 + hidden));
        shown.into_iter().try_for_each(|line| writeln!(out, "      {}", paint(DIM, line)))?;
    }
    Ok(())
}

/// Writes a paragraph after `lead`, with its later lines indented as far.
fn wrap(out: &mut impl Write, lead: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false);
    writeln!(
        out,
        "{}",
        textwrap::fill(
            &printable(text),
            options.word_splitter(textwrap::WordSplitter::NoHyphenation)
        )
    )
}
