//! Choosing a creature.

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode;
use mokepon_core::rules::Affinity;
use mokepon_core::{CreatureId, Game, Stat};
use unicode_width::UnicodeWidthStr;

use super::{keys, lowercase};
use crate::commands::play::terminal::{Frame, Terminal};
use crate::commands::play::view::Row;
use crate::output::{BOLD, DIM};

/// The title, the table's heading, and the details under an empty row.
const OTHER_ROWS: usize = 7;
/// So that one long name cannot push the stats off the screen.
const WIDEST_NAME: usize = 20;

/// Asks for `whose` creature, starting on `first`. `None` if the player quits.
pub fn choose_creature(
    game: &Game,
    terminal: &mut Terminal,
    whose: &str,
    first: CreatureId,
) -> Result<Option<CreatureId>> {
    let (roster, table): (Vec<CreatureId>, _) = (game.creatures().collect(), table(game));
    let (mut at, last) = (first.index(), roster.len() - 1);
    while let Some(key) =
        terminal.key(|_, height| frame(game, &table, whose, roster[at], height))?
    {
        at = match lowercase(key) {
            KeyCode::Up | KeyCode::Char('w' | 'k') => at.checked_sub(1).unwrap_or(last),
            KeyCode::Down | KeyCode::Char('s' | 'j') => (at + 1) % roster.len(),
            KeyCode::PageUp => at.saturating_sub(10),
            KeyCode::PageDown => last.min(at + 10),
            KeyCode::Home => 0,
            KeyCode::End => last,
            KeyCode::Enter => return Ok(Some(roster[at])),
            KeyCode::Esc | KeyCode::Char('q') => break,
            _ => at,
        };
    }
    Ok(None)
}

/// A heading, then a line for each creature.
fn table(game: &Game) -> Vec<Row> {
    let creatures = game.creatures().map(|id| &game[id]).map(|creature| {
        let stats = Stat::ALL.map(|stat| creature.stats[stat].to_string());
        ([creature.name.as_str(), &game[creature.creature_type].name], stats)
    });
    let heading = (["name", "type"], Stat::ALL.map(|stat| stat.to_string()));
    let lines: Vec<_> = [heading].into_iter().chain(creatures).collect();
    let widest = |column: usize| lines.iter().map(|(names, _)| names[column].width()).max();
    let widths = [0, 1].map(|column| widest(column).unwrap_or(0).min(WIDEST_NAME));
    let row = |(names, stats): &([&str; 2], [String; 6])| {
        let names = names.iter().zip(widths).map(|(name, width)| Row::plain(name).fit(width));
        let figure = |(value, stat): (&String, Stat)| {
            Row::plain(format!("{value:>0$}", stat.name().len().max(5)))
        };
        Row::join(names.chain(stats.iter().zip(Stat::ALL).map(figure)), "  ")
    };
    lines.iter().map(row).collect()
}

fn frame(game: &Game, table: &[Row], whose: &str, chosen: CreatureId, height: usize) -> Frame {
    let (count, room) = (game.creatures().len(), height.saturating_sub(OTHER_ROWS).max(1));
    let first = chosen.index().saturating_sub(room / 2).min(count.saturating_sub(room));
    let title = Row::styled(BOLD, format!("Choose {whose} creature"));
    let title = title.and(DIM, format!("  {} of {count}", chosen.index() + 1));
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
    let foot = keys(&[("↑↓", "look"), ("Enter", "choose"), ("q", "quit")]);
    Frame { rows, foot, cursor: None }
}

fn details(game: &Game, id: CreatureId) -> impl Iterator<Item = Row> {
    let creature = &game[id];
    let ground = |affinity| {
        let all = game.terrains().map(|id| &game[id]);
        let such = all.filter(|terrain| terrain.affinity(creature.creature_type) == affinity);
        such.map(|terrain| terrain.name.as_str()).collect()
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
