//! Who beats whom, on each terrain and on all.

use std::collections::BTreeMap;

use maud::{Markup, html};
use mokepon_core::analysis::{Cell, Matrix, Summary};
use mokepon_core::{Side, Tally};

use super::switch;
use crate::output::{counted, grouped, percent};

/// A larger roster shows this many of its best and its worst, or the page would be too heavy to open.
const MOST_CREATURES: usize = 60;

pub fn heatmaps(matrix: &Matrix, focus: Option<&str>, id: &str) -> Markup {
    let mut names: Vec<_> = matrix.summary.ranking.iter().map(|it| it.creature).collect();
    // A team never meets itself.
    names.retain(|&name| {
        Some(name) != focus || matrix.cells.iter().any(|it| it.matchup.player == it.matchup.enemy)
    });
    let left_out = names.len().saturating_sub(MOST_CREATURES);
    if left_out > 0 {
        names.drain(MOST_CREATURES / 2..MOST_CREATURES / 2 + left_out);
    }
    let terrains = matrix.summary.terrains.iter().map(|&(terrain, _)| Some(terrain));
    let all = (terrains.len() > 1).then_some(None);
    let panel = |terrain: Option<&str>| {
        (terrain.unwrap_or("all terrains").to_owned(), heatmap(matrix, &names, focus, terrain))
    };
    let player =
        if matrix.player_moves_first { "the player, who moves first," } else { "the player" };
    html! {
        (switch(id, all.into_iter().chain(terrains).map(panel)))
        p.aside {
            "How often " (focus.unwrap_or(player)) " wins:"
            @for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
                " " span.swatch style=(shade(2.0 * share - 1.0)) { (100.0 * share) "%" }
            }
            @if left_out > 0 {
                br; "The middle " (grouped(left_out as u64)) " of the ranking are left out."
            }
        }
    }
}

fn heatmap(matrix: &Matrix, names: &[&str], focus: Option<&str>, terrain: Option<&str>) -> Markup {
    let mut pairs = BTreeMap::<_, Vec<Cell>>::new();
    for cell @ Cell { matchup, .. } in &matrix.cells {
        let is_shown = |name| Some(name) == focus || names.contains(&name);
        if terrain.is_none_or(|it| it == matchup.terrain)
            && is_shown(matchup.player)
            && is_shown(matchup.enemy)
        {
            pairs.entry((matchup.player, matchup.enemy)).or_default().push(cell.clone());
        }
    }
    let square = |player, enemy, side| {
        let cells = pairs.get(&(player, enemy));
        cells.and_then(|cells| square(cells, side, terrain)).unwrap_or(html! { td {} })
    };
    html! {
        table.heatmap {
            tr {
                th.corner { @if focus.is_none() { "enemy →" br; "player ↓" } }
                @for name in names { th { span { (name) } } }
            }
            @if let Some(focus) = focus {
                tr { th { (focus) " as player" } @for name in names { (square(focus, name, Side::Player)) } }
                tr { th { (focus) " as enemy" } @for name in names { (square(name, focus, Side::Enemy)) } }
            } @else {
                @for player in names {
                    tr { th { (player) } @for enemy in names { (square(player, enemy, Side::Player)) } }
                }
            }
        }
    }
}

/// One pair of creatures as `side` sees it, with its exact figures on hover.
fn square(cells: &[Cell], side: Side, terrain: Option<&str>) -> Option<Markup> {
    let (matchup, summary) = (cells.first()?.matchup, Summary::of(cells)?);
    let win = summary.standing(matchup.creature(side))?.by_seat[side]?;
    let mut tally: Tally = cells.iter().map(|cell| cell.tally).sum();
    if side == Side::Enemy {
        (tally.wins, tally.losses) = (tally.losses, tally.wins);
    }
    let (low, high) = if cells.len() == 1 { tally.interval() } else { (win.low, win.high) };
    let tip = format!(
        "{} against {} on {}\nwins {} ({} to {})\n{}: {} won, {} lost, {} drawn\n{:.1} turns",
        matchup.creature(side),
        matchup.creature(side.other()),
        terrain.unwrap_or("all terrains"),
        percent(win.value),
        percent(low),
        percent(high),
        counted(tally.battles, "battle"),
        grouped(tally.wins),
        grouped(tally.losses),
        grouped(tally.draws),
        summary.overall.mean_turns,
    );
    Some(html! {
        td style=(shade(2.0 * win.value - 1.0)) data-tip=(tip) { (format!("{:.0}", 100.0 * win.value)) }
    })
}

/// The style for a figure from −1 to 1. Orange and blue stay apart in every common colour blindness.
pub fn shade(figure: f64) -> String {
    const MIDDLE: [f64; 3] = [247.0, 247.0, 247.0];
    let end = if figure < 0.0 { [224.0, 118.0, 10.0] } else { [24.0, 98.0, 172.0] };
    let [red, green, blue] = std::array::from_fn(|channel| {
        (MIDDLE[channel] + figure.abs() * (end[channel] - MIDDLE[channel])).round() as u8
    });
    let ink = if figure > 0.72 { ";color:#fff" } else { "" };
    format!("background:#{red:02x}{green:02x}{blue:02x}{ink}")
}
