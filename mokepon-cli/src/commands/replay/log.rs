//! Plain-text logs.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Context, Result, anyhow, ensure};
use mokepon_core::replay::{
    Checker, Fault, FaultKind, LogReader, Rates, Report, Unusable, Verdict,
};
use mokepon_core::{Game, Line, text};
use serde_json::{Map, Value, json};

use super::{Replay, Summary, View, paint_verdict};
use crate::files;
use crate::options::Format;
use crate::output::{self, BOLD, counted, paint};

const OTHER_GAME: &str =
    "If the log is of another game, give that with --data FILE or --data PACK.";

/// What is kept from one log to the next.
pub struct Logs<'g> {
    game: &'g Game,
    checker: Checker<'g>,
    rates: Rates,
    view: View,
    printed_one: bool,
}

impl<'g> Logs<'g> {
    pub fn new(game: &'g Game, options: &Replay) -> Result<Self> {
        let mut checker = Checker::new(game).max_states(options.max_states);
        if let Some(name) = &options.terrain {
            checker = checker.terrain(game.terrain(name).context("--terrain")?);
        }
        Ok(Self { game, checker, rates: Rates::default(), view: options.view, printed_one: false })
    }

    pub fn replay(
        &mut self,
        path: &Path,
        mut input: impl Read,
        out: &mut impl Write,
        summary: &mut Summary,
    ) -> Result<()> {
        let file = files::name(path);
        let mut reader = LogReader::new(self.game)?;
        let (mut buffer, mut found, mut any) = (vec![0; 64 << 10], Vec::new(), false);
        loop {
            let length = match input.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.with_context(|| files::cannot_read(path))?,
            };
            let fed = if length == 0 {
                reader.finish(&mut found)
            } else {
                reader.feed(&buffer[..length], &mut found)
            };
            any |= !found.is_empty();
            for battle in found.drain(..) {
                match battle {
                    Ok(battle) => {
                        summary.count(self.show(&file, &self.checker.check(&battle), out)?)
                    }
                    Err(why @ Unusable::UnknownCreature { .. }) => {
                        summary.refuse(&anyhow!("{file}: {why}\n{OTHER_GAME}"));
                    }
                    Err(why) => summary.refuse(&anyhow!("{file}: {why}")),
                }
            }
            out.flush()?;
            fed.with_context(|| file.clone())?;
            if length == 0 {
                break;
            }
        }
        ensure!(any, "{file}: no line opens a battle of this game\n{OTHER_GAME}");
        if reader.guessed_encoding() {
            files::note_guessed_encoding(path);
        }
        if reader.skipped_lines() > 0 {
            output::note(format_args!(
                "{file}: passed over {} outside any battle",
                counted(reader.skipped_lines() as u64, "line")
            ));
        }
        Ok(())
    }

    pub fn warn_of_rates(&self) {
        self.rates.strays(self.game).iter().for_each(output::warn);
    }

    fn show(&mut self, file: &str, report: &Report, out: &mut impl Write) -> Result<Verdict> {
        self.rates.add(self.game, report);
        let lawful = matches!(report.verdict, Verdict::Ok | Verdict::Unfinished);
        if self.view.format == Format::Json {
            writeln!(out, "{}", self.json(file, report))?;
            return Ok(report.verdict);
        }
        if self.view.quiet && lawful {
            return Ok(report.verdict);
        }
        if !self.view.quiet {
            if std::mem::replace(&mut self.printed_one, true) {
                writeln!(out)?;
            }
            let lines =
                if self.view.explain { report.explain(self.game) } else { report.lines(self.game) };
            output::write_lines(out, &lines)?;
            out.flush()?;
        }
        tell_faults(file, &report.faults);
        output::tell(self.verdict(file, report));
        Ok(report.verdict)
    }

    fn terrains(&self, report: &Report) -> Vec<&str> {
        report.terrains.iter().map(|&terrain| self.game[terrain].name.as_str()).collect()
    }

    fn verdict(&self, file: &str, report: &Report) -> String {
        let game = self.game;
        let place = report
            .faults
            .first()
            .map(|fault| fault.line)
            .or(report.gave_up_at)
            .unwrap_or(report.first_line);
        let (player, enemy) =
            (&game[report.creatures.player].name, &game[report.creatures.enemy].name);
        let mut lines = vec![
            format!("{file}:{place}: {}: {player} against {enemy}", paint_verdict(report.verdict)),
            format!(
                "  terrains that fit{}: {}",
                if report.faults.is_empty() { "" } else { " the most" },
                paint(BOLD, self.terrains(report).join(", "))
            ),
        ];
        let items: Vec<String> = report
            .items_used()
            .iter()
            .map(|(&item, count)| format!("{} × {count}", game[item].name))
            .collect();
        lines.extend((!items.is_empty()).then(|| format!("  items used: {}", items.join(", "))));
        lines.extend(report.gave_up_at.map(|line| {
            format!("  by line {line} the log hides too many rolls; try --terrain, or a higher --max-states")
        }));
        if !report.fits.is_empty() {
            let flags: Vec<String> =
                report.fits.iter().map(|rule| format!("--patch {rule}")).collect();
            lines.push(format!(
                "  fits: the whole log is lawful{} with {}",
                if report.misworded { ", but for its wording," } else { "" },
                paint(BOLD, flags.join(" "))
            ));
        } else if report.faults.last().is_some_and(|fault| fault.kind != FaultKind::Wording) {
            lines.push("  fits: no set of house rules makes it lawful".to_owned());
        }
        lines.join("\n")
    }

    fn json(&self, file: &str, report: &Report) -> Value {
        let game = self.game;
        let items: Map<String, Value> = report
            .items_used()
            .into_iter()
            .map(|(item, count)| (game[item].key.clone(), count.into()))
            .collect();
        let mut json = json!({
            "file": file,
            "verdict": report.verdict,
            "line": report.faults.first().map(|fault| fault.line),
            "terrains": self.terrains(report),
            "fits": report.fits,
            "misworded": report.misworded,
            "first_line": report.first_line,
            "player": game[report.creatures.player].name,
            "enemy": game[report.creatures.enemy].name,
            "ending": report.battle().and_then(|battle| battle.ending()).filter(|_| report.verdict == Verdict::Ok),
            "items": items,
            "faults": report.faults,
        });
        if self.view.explain {
            json["log"] = report.explain(game).iter().map(Line::to_string).collect();
        }
        json
    }
}

