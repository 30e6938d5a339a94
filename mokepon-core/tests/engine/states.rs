//! Battles as plain data.

use mokepon_core::*;
use serde_json::json;

use crate::support::*;

fn load(change: impl FnOnce(&mut serde_json::Value)) -> Result<Battle, StateError> {
    let mut state = json!({
        "terrain": "path", "turn": 3, "max_turns": 10, "to_act": "enemy",
        "fighters": { "player": { "creature": "owlet", "stats": { "hp": 7 } }, "enemy": { "creature": "Impike" } },
    });
    change(&mut state);
    Battle::from_state(&Game::classic(), &serde_json::from_value(state).unwrap())
}

#[test]
fn a_state_may_leave_out_whatever_is_as_the_battle_began() {
    let battle = load(|_| {}).unwrap();
    let player = battle.fighter(Side::Player);
    assert_eq!(
        (player.hp(), player.energy(), battle.to_act(), battle.turn()),
        (7, 28, Some(Side::Enemy), 3)
    );
}

#[test]
fn a_loaded_state_is_validated_and_every_fault_is_named() {
    let error = load(|state| {
        state["turn"] = json!(11);
        state["inventory"] =
            json!([{ "item": "tea", "count": 1 }, { "item": "coffee", "count": 1, "wear": 4 }]);
        state["equipped"] = json!("coffee");
        state["fighters"]["player"]["stats"] = json!({ "hp": 121, "defence": 0 });
        state["fighters"]["enemy"]["effects"] =
            json!([{ "effect": "bleeding", "amount": 0, "applier": "player" }]);
    });
    let faults = error.unwrap_err().faults;
    let expected = [
        "turn: 11 is not from 1 to 10",
        "inventory: there is no item `tea`",
        "inventory.wear: 4 is not from 0 to 0",
        "equipped: Coffee is not a tool in the inventory",
        "fighters.player.hp: 121 is not from 0 to 120",
        "fighters.player.defence: 0 is not from 1 to 100",
        "fighters.enemy.effects.amount: 0 is not from 1 to 60000",
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:?}");
    faults
        .iter()
        .zip(expected)
        .for_each(|(fault, start)| assert!(fault.starts_with(start), "{fault}"));
}

#[test]
fn who_acts_must_agree_with_who_stands() {
    let fault = |change: fn(&mut serde_json::Value)| load(change).unwrap_err().to_string();
    assert!(fault(|state| state["to_act"] = json!(null)).starts_with("to_act: someone must act"));
    assert!(
        fault(|state| state["fighters"]["player"]["stats"]["hp"] = json!(0))
            .ends_with("the player has fainted")
    );
}

#[test]
fn events_as_json_name_their_ids() {
    let mut fight = Fight::classic("Impike", "Owlet");
    fight.act("Lance", &[HIT]);
    let events = fight.game.to_json(&fight.events);
    assert_eq!(
        events[0],
        json!({ "event": "began", "creatures": { "player": "Impike", "enemy": "Owlet" }, "terrain": "path", "tool": null })
    );
    assert_eq!(
        (&events[4]["event"], &events[4]["cause"], &events[4]["to"]),
        (&json!("damaged"), &json!({ "skill": "lance" }), &json!(68))
    );
}

#[test]
fn a_position_leaves_out_the_turn_and_the_time_and_nothing_else() {
    let mut fight = Fight::classic("Impike", "Owlet");
    let start = fight.battle.position();
    assert_ne!(fight.wait().battle.position(), start);
    assert_eq!(fight.wait().battle.position(), start);
    assert_ne!(fight.with_item("coffee", 1).battle.position(), start);
}

#[test]
fn a_solver_sees_no_branch_for_wording() {
    let Fight { game, battle, .. } = Fight::classic("Owlet", "Impike");
    let ways = |name| {
        let action = Action::named(&game, name).unwrap();
        (
            battle.outcomes(&game, action).unwrap().count(),
            battle.successors(&game, action).unwrap().count(),
        )
    };
    assert_eq!(["Wait", "Swole", "Bite"].map(ways), [(3, 1), (10, 10), (2, 2)]);
}
