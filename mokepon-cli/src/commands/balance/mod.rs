//! `balance`: the arguments and the run, then one renderer a format.

mod csv;
mod html;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueHint};
use mokepon_analysis::document::Document;
use mokepon_core::analysis::{BalanceQuestion, BalanceReport, RunError, Sweep};
use mokepon_core::{Diagnostic, Loader, Policy};
use mokepon_rules::text::quote;

use crate::data::{self, DataArgs};
use crate::files::{Content, Output};
use crate::options::{self, MarkArgs, RivalArgs, TableFormat, TermArgs};
use crate::output::{self, Status};
use crate::tables;
use crate::workers::SamplingArgs;

/// Play every matchup, and rank the creatures or show what a change does
#[derive(Args)]
#[command(after_help = "\
Every creature meets every other in both seats on every terrain, by default 1,000 times.
`strong` plays both sides, once it has learnt the game. A draw counts as half a win.
With teams the two lead, the other members are drawn, and the report names the best and worst partners.

Examples:
  mokepon balance --seed 1 --html balance.html
  mokepon balance --player Owlet --policy greedy --precision 1%
  mokepon balance --data powers --team-size 2
  mokepon balance --compare refresh
  mokepon balance --sweep skill.tackle.cost=3..7
  mokepon balance --battles 100 --sweep skill.lance.does=25%..100%:25
  mokepon balance --player Owlet --sweep mokepon.owlet.hp=100..200:25
  mokepon balance --data powers --format csv")]
pub struct Balance {
    /// The form of the result; json and csv hold every matchup
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    mark: MarkArgs,

    /// Also write the report as one self-contained web page; with -, print the page instead
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,

    #[command(flatten)]
    versions: VersionArgs,

    /// Play only the matchups of this creature or team, in both seats
    #[arg(long, value_name = "NAME,…", help_heading = "Set-up")]
    player: Option<String>,

    #[command(flatten)]
    terms: TermArgs,

    /// Chooses for both sides; each one listed gets a report of its own
    #[arg(long, value_name = "P,…", value_delimiter = ',', default_value = "strong", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    policy: Vec<Policy>,

    #[command(flatten)]
    rival: RivalArgs,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    game: DataArgs,

    /// A name that was meant for --player
    #[arg(hide = true)]
    stray: Option<String>,
}

impl Balance {
    pub fn run(self) -> Result<Status> {
        self.check_flags()?;
        let question = self.question()?;
        let file = self.html.as_deref().filter(|&path| path != "-");
        let file = file.map(Output::open).transpose().context("--html")?;

        let seed = options::seed_or_fresh(self.sampling.seed);
        let advice = format!("ask for less with --battles or --precision, {}", self.fewer_cells());
        let workers = self.sampling.workers(&advice);
        let report = question.answer(seed, &workers).map_err(|error| match error {
            RunError::TooManyCells { .. } => anyhow!("{error}; {}", self.fewer_cells()),
            error => error.into(),
        })?;

        // Neither a closed pipe nor a full disk may cost the other form of a long run's result.
        let written = file.map_or(Ok(()), |file| file.write(Content::Text(&html::page(&report))));
        let printed = self.print(&report);
        written.and(printed.map(|()| Status::Done).map_err(Into::into))
    }

    fn check_flags(&self) -> Result<()> {
        if let Some(name) = &self.stray {
            let command = self.game.command("balance").flag("player", name);
            return Err(anyhow!("{} needs a flag; for one creature, run: {command}", quote(name)));
        }
        self.mark.check(self.format)?;
        ensure!(
            !self.prints_page() || self.format == TableFormat::Text,
            "--html - and --format would both use standard output; give --html a file"
        );
        Ok(())
    }

    fn prints_page(&self) -> bool {
        self.html.as_deref().is_some_and(|path| path == "-")
    }

    fn question(&self) -> Result<BalanceQuestion> {
        let (mut question, terms) = (self.versions.load(&self.game)?, self.terms.named());
        question.set_terms(&terms)?;
        self.player.iter().try_for_each(|names| question.focus_on(names)).context("--player")?;
        let (bots, enemy) = self.rival.bots(question.game(), &self.policy)?;
        question.compare_bots(bots, enemy.as_ref());
        question.effort = self.sampling.effort().unwrap_or(question.effort);
        question.simulate = self.rival.lessons.add_to(terms.add_to(self.game.command("simulate")));
        question.general = self.sampling.work.is_general();
        Ok(question)
    }

    fn fewer_cells(&self) -> &'static str {
        match self.player {
            None => "look at one creature with --player",
            Some(_) => "give --policy, --compare or --sweep fewer values",
        }
    }

    fn print(&self, report: &BalanceReport) -> io::Result<()> {
        let mut out = output::stdout();
        match self.format {
            TableFormat::Text if self.prints_page() => {
                out.write_all(html::page(report).as_bytes())?
            }
            TableFormat::Text => text::write(&mut out, Document::of(report))?,
            TableFormat::Json => output::write_json(&mut out, report)?,
            TableFormat::Csv => {
                report.results.iter().flat_map(|it| &it.caveat).take(1).for_each(output::note);
                let csv = tables::csv(|rows| csv::write(rows, report))?;
                tables::write_csv(&mut out, &csv, self.mark)?;
            }
        }
        out.flush()
    }
}

#[derive(Args)]
#[command(next_help_heading = "What a change does")]
pub struct VersionArgs {
    /// Play again with this change, on the same dice: a file, a house rule or KEY=VALUE; repeatable
    #[arg(long, value_name = "PATCH", value_hint = ValueHint::FilePath)]
    compare: Vec<String>,

    /// Do so for each value of one key, or of a number in its steps: KEY=3..7, KEY=100..200:25 or KEY=25%,50%,75%
    #[arg(long, value_name = "KEY=VALUES", conflicts_with = "compare")]
    sweep: Option<Sweep>,
}

impl VersionArgs {
    /// Loads every version, with the warnings on standard error.
    pub fn load(&self, data: &DataArgs) -> Result<BalanceQuestion> {
        let loader = data.recipe()?.loader();
        let changes =
            self.compare.iter().map(|it| change(&loader, it)).collect::<Result<Vec<_>>>()?;
        let loaded = match &self.sweep {
            Some(sweep) => BalanceQuestion::sweep(&loader, sweep),
            None => BalanceQuestion::compare(&loader, changes),
        };
        let question = loaded.map_err(|error| {
            if error.change.is_some() {
                output::note(&error);
            }
            let mut cause = error.cause;
            cause.diagnostics = Diagnostic::grouped(&cause.diagnostics);
            cause
        })?;
        data::tell(&question.warnings);
        Ok(question)
    }
}

fn change(loader: &Loader, argument: &str) -> Result<(String, Loader)> {
    let (name, path) = (argument.to_owned(), Path::new(argument));
    if argument.contains('=') && !path.exists() {
        return Ok((name, loader.clone().set(argument)));
    }
    Ok((name, loader.clone().patch(data::patch(path).context("--compare")?)))
}
