//! Reading keys from a terminal, and drawing on all of it or on one line.

mod mode;
mod prompt;

use std::cell::Cell;
use std::env;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use mode::Mode;
pub use prompt::Prompt;

use super::view::Row;

/// The keyboard, and the screen or its last line, until this is dropped.
pub struct Terminal {
    mode: Mode,
    has_colour: bool,
    /// Whether Ctrl-C has been pressed, or Ctrl-D with nothing typed.
    is_interrupted: Cell<bool>,
    /// Whether every key so far was already waiting.
    is_catching_up: Cell<bool>,
}

/// One screenful. On a single line, only the foot is drawn.
#[derive(Default)]
pub struct Frame {
    pub rows: Vec<Row>,
    /// Stands on the last line.
    pub foot: Row,
    /// The column of the foot in which the cursor shows.
    pub cursor: Option<usize>,
}

impl Terminal {
    /// The whole screen. `None` unless input and output are a terminal that can move its cursor.
    pub fn whole_screen() -> Result<Option<Self>> {
        Self::open(true, io::stdout().is_terminal(), AutoStream::choice(&io::stdout()))
    }

    /// The line that the cursor is on. It is drawn on standard error, as every prompt is.
    pub fn one_line() -> Result<Option<Self>> {
        Self::open(false, io::stderr().is_terminal(), AutoStream::choice(&io::stderr()))
    }

    fn open(is_whole_screen: bool, is_seen: bool, colour: ColorChoice) -> Result<Option<Self>> {
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        if is_dumb || !is_seen || !io::stdin().is_terminal() {
            return Ok(None);
        }
        let mode = Mode { is_raw: true, is_whole_screen };
        let terminal = Self {
            mode,
            has_colour: colour != ColorChoice::Never,
            is_interrupted: false.into(),
            is_catching_up: true.into(),
        };
        mode::set(mode).context("cannot take over the terminal")?;
        Ok(Some(terminal))
    }

    /// Shows rows for the screen's width and height over a foot, again after each resize, until a key
    /// is pressed. A letter comes in lower case. `None` from the moment that the player interrupts.
    pub fn key(
        &self,
        foot: &Row,
        rows: impl Fn(usize, usize) -> Vec<Row>,
    ) -> Result<Option<KeyCode>> {
        let frame = |w, h| Frame { rows: rows(w, h), foot: foot.clone(), cursor: None };
        Ok(self.event(frame, false)?.map(|key| match key.code {
            KeyCode::Char(_) if is_control(key) => KeyCode::Null,
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        }))
    }

    /// Shows a frame in the same way until a line that is not empty has been entered.
    pub fn line(
        &self,
        prompt: &mut Prompt,
        frame: impl Fn(&Prompt, usize, usize) -> Frame,
    ) -> Result<Option<String>> {
        while let Some(key) = self.event(|w, h| frame(prompt, w, h), !prompt.is_empty())? {
            if let Some(line) = prompt.press(key) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn event(
        &self,
        frame: impl Fn(usize, usize) -> Frame,
        is_typing: bool,
    ) -> Result<Option<KeyEvent>> {
        while !self.is_interrupted.get() {
            self.draw(&frame)?;
            self.is_catching_up.set(self.is_catching_up.get() && event::poll(Duration::ZERO)?);
            let Event::Key(key) = event::read()? else { continue };
            match (is_control(key), key.code) {
                _ if key.kind == KeyEventKind::Release => {}
                (true, KeyCode::Char('c')) => self.is_interrupted.set(true),
                (true, KeyCode::Char('d')) if !is_typing => self.is_interrupted.set(true),
                // A Ctrl-D from before the switch of mode arrives as a NUL, which is Ctrl-Space.
                (true, KeyCode::Char(' ')) if self.is_catching_up.get() && !is_typing => {
                    self.is_interrupted.set(true);
                }
                (true, KeyCode::Char('h')) => return Ok(Some(KeyCode::Backspace.into())),
                (true, KeyCode::Char('j')) => return Ok(Some(KeyCode::Enter.into())),
                #[cfg(unix)]
                (true, KeyCode::Char('z')) => mode::jobs::suspend()?,
                _ => return Ok(Some(key)),
            }
        }
        Ok(None)
    }

    /// Does slow work. No key is read meanwhile, so Ctrl-C and Ctrl-Z are made signals again.
    pub fn wait_for<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        mode::set(Mode { is_raw: false, ..self.mode })?;
        let result = work();
        mode::set(self.mode).map(|()| result)
    }

    pub fn draw(&self, frame: impl Fn(usize, usize) -> Frame) -> io::Result<()> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (width, height) = size.unwrap_or((80, 24));
        let Frame { mut rows, foot, cursor } = frame(width.into(), usize::from(height) - 1);
        let mut bytes = Vec::new();
        if self.mode.is_whole_screen {
            rows.resize(usize::from(height) - 1, Row::default());
            queue!(bytes, cursor::Hide)?;
            for (y, row) in (0..).zip(rows.iter().chain([&foot])) {
                queue!(bytes, cursor::MoveTo(0, y))?;
                self.paint(&mut bytes, row, width.into())?;
            }
        } else {
            bytes.push(b'\r');
            self.paint(&mut bytes, &foot, width.into())?;
        }
        if let Some(column) = cursor {
            queue!(bytes, cursor::MoveToColumn(column.min(width.into()) as u16), cursor::Show)?;
        }
        // On Windows these turn escape codes on, for which they need the console's own handle.
        let mut out: Box<dyn Write> = match self.mode.is_whole_screen {
            true => Box::new(AutoStream::always_ansi(io::stdout())),
            false => Box::new(AutoStream::always_ansi(io::stderr())),
        };
        mode::while_ours(|| out.write_all(&bytes).and_then(|()| out.flush()))
    }

    fn paint(&self, bytes: &mut Vec<u8>, row: &Row, width: usize) -> io::Result<()> {
        let row = row.clip(width).restyle(|style| match self.has_colour {
            true => style,
            false => style.fg_color(None).bg_color(None),
        });
        write!(bytes, "{row}")?;
        // After a full row the cursor is still on its last column, which this would wipe.
        if row.width() < width { queue!(bytes, Clear(ClearType::UntilNewLine)) } else { Ok(()) }
    }
}

/// Windows reports AltGr, which types letters, as Ctrl with Alt.
fn is_control(key: KeyEvent) -> bool {
    key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = mode::set(Mode::default());
    }
}
