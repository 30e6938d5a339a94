//! Records.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use mokepon_core::record::{Difference, Record};
use mokepon_core::replay::Verdict;
use mokepon_core::{Battle, Line, text};
use serde_json::json;

use super::{View, paint_verdict};
use crate::commands::play;
use crate::data::{self, DataArgs};
use crate::options::Format;
use crate::{files, output};

/// Plays a record's actions again, under its own data and any overrides, and compares the logs.
pub fn replay(
    path: &Path,
    record: &Record,
    overrides: &DataArgs,
    view: View,
    out: &mut impl Write,
) -> Result<Verdict> {
    let file = files::name(path);
    let game = data::load(&overrides.loader(Some(record.loader()))?)?;
    let (mut lines, mut terrains) = (Vec::new(), BTreeSet::new());
    let rerun = record.rerun(&game, |step| {
        let report = step.report();
        lines.extend(output::narrate(&game, report, view.explain));
        terrains.extend(report.battle().map(Battle::terrain));
    });
    let rerun = rerun.with_context(|| file.clone())?;
    let verdict = match (&rerun.difference, rerun.recorder.to_act()) {
        (Some(_), _) => Verdict::Mismatch,
        (None, None) => Verdict::Ok,
        (None, Some(_)) => Verdict::Unfinished,
    };
    let terrains: Vec<&str> = terrains.into_iter().map(|id| game[id].name.as_str()).collect();
    match view.format {
        Format::Text if view.quiet && rerun.difference.is_none() => {}
        Format::Json => {
            let mut json = json!({
                "file": file,
                "verdict": verdict,
                "line": rerun.difference.as_ref().map(|difference| difference.line),
                "terrains": terrains,
                "fits": [],
                "kind": if record.battle_number().is_some() { "battle" } else { "adventure" },
                "seed": record.seed().to_string(),
                "ending": play::ending(&rerun.recorder),
                "difference": rerun.difference,
            });
            if view.explain {
                json["log"] = lines.iter().map(Line::to_string).collect();
            }
            writeln!(out, "{json}")?;
        }
        Format::Text => {
            output::write_lines(out, if view.quiet { &[] } else { &lines })?;
            out.flush()?;
            let rules = if overrides.is_given() { "the changed rules" } else { "the rules" };
            let finding = match &rerun.difference {
                Some(difference) => describe(difference, rules),
                None if record.battle_number().is_none() => {
                    format!("{rules} give the recorded adventure")
                }
                None => format!("{rules} give the recorded log, on {}", terrains.concat()),
            };
            output::tell(format_args!("{file}: {}: {finding}", paint_verdict(verdict)));
        }
    }
    Ok(verdict)
}

fn describe(difference: &Difference, rules: &str) -> String {
    let show = |line: &Option<String>| line.as_deref().map(|line| text::printable(line.trim()));
    let ended = || "(the log has ended)".to_owned();
    let recorded = show(&difference.recorded).unwrap_or_else(ended);
    let now = show(&difference.now).or_else(|| difference.refusal.clone()).unwrap_or_else(ended);
    format!(
        "{rules} first differ at line {} of the log\n  recorded: {recorded}\n  now:      {now}",
        difference.line
    )
}
