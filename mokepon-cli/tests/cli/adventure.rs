use crate::{Folder, Run, run};

const START: &str = "adventure --seed 1 --player Impike";
const SCRIPT: &str = "up,up,left,fight,Lance,run";
const LOG: &str = "\
Encountered a Rimehare
Your enemy will be at a disadvantage here!
Player chose Impike. Began a fight against enemy Rimehare!

Player's Impike used Lance!
\tBut they missed.
Enemy Rimehare used Wait!
\tThey think about what they will have for dinner.

You ran away.
";

fn script(steps: &str) -> Run {
    run(&format!("{START} --script {steps}"), "")
}

#[test]
fn a_script_prints_the_messages_and_logs() {
    assert_eq!(script(SCRIPT).succeeds().out, LOG);
}

#[test]
fn piped_lines_play_as_a_script_does_and_a_bad_one_costs_nothing() {
    let piped = run(START, "up\nfight\nup\nlefft\nleft\nhint\nfight\n1\nrun\n").succeeds();
    let piped = piped.tells("there is no enemy here").tells("did you mean `left`?");
    assert_eq!(piped.tells("hints are for battles").out, LOG);
}

#[test]
fn a_step_that_cannot_be_taken_is_named_after_the_log_so_far() {
    script("up,up,left,up")
        .refuses("step 4 of the script, `up`: Rimehare is in the way: fight or run")
        .prints("Encountered a Rimehare");
    script("down,down").refuses("the way down is blocked; possible: up, left, right");
}

#[test]
fn a_typo_in_a_script_is_found_before_play() {
    let refused = script("up,up,left,fihgt").refuses("step 4 of the script, `fihgt`");
    assert_eq!(refused.tells("did you mean `fight`?").out, "");
}

#[test]
fn steps_after_the_end_get_a_note() {
    let finished = script("up,up,left --set map.exit.location=5,17").succeeds();
    let finished = finished.tells("the script has 2 steps left, from `up` on");
    assert_eq!(finished.out, "You finished the game! You won 0 fights!\n");
}

#[test]
fn a_forced_pass_uses_no_step() {
    let tired = "--set mokepon.impike.skills=Lance --set mokepon.impike.energy=0 --max-turns 1";
    script(&format!("up,up,left,fight {tired}")).succeeds().prints("Draw\n\nYou ran away.\n");
}

#[test]
fn the_seed_draws_a_creature_that_nobody_chose() {
    run("adventure --seed 1", "").succeeds().tells("the seed drew Rimehare");
}

#[test]
fn a_game_without_a_map_says_so() {
    run("adventure --data duel", "").refuses("there is no map");
}

#[test]
fn an_adventure_can_be_resumed_after_any_step() {
    let folder = Folder::new();
    folder.run(&format!("{START} --record whole.json --script {SCRIPT}"), "").succeeds();
    folder.run(&format!("{START} --record steps.json"), "").succeeds();
    let resume = |step| folder.run(&format!("adventure --resume steps.json --script {step}"), "");
    let outputs: Vec<String> = SCRIPT.split(',').map(|step| resume(step).succeeds().out).collect();
    assert_eq!(outputs.last().unwrap(), LOG);
    assert_eq!(folder.read("steps.json"), folder.read("whole.json"));
    folder.run("play --resume whole.json", "").refuses("`mokepon adventure --resume whole.json`");
}

#[cfg(unix)]
#[test]
fn the_terminal_is_restored_and_the_game_saved_on_every_way_out() {
    let folder = Folder::new();
    let path = folder.0.path().to_str().unwrap();
    let ways = crate::python("tests/cli/ways_out.py", &[crate::MOKEPON, path]);
    let expected = "\
q: exit 0, restored, saved up up left
Ctrl-C: exit 0, restored, saved up up left
in a battle: exit 0, restored, saved up up left fight Wait Wait
SIGTERM: exit -15, restored, saved up up left
SIGINT: exit -2, restored, saved up up left
SIGHUP: exit -1, restored, saved up up left
an unfinished record: exit 2, restored, saved up up left
";
    assert_eq!(ways, expected);
}
