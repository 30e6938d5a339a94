//! How much to sample, and sharing that work among threads with the same result at any number.

use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use mokepon_core::CommandLine;
use mokepon_core::analysis::{Effort, Forecast, Runner};

use crate::output;

#[derive(Args)]
#[command(next_help_heading = "Many battles")]
pub struct SamplingArgs {
    /// The seed, any number from 0 to 2^64 - 1 [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Sample this many battles of a matchup
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    battles: Option<u64>,

    /// Sample a matchup until its 95% interval is within this of its win rate, such as 0.5% or 0.005
    #[arg(long, value_name = "P", value_parser = Effort::precision, conflicts_with = "battles")]
    precision: Option<Effort>,

    /// Start a run even if it would take more than a day
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    pub work: WorkArgs,
}

impl SamplingArgs {
    pub fn effort(&self) -> Option<Effort> {
        self.battles.map(Effort::Battles).or(self.precision)
    }

    /// `advice` says how to ask for less, if the run is too long.
    pub fn workers(&self, advice: &str) -> Workers {
        self.work.start(self.force, advice)
    }

    /// Adds these flags to a command.
    pub fn add_to(&self, command: CommandLine) -> CommandLine {
        let command = command.flags("seed", self.seed).flags("battles", self.battles);
        let command = match self.precision {
            Some(Effort::Precision(share)) => command.flag("precision", share),
            _ => command,
        };
        if self.force { command.switch("force") } else { command }
    }
}

/// Runs that would take longer than these are announced, and refused.
const NOTABLE: Duration = Duration::from_secs(2 * 60);
const TOO_LONG: Duration = Duration::from_secs(24 * 60 * 60);
/// A task shows its bar once it has taken this long.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Many battles")]
pub struct WorkArgs {
    /// Threads to use; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// `general` keeps batches off the vector path; the result is the same
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Engine {
    #[default]
    Auto,
    General,
}

/// The command line's [`Runner`]: threads, and a bar on standard error that shows only on
/// a terminal. It never cancels, since Ctrl-C ends the process.
pub struct Workers {
    threads: usize,
    bar: ProgressBar,
    has_terminal: bool,
    started: Instant,
    /// What to say when refusing a run that is too long. With none, any run goes ahead.
    advice: Option<String>,
}

impl WorkArgs {
    pub fn is_general(&self) -> bool {
        self.engine == Engine::General
    }

    /// Refuses a run of over a day unless the command has `--force`. `advice` says how to ask for
    /// less, such as "ask for fewer --battles".
    pub fn start(&self, force: bool, advice: &str) -> Workers {
        Workers { advice: (!force).then(|| advice.to_owned()), ..Workers::new(self.threads) }
    }
}

impl Runner for Workers {
    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            // A thread that the system refuses only makes the run slower.
            (1..self.threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
    }

    fn begin(&self, unit: &str, total: u64) {
        let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is sound");
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        self.bar.set_style(style);
        self.bar.set_message(unit.to_owned());
        self.bar.set_length(total);
        self.bar.reset();
    }

    fn advance(&self, units: u64) {
        let bar = &self.bar;
        if self.has_terminal && bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(units);
    }

    fn end(&self) {
        self.bar.finish_and_clear();
    }

    fn clock(&self) -> Option<Duration> {
        Some(self.started.elapsed())
    }

    fn approve(&self, forecast: Forecast) -> Result<(), String> {
        let time = Duration::try_from_secs_f64(forecast.seconds / self.parallelism() as f64);
        let (time, size) = (time.unwrap_or(Duration::MAX), forecast.describe(self.parallelism()));
        if let Some(advice) = self.advice.as_ref().filter(|_| time >= TOO_LONG) {
            return Err(format!("{size}; {advice}, or add --force to run it anyway"));
        }
        if time > NOTABLE {
            self.bar.suspend(|| output::note(size));
        }
        Ok(())
    }
}

impl Workers {
    /// With no number, a thread for each core.
    pub fn new(threads: Option<u16>) -> Self {
        let (threads, bar) = (threads.map_or_else(cores, usize::from), ProgressBar::hidden());
        let has_terminal = !ProgressDrawTarget::stderr().is_hidden();
        Self { threads, bar, has_terminal, started: Instant::now(), advice: None }
    }

    /// How many threads can really run at once.
    fn parallelism(&self) -> usize {
        self.threads.min(cores())
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
