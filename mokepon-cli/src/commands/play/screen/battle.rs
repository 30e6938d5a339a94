//! A battle on the whole screen: the fighters, the end of the log, the menu and a line to type on.

use anyhow::Result;
use crossterm::event::KeyCode;
use mokepon_core::record::Recorder;
use mokepon_core::world::{Move, MoveReport};
use mokepon_core::{Battle, Game};

use super::terminal::{Frame, Terminal};
use super::{UNSAVED, dismisses, keys, sentence};
use crate::commands::play::hints::Hints;
use crate::commands::play::input::{self, Request};
use crate::commands::play::view::{self, Row, fighters, menu};
use crate::output::{DIM, DOUBTFUL};

/// The rows that a long menu leaves to the log.
const LOG_ROWS: usize = 6;

pub struct BattleScreen<'g> {
    game: &'g Game,
    is_saved: bool,
    hints: Hints,
    /// The log from before the game was resumed.
    recalled: Vec<String>,
    reports: Vec<MoveReport>,
    /// How many of the reports the player had seen at the last choice.
    seen: usize,
}

impl<'g> BattleScreen<'g> {
    pub fn new(game: &'g Game, is_saved: bool) -> Self {
        Self {
            game,
            is_saved,
            hints: Hints::default(),
            recalled: Vec::new(),
            reports: Vec::new(),
            seen: 0,
        }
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
            is_typing: false,
        };
        while battle.ending().is_some() && !dismisses(terminal.key(frame)?) {}
        Ok(())
    }

    pub fn ask(&mut self, terminal: &mut Terminal, now: &Recorder) -> Result<Option<Move>> {
        if let Some(pass) = input::forced_pass(self.game, now) {
            return Ok(Some(pass));
        }
        let (mut typed, mut notice) = (String::new(), String::new());
        while let Some(key) = terminal.key(|w, h| self.frame(now, &typed, &notice, w, h))? {
            match key {
                KeyCode::Char(letter) => typed.push(letter),
                KeyCode::Backspace => drop(typed.pop()),
                KeyCode::Esc => typed.clear(),
                KeyCode::Up | KeyCode::Down => typed = self.next_number(now, &typed, key),
                KeyCode::Enter if !typed.trim().is_empty() => {
                    notice = match input::by_number_or_name(self.game, now, typed.trim()) {
                        Ok(Request::Move(chosen)) => {
                            self.seen = self.reports.len();
                            return Ok(Some(chosen));
                        }
                        Ok(Request::Hint) => self.hint(terminal, now)?,
                        Ok(Request::Quit) if self.is_saved || notice == UNSAVED => break,
                        Ok(Request::Quit) => UNSAVED.to_owned(),
                        Err(why) => sentence(&why.to_string()),
                    };
                    typed.clear();
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn hint(&mut self, terminal: &Terminal, now: &Recorder) -> Result<String> {
        terminal.draw(|width, height| self.frame(now, "", "Thinking…", width, height))?;
        terminal.wait_for(|| self.hints.tell(self.game, now))?
    }

    /// The number of the usable move above or below the typed one, round the ends.
    fn next_number(&self, now: &Recorder, typed: &str, key: KeyCode) -> String {
        let moves = (1_usize..).zip(menu::moves(self.game, now));
        let mut usable: Vec<_> =
            moves.filter(|&(_, it)| now.check(self.game, it).is_ok()).collect();
        if key == KeyCode::Up {
            usable.reverse();
        }
        let at = usable.iter().position(|(number, _)| typed.parse() == Ok(*number));
        let next = at.and_then(|at| usable.get(at + 1)).or(usable.first());
        next.map(|(number, _)| number.to_string()).unwrap_or_default()
    }

    fn frame(
        &self,
        now: &Recorder,
        typed: &str,
        notice: &str,
        width: usize,
        height: usize,
    ) -> Frame {
        let Some(battle) = now.battle() else { return Frame::default() };
        let notice = Row::wrap(DOUBTFUL, notice, width);
        let above = fighters::rows(self.game, battle, width).len() + 1 + LOG_ROWS;
        let room = height.saturating_sub(above).max(height / 3);
        let menu = self.menu(now, typed.trim().parse().ok(), width, room);
        let scene = self.scene(battle, width, height.saturating_sub(menu.len() + notice.len()));
        let foot = view::prompt(self.game, now).then(Row::plain(typed));
        Frame { rows: [scene, menu, notice].concat(), foot, is_typing: true }
    }

    /// The menu in `room` rows. One that is too long scrolls to the chosen number.
    fn menu(&self, now: &Recorder, chosen: Option<usize>, width: usize, room: usize) -> Vec<Row> {
        let menu = menu::rows(self.game, now, width);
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
