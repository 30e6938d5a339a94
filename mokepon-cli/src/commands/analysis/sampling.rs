//! How much to sample, and saying beforehand how long that will take.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanDuration;
use mokepon_core::analysis::Effort;
use mokepon_core::{BySide, Policy};

use crate::output::{self, grouped};
use crate::workers::Workers;

/// Runs that would take longer than these are announced, and refused.
const NOTABLE: Duration = Duration::from_secs(10);
const TOO_LONG: Duration = Duration::from_secs(24 * 60 * 60);
/// The time spent on finding out.
const TRIAL: Duration = Duration::from_millis(100);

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

    /// Says how long a run of up to `battles` will take if that is long, and refuses a hopeless one.
    pub fn announce(&self, battles: f64, seconds: f64, workers: &Workers) -> Result<()> {
        let time = Duration::try_from_secs_f64(seconds / workers.parallelism() as f64);
        let time = time.unwrap_or(Duration::MAX).min(Duration::from_secs(1 << 60));
        let count = if battles < 1e15 { grouped(battles as u64) } else { format!("{battles:.0e}") };
        let size = format!("this is up to {count} battles, and may take {}", HumanDuration(time));
        ensure!(
            time < TOO_LONG || self.force,
            "{size}; ask for less with --battles or --precision, or add --force to run it anyway"
        );
        if time > NOTABLE {
            output::note(size);
        }
        Ok(())
    }
}

/// The seconds that one thread needs for `battles`, going by a short trial. `play` takes the number
/// of a round and the battles wanted of it, and says how many it played.
pub fn time_trial(
    battles: f64,
    policies: BySide<Policy>,
    mut play: impl FnMut(usize, u64) -> Result<u64>,
) -> Result<f64> {
    let (began, mut spent, mut played) = (Instant::now(), Duration::ZERO, 0.0);
    for round in 0.. {
        let wanted = 1 << (round / 2).min(12);
        if policies.player == Policy::Best || policies.enemy == Policy::Best {
            // Solving is paid for once a matchup, not once a battle.
            play(round, wanted)?;
        }
        let start = Instant::now();
        played += play(round, wanted)? as f64;
        spent += start.elapsed();
        if began.elapsed() > TRIAL || played > battles / 100.0 {
            break;
        }
    }
    Ok(spent.as_secs_f64() * battles / played.max(1.0))
}
