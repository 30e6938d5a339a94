//! The front of plain lines. Standard output gets the log alone, and standard error the menus.

use std::io::{self, IsTerminal, Write};

use anstyle::Style;
use anyhow::Result;
use mokepon_core::Game;
use mokepon_core::analysis::OneThread;
use mokepon_core::play::{Request, Session};
use mokepon_core::world::Move;
use mokepon_rules::text;

use super::FrontEnd;
use super::lines::InputLines;
use super::terminal::{Prompt, Terminal};
use super::view::{self, Row, fighters, help, menu, overworld};
use crate::output::{self, BAD, DIM, FIGURES};

pub struct Console<'g> {
    game: &'g Game,
    out: Box<dyn Write>,
    lines: InputLines,
    /// Whether the next log needs an empty line to set it apart from the one before.
    has_printed: bool,
    /// Whether the log shares a terminal with menus. It then also tells of silent changes.
    is_watched: bool,
}

impl<'g> Console<'g> {
    pub fn new(game: &'g Game) -> Self {
        let (out, lines) = (output::live_stdout(), InputLines::default());
        Self { game, out, lines, has_printed: false, is_watched: false }
    }

    fn draw(&self, session: &Session) {
        let (game, now, width) = (self.game, session.recorder(), width());
        let mut rows = vec![Row::default()];
        if let Some(battle) = now.battle() {
            rows.extend(fighters::rows(game, battle, width));
            let menu = menu::rows(game, battle, &session.menu(game), width);
            rows.extend(menu.into_iter().map(|(_, row)| row));
        } else if let Some(adventure) = now.adventure().filter(|_| io::stdin().is_terminal()) {
            rows.extend(overworld::rows(game, adventure, &[], width, 22));
        } else {
            return;
        }
        rows.iter().for_each(|row| output::tell(row.clip(width)));
    }

    fn hint(&self, session: &mut Session) {
        if self.is_watched && session.recorder().battle().is_some() {
            say(DIM, "Thinking…");
        }
        match session.hint(self.game, &OneThread) {
            Ok(hint) => say(FIGURES, &hint.to_string()),
            Err(why) => say(BAD, &why.to_string()),
        }
    }

    /// Prompts, and reads a line that is not empty, or why it is not text. `None` at the end.
    fn read(&mut self, session: &Session) -> Result<Option<Result<String>>> {
        let prompt = view::prompt(self.game, session);
        if let Some(terminal) = Terminal::one_line()? {
            let line = self.edit(session, terminal, &prompt)?;
            output::tell("");
            return Ok(line.map(Ok));
        }
        loop {
            _ = write!(anstream::stderr(), "{prompt}");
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

    fn edit(
        &self,
        session: &Session,
        terminal: Terminal,
        question: &Row,
    ) -> Result<Option<String>> {
        let mut prompt = Prompt::new(view::picks(self.game, session));
        let line = terminal.line(&mut prompt, |prompt, width, _| prompt.frame(question, width))?;
        if let Some(Ok(Request::Move(chosen))) = line.as_ref().map(|it| session.read(self.game, it))
            && session.must_hide(self.game, chosen)
        {
            terminal.draw(|width, _| prompt.frame(&question.clone().and(DIM, "hidden"), width))?;
        }
        Ok(line)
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

impl FrontEnd for Console<'_> {
    fn begin(&mut self, session: &Session) -> Result<()> {
        if std::mem::replace(&mut self.has_printed, true) {
            writeln!(self.out)?;
        }
        // A record's log is plain text, so the game so far is played again for its colours.
        let mut written = Ok(());
        session.recorder().record().rerun(self.game, |then| {
            if written.is_ok() {
                written = output::write_lines(&mut self.out, &then.report().lines(self.game));
            }
        })?;
        Ok(written?)
    }

    fn show(&mut self, session: &Session) -> Result<()> {
        let report = session.recorder().report();
        if self.is_watched {
            for row in view::story(self.game, report, width()) {
                writeln!(self.out, "{row}")?;
            }
        } else {
            output::write_lines(&mut self.out, &report.lines(self.game))?;
        }
        Ok(())
    }

    fn ask(&mut self, session: &mut Session) -> Result<Option<Move>> {
        self.is_watched = io::stdout().is_terminal();
        self.out.flush()?;
        self.draw(session);
        while let Some(line) = self.read(session)? {
            match line.and_then(|line| Ok(session.read(self.game, &line)?)) {
                Ok(Request::Move(chosen)) => return Ok(Some(chosen)),
                Ok(Request::Hint) => self.hint(session),
                Ok(Request::Quit) => break,
                Ok(_) => help::rows(self.game, session.recorder(), width())
                    .into_iter()
                    .for_each(output::tell),
                Err(why) => say(BAD, &why.to_string()),
            }
        }
        Ok(None)
    }

    fn end(&mut self, _: &Session) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
