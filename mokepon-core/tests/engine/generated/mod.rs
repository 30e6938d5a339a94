//! Properties that hold on generated data and actions.

mod any_rules;
mod classic_rules;
mod data;
mod elaborate;
mod true_logs;
mod turn_counting;

use mokepon_core::*;

/// One action of a playthrough.
pub struct Played {
    pub before: Battle,
    pub dice: SeededDice,
    pub action: Action,
    pub events: Vec<Event>,
    pub after: Battle,
}

/// Two of every item for each side that may have any, and a turn limit.
pub fn stocked(game: &Game, max_turns: u32) -> Setup {
    let mut setup = Setup::default();
    game.items().for_each(|item| setup.inventories.player.add(item, 2).unwrap());
    if game.settings().enemy_items {
        setup.inventories.enemy = setup.inventories.player.clone();
    }
    setup.max_turns = max_turns.try_into().ok();
    setup
}

/// Picks among the legal actions by `picks`, over and over, but never two items in a row.
pub fn pick(game: &Game, battle: &Battle, picks: &[u8], taken: &[Action]) -> Option<Action> {
    let after_item = matches!(taken.last(), Some(Action::Item(_)));
    let legal: Vec<_> = battle
        .legal_actions(game)
        .filter(|action| !(after_item && matches!(action, Action::Item(_))))
        .collect();
    legal.get(usize::from(picks[taken.len() % picks.len()]) % legal.len().max(1)).copied()
}

/// Plays a battle to its end. Returns its actions and its log.
pub fn play(game: &Game, setup: &Setup, seed: u64, picks: &[u8]) -> (Vec<Played>, String) {
    let (mut dice, mut all_events) = (SeededDice::new(seed, 0), Vec::new());
    let mut battle = Battle::start(game, setup, &mut dice, &mut all_events);
    let (mut played, mut taken) = (Vec::new(), Vec::new());
    while let Some(action) = pick(game, &battle, picks, &taken) {
        let (before, dice_before, mut events) = (battle.clone(), dice.clone(), Vec::new());
        battle.act(game, action, &mut dice, &mut events).unwrap();
        all_events.extend(&events);
        taken.push(action);
        played.push(Played { before, dice: dice_before, action, events, after: battle.clone() });
    }
    assert!(battle.ending().is_some());
    (played, Narrator::new(game, &battle).log(&all_events))
}
