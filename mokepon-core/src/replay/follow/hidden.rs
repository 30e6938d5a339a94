//! What no log shows: the inventory, a tool's earlier wear, and the turn limit.

use smallvec::SmallVec;

use crate::battle::{Action, Battle, BySide, Inventory, Lineup, Outcome, Side};
use crate::game::{Carried, CreatureId, Game, TerrainId, Verb};
use crate::limits;

/// Every way for a battle to begin, with each tool that the player might hold.
pub(crate) fn starts(
    game: &Game,
    creatures: BySide<CreatureId>,
    terrain: TerrainId,
) -> impl Iterator<Item = Outcome> {
    let tools = game.items().filter(|&item| game[item].tool().is_some());
    std::iter::once(None).chain(tools.map(Some)).flat_map(move |tool| {
        let mut inventory = Inventory::default();
        inventory.pack(game, tool.map(|item| Carried { item, count: 1 }).as_slice());
        // Timed traits can roll before anyone acts.
        Outcome::all(move |dice, events| {
            let inventories = BySide { player: inventory.clone(), enemy: Inventory::default() };
            let lineup = Lineup::pair(creatures, terrain);
            Battle::begin(game, &lineup, inventories, limits::TURNS, dice, events)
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
    battle: &Battle,
    action: Action,
    Unknowns { may_draw, may_break }: Unknowns,
) -> SmallVec<[Battle; 1]> {
    let mut battle = battle.clone();
    settle(&mut battle);
    let mut guesses = SmallVec::<[Battle; 1]>::new();
    match (action, battle.inventory().equipped()) {
        (Action::Item(item), _) => {
            let wear = battle.inventory().wear(item);
            battle.inventory_mut(Side::Player).put(item, 1, wear);
        }
        (Action::Skill(skill), Some(tool)) if battle.to_act() == Some(Side::Player) => {
            // The tool may break on any hit, since it may have been worn before, and may be the last.
            let hits = game[skill]
                .deed
                .steps
                .iter()
                .filter(|step| matches!(step.verb, Verb::Damage(_)))
                .count();
            let (seen, uses) =
                (battle.inventory().wear(tool), game[tool].tool().map_or(0, |tool| tool.uses));
            for wear in (seen..uses).rev().take(if may_break { hits } else { 0 }) {
                for count in 1..=hits as u16 + 1 {
                    let mut guess = battle.clone();
                    guess.inventory_mut(Side::Player).put(tool, count, wear);
                    guesses.push(guess);
                }
            }
            battle.inventory_mut(Side::Player).put(tool, hits as u16 + 1, seen);
        }
        _ => {}
    }
    guesses.insert(0, battle);
    if may_draw {
        for index in 0..guesses.len() {
            let mut at_limit = guesses[index].clone();
            at_limit.set_max_turns(at_limit.turn());
            guesses.push(at_limit);
        }
    }
    guesses
}

/// The same battle with an inventory that is full of what the enemy drops.
pub(crate) fn without_room_for_drop(game: &Game, battle: &Battle) -> Option<Battle> {
    let (item, mut full) = (game[battle.creatures().enemy].loot?.item, battle.clone());
    full.inventory_mut(Side::Player).put(item, limits::ITEM_COUNT, battle.inventory().wear(item));
    Some(full)
}

/// Forgets the last guesses, so that states which differ only in those merge.
pub(crate) fn settle(battle: &mut Battle) {
    battle.set_max_turns(limits::TURNS);
    if let Some(tool) = battle.inventory().equipped() {
        let wear = battle.inventory().wear(tool);
        battle.inventory_mut(Side::Player).put(tool, 1, wear);
    }
}
