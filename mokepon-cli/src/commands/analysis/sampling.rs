//! How much to sample.

use clap::Args;
use mokepon_core::CommandLine;
use mokepon_core::analysis::Effort;

use crate::repeat::with_each;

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
    #[arg(long, value_name = "P", value_parser = precision, conflicts_with = "battles")]
    precision: Option<f64>,

    /// Start a run even if it would take more than a day
    #[arg(long)]
    pub force: bool,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(points) => points.trim().parse().map(|points: f64| points / 100.0),
        None => text.trim().parse(),
    };
    let share = share.ok().filter(|&share| 0.0 < share && share < 0.5);
    share.ok_or("give a share above 0 and below a half, such as 0.5% or 0.005")
}

impl SamplingArgs {
    pub fn effort(&self) -> Option<Effort> {
        self.battles.map(Effort::Battles).or(self.precision.map(Effort::Precision))
    }

    /// Adds these flags to a command.
    pub fn add_to(&self, command: CommandLine) -> CommandLine {
        let command = with_each(with_each(command, "seed", self.seed), "battles", self.battles);
        let command = with_each(command, "precision", self.precision);
        if self.force { command.switch("force") } else { command }
    }
}
