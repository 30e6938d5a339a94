use mokepon_core::world::{Adventure, Move};
use mokepon_core::{Battle, Chooser, Game, Narrator, SeededDice, Setup};

use super::{STRONG, Walk, arena};

/// Seed 42 has `198fa887 59273471` on stream 0 and `e84698be c6e08c69` on stream 1.
#[test]
fn the_seed_contract_names_the_player_and_each_enemy() {
    let game = arena(&["map.mokeponRandom.0=1,0"]);
    let adventure = Adventure::start(&game, &Setup::default(), 42).unwrap();
    assert_eq!(game[adventure.player()].name, "Hero");
    assert_eq!(Walk { game, adventure }.draws(2), ["Ember", "Spark"]);
    assert_eq!(Walk::of(arena(&[STRONG]), "Spark", 42).draws(2), ["Ember", "Cinder"]);
}

#[test]
fn encounter_k_is_fought_as_battle_k_of_the_seed() {
    let mut walk = Walk::of(Game::classic(), "Impike", 7);
    walk.go("up, up, left, run, left, fight, Wait, run, left");
    let Walk { game, mut adventure } = walk;
    let setup = Setup::default().player(adventure.player()).enemy(adventure.facing().unwrap());
    let setup = setup.terrain(adventure.terrain(&game));
    let (mut dice, mut events) = (SeededDice::new(7, 2), Vec::new());
    let mut alone = Battle::start(&game, &setup, &mut dice, &mut events);
    alone.play_out(&game, &mut dice, &mut events);

    let mut lines = adventure.act(&game, Move::Fight).unwrap().lines(&game);
    while let Some(action) = adventure.choose(&game, &mut Chooser::default()).unwrap() {
        lines.extend(adventure.act(&game, action.into()).unwrap().lines(&game));
    }
    let log: String = lines.iter().map(|line| format!("{line}\n")).collect();
    assert!(log.starts_with(&Narrator::new(&game, &alone).log(&events)), "{log}");
}
