//! `tune`: the arguments, the run and its report.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use mokepon_core::analysis::{Round, Target, TuneError, TuneQuestion, Tuning, Vary};
use mokepon_core::{BySide, Loader, Policy, Source};
use mokepon_rules::text::quote;

use crate::data::{self, DataArgs};
use crate::files::{self, Content, Output};
use crate::options::{self, Format, RivalArgs, TermArgs};
use crate::output::{self, BOLD, Status, counted, paint};
use crate::tables::lined_up;
use crate::workers::SamplingArgs;

/// Find the smallest change to some numbers that evens the creatures out
#[derive(Args)]
#[command(after_help = "\
The patch is checked on battles, and with learnings, that it was not tuned on. If it leaves
a creature out, it is written all the same, and the exit code is 1.

Examples:
  mokepon tune --vary 'mokepon.*.hp' --out fair.patch
  mokepon tune --vary skill.tackle.cost=3..8 --vary 'mokepon.*.strength' --target Owlet=40% --out p.patch
  mokepon tune --data league --vary 'mokepon.*.hp' --within 3")]
pub struct Tune {
    /// A key that may change, with * for every name, and perhaps a range such as =3..8; repeatable
    #[arg(long, value_name = "KEY[=FROM..TO]", required = true, value_hint = ValueHint::Other)]
    vary: Vec<Vary>,

    /// A creature's win rate, if not an even one, such as Owlet=40%; repeatable
    #[arg(long, value_name = "NAME=P", value_hint = ValueHint::Other)]
    target: Vec<Target>,

    /// How near its target every creature must be, in percentage points
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = TuneQuestion::points)]
    within: f64,

    /// Where to write the patch; with -, print it and no report [default: after the report]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    terms: TermArgs,

    /// Chooses for both sides
    #[arg(long, value_name = "P", default_value_t = Policy::Strong, value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    policy: Policy,

    #[command(flatten)]
    rival: RivalArgs,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    game: DataArgs,
}

impl Tune {
    pub fn run(self) -> Result<Status> {
        let loader = self.game.recipe()?.loader();
        let question = self.question(&loader)?;
        let file = self.open_patch().context("--out")?;
        let seed = options::seed_or_fresh(self.sampling.seed);
        let advice = "ask for less with a wider --within, fewer --battles or a quicker --policy";
        let workers = self.sampling.workers(advice);
        let tuning = question.answer(seed, &workers, show).map_err(with_places)?;

        self.note_undoing_sets(loader, &tuning);

        let written = file.map_or(Ok(()), |file| file.write(Content::Text(&tuning.patch())));
        let printed = self.print(&tuning, written.is_ok());
        written.and(printed.map_err(Into::into))?;
        Ok(if tuning.reached { Status::Done } else { Status::No })
    }

    /// `--set` goes over every patch, so one that names a tuned key would undo it.
    fn note_undoing_sets(&self, loader: Loader, tuning: &Tuning) {
        let tuned = loader.patch(Source::new("--out", tuning.patch()));
        let data = |loader: &Loader| loader.load().ok().map(|loaded| loaded.game.data().clone());
        for set in self.game.set.iter().filter(|set| data(&tuned.clone().set(set)) != data(&tuned))
        {
            output::note(format_args!(
                "leave out --set {} when you use the patch, which changes that key",
                quote(set)
            ));
        }
    }

    fn question(&self, loader: &Loader) -> Result<TuneQuestion> {
        let mut question = TuneQuestion::new(loader, data::load(loader)?);
        for vary in &self.vary {
            question.vary(vary).map_err(with_places).context("--vary")?;
        }
        self.target.iter().try_for_each(|target| question.aim(target)).context("--target")?;
        let (mut bots, enemy) = self.rival.bots(question.game(), &[self.policy])?;
        let player = bots.remove(0);
        question.bots = BySide { enemy: enemy.unwrap_or_else(|| player.clone()), player };
        question.terms = self.terms.named().resolve(question.game())?;
        (question.within, question.effort) = (self.within, self.sampling.effort());
        question.general = self.sampling.work.is_general();
        Ok(question)
    }

    fn prints_patch(&self) -> bool {
        self.out.as_deref().is_some_and(|path| path == "-")
    }

    fn open_patch(&self) -> Result<Option<Output>> {
        ensure!(
            !self.prints_patch() || self.format == Format::Text,
            "- and --format json would both use standard output; give a file"
        );
        let Some(path) = self.out.as_deref().filter(|_| !self.prints_patch()) else {
            return Ok(None);
        };
        ensure!(
            !self.game.data.iter().chain(&self.game.patch).any(|input| files::is_same(input, path)),
            "{} is part of the game being tuned, and the patch would replace it; give another file",
            files::name(path)
        );
        Output::open(path).map(Some)
    }

    /// A patch that could not be saved is printed, so that the run is not lost.
    fn print(&self, tuning: &Tuning, is_saved: bool) -> io::Result<()> {
        let mut out = output::stdout();
        if self.prints_patch() {
            out.write_all(tuning.patch().as_bytes())?;
        } else if self.format == Format::Json {
            output::write_json(&mut out, tuning)?;
        } else {
            writeln!(out, "{}", paint(BOLD, format_args!("Win rates of {}", tuning.method())))?;
            writeln!(out, "{}", lined_up(&tuning.creature_table()))?;
            tuning.verdict().iter().try_for_each(|line| writeln!(out, "{line}"))?;
            match self.out.as_deref().filter(|_| is_saved) {
                Some(path) => writeln!(out, "The patch is in {}.", files::name(path))?,
                None if tuning.changes.is_empty() => {}
                None => write!(out, "\n{}\n{}", paint(BOLD, "The patch"), tuning.patch())?,
            }
        }
        out.flush()
    }
}

/// Like the bar, this is for someone who is waiting at a terminal.
fn show(Round { number, furthest, outside, .. }: Round) {
    if !io::stderr().is_terminal() {
        return;
    }
    let (creatures, points) = (counted(outside as u64, "creature"), 100.0 * furthest);
    output::note(format_args!(
        "round {number}: {creatures} to go; the furthest is {points:.1} points off"
    ));
}

/// A range that does not load is told as a fault of the data.
fn with_places(error: TuneError) -> anyhow::Error {
    match error {
        TuneError::Load(error) => error.into(),
        error => error.into(),
    }
}
