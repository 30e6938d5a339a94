//! Tidying up before a signal such as Ctrl-C ends the process.

use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{io, thread};

/// Tidying may wait on a pipe that nobody reads, and the process must still end.
const PATIENCE: Duration = Duration::from_secs(20);

static CHORES: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());
static BUSY: Mutex<()> = Mutex::new(());

/// Has `chore` done if the process is cut off.
pub fn before_ending(chore: impl FnOnce() + Send + 'static) -> io::Result<()> {
    lock(&CHORES).push(Box::new(chore));
    listen()
}

/// Keeps a signal from ending the process until the guard is dropped.
pub fn postpone() -> io::Result<MutexGuard<'static, ()>> {
    listen().map(|()| lock(&BUSY))
}

/// Does the chores, waits for any file that is being written, and calls `end`.
pub fn tidy_and(end: impl FnOnce()) {
    let (done, finished) = mpsc::channel();
    thread::spawn(move || {
        let mut chores = lock(&CHORES);
        chores.drain(..).for_each(|chore| chore());
        // Never released, so that no new file is begun.
        std::mem::forget((chores, lock(&BUSY)));
        _ = done.send(());
    });
    _ = finished.recv_timeout(PATIENCE);
    end();
}

/// Locks even what a panic has poisoned: it is still better tidied than left.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread of its own, so that a signal is heeded while a bot thinks.
#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    static IS_LISTENING: Mutex<bool> = Mutex::new(false);
    if !std::mem::replace(&mut lock(&IS_LISTENING), true) {
        let ignored = ignored_signals().unwrap_or(0);
        let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        let heeded = heeded.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
        let mut signals = signal_hook::iterator::Signals::new(heeded)?;
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                tidy_and(|| _ = signal_hook::low_level::emulate_default_handler(signal));
            }
        });
    }
    Ok(())
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    Ok(())
}

/// The signals that `nohup` and its like have turned off, one bit each. Only Linux tells.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