/// One misworded message tends to come back all through a log, so only the first few are shown.
fn tell_faults(file: &str, faults: &[Fault]) {
    const SHOWN: usize = 3;
    let (slips, others): (Vec<_>, Vec<_>) =
        faults.iter().partition(|fault| fault.kind == FaultKind::Wording);
    slips.iter().take(SHOWN).for_each(|fault| output::tell(render(file, fault)));
    if let Some(next) = slips.get(SHOWN) {
        let more = counted((slips.len() - SHOWN) as u64, "more line");
        output::warn(format_args!(
            "the wording is off in {more}, from line {} on; --format json lists them",
            next.line
        ));
    }
    others.iter().for_each(|fault| output::tell(render(file, fault)));
}

/// The wrong line in its place, with what the rules allow there and why.
fn render(file: &str, fault: &Fault) -> String {
    let title = match fault.kind {
        FaultKind::Wording => {
            Level::WARNING.primary_title("only the wording is off here, so the check goes on")
        }
        _ => Level::ERROR.primary_title("the rules do not give this line"),
    };
    let found = text::printable(&fault.found);
    let snippet = Snippet::source(&found)
        .path(file)
        .line_start(fault.line)
        .annotation(AnnotationKind::Primary.span(0..found.len()));
    let allowed = (!fault.allowed.is_empty())
        .then(|| Level::NOTE.with_name("allowed").message(fault.allowed.join("\n")));
    let reasons = fault.reasons.iter().map(|reason| Level::NOTE.with_name("why").message(reason));
    Renderer::styled()
        .render(&[Group::with_title(title).element(snippet).elements(allowed).elements(reasons)])
}
