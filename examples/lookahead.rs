//! A bot of your own: it weighs each action by all its outcomes, and holds no rule.
//!
//!     cargo run --release --example lookahead

use mokepon_core::{Action, Battle, Game, Refusal, SeededDice, Setup, Side, Tally};

/// The action that leaves the enemy the least hp, on average.
fn hardest_hit(game: &Game, battle: &Battle) -> Result<Action, Refusal> {
    let mut best = (f64::INFINITY, Action::Pass);
    for action in battle.legal_actions(game) {
        let outcomes = battle.outcomes(game, action)?;
        let hp: f64 = outcomes
            .map(|way| way.probability * f64::from(way.battle.fighter(Side::Enemy).hp()))
            .sum();
        // On a tie the later skill wins, which in the classic roster is Wait.
        if hp <= best.0 + 1e-9 {
            best = (hp, action);
        }
    }
    Ok(best.1)
}

fn play(game: &Game, battles: u64) -> Result<Tally, Refusal> {
    let mut tally = Tally::default();
    for number in 0..battles {
        let mut dice = SeededDice::new(42, number);
        let mut battle = Battle::start(game, &Setup::default(), &mut dice, &mut ());
        while let Some(random) = battle.random_action(game, &mut dice) {
            let is_ours = battle.to_act() == Some(Side::Player);
            let action = if is_ours { hardest_hit(game, &battle)? } else { random };
            battle.act(game, action, &mut dice, &mut ())?;
        }
        tally.record(battle.ending(), battle.turn());
    }
    Ok(tally)
}

fn main() -> Result<(), Refusal> {
    let tally = play(&Game::classic(), 10_000)?;
    println!("The bot won {} of {} battles.", tally.wins, tally.battles);
    Ok(())
}

#[test]
fn it_beats_the_random_enemy() {
    assert!(play(&Game::classic(), 500).unwrap().interval().0 > 0.65);
}
