//! What no log shows: the inventories, a tool's earlier wear, the turn limit, and members that are
//! not announced.

use std::ops::ControlFlow;

use mokepon_engine::battle::{Action, Battle, BySide, Event, Inventory, Lineup, Outcome, Side};
use mokepon_rules::game::{Carried, Game, ItemId, Verb};
use mokepon_rules::limits;
use smallvec::SmallVec;

use super::{Fact, KnownBattle};

/// The items that a side might have.
pub(crate) fn items(game: &Game, side: Side) -> &[ItemId] {
    let has_any = side == Side::Player || game.settings().enemy_items;
    if has_any { game.items_in_battle_order() } else { &[] }
}

/// Every way for a battle to begin, with each tool that each side might hold.
pub(crate) fn starts(
    game: &Game,
    lineup: &Lineup,
    enemy_may_hold: impl Fn(ItemId) -> bool,
) -> impl Iterator<Item = Outcome> {
    let tools = game.items().filter(|&item| game[item].tool().is_some());
    let enemys = tools.clone().filter(|&tool| game.settings().enemy_items && enemy_may_hold(tool));
    let enemys: SmallVec<[_; 2]> = std::iter::once(None).chain(enemys.map(Some)).collect();
    let pairs = std::iter::once(None).chain(tools.map(Some)).flat_map(move |player| {
        enemys.clone().into_iter().map(move |enemy| BySide { player, enemy })
    });
    pairs.flat_map(move |tools| {
        let inventories = BySide::from_fn(|side| {
            let mut inventory = Inventory::default();
            inventory.pack(game, tools[side].map(|item| Carried { item, count: 1 }).as_slice());
            inventory
        });
        // Timed traits can roll before anyone acts.
        Outcome::all(move |dice, events| {
            Battle::begin(game, lineup, inventories.clone(), limits::TURNS, dice, events)
        })
    })
}

/// What is worth a guess.
#[derive(Clone, Copy, Default)]
pub(crate) struct Unknowns {
    pub may_draw: bool,
    pub may_break: bool,
}

/// The battle as it may really have stood before an action, under each guess that could matter.
pub(crate) fn guesses(
    game: &Game,
    battle: &KnownBattle,
    (side, action): (Side, Action),
    Unknowns { may_draw, may_break }: Unknowns,
) -> SmallVec<[KnownBattle; 1]> {
    let mut battle = battle.clone();
    settle(&mut battle);
    let mut guesses = SmallVec::<[KnownBattle; 1]>::new();
    match (action, battle.inventory(side).equipped()) {
        (Action::Item(item), _) => stock(&mut battle, side, item, 1),
        (Action::Skill(skill), Some(tool)) if battle.may_act(game, side) => {
            // The tool may break on any hit, since it may have been worn before, and may be the last.
            let steps = game[skill].deed.steps.iter();
            let hits = steps.filter(|step| matches!(step.verb, Verb::Damage(_))).count();
            let seen = battle.inventory(side).wear(tool);
            let uses = game[tool].tool().map_or(0, |tool| tool.uses);
            for wear in (seen..uses).rev().take(if may_break { hits } else { 0 }) {
                for count in 1..=hits as u16 + 1 {
                    let mut guess = battle.clone();
                    guess.inventory_mut(side).put(tool, count, wear);
                    guesses.push(guess);
                }
            }
            battle.inventory_mut(side).put(tool, hits as u16 + 1, seen);
        }
        _ => {}
    }
    guesses.insert(0, battle);
    if may_draw {
        for index in 0..guesses.len() {
            let mut at_limit = guesses[index].clone();
            let turn = at_limit.turn();
            at_limit.set_max_turns(turn);
            guesses.push(at_limit);
        }
    }
    guesses
}

/// Gives a side just so many of an item.
pub(crate) fn stock(battle: &mut KnownBattle, side: Side, item: ItemId, count: u16) {
    let wear = battle.inventory(side).wear(item);
    battle.inventory_mut(side).put(item, count, wear);
}

/// The same battle with an inventory that is full of what the enemy drops.
pub(crate) fn without_room_for_drop(game: &Game, battle: &KnownBattle) -> Option<KnownBattle> {
    let (item, mut full) = (game[battle.creatures().enemy].loot?.item, battle.clone());
    stock(&mut full, Side::Player, item, limits::ITEM_COUNT);
    Some(full)
}

/// The ways in which an action would beat a side, but for a member that is yet to be seen. They
/// leave it with a replacement to make, and nobody known to make it with.
pub(crate) fn each_way_with_spare(
    game: &Game,
    battle: &KnownBattle,
    side: Side,
    (act, facts): ((Side, Action), &[Fact]),
    events: &mut Vec<Event>,
    mut visit: impl FnMut(f64, KnownBattle, &[Event]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (mut larger, known) = (battle.clone(), battle.bench(side).count());
    if larger.add_member(game, side, battle.creatures()[side]).is_none() {
        return ControlFlow::Continue(());
    }
    larger.each_way(game, act, facts, events, |chance, mut after, events| {
        after.truncate_bench(side, known);
        match after.is_replacing() && after.to_act() == Some(side) {
            true => visit(chance, after, events),
            false => ControlFlow::Continue(()),
        }
    })
}

/// Forgets the last guesses, so that states which differ only in those merge.
pub(crate) fn settle(battle: &mut KnownBattle) {
    battle.set_max_turns(limits::TURNS);
    for side in Side::BOTH {
        battle.inventory(side).equipped().inspect(|&tool| stock(battle, side, tool, 1));
    }
}
