//! What the console and the screen show, as rows of styled text.

pub mod fighters;
pub mod help;
mod map;
pub mod menu;
pub mod overworld;
mod row;

use mokepon_core::play::Session;
use mokepon_core::world::{Move, MoveReport};
use mokepon_core::{Game, LineKind, Side};
pub use row::Row;

use crate::output::{self, BOLD, DIM};

/// A move's log, with the changes that the log passes over in silence.
pub fn story(game: &Game, report: &MoveReport, width: usize) -> Vec<Row> {
    let rows = report.story(game).into_iter().flat_map(|line| {
        let margin = match line.kind {
            LineKind::Blank => return vec![Row::default()],
            LineKind::Headline => "",
            LineKind::Hidden => "  ! ",
            _ => "    ",
        };
        let style = output::style(&line);
        let rows = Row::wrap(style, &line.text, width.saturating_sub(margin.len()));
        let margins = [margin].into_iter().chain(std::iter::repeat(&"    "[..margin.len()]));
        margins.zip(rows).map(|(margin, row)| Row::styled(style, margin).then(row)).collect()
    });
    rows.collect()
}

/// The question before the cursor.
pub fn prompt(game: &Game, session: &Session) -> Row {
    let now = session.recorder();
    let (whose, choices) = match now.battle().zip(now.to_act()) {
        Some((battle, side)) => {
            let enemy = if side == Side::Enemy { "Enemy " } else { "" };
            let name = &game[battle.creatures()[side]].name;
            let run = now.check(game, Move::Run).ok().map(|()| Move::Run.name(game));
            let replace = if battle.is_replacing() { "Replace " } else { "" };
            (
                format!("{replace}{enemy}{name}"),
                ["number", "name", "hint"].into_iter().chain(run).collect(),
            )
        }
        None => {
            let at = now.adventure().map(|adventure| format!("At {}", adventure.position()));
            (at.unwrap_or_default(), session.legal_names(game))
        }
    };
    let choices = [choices, vec!["help", "quit"]].concat().join(", ");
    Row::styled(BOLD, whose).and(DIM, format!(" ({choices})")).and(BOLD, " > ")
}

/// What ↑ and ↓ offer at the prompt: in a battle the usable numbers, and on the map the moves.
pub fn picks(game: &Game, session: &Session) -> Vec<String> {
    let usable = session.menu(game).into_iter().filter(|entry| entry.refusal.is_none());
    match session.recorder().battle() {
        Some(_) => usable.map(|entry| entry.number.to_string()).collect(),
        None => session.legal_names(game).into_iter().map(str::to_owned).collect(),
    }
}
