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
        assert_eq!(diagnosis_of(&game, &team_logs(&game, 0..40)).findings, []);
    }
}

#[test]
fn a_program_that_departs_from_a_formula_or_a_script_has_a_finding_and_a_patch_that_loads() {
    let game = twisted("");
    for theirs in [
        "skill.fireball.power = 20",
        "skill.flurry.does = repeat 5 damage 80%",
        "skill.shield-bash.cooldown = 0",
        "message.enemyStopped = {user} fumbled {skill}.",
    ] {
        let diagnosis = diagnosis_of(&game, &team_logs(&twisted(theirs), 0..20));
        assert_ne!(diagnosis.findings, [], "{theirs}");
        let patch = Source::new("theirs", &diagnosis.patch);
        assert!(Loader::from_data("ours", game.data()).patch(patch).load().is_ok());
    }
}
