//! A battle on the whole screen: the fighters, the end of the log, the menu and a line to type on.

use anyhow::Result;
use mokepon_core::Battle;
use mokepon_core::analysis::OneThread;
use mokepon_core::play::{MenuEntry, Request, Session};
use mokepon_core::world::{Move, MoveReport};

use super::{Screen, UNSAVED, sentence};
use crate::commands::play::terminal::{Frame, Prompt};
use crate::commands::play::view::{self, Row, fighters, help, menu};
use crate::output::{DIM, DOUBTFUL};

/// The rows that a long menu leaves to the log.
const LOG_ROWS: usize = 6;

#[derive(Default)]
pub struct BattleLog {
    /// The log from before the game was resumed.
    pub recalled: Vec<String>,
    reports: Vec<MoveReport>,
    /// How many of the reports the player had seen at the last choice.
    seen: usize,
}

impl Screen<'_> {
    /// Takes in a move, and holds the screen if it ended a battle.
    pub(super) fn show_in_battle(&mut self, report: &MoveReport) -> Result<()> {
        let Some(battle) = report.battle() else {
            self.log = BattleLog::default();
            return Ok(());
        };
        self.log.reports.push(report.clone());
        battle.ending().map_or(Ok(()), |_| self.hold("go on", |w, h| self.scene(battle, w, h)))
    }

    pub(super) fn ask_in_battle(&mut self, session: &mut Session) -> Result<Option<Move>> {
        let (game, terminal, menu) = (self.game, &self.terminal, session.menu(self.game));
        let (mut prompt, mut notice) = (Prompt::new(view::picks(game, session)), String::new());
        while let Some(line) = terminal
            .line(&mut prompt, |prompt, w, h| self.frame(session, &menu, prompt, &notice, (w, h)))?
        {
            notice = match session.read(game, &line) {
                Ok(Request::Move(chosen)) => {
                    self.log.seen = self.log.reports.len();
                    return Ok(Some(chosen));
                }
                Ok(Request::Hint) => {
                    terminal
                        .draw(|w, h| self.frame(session, &menu, &prompt, "Thinking…", (w, h)))?;
                    terminal.wait_for(|| session.hint(game, &OneThread))??.to_string()
                }
                Ok(Request::Quit) if self.is_saved || notice == UNSAVED => break,
                Ok(Request::Quit) => UNSAVED.to_owned(),
                Ok(_) => {
                    self.hold("go back", |width, _| help::rows(game, session.recorder(), width))?;
                    String::new()
                }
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
        let told = self.log.reports.iter().enumerate().rev().flat_map(|(index, report)| {
            let story = view::story(self.game, report, width).into_iter().rev();
            story.map(move |row| if index < self.log.seen { row.restyle(|_| DIM) } else { row })
        });
        let recalled = self.log.recalled.iter().rev().map(|line| Row::styled(DIM, line));
        let newest_first = told.chain(recalled).filter(|row| row.width() > 0);
        let log: Vec<Row> = newest_first.take(height.saturating_sub(rows.len())).collect();
        rows.extend(log.into_iter().rev());
        rows.resize(height, Row::default());
        rows
    }
}
