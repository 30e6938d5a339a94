//! What the console and the screen show, as rows of styled text.

pub mod fighters;
mod map;
pub mod menu;
pub mod overworld;
mod row;

use anstyle::Style;
use mokepon_core::record::Recorder;
use mokepon_core::world::{Move, MoveReport};
use mokepon_core::{Game, LineKind, Side};
pub use row::Row;

use super::input;
use crate::output::{BOLD, DIM, DOUBTFUL};

/// A move's log, with the changes that the log passes over in silence.
pub fn story(game: &Game, report: &MoveReport, width: usize) -> Vec<Row> {
    let rows = report.explain(game).into_iter().flat_map(|line| {
        let (margin, style) = match line.kind {
            LineKind::Blank => return vec![Row::default()],
            LineKind::Headline => ("", Style::new()),
            LineKind::Detail => ("    ", Style::new()),
            LineKind::Hidden => ("  ! ", DOUBTFUL),
            _ => return Vec::new(),
        };
        // The mark says as much, and the line then fits in one row.
        let text = line.text.replacen(", not in the log:", ":", 1);
        let rows = Row::wrap(style, &text, width.saturating_sub(margin.len()));
        let margins = [margin].into_iter().chain(std::iter::repeat(&"    "[..margin.len()]));
        margins.zip(rows).map(|(margin, row)| Row::styled(style, margin).then(row)).collect()
    });
    rows.collect()
}

/// The question before the cursor.
pub fn prompt(game: &Game, now: &Recorder) -> Row {
    let (whose, choices) = match now.battle().zip(now.to_act()) {
        Some((battle, side)) => {
            let enemy = if side == Side::Enemy { "Enemy " } else { "" };
            let name = &game[battle.creatures()[side]].name;
            let run = now.check(game, Move::Run).ok().map(|()| Move::Run.name(game));
            (format!("{enemy}{name}"), ["number", "name", "hint"].into_iter().chain(run).collect())
        }
        None => {
            let at = now.adventure().map(|adventure| format!("At {}", adventure.position()));
            (at.unwrap_or_default(), input::legal_names(game, now))
        }
    };
    let choices = [choices, vec!["quit"]].concat().join(", ");
    Row::styled(BOLD, whose).and(DIM, format!(" ({choices})")).and(BOLD, " > ")
}
