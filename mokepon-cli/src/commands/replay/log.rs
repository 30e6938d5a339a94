//! Plain-text logs, and their wrong lines.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Context, Result, anyhow};
use mokepon_core::replay::{
    CheckedBattle, Checker, Fault, FaultKind, LogReader, Rates, ReadError, Unusable, Verdict,
};
use mokepon_core::{CommandLine, Game, Side};
use mokepon_rules::text;

use super::{Replay, Verdicts, paint_verdict};
use crate::files;
use crate::options::Format;
use crate::output::{self, BOLD, counted, paint};

/// So many battles of unknown creatures are named, and the rest counted.
const STRANGERS_SHOWN: u64 = 3;
/// From so many mismatches on, one diagnosis says more than they do.
const MANY_MISMATCHES: u64 = 3;

/// Checks logs against one game.
pub struct LogChecker<'g> {
    game: &'g Game,
    checker: Checker,
    options: &'g Replay,
    seen: Seen,
}

/// What is kept from one log to the next.
#[derive(Default)]
struct Seen {
    rates: Rates,
    printed_one: bool,
    /// Battles of creatures that the game lacks, and files or battles that no line opens.
    strangers: u64,
    unopened: u64,
    mismatches: u64,
    lawful_by_guess: u64,
}

impl<'g> LogChecker<'g> {
    pub fn new(game: &'g Game, options: &'g Replay) -> Result<Self> {
        let mut checker = Checker::new(game).max_states(options.max_states);
        if let Some(name) = &options.terrain {
            checker = checker.terrain(game.terrain(name).context("--terrain")?);
        }
        Ok(Self { game, checker, options, seen: Seen::default() })
    }

