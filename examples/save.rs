//! Saves a battle as JSON with its dice's position, loads it, and plays on.
//!
//!     cargo run --example save

use std::error::Error;

use mokepon_core::{Action, Battle, BattleState, Game, Narrator, SeededDice, Setup};

fn save_after_one_action(game: &Game) -> Result<String, Box<dyn Error>> {
    let setup =
        Setup::default().player(game.creature("Impike")?).enemy(game.creature("Ironshell")?);
    let mut dice = SeededDice::new(7, 0);
    let mut battle = Battle::start(game, &setup, &mut dice, &mut ());
    battle.act(game, Action::named(game, "Lance")?, &mut dice, &mut ())?;
    Ok(serde_json::to_string(&(battle.state(game), dice))?)
}

fn play_on(game: &Game, saved: &str) -> Result<String, Box<dyn Error>> {
    let (state, mut dice): (BattleState, SeededDice) = serde_json::from_str(saved)?;
    let (mut battle, mut events) = (Battle::from_state(game, &state)?, Vec::new());
    battle.play_out(game, &mut dice, &mut events);
    Ok(Narrator::new(game, &battle).log(&events))
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::classic();
    let saved = save_after_one_action(&game)?;
    print!("{saved}\n\n{}", play_on(&game, &saved)?);
    Ok(())
}

#[test]
fn the_enemy_acts_next_and_a_tampered_save_is_refused() {
    let game = Game::classic();
    let saved = save_after_one_action(&game).unwrap();
    assert!(play_on(&game, &saved).unwrap().starts_with("Enemy Ironshell used"));
    let error = play_on(&game, &saved.replace("\"energy\":10", "\"energy\":99")).unwrap_err();
    assert_eq!(error.to_string(), "fighters.enemy.energy: 99 is not from 0 to 10");
}
