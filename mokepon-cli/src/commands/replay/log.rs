//! Plain-text logs.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use mokepon_core::replay::{
    Checker, FaultKind, LogReader, Rates, ReadError, Report, Unusable, Verdict,
};
use mokepon_core::{CommandLine, Game, Side};

use super::fault::tell_faults;
use super::{Replay, Summary, View, paint_verdict};
use crate::files;
use crate::options::Format;
use crate::output::{self, BOLD, counted, paint};

/// So many battles of unknown creatures are named, and the rest counted.
const STRANGERS_SHOWN: u64 = 3;
/// From so many mismatches on, one diagnosis says more than they do.
const MANY_MISMATCHES: u64 = 3;

/// What is kept from one log to the next.
pub struct Logs<'g> {
    game: &'g Game,
    checker: Checker<'g>,
    rates: Rates,
    view: View,
    printed_one: bool,
    /// Battles of creatures that the game lacks, and files or battles that no line opens.
    strangers: u64,
    unopened: u64,
    mismatches: u64,
    lawful_by_guess: u64,
}

impl<'g> Logs<'g> {
    pub fn new(game: &'g Game, options: &Replay) -> Result<Self> {
        let mut checker = Checker::new(game).max_states(options.max_states);
        if let Some(name) = &options.terrain {
            checker = checker.terrain(game.terrain(name).context("--terrain")?);
        }
        let (rates, printed_one, strangers, unopened, mismatches, lawful_by_guess) =
            Default::default();
        let view = options.view;
        Ok(Self {
            game,
            checker,
            rates,
            view,
            printed_one,
            strangers,
            unopened,
            mismatches,
            lawful_by_guess,
        })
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
        let mut foreign = 0;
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
                        let verdict = self.show(&file, &self.checker.check(&battle), out)?;
                        foreign +=
                            if verdict == Verdict::Mismatch { 0 } else { battle.foreign_lines() };
                        summary.count(verdict);
                    }
                    Err(why @ Unusable::UnknownCreature { .. }) => {
                        self.strangers += 1;
                        match self.strangers <= STRANGERS_SHOWN {
                            true => summary.refuse(&anyhow!("{file}: {why}")),
                            false => summary.unusable += 1,
                        }
                    }
                    Err(why) => {
                        self.unopened += u64::from(matches!(why, Unusable::NoOpening { .. }));
                        summary.refuse(&anyhow!("{file}: {why}"));
                    }
                }
            }
            out.flush()?;
            fed.with_context(|| file.clone())?;
            if length == 0 {
                break;
            }
        }
        self.unopened += u64::from(!any);
        ensure!(any, "{file}: {}", ReadError::NoBattle);
        reader.guess().iter().for_each(|guess| output::note(guess.note(&file)));
        for (lines, place) in [
            (reader.skipped_lines(), "outside any battle"),
            (foreign, "of other text inside battles"),
        ] {
            if lines > 0 {
                output::note(format_args!(
                    "{file}: passed over {} {place}",
                    counted(lines as u64, "line")
                ));
            }
        }
        Ok(())
    }

    /// What holds of all the logs together. `diagnose` is that command, for the same logs and game.
    pub fn advise(&self, diagnose: &CommandLine) {
        self.rates.strays(self.game).iter().for_each(output::warn);
        if let Some(more @ 1..) = self.strangers.checked_sub(STRANGERS_SHOWN) {
            output::note(format_args!(
                "{} had a creature that the data lacks",
                counted(more, "more battle")
            ));
        }
        if self.strangers + self.unopened > 0 {
            output::note(
                "if the logs are of another game, give that with --data FILE or --data PACK",
            );
        }
        if self.lawful_by_guess > 0 && (self.view.quiet || self.view.format == Format::Json) {
            output::note(format_args!(
                "the verdict on {} rests on a guessed terrain; a line `# terrain: NAME` before a battle pins it",
                counted(self.lawful_by_guess, "lawful battle")
            ));
        }
        if self.mismatches >= MANY_MISMATCHES || self.unopened > 0 {
            output::note(format_args!(
                "to find the wording and the rules that these logs follow: {diagnose}"
            ));
        }
    }

    fn show(&mut self, file: &str, report: &Report, out: &mut impl Write) -> Result<Verdict> {
        self.rates.add(self.game, report);
        let lawful = matches!(report.verdict, Verdict::Ok | Verdict::Unfinished);
        self.mismatches += u64::from(report.verdict == Verdict::Mismatch);
        self.lawful_by_guess += u64::from(lawful && report.terrain_guessed);
        if self.view.format == Format::Json {
            serde_json::to_writer(&mut *out, &report.summary(self.game, file, self.view.explain))?;
            writeln!(out)?;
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
        let [player, enemy] =
            Side::BOTH.map(|side| game.lineup_name(report.teams[side].iter().copied()));
        let mut lines = vec![
            format!("{file}:{place}: {}: {player} against {enemy}", paint_verdict(report.verdict)),
            format!(
                "  terrains that fit{}: {}{}",
                if report.faults.is_empty() { "" } else { " the most" },
                paint(BOLD, self.terrains(report).join(", ")),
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
