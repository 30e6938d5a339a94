use mokepon_core::rules::{Marker, Point};
use mokepon_core::world::{Adventure, Conclusion, Move, MoveError, NoMap, WorldEvent};
use mokepon_core::{Loader, Setup, Side, Source, bundled, limits};

use super::{AT_MARKER, START, STRONG, Walk, arena, box_at};

#[test]
fn edges_barriers_and_the_ocean_block_a_step() {
    let mut walk = Walk::new(&[]);
    assert_eq!(walk.refusal("up"), "the way up is blocked");
    assert_eq!(walk.refusal("left"), "the way left is blocked");
    for _ in ["barrier", "ocean"] {
        walk.go("right");
        assert_eq!(walk.refusal("down"), "the way down is blocked");
    }
    walk.go("right");
    assert_eq!(walk.refusal("right"), "the way right is blocked");
    assert_eq!(walk.adventure.position(), Point { x: 3, y: 0 });
}

#[test]
fn a_box_is_collected_once() {
    let mut walk = Walk::new(&[&box_at("1,0")]);
    assert_eq!(walk.go("right"), ["You picked up a Health Tonic!"]);
    assert_eq!(walk.go("left, right"), [""; 0]);
    assert_eq!(walk.count("health"), 1);
}

#[test]
fn a_box_stays_while_the_inventory_has_no_room() {
    let full = format!("mokepon.0.carries=Health Tonic {}", limits::ITEM_COUNT);
    let mut walk = Walk::new(&[&box_at("1,0"), &full]);
    assert_eq!(walk.go("right"), ["The limit of 9999 of one item was reached."]);
    assert!(walk.adventure.boxed_item(&walk.game, AT_MARKER).is_some());
}

#[test]
fn an_item_used_in_battle_is_gone_on_the_map() {
    for way_out in ["run", "Bite"] {
        let mut walk = Walk::new(&[STRONG, &box_at("0,1")]);
        walk.go("down, up, right, fight");
        assert_eq!(walk.count("health"), 1);
        walk.go(&format!("Health Tonic, {way_out}"));
        assert!(walk.adventure.battle().is_none());
        assert_eq!(walk.count("health"), 0);
    }
}

#[test]
fn a_marker_draws_from_its_pool_anew_on_each_entry() {
    assert_eq!(Walk::new(&[STRONG]).pool(), ["Cinder", "Ember"]);
    assert_eq!(Walk::new(&["map.mokeponWeak.0=1,0"]).pool(), ["Spark"]);
    assert_eq!(
        Walk::new(&["map.mokeponRandom.0=1,0"]).pool(),
        ["Cinder", "Ember", "Hero", "Spark"]
    );
}

#[test]
fn a_marker_with_an_empty_pool_draws_any_creature() {
    assert_eq!(Walk::new(&[STRONG, "map.tiles.0=PPPP"]).pool().len(), 4);
}

#[test]
fn an_encounter_says_whom_the_ground_helps() {
    let mut walk = Walk::of(arena(&["map.mokeponWeak.0=1,0"]), "Ember", 0);
    let expected = [
        "Encountered a Spark",
        "Your mokepon will be at an advantage here!",
        "Your enemy will be at a disadvantage here!",
    ];
    assert_eq!(walk.go("right"), expected);
    let expected = [
        "Your mokepon will be at a disadvantage here!",
        "Your enemy will be at an advantage here!",
    ];
    assert_eq!(Walk::of(arena(&[STRONG]), "Spark", 0).go("right")[1..], expected);
    assert_eq!(Walk::new(&[STRONG, "map.tiles.0=PPPP"]).go("right").len(), 1);
}

#[test]
fn running_steps_back_keeps_the_marker_and_takes_nothing() {
    for moves in ["right, run", "right, fight, Wait, run"] {
        let mut walk = Walk::new(&[STRONG, &box_at("1,0"), "map.exit.location=1,0"]);
        assert_eq!(walk.go(moves).last().unwrap(), "You ran away.");
        assert_eq!(walk.adventure.position(), START);
        assert_eq!(walk.adventure.marker(&walk.game, AT_MARKER), Some(Marker::Strong));
        assert_eq!((walk.count("health"), walk.adventure.wins()), (0, 0));
        assert_eq!(walk.adventure.conclusion(), None);
    }
}

