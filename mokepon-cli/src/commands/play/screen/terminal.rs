//! The terminal in raw mode, and every way of getting it back.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::commands::play::view::Row;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole screen, until this is dropped.
pub struct Terminal {
    has_colour: bool,
    /// Whether Ctrl-C or Ctrl-D has been pressed.
    is_interrupted: bool,
}

/// One screenful.
#[derive(Default)]
pub struct Frame {
    pub rows: Vec<Row>,
    /// Stands on the last line.
    pub foot: Row,
    /// Whether the cursor shows, at the end of the foot.
    pub is_typing: bool,
}

impl Terminal {
    /// `None` unless both input and output are a terminal that can move its cursor.
    pub fn open() -> Result<Option<Self>> {
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        if is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(None);
        }
        // Before the message, which the other screen would swallow.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            leave();
            report_panic(info);
        }));
        crate::files::interrupt::before_ending(|| {
            // Held to the end, so that no frame is drawn on the restored screen.
            std::mem::forget(io::stdout().lock());
            leave();
        })?;
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let terminal = Self { has_colour, is_interrupted: false };
        enter().context("cannot take over the terminal")?;
        Ok(Some(terminal))
    }

    /// Shows a frame of the screen's width and height, again after each resize, until a key is
    /// pressed. `None` from the moment that the player interrupts.
    pub fn key(&mut self, frame: impl Fn(usize, usize) -> Frame) -> Result<Option<KeyCode>> {
        while !self.is_interrupted {
            self.draw(&frame)?;
            let Event::Key(key) = event::read()? else { continue };
            match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
                _ if key.kind == KeyEventKind::Release => {}
                (false, code) => return Ok(Some(code)),
                (true, KeyCode::Char('c' | 'd')) => self.is_interrupted = true,
                (true, KeyCode::Char('h')) => return Ok(Some(KeyCode::Backspace)),
                (true, KeyCode::Char('j')) => return Ok(Some(KeyCode::Enter)),
                #[cfg(unix)]
                (true, KeyCode::Char('z')) => {
                    leave();
                    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                    enter()?;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Does slow work. No key is read meanwhile, so Ctrl-C is made a signal again.
    pub fn wait_for<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        terminal::disable_raw_mode()?;
        let result = work();
        terminal::enable_raw_mode().map(|()| result)
    }

    pub fn draw(&self, frame: impl Fn(usize, usize) -> Frame) -> io::Result<()> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (width, height) = size.unwrap_or((80, 24));
        let Frame { mut rows, foot, is_typing } = frame(width.into(), usize::from(height) - 1);
        rows.resize(usize::from(height) - 1, Row::default());
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        for (y, row) in (0..).zip(rows.into_iter().chain([foot])) {
            let row = row.clip(width.into()).restyle(|style| match self.has_colour {
                true => style,
                false => style.fg_color(None).bg_color(None),
            });
            queue!(bytes, cursor::MoveTo(0, y))?;
            write!(bytes, "{row}")?;
            // After a full row the cursor is still on its last column, which this would wipe.
            if row.width() < width.into() {
                queue!(bytes, Clear(ClearType::UntilNewLine))?;
            }
        }
        if is_typing {
            queue!(bytes, cursor::Show)?;
        }
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    IS_TAKEN.store(true, Ordering::Relaxed);
    terminal::enable_raw_mode()?;
    execute!(out, terminal::EnterAlternateScreen, terminal::DisableLineWrap)
}

/// Does nothing the second time. A terminal that fails here is gone, and needs no restoring.
fn leave() {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        _ = execute!(out, terminal::EnableLineWrap, terminal::LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}
