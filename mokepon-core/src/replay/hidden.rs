//! What no log shows: the inventory, a tool's earlier wear, and the turn limit.

use smallvec::SmallVec;

use crate::battle::{Action, Battle, Inventory, Side};
use crate::game::{Carried, Game, Verb};
use crate::limits;

/// Each hand that the player might start with.
pub(super) fn starting_inventories(game: &Game) -> impl Iterator<Item = Inventory> {
    let tools = game.items().filter(|&item| game[item].tool().is_some());
    std::iter::once(None).chain(tools.map(Some)).map(|tool| {
        let mut inventory = Inventory::default();
        inventory.pack(game, tool.map(|item| Carried { item, count: 1 }).as_slice());
        inventory
    })
}

/// The battle as it may really have stood before an action, under each guess that could matter.
pub(super) fn guesses(
    game: &Game,
    battle: &Battle,
    action: Action,
    may_draw: bool,
) -> SmallVec<[Battle; 1]> {
    let mut battle = battle.clone();
    settle(&mut battle);
    let mut guesses = SmallVec::<[Battle; 1]>::new();
    match (action, battle.inventory().equipped()) {
        (Action::Item(item), _) => {
            let wear = battle.inventory().wear(item);
            battle.inventory_mut().put(item, 1, wear);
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
            for wear in (seen..uses).rev().take(hits) {
                for count in 1..=hits as u16 + 1 {
                    let mut guess = battle.clone();
                    guess.inventory_mut().put(tool, count, wear);
                    guesses.push(guess);
                }
            }
            battle.inventory_mut().put(tool, hits as u16 + 1, seen);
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

/// Forgets the last guesses, so that states which differ only in those merge.
pub(super) fn settle(battle: &mut Battle) {
    battle.set_max_turns(limits::TURNS);
    if let Some(tool) = battle.inventory().equipped() {
        let wear = battle.inventory().wear(tool);
        battle.inventory_mut().put(tool, 1, wear);
    }
}