#[test]
fn a_draw_counts_as_running() {
    let mut walk = Walk::new(&[STRONG, "battle.maxTurns=1"]);
    assert!(
        walk.go("right, fight, Wait").ends_with(&["Draw", "", "You ran away."].map(Into::into))
    );
    assert_eq!(walk.adventure.position(), START);
    assert!(walk.adventure.marker(&walk.game, AT_MARKER).is_some());
}

#[test]
fn a_win_removes_the_marker() {
    let mut walk = Walk::new(&[STRONG]);
    walk.go("right, fight, Bite");
    assert_eq!((walk.adventure.position(), walk.adventure.wins()), (AT_MARKER, 1));
    assert_eq!(walk.go("left, right"), [""; 0]);
}

#[test]
fn a_tile_gives_its_marker_then_its_box_then_the_exit() {
    let mut walk = Walk::new(&["map.mokeponWeak.0=1,0", &box_at("1,0"), "map.exit.location=1,0"]);
    let expected = [
        "You beat the enemy Spark!",
        "You picked up a Health Tonic!",
        "You finished the game! You won 1 fights!",
    ];
    assert!(walk.go("right, fight, Bite").ends_with(&expected.map(Into::into)));
    assert_eq!(walk.adventure.conclusion(), Some(Conclusion::Finished));
    assert_eq!(walk.refusal("left"), "the game is over");
}

#[test]
fn a_loss_ends_the_game() {
    let mut walk = Walk::new(&[STRONG, "mokepon.0.hp=1"]);
    assert_eq!(walk.go("right, fight, Wait").last().unwrap(), "Game Over");
    assert_eq!(walk.adventure.conclusion(), Some(Conclusion::GameOver));
    assert_eq!(walk.adventure.legal_moves(&walk.game), []);
}

#[test]
fn every_battle_starts_at_full_hp() {
    let mut walk = Walk::new(&[STRONG]);
    let hp = |walk: &Walk| walk.adventure.battle().unwrap().fighter(Side::Player).hp();
    walk.go("right, fight, Wait");
    assert_eq!(hp(&walk), 85);
    walk.go("run, right, fight");
    assert_eq!(hp(&walk), 100);
}

#[test]
fn the_starting_tile_counts_only_once_it_is_entered() {
    let mut walk = Walk::new(&[STRONG, &box_at("0,0")]);
    walk.go("right, run");
    assert_eq!(walk.count("health"), 0);
    assert_eq!(walk.go("down, up"), ["You picked up a Health Tonic!"]);
}

#[test]
fn each_move_has_its_time() {
    let mut walk = Walk::new(&["map.mokeponWeak.0=1,0"]);
    assert_eq!(walk.refusal("fight"), "there is no enemy here");
    assert_eq!(walk.refusal("Coffee"), "skills and items are used in a battle");
    walk.go("right");
    assert_eq!(walk.refusal("right"), "Spark is in the way: fight or run");
    walk.go("fight");
    assert_eq!(walk.refusal("left"), "a battle is going on");
    assert_eq!(walk.refusal("Lance"), "Hero does not know Lance");
    let wait = walk.adventure.move_named(&walk.game, "Wait").unwrap();
    walk.adventure.act(&walk.game, wait).unwrap();
    assert_eq!(walk.adventure.check(&walk.game, Move::Run), Err(MoveError::EnemyToAct));
}

#[test]
fn a_skill_may_be_called_run() {
    let mut walk = Walk::new(&[STRONG, "skill.wait.name=Run"]);
    assert!(walk.go("right, run, right, fight, run").contains(&"Player's Hero used Run!".into()));
    assert_eq!(Move::Run.name(&walk.game), "run away");
    assert_eq!(walk.go("run away"), ["", "You ran away."]);
}

