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
    let events = serde_json::json!(fight.game.named(&fight.events));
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
    let game = patched(bundled::GEAR, "battle.clock=cooldown");
    let fighter = json!({
        "creature": "Woodsman", "block": 0, "cooldown": 0,
        "stats": { "hp": 9, "energy": 9, "strength": 9, "accuracy": 9, "defence": 9, "dodge": 9 },
        "effects": [{ "effect": "bleeding", "amount": 1, "applier": "player", "grace": false, "said_last": false }],
    });
    let state = json!({
        "terrain": "path", "turn": 3, "max_turns": 10, "time": 5, "to_act": "enemy",
        "fighters": { "player": fighter, "enemy": fighter },
        "inventory": [{ "item": "Iron Axe", "count": 1, "wear": 0 }], "equipped": null,
    });
    let position = |(field, value): (String, serde_json::Value)| {
        let mut state = state.clone();
        *state.pointer_mut(&field).unwrap() = value;
        Battle::from_state(&game, &serde_json::from_value(state).unwrap()).unwrap().position()
    };
    let left_out = ["/turn", "/max_turns", "/time"].map(|field| position((field.into(), json!(7))));
    assert!(left_out.iter().all(|same| *same == left_out[0]));

    let of_battle = json!({
        "terrain": "grass", "to_act": "player", "equipped": "Iron Axe", "inventory": [],
        "inventory/0/item": "Golden Axe", "inventory/0/count": 2, "inventory/0/wear": 1,
    });
    let of_fighter = json!({
        "creature": "Shambler", "block": 1, "cooldown": 1, "stats/hp": 8, "stats/energy": 8,
        "stats/strength": 8, "stats/accuracy": 8, "stats/defence": 8, "stats/dodge": 8,
        "effects": [], "effects/0/effect": "stunned", "effects/0/amount": 2,
        "effects/0/applier": "enemy", "effects/0/grace": true, "effects/0/said_last": true,
    });
    let mut seen = std::collections::BTreeSet::from(left_out);
    for (under, changes) in
        [("", &of_battle), ("/fighters/player", &of_fighter), ("/fighters/enemy", &of_fighter)]
    {
        for (field, value) in changes.as_object().unwrap() {
            let field = format!("{under}/{field}");
            assert!(seen.insert(position((field.clone(), value.clone()))), "{field}");
        }
    }
}

#[test]
fn a_solver_sees_no_branch_for_wording() {
    let Fight { game, battle, .. } = Fight::classic("Owlet", "Impike");
    let ways = |name| {
        let action = Action::named(&game, name).unwrap();
        (battle.outcomes(&game, action).unwrap().count(), successors(&game, &battle, action).len())
    };
    assert_eq!(["Wait", "Swole", "Bite"].map(ways), [(3, 1), (10, 10), (2, 2)]);
}

#[test]
fn a_position_unpacks_to_the_battle_that_it_came_from() {
    for clock in ["turns", "cooldown", "speed"] {
        let clock = format!("battle.clock={clock}");
        let changes = [
            &clock,
            "battle.teamSize=3",
            "battle.enemyItems=true",
            "effect.bleeding.staysOnBench=true",
        ];
        let game =
            changes.into_iter().fold(Loader::new(bundled::GEAR), Loader::set).load().unwrap().game;
        let mut setup = Setup::default();
        game.items().for_each(|item| setup.inventories.enemy.add(item, 1).unwrap());
        let on_water = setup.clone().terrain(game.terrain("water").unwrap());
        for seed in 0..20 {
            // Nothing of the position that it held before may be left in it, nor of that terrain.
            let mut unpacked =
                Battle::start(&game, &on_water, &mut SeededDice::new(seed, 0), &mut ());
            let mut dice = SeededDice::new(seed, 0);
            let mut battle = Battle::start(&game, &setup, &mut dice, &mut ());
            while battle.ending().is_none() && battle.turn() < 100 {
                let legal: Vec<_> = battle.legal_actions(&game).collect();
                let action = legal[dice.one_of(legal.len() as u32, Roll::Other) as usize];
                battle.act(&game, action, &mut dice, &mut ()).unwrap();
                let mut words = Vec::new();
                let pools = battle.pack(|word| words.push(word));
                unpacked.unpack(&game, &words, pools);
                unpacked.set_max_turns(battle.max_turns());
                let rewound = BattleState { turn: 1, time: 0, ..battle.state(&game) };
                assert_eq!(unpacked, Battle::from_state(&game, &rewound).unwrap());
            }
        }
    }
}
