//! The front of an adventure on a terminal: the whole screen, and single keys.

mod battle;
mod roster;

use anyhow::Result;
use battle::BattleScreen;
use crossterm::event::KeyCode;
use mokepon_core::Game;
use mokepon_core::play::Session;
use mokepon_core::record::Recorder;
use mokepon_core::rules::Direction;
use mokepon_core::world::{Adventure, Move, WorldEvent};
pub use roster::choose_team;

use super::FrontEnd;
use super::terminal::{Frame, Terminal};
use super::view::{Row, overworld};
use crate::output::{BOLD, DIM};

const UNSAVED: &str = "Without --record this game is not saved. Quit again to leave it.";

pub struct Screen<'g> {
    game: &'g Game,
    terminal: Terminal,
    battle: BattleScreen<'g>,
    /// What the last key did on the map.
    status: Vec<String>,
    is_saved: bool,
}

impl<'g> Screen<'g> {
    pub fn new(game: &'g Game, terminal: Terminal, is_saved: bool) -> Self {
        let battle = BattleScreen::new(game, is_saved);
        Self { game, terminal, battle, status: Vec::new(), is_saved }
    }

    fn map_key(&mut self, adventure: &Adventure, warning: Option<&str>) -> Result<Option<KeyCode>> {
        let status: Vec<_> = self.status.iter().cloned().chain(warning.map(sentence)).collect();
        let foot = match (adventure.conclusion(), adventure.facing()) {
            (Some(_), _) => keys(&[("Enter", "leave")]),
            (_, Some(_)) => keys(&[("f", "fight"), ("r", "run"), ("q", "quit")]),
            _ => keys(&[("←↑↓→", "walk"), ("q", "quit")]),
        };
        self.terminal.key(|width, height| Frame {
            rows: overworld::rows(self.game, adventure, &status, width, height),
            foot: foot.clone(),
            cursor: None,
        })
    }

    fn ask_on_map(&mut self, adventure: &Adventure) -> Result<Option<Move>> {
        let mut warning = None::<String>;
        while let Some(key) = self.map_key(adventure, warning.as_deref())? {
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
        self.battle.recall(now);
        Ok(())
    }

    fn show(&mut self, session: &Session) -> Result<()> {
        self.note_messages(session.recorder());
        self.battle.show(&mut self.terminal, session.recorder().report())
    }

    fn ask(&mut self, session: &mut Session) -> Result<Option<Move>> {
        match session.recorder().adventure() {
            Some(adventure) if adventure.battle().is_none() => self.ask_on_map(adventure),
            _ => self.battle.ask(&mut self.terminal, session),
        }
    }

    fn end(&mut self, session: &Session) -> Result<()> {
        if let Some(adventure) =
            session.recorder().adventure().filter(|it| it.conclusion().is_some())
        {
            while !dismisses(self.map_key(adventure, None)?) {}
        }
        Ok(())
    }
}

/// Not any key: one that is still held down must not sweep a result away.
fn dismisses(key: Option<KeyCode>) -> bool {
    matches!(key, None | Some(KeyCode::Enter | KeyCode::Esc | KeyCode::Char(' ' | 'q')))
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
