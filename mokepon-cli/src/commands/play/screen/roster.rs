//! Choosing a creature, or a team.

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode;
use mokepon_core::play::Gauge;
use mokepon_core::rules::{Affinity, AnyStat};
use mokepon_core::{CreatureId, Game};
use unicode_width::UnicodeWidthStr;

use super::keys;
use crate::commands::play::terminal::Terminal;
use crate::commands::play::view::Row;
use crate::commands::play::view::fighters::short_name;
use crate::output::{BOLD, DIM};

/// The title, the table's heading, and the details under an empty row.
const OTHER_ROWS: usize = 7;
/// So that one long name cannot push the stats off the screen.
const WIDEST_NAME: usize = 20;
/// What a terminal of 80 columns leaves to a row of the table.
const USUAL_WIDTH: usize = 77;

/// Asks for the `size` members of `whose` team in turn. The list starts on what `suggest` gives for
/// those picked so far. `None` if the player quits.
pub fn choose_team(
    game: &Game,
    terminal: &Terminal,
    whose: &str,
    size: usize,
    suggest: impl Fn(&[CreatureId]) -> CreatureId,
) -> Result<Option<Vec<CreatureId>>> {
    let (roster, mut team): (Vec<CreatureId>, _) = (game.creatures().collect(), Vec::new());
    let table = Some(table(game, AnyStat::name))
        .filter(|rows| rows[0].width() <= USUAL_WIDTH)
        .unwrap_or_else(|| table(game, short_name));
    let (mut at, last) = (suggest(&team).index(), roster.len() - 1);
    while let Some(key) = terminal.key(&foot(&team), |_, height| {
        rows(game, &table, (whose, size, &team), roster[at], height)
    })? {
        at = match key {
            KeyCode::Up | KeyCode::Char('w' | 'k') => at.checked_sub(1).unwrap_or(last),
            KeyCode::Down | KeyCode::Char('s' | 'j') => (at + 1) % roster.len(),
            KeyCode::PageUp => at.saturating_sub(10),
            KeyCode::PageDown => last.min(at + 10),
            KeyCode::Home => 0,
            KeyCode::End => last,
            KeyCode::Enter => {
                team.push(roster[at]);
                if team.len() == size {
                    return Ok(Some(team));
                }
                suggest(&team).index()
            }
            KeyCode::Backspace => team.pop().map_or(at, CreatureId::index),
            KeyCode::Esc | KeyCode::Char('q') => break,
            _ => at,
        };
    }
    Ok(None)
}

/// A heading, then a line for each creature.
fn table(game: &Game, title: fn(AnyStat, &Game) -> &str) -> Vec<Row> {
    let gauges = |id| Gauge::of_creature(game, id, None).into_iter();
    let titles = game.creatures().take(1).flat_map(gauges).map(|it| title(it.stat, game).into());
    let creatures = game.creatures().map(|id| {
        let figures = gauges(id).map(|it| it.first.to_string());
        ([game[id].name.clone(), game.type_names(id)], figures.collect())
    });
    let heading = (["name", "type"].map(str::to_owned), titles.collect());
    let lines: Vec<([String; 2], Vec<String>)> = [heading].into_iter().chain(creatures).collect();
    let widest = |column: usize| lines.iter().map(|(names, _)| names[column].width()).max();
    let widths = [0, 1].map(|column| widest(column).unwrap_or(0).min(WIDEST_NAME));
    let room = |column: usize| lines.iter().map(|it| it.1[column].width()).fold(5, usize::max);
    let rooms: Vec<_> = (0..lines[0].1.len()).map(room).collect();
    let row = |(names, figures): &([String; 2], Vec<String>)| {
        let names = names.iter().zip(widths).map(|(name, width)| Row::plain(name).fit(width));
        let figure = |(it, room): (&String, &usize)| Row::plain(" ".repeat(room - it.width()) + it);
        Row::join(names.chain(figures.iter().zip(&rooms).map(figure)), "  ")
    };
    lines.iter().map(row).collect()
}

fn rows(
    game: &Game,
    table: &[Row],
    (whose, size, team): (&str, usize, &[CreatureId]),
    chosen: CreatureId,
    height: usize,
) -> Vec<Row> {
    let (count, room) = (game.creatures().len(), height.saturating_sub(OTHER_ROWS).max(1));
    let first = chosen.index().saturating_sub(room / 2).min(count.saturating_sub(room));
    let title = match size {
        1 => Row::styled(BOLD, format!("Choose {whose} creature"))
            .and(DIM, format!("  {} of {count}", chosen.index() + 1)),
        _ => {
            let names = team.iter().map(|&member| Row::plain(&game[member].name));
            Row::styled(BOLD, format!("Choose {whose} team: member {} of {size}  ", team.len() + 1))
                .then(Row::join(names, ", "))
        }
    };
    let mut rows = vec![title, Row::plain("  ").then(table[0].clone().restyle(|_| DIM))];
    for (index, line) in table[1..].iter().enumerate().skip(first).take(room) {
        rows.push(match index == chosen.index() {
            true => {
                Row::plain("> ").then(line.clone()).then(Row::plain(" ")).restyle(Style::invert)
            }
            false => Row::plain("  ").then(line.clone()),
        });
    }
    rows.push(Row::default());
    rows.extend(details(game, chosen));
    rows
}

fn foot(team: &[CreatureId]) -> Row {
    let undo = team.last().map(|_| ("Backspace", "take back"));
    keys(&[&[("↑↓", "look"), ("Enter", "choose")], undo.as_slice(), &[("q", "quit")]].concat())
}

fn details(game: &Game, id: CreatureId) -> impl Iterator<Item = Row> {
    let creature = &game[id];
    let ground = |affinity| {
        let such = game.terrains().filter(|&terrain| game.affinity(id, terrain) == affinity);
        such.map(|terrain| game[terrain].name.as_str()).collect()
    };
    let traits = creature.traits.iter().map(|innate| game[innate.effect].name.as_str());
    let carried = creature.carries.iter().map(|carried| game[carried.item].name.as_str());
    let lists: [(&str, Vec<&str>); 4] = [
        ("Skills", creature.skills.iter().map(|&skill| game[skill].name.as_str()).collect()),
        ("Strong on", ground(Affinity::Advantage)),
        ("Weak on", ground(Affinity::Disadvantage)),
        ("Starts with", traits.chain(carried).collect()),
    ];
    let row = |(title, names): (&str, Vec<&str>)| {
        Row::styled(DIM, format!("  {title:<13}")).then(Row::plain(names.join(", ")))
    };
    lists.into_iter().filter(|(_, names)| !names.is_empty()).map(row)
}
