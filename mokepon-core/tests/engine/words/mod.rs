//! Types, shares and conditions, the speed clock, teams and the enemy's items.

mod enemy_items;
mod errors;
mod seeds;
mod speed;
mod steps;
mod teams;
mod types;

use mokepon_core::*;

use crate::support::*;

fn loader(overrides: &str) -> Loader {
    Loader::new(Source::new("arena.game", sample("arena.game")))
        .patch(Source::new("test", overrides))
}

fn arena(overrides: &str) -> Game {
    let loaded = loader(overrides).load().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(loaded.warnings, []);
    loaded.game
}

/// The errors and warnings of `check`.
fn complaints(overrides: &str) -> Vec<Diagnostic> {
    let all = loader(overrides).check().map_or_else(|it| it.diagnostics, |it| it.warnings);
    all.into_iter().filter(|it| it.severity > Severity::Note).collect()
}

fn fight(overrides: &str, player: &str, enemy: &str) -> Fight {
    Fight::new(arena(overrides), player, enemy, "path")
}

/// Both fighters' hp, the player's first.
fn hps(fight: &Fight) -> [u16; 2] {
    Side::BOTH.map(|side| fight.hp(side))
}

/// The log of a battle between two scripts, or why one of them failed.
fn scripted(game: &Game, setup: &Setup, scripts: [&str; 2]) -> Result<String, String> {
    let [player, enemy] = scripts.map(|steps| Chooser::new(Some(Script::parse(steps)), None));
    let mut choosers = BySide { player, enemy };
    let played =
        play::Simulation::play(game, setup, 1, 0, &mut choosers, &analysis::OneThread).unwrap();
    match &played.failure {
        Some(failure) => Err(failure.to_string()),
        None => Ok(played.episode.lines(game, false).map(|line| format!("{line}\n")).collect()),
    }
}

fn teams(game: &Game, player: &str, enemy: &str) -> Setup {
    let setup = Setup::default().team(Side::Player, game.lineup(player).unwrap());
    setup.team(Side::Enemy, game.lineup(enemy).unwrap())
}
