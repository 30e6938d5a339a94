//! Choosing a creature.

use anstream::adapter::strip_str;
use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode;
use mokepon_core::rules::Affinity;
use mokepon_core::{CreatureId, Game, Stat};

use super::terminal::{Frame, Terminal};
use super::{keys, lowercase};
use crate::commands::play::view::Row;
use crate::output::{BOLD, DIM};
use crate::table::Table;

/// The title, the table's heading, and the details under an empty row.
const OTHER_ROWS: usize = 7;

/// `None` if the player quits.
pub fn choose_creature(game: &Game, terminal: &mut Terminal) -> Result<Option<CreatureId>> {
    let (roster, table): (Vec<CreatureId>, _) = (game.creatures().collect(), table(game));
    let (mut at, last) = (0, roster.len() - 1);
    while let Some(key) = terminal.key(|_, height| frame(game, &table, roster[at], height))? {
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
fn table(game: &Game) -> Vec<String> {
    let stats = Stat::ALL.map(|stat| format!(">{stat}"));
    let mut table = Table::new(["name".to_owned(), "type".to_owned()].into_iter().chain(stats));
    for creature in game.creatures().map(|id| &game[id]) {
        let names = [creature.name.clone(), game[creature.creature_type].name.clone()];
        table.row(names.into_iter().chain(Stat::ALL.map(|stat| creature.stats[stat].to_string())));
    }
    table.to_string().lines().map(|line| strip_str(line).to_string()).collect()
}

fn frame(game: &Game, table: &[String], chosen: CreatureId, height: usize) -> Frame {
    let (count, room) = (game.creatures().len(), height.saturating_sub(OTHER_ROWS).max(1));
    let first = chosen.index().saturating_sub(room / 2).min(count.saturating_sub(room));
    let title = Row::styled(BOLD, "Choose your creature");
    let title = title.and(DIM, format!("  {} of {count}", chosen.index() + 1));
    let mut rows = vec![title, Row::styled(DIM, format!("  {}", table[0]))];
    for (index, line) in table[1..].iter().enumerate().skip(first).take(room) {
        rows.push(match index == chosen.index() {
            true => Row::styled(Style::new().invert(), format!("> {line} ")),
            false => Row::plain(format!("  {line}")),
        });
    }
    rows.push(Row::default());
    rows.extend(details(game, chosen));
    let foot = keys(&[("↑↓", "look"), ("Enter", "choose"), ("q", "quit")]);
    Frame { rows, foot, is_typing: false }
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
