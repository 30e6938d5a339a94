//! The numbered choices of a battle.

use anstyle::Style;
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
use mokepon_core::{Action, Battle, Game, Inventory, ItemId, Side, SkillId};
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::output::{BOLD, DIM};

/// Up to this many kinds of item, one that has run out still gets a row of its own.
const FEW_ITEMS: usize = 4;

/// What a skill would do now.
pub struct Forecast {
    /// 1 for a skill that is not aimed.
    pub hit_chance: f64,
    pub damage: u32,
}

impl Forecast {
    pub fn of(game: &Game, battle: &Battle, side: Side, skill: SkillId) -> Self {
        let aim = game[skill].aimed.then(|| battle.hit_chance(game, side).probability());
        Self { hit_chance: aim.unwrap_or(1.0), damage: battle.attack_damage(game, side, skill) }
    }
}

/// The moves in the order of their numbers. What cannot be used is there too, so numbers never shift.
pub fn moves(game: &Game, now: &Recorder) -> Vec<Move> {
    let Some((battle, side)) = now.battle().zip(now.to_act()) else { return Vec::new() };
    let skills = game[battle.creatures()[side]].skills.iter().copied().map(Action::Skill);
    let items = if side == Side::Player { game.items_in_battle_order() } else { &[] };
    let rest = [Move::Run, Action::Pass.into()].into_iter();
    let actions = skills.chain(items.iter().copied().map(Action::Item)).map(Move::Act);
    actions.chain(rest.filter(|&other| now.check(game, other).is_ok())).collect()
}

/// The menu under its heading. The row of a move that can be made comes with its number.
pub fn rows(game: &Game, now: &Recorder, width: usize) -> Vec<(Option<usize>, Row)> {
    let Some((battle, side)) = now.battle().zip(now.to_act()) else { return Vec::new() };
    let inventory = battle.inventory();
    let (folded, listed): (Vec<_>, Vec<_>) = (1..).zip(moves(game, now)).partition(|(_, listed)| {
        matches!(*listed, Move::Act(Action::Item(item)) if is_folded(game, inventory, item))
    });
    let names = listed.iter().map(|(_, listed)| listed.name(game).width()).max().unwrap_or(0);
    let names = names.min(width / 3) + 1;

    let heading = format!("{} cost   hit  damage ", "─".repeat(3 + names));
    let mut rows = vec![(None, Row::styled(DIM, format!("{heading:─<width$}")))];
    for (number, listed) in listed {
        let (figures, does) = describe(game, battle, side, listed);
        let row = Row::styled(BOLD, format!("{number:>2}  "))
            .then(Row::plain(listed.name(game)).fit(names))
            .then(Row::plain(figures));
        rows.push(match now.check(game, listed) {
            Ok(()) => (Some(number), row.and(Style::new(), format!("  {does}"))),
            Err(why) => (None, row.and(DIM, format!("  ✗ {why}")).restyle(|_| DIM)),
        });
    }
    if !folded.is_empty() {
        let names: Vec<&str> = folded.iter().map(|(_, item)| item.name(game)).collect();
        rows.push((None, Row::styled(DIM, format!("    ✗ none left: {}", names.join(", ")))));
    }
    rows
}

/// Whether an item is left out of a list, to keep a long one short.
pub fn is_folded(game: &Game, inventory: &Inventory, item: ItemId) -> bool {
    game.items().len() > FEW_ITEMS && inventory.count(item) == 0
}

/// The columns of figures, and what the move does.
fn describe(game: &Game, battle: &Battle, side: Side, listed: Move) -> (String, String) {
    match listed {
        Move::Act(Action::Skill(skill)) => {
            let Forecast { hit_chance, damage } = Forecast::of(game, battle, side, skill);
            let hit = if game[skill].aimed { whole_percent(hit_chance) } else { "-".to_owned() };
            let damage = if game[skill].is_attack { damage.to_string() } else { "-".to_owned() };
            let cost = game[skill].cost.max(0);
            (format!("{cost:>4}  {hit:>4}  {damage:>6}"), game.describe_skill(skill))
        }
        Move::Act(Action::Item(item)) => {
            let count = format!("×{}", battle.inventory().count(item));
            let wear = uses_left(game, battle.inventory(), item);
            (format!("{count:>4}{wear}"), game.describe_item(item))
        }
        Move::Run => ("    ".to_owned(), "step back; the enemy's marker stays".to_owned()),
        _ => ("    ".to_owned(), "no skill can be used".to_owned()),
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
