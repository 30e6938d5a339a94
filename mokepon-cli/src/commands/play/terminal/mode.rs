//! The terminal's mode, and every way of getting the usual one back.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::Duration;
use std::{panic, process, thread};

use crossterm::{cursor, execute, terminal};

use crate::files::interrupt::{self, lock};

/// How often the terminal is asked whether it is still there.
const PULSE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mode {
    /// Keys arrive one by one, and Ctrl-C and Ctrl-Z are keys like any other.
    pub is_raw: bool,
    /// The shell's screen is put aside.
    pub is_whole_screen: bool,
}

/// The two differ while the process is suspended.
struct Modes {
    wanted: Mode,
    actual: Mode,
}

const USUAL: Mode = Mode { is_raw: false, is_whole_screen: false };
static MODES: Mutex<Modes> = Mutex::new(Modes { wanted: USUAL, actual: USUAL });

pub fn set(mode: Mode) -> io::Result<()> {
    guard()?;
    let mut modes = lock(&MODES);
    modes.wanted = mode;
    modes.switch(mode)
}

/// Draws, unless the terminal is the shell's for now.
pub fn while_ours(draw: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let modes = lock(&MODES);
    if modes.actual == modes.wanted { draw() } else { Ok(()) }
}

impl Modes {
    fn switch(&mut self, to: Mode) -> io::Result<()> {
        let from = std::mem::replace(&mut self.actual, to);
        let mut out = io::stdout();
        let screen = match (from.is_whole_screen, to.is_whole_screen) {
            (false, true) => {
                execute!(out, terminal::EnterAlternateScreen, terminal::DisableLineWrap)
            }
            (true, false) => execute!(
                out,
                terminal::EnableLineWrap,
                terminal::LeaveAlternateScreen,
                cursor::Show
            ),
            _ => Ok(()),
        };
        let keys = match (from.is_raw, to.is_raw) {
            (false, true) => terminal::enable_raw_mode(),
            (true, false) => terminal::disable_raw_mode(),
            _ => Ok(()),
        };
        screen.and(keys)
    }

    /// A terminal that fails here is gone, and needs no restoring.
    fn restore(&mut self) {
        _ = self.switch(USUAL);
    }

    fn take_back(&mut self) -> io::Result<()> {
        self.switch(self.wanted)?;
        // What waits for a key draws itself again after a resize.
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGWINCH)?;
        Ok(())
    }
}

/// Sees to it, once, that a panic, a signal and a terminal that closes each end well.
fn guard() -> io::Result<()> {
    static IS_GUARDED: Mutex<bool> = Mutex::new(false);
    if std::mem::replace(&mut lock(&IS_GUARDED), true) {
        return Ok(());
    }
    // Before the message, which the other screen would swallow.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        lock(&MODES).restore();
        report_panic(info);
    }));
    interrupt::before_ending(|end| {
        // Held to the end, so that nothing is drawn on the restored screen.
        let mut modes = lock(&MODES);
        modes.restore();
        end();
        _ = modes.take_back();
    });
    // A closed terminal sends no signal to a process of another session, and crossterm would go on
    // reading it for ever.
    thread::spawn(|| {
        while io::stdin().is_terminal() {
            thread::sleep(PULSE);
        }
        interrupt::tidy_and(|| process::exit(0));
    });
    #[cfg(unix)]
    jobs::listen()?;
    Ok(())
}

/// Ctrl-Z and `fg`.
#[cfg(unix)]
pub mod jobs {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGSTOP, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::raise;

    use super::{MODES, PULSE, io, lock, thread};

    /// Stops the whole job, as the terminal would, so that a script around us stops too.
    pub fn suspend() -> io::Result<()> {
        if has_a_shell() {
            lock(&MODES).restore();
            kill_current_process_group(Signal::TSTP)?;
        }
        Ok(())
    }

    pub(super) fn listen() -> io::Result<()> {
        let was_resumed = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGCONT, Arc::clone(&was_resumed))?;
        let mut signals = Signals::new([SIGTSTP, SIGCONT])?;
        thread::spawn(move || {
            for signal in signals.forever() {
                _ = if signal == SIGCONT { resume() } else { stop(&was_resumed) };
            }
        });
        Ok(())
    }

    fn stop(was_resumed: &AtomicBool) -> io::Result<()> {
        if !has_a_shell() {
            return Ok(());
        }
        was_resumed.store(false, Ordering::SeqCst);
        lock(&MODES).restore();
        // If the shell already had the terminal back, restoring it has stopped us until `fg`.
        thread::sleep(PULSE / 10);
        if was_resumed.load(Ordering::SeqCst) { Ok(()) } else { raise(SIGSTOP) }
    }

    fn resume() -> io::Result<()> {
        if rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp()) {
            // After `bg` there is nothing to do but wait for `fg`. The pause lets a `kill` be heeded.
            thread::sleep(5 * PULSE);
            return raise(SIGSTOP);
        }
        let mut modes = lock(&MODES);
        // The shell may have changed the mode behind our back, if we were stopped without notice.
        modes.restore();
        modes.take_back()
    }

    /// Without a shell, as under `ssh -t`, nobody could resume us.
    fn has_a_shell() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }
}
