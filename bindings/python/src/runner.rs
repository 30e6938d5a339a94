//! Long work: off the GIL, on several threads, and open to Ctrl-C.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use mokepon_core::analysis::Runner;
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;

/// Taking the GIL can mean waiting for another thread, so signals are not looked for more often.
const PULSE: Duration = Duration::from_millis(50);
/// Runs within runs, by way of a policy. Python's own limit would come after the stack's end.
const DEEPEST: u32 = 50;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// What stopped the work. The core's errors cannot carry it.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Keeps an exception for [`run`] to raise. Only the thread that called that may do so.
pub fn stop_with(exception: PyErr) {
    RAISED.set(Some(exception));
}

/// Does `work` without the GIL. A signal's or a policy's exception comes before its own result.
pub fn run<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&dyn Runner) -> PyResult<T> + Send,
) -> PyResult<T> {
    if DEPTH.get() == DEEPEST {
        let why = format!("policies have called one another {DEEPEST} deep");
        return Err(PyRecursionError::new_err(why));
    }
    DEPTH.set(DEPTH.get() + 1);
    let result = py.detach(|| work(&Threads::new(threads)));
    DEPTH.set(DEPTH.get() - 1);
    RAISED.take().map_or(result, Err)
}

struct Threads {
    count: usize,
    /// Python handles signals on one thread, so only the caller's looks for them.
    caller: ThreadId,
    last_look: Mutex<Instant>,
    is_interrupted: AtomicBool,
}

impl Threads {
    fn new(count: usize) -> Self {
        let (caller, last_look) = (thread::current().id(), Mutex::new(Instant::now()));
        Self { count, caller, last_look, is_interrupted: AtomicBool::new(false) }
    }

    fn look_for_signals(&self) {
        if let Ok(mut last) = self.last_look.try_lock()
            && last.elapsed() > PULSE
        {
            if let Err(exception) = Python::attach(|py| py.check_signals()) {
                stop_with(exception);
                self.is_interrupted.store(true, Ordering::Relaxed);
            }
            *last = Instant::now();
        }
    }
}

impl Runner for Threads {
    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        let (alive, all_done) = std::sync::mpsc::channel::<()>();
        thread::scope(|scope| {
            for alive in std::iter::repeat_n(alive, self.count - 1) {
                // If the system has no more threads, the others do the work.
                _ = thread::Builder::new().spawn_scoped(scope, move || (work(), drop(alive)));
            }
            work();
            while all_done.recv_timeout(PULSE) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                self.is_cancelled();
            }
        });
    }

    fn is_cancelled(&self) -> bool {
        if thread::current().id() == self.caller && !self.is_interrupted.load(Ordering::Relaxed) {
            self.look_for_signals();
        }
        self.is_interrupted.load(Ordering::Relaxed)
    }
}
