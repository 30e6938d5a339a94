//! Many battles of one set-up, on all of a runner's threads.

use std::ops::Range;

use super::{Effort, RunError, Runner, Task, trial};
use crate::batch::{Batch, Tally};
use crate::battle::Setup;

/// The totals of a seed's first battles, as many as `effort` asks for. They are the same on any
/// [`Runner`], which is first asked to approve the run.
pub fn sample(
    batch: &Batch,
    setup: &Setup,
    seed: u64,
    effort: Effort,
    runner: &dyn Runner,
) -> Result<Tally, RunError> {
    let task = Task::begin(runner, "battles", effort.most());
    let run = Run { setup, seed, task: &task };
    let (mut batch, mut tally) = (batch.clone(), Tally::default());
    let first_goal = effort.goal(&tally).unwrap_or(0);
    // The trial plays the run's own first battles, so none is wasted.
    let pace = trial::pace(runner, effort.most() as f64, |wanted| {
        let battles = tally.battles..first_goal.min(tally.battles + wanted);
        run.play(&mut batch, battles.clone(), &mut tally).map(|()| battles.end - battles.start)
    })?;
    trial::ask_leave(runner, effort.most() as f64, pace.latest * effort.most() as f64)?;

    let mut next_goal = Some(first_goal);
    while let Some(goal) = next_goal {
        tally += run.share(&batch, tally.battles..goal)?;
        next_goal = effort.goal(&tally);
    }
    Ok(tally)
}

struct Run<'a> {
    setup: &'a Setup,
    seed: u64,
    task: &'a Task<'a>,
}

impl Run<'_> {
    fn share(&self, batch: &Batch, battles: Range<u64>) -> Result<Tally, RunError> {
        let (count, length) = (battles.end - battles.start, batch.run_length());
        let play = |(batch, tally): &mut (Batch, Tally), job: u64| {
            let start = battles.start + job * length;
            self.play(batch, start..battles.end.min(start.saturating_add(length)), tally)
        };
        let new_state = || (batch.clone(), Tally::default());
        let states = self.task.share(count.div_ceil(length), new_state, play)?;
        Ok(states.into_iter().map(|(_, tally)| tally).sum())
    }

    fn play(
        &self,
        batch: &mut Batch,
        mut battles: Range<u64>,
        tally: &mut Tally,
    ) -> Result<(), RunError> {
        while !battles.is_empty() {
            let count = batch.stride(self.setup, tally).min(battles.end - battles.start);
            *tally += batch.tally(self.setup, self.seed, battles.start..battles.start + count)?;
            battles.start += count;
            self.task.advance(count)?;
        }
        Ok(())
    }
}
