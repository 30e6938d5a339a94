//! The front of an adventure on a terminal: the whole screen, and single keys.

mod battle;
mod roster;

use anyhow::Result;
use battle::BattleLog;
use crossterm::event::KeyCode;
use mokepon_core::Game;
use mokepon_core::play::Session;
use mokepon_core::record::Recorder;
use mokepon_core::rules::Direction;
use mokepon_core::world::{Adventure, Move, WorldEvent};
pub use roster::choose_team;

use super::FrontEnd;
use super::terminal::Terminal;
use super::view::{Row, overworld};
use crate::output::{BOLD, DIM};

const UNSAVED: &str = "Without --record this game is not saved. Quit again to leave it.";

pub struct Screen<'g> {
    game: &'g Game,
    terminal: Terminal,
    log: BattleLog,
    /// What the last key did on the map.
    status: Vec<String>,
    is_saved: bool,
}

impl<'g> Screen<'g> {
    pub fn new(game: &'g Game, terminal: Terminal, is_saved: bool) -> Self {
        Self { game, terminal, log: BattleLog::default(), status: Vec::new(), is_saved }
    }

    /// Shows rows until the player goes on. Not with any key: one that is still held down must not
    /// sweep a result away.
    fn hold(&self, enter_does: &str, rows: impl Fn(usize, usize) -> Vec<Row>) -> Result<()> {
        let foot = keys(&[("Enter", enter_does)]);
        let dismisses =
            |key| matches!(key, KeyCode::Enter | KeyCode::Esc | KeyCode::Char(' ' | 'q'));
        while !self.terminal.key(&foot, &rows)?.is_none_or(dismisses) {}
        Ok(())
    }

    fn ask_on_map(&self, adventure: &Adventure) -> Result<Option<Move>> {
        let foot = match adventure.facing() {
            Some(_) => keys(&[("f", "fight"), ("r", "run"), ("q", "quit")]),
            None => keys(&[("←↑↓→", "walk"), ("q", "quit")]),
        };
        let mut warning = None::<String>;
        while let Some(key) = self.terminal.key(&foot, |width, height| {
            let status = [&self.status, warning.as_deref().map(sentence).as_slice()].concat();
            overworld::rows(self.game, adventure, &status, width, height)
        })? {
            let chosen = match key {
                KeyCode::Up | KeyCode::Char('w' | 'k') => Move::Step(Direction::Up),
                KeyCode::Down | KeyCode::Char('s' | 'j') => Move::Step(Direction::Down),
                KeyCode::Left | KeyCode::Char('a' | 'h') => Move::Step(Direction::Left),
                KeyCode::Right | KeyCode::Char('d' | 'l') => Move::Step(Direction::Right),
                KeyCode::Char('f') => Move::Fight,
                KeyCode::Char('r') => Move::Run,
                KeyCode::Char('q') if self.is_saved || warning.as_deref() == Some(UNSAVED) => break,
                KeyCode::Char('q') => {
                    warning = Some(UNSAVED.to_owned());
                    continue;
                }
                _ => continue,
            };
            match adventure.check(self.game, chosen) {
                Ok(()) => return Ok(Some(chosen)),
                Err(why) => warning = Some(why.to_string()),
            }
        }
        Ok(None)
    }

    /// The map's messages: the lines after a battle's log, which an empty line ends.
    fn note_messages(&mut self, now: &Recorder) {
        let report = now.report();
        let is_silent = matches!(report.events().last(), None | Some(WorldEvent::Battle(_)));
        let lines = if is_silent { Vec::new() } else { report.lines(self.game) };
        let last = lines.rsplit(|line| line.text.is_empty()).next().unwrap_or_default();
        self.status = last.iter().map(|line| line.text.clone()).collect();
    }
}

impl FrontEnd for Screen<'_> {
    fn begin(&mut self, session: &Session) -> Result<()> {
        let now = session.recorder();
        self.note_messages(now);
        if now.record().actions().is_empty() {
            self.status.push("Find your way to the exit.".to_owned());
        }
        if now.battle().is_some() {
            self.log.recalled = now.record().log().to_vec();
        }
        Ok(())
    }

    fn show(&mut self, session: &Session) -> Result<()> {
        self.note_messages(session.recorder());
        self.show_in_battle(session.recorder().report())
    }

    fn ask(&mut self, session: &mut Session) -> Result<Option<Move>> {
        match session.recorder().adventure() {
            Some(adventure) if adventure.battle().is_none() => self.ask_on_map(adventure),
            _ => self.ask_in_battle(session),
        }
    }

    fn end(&mut self, session: &Session) -> Result<()> {
        let over = session.recorder().adventure().filter(|it| it.conclusion().is_some());
        let Some(adventure) = over else { return Ok(()) };
        self.hold("leave", |w, h| overworld::rows(self.game, adventure, &self.status, w, h))
    }
}

/// Keys, and what each does.
fn keys(all: &[(&str, &str)]) -> Row {
    let entry = |(key, does): &(&str, &str)| Row::styled(BOLD, key).and(DIM, format!(" {does}"));
    Row::join(all.iter().map(entry), "   ")
}

/// An error's text with a capital letter.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
