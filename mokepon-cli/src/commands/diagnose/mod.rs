//! `diagnose`: the arguments and the run, then one renderer a format.

mod class;
mod text;

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use mokepon_analysis::Task;
use mokepon_core::Game;
use mokepon_core::analysis::{Cancelled, OneThread, Runner};
use mokepon_core::diagnose::{DiagnoseError, Diagnosis, Logs, diagnose};
use mokepon_rules::text::printable;
use serde_json::json;

use crate::data::DataArgs;
use crate::files::{self, Content, Output};
use crate::options::{MarkArgs, TableFormat};
use crate::output::{self, Status};
use crate::tables;
use crate::workers::Workers;

/// Say what rules a program plays, from its logs alone
#[derive(Args)]
#[command(after_help = "\
It reads the logs in the program's own words, and says what they show that the rules do not give.
It names a cause only where the logs confirm it. A few hundred battles are enough. A line
`# terrain: NAME` before a battle says where it was fought.
Exits 1 if the program does more than word things differently.

Examples:
  mokepon diagnose logs/ --data their.game --out theirs.patch
  mokepon diagnose --each submissions/* --format csv")]
pub struct Diagnose {
    /// Logs of one program, or folders to search for them; `-` is standard input
    #[arg(value_name = "LOGS", required = true, value_hint = ValueHint::AnyPath)]
    logs: Vec<PathBuf>,

    /// Take each argument for a program of its own, and set them side by side
    #[arg(long)]
    each: bool,

    /// Write the program's wording and rules as a file for any command's --patch
    #[arg(long, value_name = "FILE", conflicts_with = "each", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// The form of the report; JSON is one line a program, and CSV one row
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    /// In text, show every rule that the logs leave open, and not only the first few
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    mark: MarkArgs,

    /// Threads to use with --each; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    game: DataArgs,
}

/// A program's name, and its diagnosis or why it has none.
type Diagnosed = (String, Result<Diagnosis, String>);

impl Diagnose {
    pub fn run(self) -> Result<Status> {
        self.mark.check(self.format)?;
        let (game, workers) = (self.game.load()?, Workers::new(self.threads));
        let outcomes =
            if self.each { self.each(&game, &workers)? } else { vec![self.one(&game, &workers)?] };
        let mut out = output::stdout();
        match self.format {
            TableFormat::Csv => {
                let csv = tables::csv(|rows| class::write_csv(rows, &outcomes))?;
                tables::write_csv(&mut out, &csv, self.mark)?;
            }
            TableFormat::Text if self.each => class::write_text(&mut out, &outcomes)?,
            format => {
                for (program, diagnosis) in &outcomes {
                    match (diagnosis, format) {
                        (Ok(it), TableFormat::Text) => text::write(&mut out, it, self.all)?,
                        (Ok(it), _) => output::write_json(&mut out, it)?,
                        (Err(why), _) => output::write_json(&mut out, &failure(program, why))?,
                    }
                }
            }
        }
        out.flush()?;
        let status = |(_, diagnosis): &Diagnosed| match diagnosis {
            Ok(diagnosis) if diagnosis.breaks_rules() => Status::No,
            Ok(_) => Status::Done,
            Err(_) => Status::Unusable,
        };
        Ok(outcomes.iter().map(status).max().unwrap_or(Status::Done))
    }

    fn one(&self, game: &Game, workers: &Workers) -> Result<Diagnosed> {
        let names: Vec<String> = self.logs.iter().map(|path| files::name(path)).collect();
        let program = Logs::program_of(&names);
        let logs = read_logs(game, &program, &self.logs)?;
        let patch = self.out.as_deref().map(Output::open).transpose()?;
        let diagnosis = self.diagnose(game, logs, workers).with_context(|| program.clone())?;
        patch.map(|patch| patch.write(Content::Text(&diagnosis.patch))).transpose()?;
        Ok((program, Ok(diagnosis)))
    }

    fn each(&self, game: &Game, workers: &Workers) -> Result<Vec<Diagnosed>> {
        let task = Task::begin(workers, "programs", self.logs.len() as u64);
        let work = |(): &mut (), index: u64| {
            let path = &self.logs[index as usize..][..1];
            let program = files::name(&path[0]);
            let diagnosis = read_logs(game, &program, path)
                .and_then(|logs| self.diagnose(game, logs, &OneThread));
            task.advance(1)?;
            Ok::<_, Cancelled>((program, diagnosis.map_err(|why| printable(&format!("{why:#}")))))
        };
        Ok(task.map(self.logs.len() as u64, || (), work)?)
    }

    fn diagnose(&self, game: &Game, logs: Logs, runner: &dyn Runner) -> Result<Diagnosis> {
        let simulate = self.game.command("simulate");
        diagnose(game, &logs, &simulate, runner).map_err(|why| match why {
            DiagnoseError::NoBattles | DiagnoseError::OtherCreatures(_) => {
                anyhow::anyhow!("{why}; if the logs are of another game, give that with --data")
            }
            why => why.into(),
        })
    }
}

/// The fixed fields, for a program that has no diagnosis.
fn failure(program: &str, why: &str) -> serde_json::Value {
    json!({ "program": program, "battles": 0, "explained": 0, "patch": "", "findings": [], "untested": [], "unread": [], "caveats": [], "error": why })
}

/// The files of one program: those that are named, and the logs in the folders that are.
fn read_logs(game: &Game, program: &str, paths: &[PathBuf]) -> Result<Logs> {
    let mut logs = Logs::new(program);
    for path in paths {
        if path.is_dir() {
            let found = Logs::files_in(path).with_context(|| files::cannot_read(path))?;
            logs.add_folder(game, path, found, |file| {
                files::mark_as_input(file);
                File::open(file)
            })?;
        } else {
            files::mark_as_input(path);
            let mut bytes = Vec::new();
            let mut input = files::open(path)?.take(logs.room() as u64 + 1);
            input.read_to_end(&mut bytes).with_context(|| files::cannot_read(path))?;
            logs.add(&files::name(path), &bytes).with_context(|| files::name(path))?;
        }
    }
    logs.notes().iter().for_each(output::note);
    Ok(logs)
}
