//! Programs of games with types, the speed clock and teams.

use mokepon_core::bundled::{DUEL, LEAGUE};

use crate::programs::{Keys, load, new_words, team_logs};
use crate::*;

fn keys(assignments: &str) -> Keys {
    let pairs = assignments.split(';').filter_map(|it| it.split_once('='));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect()
}

/// The diagnosis of a program that has `theirs` over a pack with `ours`. Its patch must fit its logs.
#[track_caller]
fn diagnosed(pack: Bundled, ours: &Keys, theirs: &Keys, battles: u64) -> Diagnosis {
    let logs = team_logs(&load(pack, ours.iter().chain(theirs)).unwrap(), 0..battles);
    let game = load(pack, ours).unwrap();
    let diagnosis = diagnosis_of(&game, &logs);
    let patch = Source::new("theirs.patch", &diagnosis.patch);
    let patched = Loader::from_data("ours", game.data()).patch(patch).load().unwrap().game;
    assert_eq!(lawful(&patched, &logs), vec![true; battles as usize], "{}", diagnosis.patch);
    diagnosis
}

fn faults(diagnosis: &Diagnosis) -> Vec<&str> {
    let faults = diagnosis.findings.iter().filter(|it| it.kind != FindingKind::Wording);
    faults.map(|finding| finding.summary.as_str()).collect()
}

#[track_caller]
fn assert_finds(ours: &str, theirs: &str, summary: &str) {
    let diagnosis = diagnosed(LEAGUE, &keys(ours), &keys(theirs), 40);
    assert!(
        matches!(faults(&diagnosis)[..], [only] if only.starts_with(summary)),
        "{}",
        diagnosis.patch
    );
}

#[test]
fn a_true_program_has_no_finding_and_a_battle_for_each_open_rule() {
    let diagnosis = diagnosed(LEAGUE, &Keys::new(), &Keys::new(), 10);
    assert_eq!(diagnosis.findings, []);
    let is_open =
        |field| diagnosis.untested.iter().any(|it| it.key.ends_with(field) && it.decisive);
    assert!(is_open(".priority") && is_open(".staysOnBench"), "{:#?}", diagnosis.untested);
}

#[test]
fn new_words_for_teams_types_and_the_enemys_items_are_learnt() {
    let ours = keys(
        "battle.damageRoll=85%..100%; battle.enemyItems=true; item.bun.name=Bun; item.bun.stack=9; item.bun.does=heal 9",
    );
    let diagnosis = diagnosed(LEAGUE, &ours, &new_words(&load(LEAGUE, &ours).unwrap(), 1), 40);
    assert_eq!(faults(&diagnosis), [""; 0]);
}

#[test]
fn teams_are_followed_in_new_words_on_shared_lines() {
    let ours = keys("battle.teamSize=3");
    let theirs = keys(
        "message.playerBench=Reserve: {member}.; message.enemySent=Here comes {member}!; message.playerFainted={user} is down!",
    );
    assert_eq!(faults(&diagnosed(DUEL, &ours, &theirs, 20)), [""; 0]);
}

#[test]
fn a_program_may_leave_the_benches_out() {
    let theirs = keys("message.playerBench=; message.enemyBench=");
    assert_eq!(faults(&diagnosed(LEAGUE, &Keys::new(), &theirs, 15)), [""; 0]);
}

#[test]
fn changes_of_types_are_found() {
    assert_finds("", "type.tide.against.flame=2/3", "TIDE against FLAME is × ⅔, not × 1½.");
    assert_finds(
        "",
        "battle.sameTypeBonus=150%",
        "The damage of a skill of its user's own type is 150%, not 125%.",
    );
    assert_finds("", "skill.pebble.type=IRON", "The type of Pebble is IRON, not STONE.");
}

#[test]
fn changes_of_order_are_found() {
    assert_finds("", "skill.anvil-drop.priority=1", "Anvil Drop has priority 1, not -1.");
    assert_finds("", "mokepon.kilnhog.speed=105", "Kilnhog's speed is 1");
    assert_finds("", "effect.waterlogged.speed=200%", "Under Waterlogged, speed is 200%, not 50%.");
    assert_finds("", "battle.clock=turns", "`battle.clock` is `turns`, not `speed`.");
}

#[test]
fn changes_of_steps_rolls_and_the_bench_are_found() {
    assert_finds(
        "",
        "effect.blighted.staysOnBench=false",
        "Blighted ends when its owner goes to the bench.",
    );
    assert_finds("", "skill.lie-fallow.does=heal 50% of max", "Lie Fallow does `heal 50% of max`");
    let snip = "damage 55% | if foe hp below 70% then damage 55%";
    assert_finds("", &format!("skill.last-snip.does={snip}"), &format!("Last Snip does `{snip}`"));
    assert_finds("", "skill.scree-run.accuracy=50%", "Scree Run has accuracy 50%, not 90%.");
    assert_finds(
        "battle.damageRoll=95%..100%",
        "battle.damageRoll=80%..100%",
        "The damage roll is 80%..100%",
    );
}
