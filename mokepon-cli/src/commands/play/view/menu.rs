//! The numbered choices of a battle.

use anstyle::Style;
use mokepon_core::play::{MenuEntry, Preview};
use mokepon_core::rules::Fraction;
use mokepon_core::world::Move;
use mokepon_core::{Action, Battle, CreatureId, Game, Inventory, ItemId, Side, SkillId};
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
    let is_shown = |entry: &&MenuEntry| match entry.choice {
        Move::Act(Action::Switch(place)) => place != battle.place(side),
        _ => !battle.is_replacing(),
    };
    let (folded, listed): (Vec<&MenuEntry>, Vec<_>) = menu.iter().filter(is_shown).partition(|entry| {
        matches!(entry.choice, Move::Act(Action::Item(item)) if is_folded(game, inventory, item))
    });
    let [names, switches] = [false, true].map(|of_switches| {
        let alike = listed.iter().filter(|entry| is_switch(entry) == of_switches);
        alike.map(|entry| entry.label.width()).max().unwrap_or(0).min(width / 3)
    });
    let names = names + 1;
    let type_of = |entry: &MenuEntry| match entry.choice {
        Move::Act(Action::Skill(skill)) => matchup(game, skill, battle.creatures()[side.other()]),
        _ => None,
    };
    let types = listed.iter().filter_map(|entry| type_of(entry)).map(|row| row.width().max(4) + 1);
    let types = types.max().unwrap_or(0);

    let columns = format!("{:types$}cost   hit  damage ", if types > 0 { "type" } else { "" });
    let heading = if battle.is_replacing() {
        String::new()
    } else {
        format!("{} {columns}", "─".repeat(3 + names))
    };
    let mut rows = vec![(None, Row::styled(DIM, format!("{heading:─<width$}")))];
    rows.extend(notice(game, battle, side).map(|text| (None, Row::styled(DOUBTFUL, text))));
    for entry in listed {
        let (row, label) =
            (Row::styled(BOLD, format!("{:>2}  ", entry.number)), Row::plain(&entry.label));
        let row = match is_switch(entry) {
            true => row.then(label.fit(switches)),
            false => row
                .then(label.fit(names))
                .then(type_of(entry).unwrap_or_default().fit(types))
                .then(Row::plain(figures(game, inventory, entry))),
        };
        if let Some(why) = &entry.refusal {
            rows.push((None, row.and(DIM, format!("  ✗ {why}")).restyle(|_| DIM)));
            continue;
        }
        // The column of types takes the room that a description needs.
        let (taken, room) = (row.width(), width.saturating_sub(row.width() + 2));
        let description = match types > 0 && room >= LEAST_ROOM && !is_switch(entry) {
            true => Row::wrap(Style::new(), &entry.description, room),
            false => vec![Row::plain(&entry.description)],
        };
        let numbers = [Some(entry.number)].into_iter().chain(std::iter::repeat(None));
        rows.extend(numbers.zip(Row::beside(vec![row], taken, description)));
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

/// A skill's type, and what the type chart makes of it against the foe.
fn matchup(game: &Game, skill: SkillId, foe: CreatureId) -> Option<Row> {
    let (row, factor) =
        (Row::plain(&game[*game[skill].types.first()?].name), game.effectiveness(skill, foe));
    // Of the chart's factors, only 0 bears on a skill that deals no damage.
    if factor == Fraction::ONE || factor != Fraction::ZERO && !game[skill].is_attack {
        return Some(row);
    }
    let times = if factor == Fraction::ZERO {
        0.0
    } else {
        (factor.to_f64() * 100.0).round().max(1.0) / 100.0
    };
    Some(row.and(if factor > Fraction::ONE { GOOD } else { BAD }, format!(" ×{times}")))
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
