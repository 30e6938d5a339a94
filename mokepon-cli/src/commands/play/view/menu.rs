//! The numbered choices of a battle.

use anstyle::Style;
use mokepon_core::play::{MenuEntry, Preview};
use mokepon_core::rules::AnyStat;
use mokepon_core::world::Move;
use mokepon_core::{Action, Battle, Game, Inventory, ItemId, Side};
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::output::{BAD, BOLD, DIM, DOUBTFUL, GOOD};

/// Up to this many kinds of item, one that has run out still gets a row of its own.
const FEW_ITEMS: usize = 4;
/// In fewer columns than this, a description is cut and not wrapped.
const LEAST_ROOM: usize = 20;

/// The menu under its heading. The row of a move that can be made comes with its number.
pub fn rows(
    game: &Game,
    battle: &Battle,
    menu: &[MenuEntry],
    width: usize,
) -> Vec<(Option<usize>, Row)> {
    let Some(side) = battle.to_act() else { return Vec::new() };
    let inventory = battle.inventory(side);
    let (folded, listed): (Vec<&MenuEntry>, Vec<_>) = menu.iter().filter(|it| it.is_shown).partition(|entry| {
        matches!(entry.choice, Move::Act(Action::Item(item)) if is_folded(game, inventory, item))
    });
    let [names, switches] = [false, true].map(|of_switches| {
        let alike = listed.iter().filter(|entry| is_switch(entry) == of_switches);
        alike.map(|entry| entry.label.width()).max().unwrap_or(0).min(width / 3)
    });
    let names = names + 1;
    let types =
        listed.iter().filter_map(|entry| matchup(game, entry)).map(|row| row.width().max(4) + 1);
    let types = types.max().unwrap_or(0);
    let costs = listed.iter().map(|entry| cost(game, entry).width()).fold(4, usize::max);
    let has_uses = listed.iter().any(|entry| entry.uses.is_some());

    let columns = format!(
        "{:types$}{:>costs$}{}   hit  damage ",
        if types > 0 { "type" } else { "" },
        "cost",
        if has_uses { "  uses" } else { "" }
    );
    let heading = if battle.is_replacing() {
        String::new()
    } else {
        format!("{} {columns}", "─".repeat(3 + names))
    };
    let mut rows = vec![(None, Row::styled(DIM, format!("{heading:─<width$}")))];
    rows.extend(notice(game, battle, side).map(|text| (None, Row::styled(DOUBTFUL, text))));
    let is_crowded = types > 0 || game.is_elaborate();
    for entry in listed {
        let (row, label) =
            (Row::styled(BOLD, format!("{:>2}  ", entry.number)), Row::plain(&entry.label));
        let row = match is_switch(entry) {
            true => row.then(label.fit(switches)),
            false => row
                .then(label.fit(names))
                .then(matchup(game, entry).unwrap_or_default().fit(types))
                .then(Row::plain(figures(game, inventory, entry, costs, has_uses))),
        };
        let (number, text) = match entry.why_not() {
            Some(why) => (None, format!("✗ {why}")),
            None => (Some(entry.number), entry.description.clone()),
        };
        // Further columns take the room that a description needs.
        let (taken, room) = (row.width(), width.saturating_sub(row.width() + 2));
        let description = match is_crowded && room >= LEAST_ROOM && !is_switch(entry) {
            true => Row::wrap(Style::new(), &text, room),
            false => vec![Row::plain(text)],
        };
        let numbers = [number].into_iter().chain(std::iter::repeat(None));
        let dim = |row: Row| if number.is_some() { row } else { row.restyle(|_| DIM) };
        rows.extend(numbers.zip(Row::beside(vec![row], taken, description).into_iter().map(dim)));
    }
    if !folded.is_empty() {
        let names: Vec<&str> = folded.iter().map(|entry| entry.choice.name(game)).collect();
        rows.push((None, Row::styled(DIM, format!("    ✗ none left: {}", names.join(", ")))));
    }
    rows
}

fn is_switch(entry: &MenuEntry) -> bool {
    matches!(entry.choice, Move::Act(Action::Switch(_)))
}

/// Why this is not an ordinary choice, if it is not.
fn notice(game: &Game, battle: &Battle, side: Side) -> Option<String> {
    let name = &game[battle.creatures()[side]].name;
    match (battle.is_replacing(), battle.is_choosing_again()) {
        (true, _) => Some(format!("{name} has fainted. Pick a replacement, which costs no turn.")),
        (_, true) => Some(format!("The {} has used an item, so choose again.", side.other())),
        _ => None,
    }
}

/// A skill's types, and what the type chart makes of them against the foe.
fn matchup(game: &Game, entry: &MenuEntry) -> Option<Row> {
    let Move::Act(Action::Skill(skill)) = entry.choice else { return None };
    game[skill].types.first()?;
    let row = Row::join(game[skill].types.iter().map(|&id| Row::plain(&game[id].name)), "/");
    let Some(factor) = entry.factor else { return Some(row) };
    Some(row.and(if factor > 1.0 { GOOD } else { BAD }, format!(" ×{factor}")))
}

/// Whether an item is left out of a list, to keep a long one short.
pub fn is_folded(game: &Game, inventory: &Inventory, item: ItemId) -> bool {
    game.items().len() > FEW_ITEMS && inventory.count(item) == 0
}

/// A bare number is energy. A gain is left to the description.
fn cost(game: &Game, entry: &MenuEntry) -> String {
    match entry.cost {
        Some((stat, amount @ 1..)) if stat != AnyStat::ENERGY => {
            format!("{amount} {}", stat.name(game))
        }
        Some((_, amount)) => amount.max(0).to_string(),
        None => String::new(),
    }
}

fn figures(
    game: &Game,
    inventory: &Inventory,
    entry: &MenuEntry,
    costs: usize,
    has_uses: bool,
) -> String {
    match (entry.choice, entry.preview) {
        (Move::Act(Action::Skill(skill)), Some(Preview { damage, may_deal_more, .. })) => {
            let hit = entry.hit_percent().filter(|_| game[skill].aimed).unwrap_or("-".to_owned());
            let damage = match damage {
                _ if may_deal_more => format!("{damage}+"),
                0 if !game[skill].is_attack => "-".to_owned(),
                _ => damage.to_string(),
            };
            let uses = entry.uses.map_or("-".to_owned(), |left| left.to_string());
            let uses = if has_uses { format!("  {uses:>4}") } else { String::new() };
            format!("{:>costs$}{uses}  {hit:>4}  {damage:>6}", cost(game, entry))
        }
        (Move::Act(Action::Item(item)), _) => {
            let count = format!("×{}", inventory.count(item));
            format!("{count:>costs$}{}", uses_left(game, inventory, item))
        }
        _ => " ".repeat(costs),
    }
}

/// ` (57/59)` for a tool that has been used.
pub fn uses_left(game: &Game, inventory: &Inventory, item: ItemId) -> String {
    match (game[item].tool(), inventory.wear(item)) {
        (Some(tool), wear @ 1..) => format!(" ({}/{})", tool.uses - wear, tool.uses),
        _ => String::new(),
    }
}
