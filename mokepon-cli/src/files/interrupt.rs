//! Tidying up before a signal such as Ctrl-C ends the process.

use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{io, thread};

/// Tidying may wait on a pipe that nobody reads, and the process must still end.
const PATIENCE: Duration = Duration::from_secs(20);

type Chore = Box<dyn Fn(&dyn Fn()) + Send>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());
static BUSY: Mutex<()> = Mutex::new(());

/// Has `chore` tidy up and then call its argument, if the process is cut off. That call returns
/// if the signal is one that the process ignores, as under `nohup`.
pub fn before_ending(chore: impl Fn(&dyn Fn()) + Send + 'static) {
    lock(&CHORES).push(Box::new(chore));
}

/// Keeps a signal from ending the process until the guard is dropped.
pub fn postpone() -> MutexGuard<'static, ()> {
    lock(&BUSY)
}

/// Does the chores, waits for any file that is being written, and calls `end`.
pub fn tidy_and(end: impl Fn() + Copy + Send + 'static) {
    fn tidy(chores: &[Chore], end: &dyn Fn()) {
        if let [first, rest @ ..] = chores {
            return first(&|| tidy(rest, end));
        }
        let _idle = postpone();
        end();
    }
    let (done, finished) = mpsc::channel();
    thread::spawn(move || {
        tidy(&lock(&CHORES), &end);
        _ = done.send(());
    });
    finished.recv_timeout(PATIENCE).unwrap_or_else(|_| end());
}

/// Locks even what a panic has poisoned: it is still better tidied than left.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds back the signals that end a process, and lets each through after tidying, to do what it
/// would have done. Call it before any thread is started, since threads inherit what is held back.
#[cfg(unix)]
pub fn listen() -> io::Result<()> {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use nix::sys::signal::{SigSet, raise};
    let signals = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM]);
    signals.thread_block()?;
    let listener = thread::Builder::new().spawn(move || {
        while let Ok(signal) = signals.wait() {
            let one = SigSet::from(signal);
            tidy_and(move || _ = raise(signal).and(one.thread_unblock()).and(one.thread_block()));
        }
    });
    listener.map(drop)
}

#[cfg(windows)]
pub fn listen() -> io::Result<()> {
    const ENDED_BY_CTRL_C: i32 = 0xC000_013A_u32.cast_signed();
    ctrlc::set_handler(|| tidy_and(|| std::process::exit(ENDED_BY_CTRL_C)))
        .map_err(io::Error::other)
}
