//! What the worker lends the core: a clock, and a way to show progress.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use js_sys::Date;
use mokepon_core::analysis::{Forecast, Runner};
use wasm_bindgen::prelude::*;

/// The milliseconds between two reports of progress.
const PULSE: f64 = 80.0;
/// The seconds past which a run belongs on the command line.
const TOO_LONG: f64 = 15.0 * 60.0;

#[wasm_bindgen(raw_module = "../src/worker/host")]
extern "C" {
    fn progress(unit: &str, done: f64, total: f64);
    pub fn early(result: JsValue);
    pub fn panicked(message: &str);
}

/// It never cancels, since the page ends the worker instead.
#[derive(Default)]
pub struct Worker(Mutex<Progress>);

#[derive(Default)]
struct Progress {
    unit: String,
    done: u64,
    total: u64,
    reported_at: f64,
}

impl Worker {
    fn task(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Runner for Worker {
    fn begin(&self, unit: &str, total: u64) {
        let mut task = self.task();
        (task.unit, task.done, task.total) = (unit.to_owned(), 0, total);
    }

    fn advance(&self, units: u64) {
        let (mut task, now) = (self.task(), Date::now());
        task.done = task.done.saturating_add(units);
        if now - task.reported_at > PULSE {
            task.reported_at = now;
            progress(&task.unit, task.done as f64, task.total as f64);
        }
    }

    fn clock(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(Date::now() / 1000.0).ok()
    }

    fn approve(&self, forecast: Forecast) -> Result<(), String> {
        if forecast.seconds < TOO_LONG {
            return Ok(());
        }
        let advice = "ask for fewer battles or a quicker policy, or run `mokepon balance`";
        Err(format!("{}; {advice}", forecast.describe(1)))
    }
}
