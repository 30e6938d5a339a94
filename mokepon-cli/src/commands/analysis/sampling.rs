//! How much to sample.

use clap::Args;
use mokepon_core::CommandLine;
use mokepon_core::analysis::Effort;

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
    pub force: bool,
}

impl SamplingArgs {
    pub fn effort(&self) -> Option<Effort> {
        self.battles.map(Effort::Battles).or(self.precision)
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
