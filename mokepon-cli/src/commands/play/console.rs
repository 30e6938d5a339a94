//! The front of plain lines. Standard output gets the log alone, and standard error the menus.

use std::io::{self, IsTerminal, Write};

use anstyle::Style;
use anyhow::Result;
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
use mokepon_core::{Game, text};

use super::Front;
use super::hints::Hints;
use super::input::{self, Request};
use super::lines::Lines;
use super::view::{self, Row, fighters, menu, overworld};
use crate::output::{self, BAD, DIM, FIGURES};

pub struct Console<'g> {
    game: &'g Game,
    out: Box<dyn Write>,
    lines: Lines,
    hints: Hints,
    /// Whether the next log needs an empty line to set it apart from the one before.
    has_printed: bool,
    /// Whether the log shares a terminal with menus. It then also tells of silent changes.
    is_watched: bool,
}

impl<'g> Console<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self {
            game,
            out: output::live_stdout(),
            lines: Lines::default(),
            hints: Hints::default(),
            has_printed: false,
            is_watched: false,
        }
    }

    fn draw(&self, now: &Recorder) {
        let (game, width) = (self.game, width());
        let mut rows = vec![Row::default()];
        if let Some(battle) = now.battle() {
            rows.extend(fighters::rows(game, battle, width));
            rows.extend(menu::rows(game, now, width).into_iter().map(|(_, row)| row));
        } else if let Some(adventure) = now.adventure().filter(|_| io::stdin().is_terminal()) {
            rows.extend(overworld::rows(game, adventure, &[], width, 22));
        } else {
            return;
        }
        rows.iter().for_each(|row| output::tell(row.clip(width)));
    }

    fn hint(&mut self, now: &Recorder) {
        if self.is_watched && now.battle().is_some() {
            say(DIM, "Thinking…");
        }
        match self.hints.tell(self.game, now) {
            Ok(hint) => say(FIGURES, &hint),
            Err(why) => say(BAD, &why.to_string()),
        }
    }

    /// Prompts, and reads a line that is not empty.
    fn read(&mut self, now: &Recorder) -> Result<Option<Result<String>>> {
        loop {
            _ = write!(anstream::stderr(), "{}", view::prompt(self.game, now));
            let line = self.lines.read()?;
            // Nothing else ends the prompt's line, where no terminal echoes what was typed.
            match &line {
                Some(_) if io::stdin().is_terminal() => {}
                Some(Ok(typed)) => output::tell(text::printable(typed)),
                _ => output::tell(""),
            }
            if !matches!(&line, Some(Ok(typed)) if typed.is_empty()) {
                return Ok(line);
            }
        }
    }
}

fn say(style: Style, text: &str) {
    Row::wrap(style, text, width()).into_iter().for_each(output::tell);
}

/// The columns to draw in.
fn width() -> usize {
    let size = io::stderr().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    size.map(|(columns, _)| columns.into()).filter(|&columns| columns > 0).unwrap_or(80).min(100)
}

impl Front for Console<'_> {
    fn begin(&mut self, now: &Recorder) -> Result<()> {
        if std::mem::replace(&mut self.has_printed, true) {
            writeln!(self.out)?;
        }
        Ok(now.record().log().iter().try_for_each(|line| writeln!(self.out, "{line}"))?)
    }

    fn show(&mut self, now: &Recorder) -> Result<()> {
        if self.is_watched {
            for row in view::story(self.game, now.report(), width()) {
                writeln!(self.out, "{row}")?;
            }
        } else {
            output::write_lines(&mut self.out, &now.report().lines(self.game))?;
        }
        Ok(())
    }

    fn ask(&mut self, now: &Recorder) -> Result<Option<Move>> {
        if let Some(pass) = input::forced_pass(self.game, now) {
            return Ok(Some(pass));
        }
        self.is_watched = io::stdout().is_terminal();
        self.out.flush()?;
        self.draw(now);
        while let Some(line) = self.read(now)? {
            match line.and_then(|line| input::by_number_or_name(self.game, now, &line)) {
                Ok(Request::Move(chosen)) => return Ok(Some(chosen)),
                Ok(Request::Hint) => self.hint(now),
                Ok(Request::Quit) => break,
                Err(why) => say(BAD, &why.to_string()),
            }
        }
        Ok(None)
    }

    fn end(&mut self, _: &Recorder) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
