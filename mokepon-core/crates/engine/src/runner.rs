//! What long work needs from its caller, since the core has no threads, clock or screen.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use mokepon_rules::order::Order;
use mokepon_rules::prose::{duration, grouped};

/// Lends long work its threads, shows its progress, and can stop it. No method changes a result,
/// and each has a default that does the least.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// struct FourThreads;
///
/// impl Runner for FourThreads {
///     fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
///         std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(work))));
///     }
/// }
///
/// let (game, question) = (Game::classic(), BatchQuestion::new(Setup::default(), 0..50_000));
/// assert_eq!(question.answer(&game, 42, &FourThreads)?, question.answer(&game, 42, &OneThread)?);
/// # Ok::<(), RunError>(())
/// ```
pub trait Runner: Sync {
    /// Calls `work` once on each of one or more threads, and returns when all have.
    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        work();
    }

    /// A task of at most `total` units begins. `unit` is a plural noun, such as `battles`.
    fn begin(&self, unit: &str, total: u64) {
        _ = (unit, total);
    }

    /// This many more units are done. Any thread may call it.
    fn advance(&self, units: u64) {
        _ = units;
    }

    /// The task is over, done or not.
    fn end(&self) {}

    /// Whether the work should stop. Every thread asks often.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// The time since any fixed moment. With no clock there are no forecasts.
    fn clock(&self) -> Option<Duration> {
        None
    }

    /// Lets a run of battles go ahead, or says why not.
    fn approve(&self, forecast: Forecast) -> Result<(), String> {
        _ = forecast;
        Ok(())
    }
}

/// Works on the calling thread, in silence, to the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneThread;

impl Runner for OneThread {}

/// The size of a run, going by a short trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The most battles that it can take, which may be more than a `u64` holds.
    pub battles: f64,
    /// The seconds that one thread would need for them.
    pub seconds: f64,
}

impl Forecast {
    /// Its size in a sentence, if so many threads share it.
    pub fn describe(self, threads: usize) -> String {
        let Self { battles, seconds } = self;
        let count = if battles < 1e15 { grouped(battles as u64) } else { format!("{battles:.0e}") };
        format!(
            "this is up to {count} battles, and may take {}",
            duration(seconds / threads as f64)
        )
    }
}

/// The [`Runner`] stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

/// One stage of work on a [`Runner`], which ends when this is dropped. Have one at a time.
///
/// ```
/// # use mokepon_core::analysis::*;
/// # use mokepon_engine::runner::Task;
/// let task = Task::begin(&OneThread, "squares", 4);
/// let squares = task.map(4, || (), |_, job| task.advance(1).map(|()| job * job))?;
/// assert_eq!(squares, [0, 1, 4, 9]);
/// # Ok::<(), Cancelled>(())
/// ```
pub struct Task<'r> {
    runner: &'r dyn Runner,
}

impl<'r> Task<'r> {
    /// Begins a task of at most `total` units. `unit` is a plural noun.
    pub fn begin(runner: &'r dyn Runner, unit: &str, total: u64) -> Self {
        runner.begin(unit, total);
        Self { runner }
    }

    /// Counts units as done, and says whether to stop. Even 0 shows that the work is alive.
    pub fn advance(&self, units: u64) -> Result<(), Cancelled> {
        self.runner.advance(units);
        self.check()
    }

    /// Says whether to stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.runner.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// The runner that it is on.
    pub fn runner(&self) -> &'r dyn Runner {
        self.runner
    }

    /// Does jobs `0..jobs` on all threads, and gives their results in order. Each thread has a
    /// state of its own to work with. Of several failures, the earliest job's is the one reported.
    pub fn map<S: Send, T: Send, E: Send + From<Cancelled>>(
        &self,
        jobs: u64,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let keep = |(state, done): &mut (S, Vec<_>), job| {
            work(state, job).map(|result| done.push((job, result)))
        };
        let states = self.share(jobs, || (new_state(), Vec::new()), keep)?;
        let mut done: Vec<_> = states.into_iter().flat_map(|(_, done)| done).collect();
        done.order_by_key(|&(job, _)| job);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    /// As [`map`](Self::map), for jobs that add to their thread's state. It gives those states.
    pub fn share<S: Send, E: Send + From<Cancelled>>(
        &self,
        jobs: u64,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64) -> Result<(), E> + Sync,
    ) -> Result<Vec<S>, E> {
        let next = AtomicU64::new(0);
        let after = |job| (job < jobs).then(|| job + 1);
        let work_through = || {
            let mut state = new_state();
            while let Ok(job) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, after) {
                let done = self.check().map_err(E::from).and_then(|()| work(&mut state, job));
                if let Err(error) = done {
                    next.store(jobs, Ordering::Relaxed);
                    return Err((job, error));
                }
            }
            Ok(state)
        };
        let results = Mutex::new(Vec::new());
        self.runner.on_each_thread(&|| {
            let result = work_through();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.order_by_key(|result| result.as_ref().err().map(|&(job, _)| job));
        results.into_iter().map(|result| result.map_err(|(_, error)| error)).collect()
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.runner.end();
    }
}