    pub fn replay(
        &mut self,
        path: &Path,
        mut input: impl Read,
        out: &mut impl Write,
        summary: &mut Verdicts,
    ) -> Result<()> {
        let (file, mut reader) = (files::name(path), LogReader::new(self.game));
        let (mut buffer, mut found, mut foreign) = (vec![0; 64 << 10], Vec::new(), 0);
        loop {
            let length = match input.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.with_context(|| files::cannot_read(path))?,
            };
            let fed = reader.feed(&buffer[..length], length == 0, &mut found);
            for battle in found.drain(..) {
                match battle {
                    Ok(battle) => {
                        let report = self.checker.check(&battle);
                        self.show(&file, &report, out)?;
                        summary.count(report.verdict);
                        if report.verdict != Verdict::Mismatch {
                            foreign += battle.foreign_lines();
                        }
                    }
                    Err(why @ Unusable::UnknownCreature { .. }) => {
                        self.seen.strangers += 1;
                        match self.seen.strangers <= STRANGERS_SHOWN {
                            true => summary.refuse(&anyhow!("{file}: {why}")),
                            false => summary.unusable += 1,
                        }
                    }
                    Err(why) => {
                        self.seen.unopened += u64::from(matches!(why, Unusable::NoOpening { .. }));
                        summary.refuse(&anyhow!("{file}: {why}"));
                    }
                }
            }
            out.flush()?;
            self.seen.unopened += u64::from(fed == Err(ReadError::NoBattle));
            fed.with_context(|| file.clone())?;
            if length == 0 {
                break;
            }
        }
        reader.guess().iter().for_each(|guess| output::note(guess.note(&file)));
        let places = ["outside any battle", "of other text inside battles"];
        for (lines, place) in [reader.skipped_lines(), foreign].into_iter().zip(places) {
            if lines > 0 {
                let lines = counted(lines as u64, "line");
                output::note(format_args!("{file}: passed over {lines} {place}"));
            }
        }
        Ok(())
    }

    /// What holds of all the logs together. `diagnose` is that command, for the same logs and game.
    pub fn advise(&self, diagnose: &CommandLine) {
        self.seen.rates.strays(self.game).iter().for_each(output::warn);
        if let Some(more @ 1..) = self.seen.strangers.checked_sub(STRANGERS_SHOWN) {
            let more = counted(more, "more battle");
            output::note(format_args!("{more} had a creature that the data lacks"));
        }
        if self.seen.strangers + self.seen.unopened > 0 {
            output::note(
                "if the logs are of another game, give that with --data FILE or --data PACK",
            );
        }
        if self.seen.lawful_by_guess > 0
            && (self.options.quiet || self.options.format == Format::Json)
        {
            output::note(format_args!(
                "the verdict on {} rests on a guessed terrain; a line `# terrain: NAME` before a battle pins it",
                counted(self.seen.lawful_by_guess, "lawful battle")
            ));
        }
        if self.seen.mismatches >= MANY_MISMATCHES || self.seen.unopened > 0 {
            output::note(format_args!(
                "to find the wording and the rules that these logs follow: {diagnose}"
            ));
        }
    }

    fn show(&mut self, file: &str, report: &CheckedBattle, out: &mut impl Write) -> Result<()> {
        self.seen.rates.add(self.game, report);
        let lawful = matches!(report.verdict, Verdict::Ok | Verdict::Unfinished);
        self.seen.mismatches += u64::from(report.verdict == Verdict::Mismatch);
        self.seen.lawful_by_guess += u64::from(lawful && report.terrain_guessed);
        if self.options.format == Format::Json {
            let summary = report.summary(self.game, file, self.options.explain);
            return Ok(output::write_json(out, &summary)?);
        }
        if self.options.quiet && lawful {
            return Ok(());
        }
        if !self.options.quiet {
            if std::mem::replace(&mut self.seen.printed_one, true) {
                writeln!(out)?;
            }
            output::write_lines(out, &report.lines(self.game, self.options.explain))?;
            out.flush()?;
        }
        tell_faults(file, &report.faults);
        output::tell(self.verdict(file, report));
        Ok(())
    }

    fn verdict(&self, file: &str, report: &CheckedBattle) -> String {
        let game = self.game;
        let place = report.faults.first().map(|fault| fault.line).or(report.gave_up_at);
        let place = place.unwrap_or(report.first_line);
        let terrains: Vec<&str> = report.terrains.iter().map(|&id| &*game[id].name).collect();
        let [player, enemy] =
            Side::BOTH.map(|side| game.lineup_name(report.teams[side].iter().copied()));
        let mut lines = vec![
            format!("{file}:{place}: {}: {player} against {enemy}", paint_verdict(report.verdict)),
            format!(
                "  terrains that fit{}: {}{}",
                if report.faults.is_empty() { "" } else { " the most" },
                paint(BOLD, terrains.join(", ")),
                if report.terrain_guessed { " (a guess, on which the verdict rests)" } else { "" }
            ),
        ];
        for (side, label) in
            [(Side::Player, "items used"), (Side::Enemy, "items used by the enemy")]
        {
            let used = report.items_used(side).into_iter();
            let items: Vec<String> =
                used.map(|(item, count)| format!("{} × {count}", game[item].name)).collect();
            lines.extend((!items.is_empty()).then(|| format!("  {label}: {}", items.join(", "))));
        }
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
        } else if report.faults.iter().any(|fault| fault.kind != FaultKind::Wording) {
            lines.push("  fits: no set of house rules makes it lawful".to_owned());
        }
        lines.join("\n")
    }
}

/// One misworded message tends to come back all through a log, so only the first few are shown.
pub fn tell_faults(file: &str, faults: &[Fault]) {
    const SHOWN: usize = 3;
    let misworded = || faults.iter().filter(|fault| fault.kind == FaultKind::Wording);
    let first_hidden = misworded().nth(SHOWN).map(|fault| fault.line);
    let is_shown = |fault: &&Fault| {
        fault.kind != FaultKind::Wording || first_hidden.is_none_or(|line| fault.line < line)
    };
    faults.iter().filter(is_shown).for_each(|fault| output::tell(render(file, fault)));
    if let Some(line) = first_hidden {
        let more = counted((misworded().count() - SHOWN) as u64, "more line");
        output::warn(format_args!(
            "the wording is off in {more}, from line {line} on; --format json lists them"
        ));
    }
}

/// The wrong line in its place, with what the rules allow there and why.
fn render(file: &str, fault: &Fault) -> String {
    let level = if fault.kind == FaultKind::Wording { Level::WARNING } else { Level::ERROR };
    let title = level.primary_title(fault.kind.headline());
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
