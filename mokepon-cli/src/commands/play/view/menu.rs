//! The numbered choices of a battle.

use anstyle::Style;
use mokepon_core::play::{MenuEntry, Preview};
use mokepon_core::world::Move;
use mokepon_core::{Action, Battle, Game, Inventory, ItemId};
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::output::{BOLD, DIM};

/// Up to this many kinds of item, one that has run out still gets a row of its own.
const FEW_ITEMS: usize = 4;

/// The menu under its heading. The row of a move that can be made comes with its number.
pub fn rows(
    game: &Game,
    battle: &Battle,
    menu: &[MenuEntry],
    width: usize,
) -> Vec<(Option<usize>, Row)> {
    let inventory = battle.inventory();
    let (folded, listed): (Vec<&MenuEntry>, Vec<_>) = menu.iter().partition(|entry| {
        matches!(entry.choice, Move::Act(Action::Item(item)) if is_folded(game, inventory, item))
    });
    let names = listed.iter().map(|entry| entry.choice.name(game).width()).max().unwrap_or(0);
    let names = names.min(width / 3) + 1;

    let heading = format!("{} cost   hit  damage ", "─".repeat(3 + names));
    let mut rows = vec![(None, Row::styled(DIM, format!("{heading:─<width$}")))];
    for entry in listed {
        let row = Row::styled(BOLD, format!("{:>2}  ", entry.number))
            .then(Row::plain(entry.choice.name(game)).fit(names))
            .then(Row::plain(figures(game, inventory, entry)));
        rows.push(match &entry.refusal {
            None => (Some(entry.number), row.and(Style::new(), format!("  {}", entry.description))),
            Some(why) => (None, row.and(DIM, format!("  ✗ {why}")).restyle(|_| DIM)),
        });
    }
    if !folded.is_empty() {
        let names: Vec<&str> = folded.iter().map(|entry| entry.choice.name(game)).collect();
        rows.push((None, Row::styled(DIM, format!("    ✗ none left: {}", names.join(", ")))));
    }
    rows
}

/// Whether an item is left out of a list, to keep a long one short.
pub fn is_folded(game: &Game, inventory: &Inventory, item: ItemId) -> bool {
    game.items().len() > FEW_ITEMS && inventory.count(item) == 0
}

fn figures(game: &Game, inventory: &Inventory, entry: &MenuEntry) -> String {
    match (entry.choice, entry.preview) {
        (
            Move::Act(Action::Skill(skill)),
            Some(Preview { hit_chance, damage, may_deal_more, .. }),
        ) => {
            let hit = if game[skill].aimed { whole_percent(hit_chance) } else { "-".to_owned() };
            let damage = match damage {
                _ if may_deal_more => format!("{damage}+"),
                0 if !game[skill].is_attack => "-".to_owned(),
                _ => damage.to_string(),
            };
            format!("{:>4}  {hit:>4}  {damage:>6}", game[skill].cost.max(0))
        }
        (Move::Act(Action::Item(item)), _) => {
            let count = format!("×{}", inventory.count(item));
            format!("{count:>4}{}", uses_left(game, inventory, item))
        }
        _ => "    ".to_owned(),
    }
}

/// ` (57/59)` for a tool that has been used.
pub fn uses_left(game: &Game, inventory: &Inventory, item: ItemId) -> String {
    match (game[item].tool(), inventory.wear(item)) {
        (Some(tool), wear @ 1..) => format!(" ({}/{})", tool.uses - wear, tool.uses),
        _ => String::new(),
    }
}

/// Only what is certain shows as 0% or 100%.
fn whole_percent(chance: f64) -> String {
    let is_certain = chance <= 0.0 || chance >= 1.0;
    format!("{:.0}%", 100.0 * if is_certain { chance } else { chance.clamp(0.01, 0.99) })
}