#[test]
fn messages_come_from_the_data() {
    let mut walk = Walk::new(&[
        "map.mokeponWeak.0=1,0",
        "message.encounter={enemy} finds {player} on {terrain}.",
        "message.enemyDisadvantage=",
    ]);
    assert_eq!(walk.go("right"), ["Spark finds Hero on forest."]);
}

#[test]
fn wear_and_drops_last_from_battle_to_battle() {
    let sure_hits = "mokepon.0.strength=100\nmokepon.2.dodge=0\nmokepon.2.hp=1\n\
        map.mokeponStrong.0=0,10\nmap.mokeponStrong.1=2,10\nmokepon.3.type=NORMAL";
    let game = Loader::new(bundled::GEAR).patch(Source::new("changes", sure_hits)).load();
    let mut walk = Walk::of(game.unwrap().game, "Woodsman", 0);
    let axe = walk.game.item("Wooden Axe").unwrap();
    for (wins, moves) in [(1, "left, fight, Bite"), (2, "right, right, fight, Bite")] {
        walk.go(moves);
        assert_eq!(walk.adventure.inventory().wear(axe), wins);
        assert_eq!(walk.count("Wooden Pickaxe"), wins);
    }
    assert_eq!((walk.count("Wooden Axe"), walk.count("Bread")), (1, 2), "packed once");
}

#[test]
fn the_largest_map_and_one_of_two_tiles_can_be_walked() {
    let side = limits::MAP_SIDE;
    let rows: Vec<_> = (0..side).map(|y| format!("map.tiles.{y}={}", "P".repeat(side))).collect();
    let mut walk = Walk::new(&[&rows.join("\n"), "map.exit.location=999,999"]);
    let said = walk.go(&["right, down"; 999].join(", "));
    assert_eq!(said, ["You finished the game! You won 0 fights!"]);

    let mut walk = Walk::new(&["map.tiles.0=PP", "map.tiles.1=", "map.exit.location=1,0"]);
    assert_eq!(walk.go("right"), said);
}

#[test]
fn a_game_without_a_map_has_no_adventure() {
    let game = Loader::new(bundled::DUEL).load().unwrap().game;
    assert_eq!(Adventure::start(&game, &Setup::default(), 0), Err(NoMap));
}

#[test]
fn events_name_what_happened() {
    let Walk { game, mut adventure } = Walk::new(&["map.mokeponWeak.0=1,0"]);
    let report = adventure.act(&game, adventure.move_named(&game, "RIGHT").unwrap()).unwrap();
    assert!(matches!(report.events(), [WorldEvent::Moved { to: AT_MARKER, .. }, _]));
    let expected = serde_json::json!({
        "event": "encountered", "creature": "Spark", "marker": "weak", "terrain": "forest",
        "affinity": { "player": "neutral", "enemy": "disadvantage" },
    });
    assert_eq!(serde_json::json!(game.named(report.events()[1])), expected);
}

#[test]
fn a_state_that_no_adventure_could_be_in_is_refused() {
    let mut walk = Walk::new(&[STRONG]);
    walk.go("right");
    let mut state = walk.adventure.state(&walk.game);
    state.position = Point { x: 1, y: 1 };
    state.opened.insert(START);
    let expected = [
        "position: nobody can stand at 1,1",
        "opened: the map has no such thing at 0,0",
        "stage.from: 0,0 is not a step from 1,1",
        "stage: there is no marker at 1,1",
    ];
    assert_eq!(Adventure::from_state(&walk.game, &state).unwrap_err().faults, expected);
}

#[test]
fn an_early_draw_steps_back_even_before_the_first_action() {
    let on_entering = "effect.truce.name=Truce\neffect.truce.onEnter=draw\nbattle.traits=Truce";
    let both_faint = "skill.bite.does=hurt 100 on foe | always hurt 100 on self";
    for (rule, moves) in [(on_entering, "right, fight"), (both_faint, "right, fight, Bite")] {
        let mut walk = Walk::new(&[STRONG, rule]);
        walk.go(moves);
        let Walk { game, adventure } = &walk;
        assert_eq!((adventure.position(), adventure.conclusion()), (START, None));
        assert!(adventure.battle().is_none() && adventure.marker(game, AT_MARKER).is_some());
    }
}
