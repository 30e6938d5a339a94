//! Timing a few battles, to tell how long many will take.

use mokepon_engine::runner::{Forecast, Runner};

use super::error::RunError;

/// A trial takes this many seconds, or up to `PATIENCE` while its rounds are smaller than `FAIR`.
const SECONDS: f64 = 0.1;
const PATIENCE: f64 = 5.0;
const FAIR: u64 = 32;

/// Seconds a battle.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// Once the bots have worked out what they need for every battle.
    pub latest: f64,
    /// Over the whole trial.
    pub mean: f64,
}

/// Times rounds of growing size, up to about a hundredth of a run of `battles`. `play` takes the
/// battles wanted of a round and says how many it played. With no clock nothing is played.
pub(super) fn pace(
    runner: &dyn Runner,
    battles: f64,
    mut play: impl FnMut(u64) -> Result<u64, RunError>,
) -> Result<Pace, RunError> {
    let (mut pace, mut spent, mut played) = (Pace::default(), 0.0, 0.0);
    for round in (0..).take_while(|_| runner.clock().is_some()) {
        let wanted = 1 << (round / 2).min(12);
        let (count, seconds) = timed(runner, || play(wanted))?;
        if count == 0 {
            break;
        }
        (spent, played) = (spent + seconds, played + count as f64);
        pace = Pace { latest: seconds / count as f64, mean: spent / played };
        if played > battles / 100.0 || spent > if wanted < FAIR { PATIENCE } else { SECONDS } {
            break;
        }
    }
    Ok(pace)
}

/// What `work` gives, and the seconds that it took.
pub(super) fn timed<T>(
    runner: &dyn Runner,
    work: impl FnOnce() -> Result<T, RunError>,
) -> Result<(T, f64), RunError> {
    let now = || runner.clock().unwrap_or_default();
    let start = now();
    Ok((work()?, now().saturating_sub(start).as_secs_f64()))
}

pub(super) fn ask_leave(runner: &dyn Runner, battles: f64, seconds: f64) -> Result<(), RunError> {
    match runner.clock() {
        Some(_) => runner.approve(Forecast { battles, seconds }).map_err(RunError::Refused),
        None => Ok(()),
    }
}
