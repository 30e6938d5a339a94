//! `replay`: plain-text logs and records.

mod log;
mod record;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use mokepon_core::record::Record;
use mokepon_core::replay::{Checker, Verdict};
use mokepon_core::{CommandLine, Game};

use crate::data::DataArgs;
use crate::files;
use crate::options::Format;
use crate::output::{self, BAD, DOUBTFUL, GOOD, Status, counted, grouped, paint};

/// Check and show plain-text logs, with no seed, and records
#[derive(Args)]
#[command(after_help = "\
The log as the rules give it goes to standard output, and the verdict to standard error.
Exits 1 if a log breaks the rules, or a record goes differently.

Examples:
  mokepon replay battle.log --explain
  mokepon replay logs/*.log --data their.game --quiet
  mokepon simulate | mokepon replay -
  mokepon replay game.json --set skill.tackle.cost=7")]
pub struct Replay {
    /// Logs or records; `-` is standard input
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Accept only this terrain in a plain-text log [default: its `# terrain:` line, or any that fits]
    #[arg(long, value_name = "NAME")]
    terrain: Option<String>,

    /// Where a log hides rolls, say `undecided` past this many candidate states
    #[arg(long, value_name = "N", default_value_t = Checker::MAX_STATES)]
    max_states: usize,

    /// Also show hit chances, damage sums, silent damage, and the state after each turn
    #[arg(long)]
    explain: bool,

    /// In text, show only what is wrong, and the summary
    #[arg(long, short, conflicts_with = "explain")]
    quiet: bool,

    /// The form of the result; JSON is one line a battle
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    game: DataArgs,
}

/// How many battles had each verdict, and how many inputs could not be used.
#[derive(Default)]
struct Verdicts {
    verdicts: BTreeMap<Verdict, u64>,
    unusable: u64,
}

impl Replay {
    pub fn run(self) -> Result<Status> {
        // Records bring their own data, so the game is loaded at the first plain-text log.
        let game = OnceCell::<Game>::new();
        let mut logs = None;
        let (mut out, mut summary) = (output::stdout(), Verdicts::default());
        for path in &self.files {
            let replayed = match open(path) {
                Err(error) => Err(error),
                Ok((true, input)) => self.record(path, input, &mut out).map(|it| summary.count(it)),
                Ok((false, input)) => {
                    let logs = match &mut logs {
                        Some(logs) => logs,
                        None => {
                            let loaded = self.game.load()?;
                            logs.insert(log::LogChecker::new(game.get_or_init(|| loaded), &self)?)
                        }
                    };
                    logs.replay(path, input, &mut out, &mut summary)
                }
            };
            out.flush()?;
            replayed.unwrap_or_else(|error| summary.refuse(&error));
        }
        logs.iter().for_each(|logs| logs.advise(&self.diagnose_command()));
        Ok(summary.finish(self.quiet))
    }

    fn diagnose_command(&self) -> CommandLine {
        const MOST_NAMED: usize = 4;
        let mut paths: Vec<&Path> = self.files.iter().map(PathBuf::as_path).collect();
        if paths.len() > MOST_NAMED {
            for path in &mut paths {
                *path = path.parent().filter(|&it| it != "").unwrap_or(Path::new("."));
            }
            paths.dedup();
        }
        let command = self.game.command("diagnose");
        paths.iter().fold(command, |command, path| command.path(&path.to_string_lossy()))
    }
}

/// Opens a file, and says whether it is a record.
fn open(path: &Path) -> Result<(bool, impl Read + use<>)> {
    let (mut input, mut start) = (files::open(path)?, Vec::new());
    let read = input.by_ref().take(64 << 10).read_to_end(&mut start);
    read.with_context(|| files::cannot_read(path))?;
    Ok((Record::is_recognised(&start), std::io::Cursor::new(start).chain(input)))
}

fn paint_verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Ok => paint(GOOD, verdict),
        Verdict::Mismatch => paint(BAD, verdict),
        _ => paint(DOUBTFUL, verdict),
    }
}

impl Verdicts {
    fn count(&mut self, verdict: Verdict) {
        *self.verdicts.entry(verdict).or_default() += 1;
    }

    fn refuse(&mut self, error: &anyhow::Error) {
        output::tell_error(error);
        self.unusable += 1;
    }

    fn finish(self, always: bool) -> Status {
        let battles: u64 = self.verdicts.values().sum();
        if battles + self.unusable > 1 || always {
            let told = |(&it, &count)| format!("{} {}", grouped(count), paint_verdict(it));
            let unusable = format!("{} more could not be read", grouped(self.unusable));
            let counts =
                self.verdicts.iter().map(told).chain((self.unusable > 0).then_some(unusable));
            let counts = counts.collect::<Vec<_>>().join(", ");
            output::tell(format_args!("{}: {counts}", counted(battles, "battle")));
        }
        match (self.unusable, self.verdicts.contains_key(&Verdict::Mismatch)) {
            (0, false) => Status::Done,
            (0, true) => Status::No,
            _ => Status::Unusable,
        }
    }
}
