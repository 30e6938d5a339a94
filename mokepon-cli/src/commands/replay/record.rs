//! Records.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use mokepon_core::record::Difference;
use mokepon_core::replay::Verdict;
use mokepon_rules::text;

use super::{Replay, paint_verdict};
use crate::options::Format;
use crate::{data, files, output};

impl Replay {
    /// Plays a record's actions again, under its own data and any overrides, and compares the logs.
    pub fn record(&self, path: &Path, input: impl Read, out: &mut impl Write) -> Result<Verdict> {
        let (file, record) = (files::name(path), files::read_record(path, input)?);
        if self.terrain.is_some() {
            output::note(format_args!("{file} is a record, so --terrain does not apply"));
        }
        let game = data::load(&self.game.recipe()?.loader_over(record.loader()))?;
        let (is_json, mut written) = (matches!(self.format, Format::Json), Ok(()));
        let judged = record.verdict(&game, &file, is_json && self.explain, |report| {
            if !is_json && !self.quiet && written.is_ok() {
                written = output::write_lines(out, &report.told(&game, self.explain));
            }
        });
        let judged = judged.with_context(|| file.clone())?;
        let verdict = judged.verdict;
        written?;
        match self.format {
            Format::Text if self.quiet && verdict != Verdict::Mismatch => {}
            Format::Json => output::write_json(out, &judged)?,
            Format::Text => {
                out.flush()?;
                let rules = if self.game.is_given() { "the changed rules" } else { "the rules" };
                let finding = match &judged.difference {
                    Some(difference) => describe(difference, rules),
                    None if record.battle_number().is_none() => {
                        format!("{rules} give the recorded adventure")
                    }
                    None => {
                        format!("{rules} give the recorded log, on {}", judged.terrains.concat())
                    }
                };
                output::tell(format_args!("{file}: {}: {finding}", paint_verdict(verdict)));
            }
        }
        Ok(verdict)
    }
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
