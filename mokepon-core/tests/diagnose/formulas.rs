//! Programs of games with formulas.

use mokepon_core::bundled::SAGA;

use crate::programs::team_logs;
use crate::*;

fn twisted(overrides: &str) -> Game {
    let twists = [include_str!("../samples/twists.patch"), overrides].concat();
    Loader::new(SAGA).patch(Source::new("twists", twists)).load().unwrap().game
}

#[test]
fn a_true_program_has_no_finding() {
    for overrides in ["", "battle.teamSize = 2\nbattle.clock = turns"] {
        let game = twisted(overrides);
        assert_eq!(diagnosis_of(&game, &team_logs(&game, 0..12)).findings, []);
    }
}

#[test]
fn a_program_that_departs_from_a_formula_or_a_script_has_a_finding_and_a_patch_that_loads() {
    let game = twisted("");
    let theirs = twisted("skill.fireball.power = 20\nskill.flurry.does = repeat 4 damage 80%");
    let diagnosis = diagnosis_of(&game, &team_logs(&theirs, 0..10));
    assert_ne!(diagnosis.findings, []);
    let patch = Source::new("theirs", &diagnosis.patch);
    assert!(Loader::from_data("ours", game.data()).patch(patch).load().is_ok());
}
