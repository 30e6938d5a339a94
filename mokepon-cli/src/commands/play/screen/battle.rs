//! A battle on the whole screen: the fighters, the end of the log, the menu and a line to type on.

use anyhow::Result;
use mokepon_core::analysis::OneThread;
use mokepon_core::play::{MenuEntry, Request, Session};
use mokepon_core::record::Recorder;
use mokepon_core::world::{Move, MoveReport};
use mokepon_core::{Battle, Game};

use super::{UNSAVED, dismisses, keys, sentence};
use crate::commands::play::terminal::{Frame, Prompt, Terminal};
use crate::commands::play::view::{self, Row, fighters, help, menu};
use crate::output::{DIM, DOUBTFUL};

/// The rows that a long menu leaves to the log.
const LOG_ROWS: usize = 6;

pub struct BattleScreen<'g> {
    game: &'g Game,
    is_saved: bool,
    /// The log from before the game was resumed.
    recalled: Vec<String>,
    reports: Vec<MoveReport>,
    /// How many of the reports the player had seen at the last choice.
    seen: usize,
}

impl<'g> BattleScreen<'g> {
    pub fn new(game: &'g Game, is_saved: bool) -> Self {
        Self { game, is_saved, recalled: Vec::new(), reports: Vec::new(), seen: 0 }
    }

    pub fn recall(&mut self, now: &Recorder) {
        if now.battle().is_some() {
            self.recalled = now.record().log().to_vec();
        }
    }

    /// Takes in a move, and holds the screen if it ended a battle.
    pub fn show(&mut self, terminal: &mut Terminal, report: &MoveReport) -> Result<()> {
        let Some(battle) = report.battle() else {
            *self = Self::new(self.game, self.is_saved);
            return Ok(());
        };
        self.reports.push(report.clone());
        let frame = |width, height| Frame {
            rows: self.scene(battle, width, height),
            foot: keys(&[("Enter", "go on")]),
            cursor: None,
        };
        while battle.ending().is_some() && !dismisses(terminal.key(frame)?) {}
        Ok(())
    }

    pub fn ask(&mut self, terminal: &mut Terminal, session: &mut Session) -> Result<Option<Move>> {
        let (game, menu) = (self.game, session.menu(self.game));
        let (mut prompt, mut notice) = (Prompt::new(view::picks(game, session)), String::new());
        while let Some(line) = terminal
            .line(&mut prompt, |prompt, w, h| self.frame(session, &menu, prompt, &notice, (w, h)))?
        {
            notice = match session.read(game, &line) {
                Ok(Request::Move(chosen)) => {
                    self.seen = self.reports.len();
                    return Ok(Some(chosen));
                }
                Ok(Request::Hint) => {
                    terminal
                        .draw(|w, h| self.frame(session, &menu, &prompt, "Thinking…", (w, h)))?;
                    terminal.wait_for(|| session.hint(game, &OneThread))??.to_string()
                }
                Ok(Request::Quit) if self.is_saved || notice == UNSAVED => break,
                Ok(Request::Quit) => UNSAVED.to_owned(),
                Ok(_) => show_help(game, terminal, session.recorder()).map(|()| String::new())?,
                Err(why) => sentence(&why.to_string()),
            };
        }
        Ok(None)
    }

    fn frame(
        &self,
        session: &Session,
        menu: &[MenuEntry],
        prompt: &Prompt,
        notice: &str,
        (width, height): (usize, usize),
    ) -> Frame {
        let Some(battle) = session.recorder().battle() else { return Frame::default() };
        let notice = Row::wrap(DOUBTFUL, notice, width);
        let above = fighters::rows(self.game, battle, width).len() + 1 + LOG_ROWS;
        let room = height.saturating_sub(above).max(height / 3);
        let menu = menu::rows(self.game, battle, menu, width);
        let menu = Self::scroll(menu, prompt.text().parse().ok(), width, room);
        let scene = self.scene(battle, width, height.saturating_sub(menu.len() + notice.len()));
        let typing = prompt.frame(&view::prompt(self.game, session), width);
        Frame { rows: [scene, menu, notice].concat(), ..typing }
    }

    /// The menu in `room` rows. One that is too long scrolls to the chosen number.
    fn scroll(
        menu: Vec<(Option<usize>, Row)>,
        chosen: Option<usize>,
        width: usize,
        room: usize,
    ) -> Vec<Row> {
        let at = menu.iter().position(|&(number, _)| number.is_some() && number == chosen);
        let mut rows: Vec<Row> = menu.into_iter().map(|(_, row)| row).collect();
        if let Some(at) = at {
            rows[at] = rows[at].fit(width).restyle(anstyle::Style::invert);
        }
        if rows.len() > room && room > 2 {
            let (hidden, shown) = (rows.len() + 1 - room, room - 2);
            rows.drain(1..1 + at.unwrap_or(0).saturating_sub(shown));
            rows.truncate(1 + shown);
            rows.push(Row::styled(DIM, format!("    and {hidden} more: scroll with ↑ and ↓")));
        }
        rows
    }

    /// The fighters over the end of the log, in exactly `height` rows. What is old is dimmed.
    fn scene(&self, battle: &Battle, width: usize, height: usize) -> Vec<Row> {
        let mut rows = fighters::rows(self.game, battle, width);
        rows.push(Row::styled(DIM, "─".repeat(width)));
        let told = self.reports.iter().enumerate().rev().flat_map(|(index, report)| {
            let story = view::story(self.game, report, width).into_iter().rev();
            story.map(move |row| if index < self.seen { row.restyle(|_| DIM) } else { row })
        });
        let recalled = self.recalled.iter().rev().map(|line| Row::styled(DIM, line));
        let newest_first = told.chain(recalled).filter(|row| row.width() > 0);
        let log: Vec<Row> = newest_first.take(height.saturating_sub(rows.len())).collect();
        rows.extend(log.into_iter().rev());
        rows.resize(height, Row::default());
        rows
    }
}

fn show_help(game: &Game, terminal: &mut Terminal, now: &Recorder) -> Result<()> {
    let frame = |width, _| Frame {
        rows: help::rows(game, now, width),
        foot: keys(&[("Enter", "go back")]),
        cursor: None,
    };
    while !dismisses(terminal.key(frame)?) {}
    Ok(())
}
