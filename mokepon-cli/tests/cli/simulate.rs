use std::io::Read;
use std::process::{Command, Stdio};

use crate::*;

fn simulate(flags: &str) -> Run {
    run(&format!("simulate {flags}"), "")
}

#[test]
fn standard_output_is_the_log_and_nothing_else() {
    let run = simulate("--seed 42").succeeds();
    assert_eq!(
        (run.out.as_str(), run.err.as_str()),
        (include_str!("../../../mokepon-core/tests/samples/golden/42.log"), "")
    );
}

#[test]
fn without_a_seed_one_is_picked_and_said() {
    let first = run("simulate", "").succeeds();
    let seed = first.err.trim().rsplit(' ').next().unwrap();
    assert_eq!(simulate(&format!("--seed {seed}")).out, first.out);
}

#[test]
fn a_batch_is_its_battles_at_any_thread_count_and_on_either_engine() {
    let totals =
        |flags| simulate(&format!("--seed 7 --battles 40001 --format json {flags}")).succeeds().out;
    assert_eq!(totals("--threads 1"), totals("--threads 3"));
    assert_eq!(totals("--threads 1"), totals("--engine general"));

    let singly: Vec<Value> = (0..5)
        .map(|k| simulate(&format!("--seed 7 --battle {k} --format json")).json().remove(0))
        .collect();
    let batch = simulate("--seed 7 --battles 5 --format json").json().remove(0);
    assert_eq!(
        batch["turns"],
        singly.iter().map(|battle| battle["turns"].as_u64().unwrap()).sum::<u64>()
    );
    assert_eq!(batch["wins"], singly.iter().filter(|battle| battle["ending"] == "win").count());
}

#[test]
fn json_has_the_seed_as_a_string_and_the_events_that_the_log_hides() {
    let battle =
        simulate("--seed 18446744073709551615 --player Impike --enemy Ironshell --format json")
            .json()
            .remove(0);
    assert_eq!(battle["seed"], "18446744073709551615");
    assert!(battle["events"].as_array().unwrap().iter().any(|event| event["countdown"] == true));
}

#[test]
fn a_script_that_swaps_tools_without_end_is_stopped_and_not_said_to_run_out() {
    let folder = Folder::new();
    folder.write("swaps", "Iron Axe\nStone Sword\n".repeat(5010));
    let flags = "--data gear --seed 1 --items iron-axe=1,stone-sword=1 --script @swaps";
    let run =
        folder.run(&format!("simulate {flags}"), "").succeeds().tells("10,000 tools in a row");
    assert!(!run.err.contains("ran out"), "{}", run.err);
}

#[test]
fn a_script_that_runs_out_stops_the_log_unless_a_policy_was_named() {
    let stopped = simulate(&format!("{BATTLE} --script Lance")).succeeds().tells("script ran out");
    let finished =
        simulate(&format!("{BATTLE} --script Lance --policy random")).succeeds().prints("fainted!");
    assert_eq!(stopped.out.matches("used").count(), 2);
    assert!(finished.out.starts_with(&stopped.out));
    simulate(&format!("{BATTLE} --script Wait --battles 4")).succeeds().prints("unfinished  4");
}

#[test]
fn steps_left_at_the_end_get_a_note_and_a_typo_among_them_is_an_error() {
    let killing = format!("{BATTLE} --items poison=1 --enemy-script Wait --script Poison,Lance");
    simulate(&format!("{killing},Stun,Wait")).succeeds().tells("2 steps left, from `Stun` on");
    simulate(&format!("{killing},Stunn")).refuses("step 3 of the player's script, `Stunn`");
}

#[test]
fn a_step_that_is_unknown_unaffordable_or_out_of_stock_exits_2() {
    let script =
        |steps: &str| simulate(&format!("{BATTLE} --set mokepon.impike.energy=5 --script {steps}"));
    script("Wait,Lanse").refuses("step 2 of the player's script, `Lanse`: there is no such skill or item (did you mean `Lance`?); possible: Lance, Stun, Wait");
    script("Stun,Stun").refuses("Stun costs 4, and Impike has 1 energy; possible: Wait");
    script("Coffee").refuses("there is no Coffee left");
    script("Stun,Stun --battles 99 --threads 3").refuses("in battle 0: step 2");
}

#[test]
fn a_script_file_may_be_saved_in_any_way() {
    let (folder, inline) =
        (Folder::new(), simulate(&format!("{BATTLE} --script Lance,Stun,Wait")).out);
    for script in [
        "# opening\r\n\"Lance\";stun\r\n\r\n\u{a0}WAIT,".into(),
        b"Lance\rStun\tWait".to_vec(),
        utf16("Lance\nStun\nWait\n"),
    ] {
        folder.write("steps.txt", script);
        assert_eq!(
            folder.run(&format!("simulate {BATTLE} --script @steps.txt"), "").succeeds().out,
            inline
        );
    }
}

#[test]
fn a_set_up_that_cannot_be_used_exits_2_and_says_why() {
    simulate("--player Owlit")
        .refuses("--player: there is no creature `Owlit`; did you mean `Owlet`?");
    simulate("--terrain lava").refuses("choose from forest, grass, path, rocks, water");
    simulate("--items coffee=many").refuses("`many` is not a count");
    simulate("--items coffee=10000").refuses("at most 9999");
    simulate("--data dual").refuses("did you mean `duel`?");
    simulate("--patch missing.patch").refuses("cannot read missing.patch");
    simulate("--set skill.bite.cots=1").refuses("did you mean `skill.bite.cost`?");
}

#[test]
fn sets_come_after_patches_whatever_their_order() {
    let folder = Folder::new();
    folder.write("mine.patch", "message.begin=From the patch\nmessage.draw=Also from the patch");
    folder
        .run("simulate --seed 1 --max-turns 1 --set message.begin=Set --patch mine.patch", "")
        .prints("Set\n")
        .prints("Also from");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let arguments = "simulate --seed 1 --player Owlet --enemy Owlet --set mokepon.owlet.skills=Wait --max-turns 9999";
    let mut child = Command::new(MOKEPON)
        .args(arguments.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn every_command_has_examples_in_its_help_and_is_completed() {
    let completions = run("completions bash", "").succeeds().out;
    for command in [
        "simulate",
        "replay",
        "play",
        "adventure",
        "odds",
        "balance",
        "learn",
        "check",
        "list",
        "export",
        "completions",
    ] {
        run(&format!("{command} --help"), "").succeeds().prints("Examples:");
        assert!(completions.contains(command));
    }
    run("--version", "").succeeds().prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn no_output_replaces_an_input() {
    let (folder, data) = (Folder::new(), run("export duel", "").out);
    folder.write("my.game", &data);
    for command in ["simulate --record", "play --record", "balance --battles 1 --html"] {
        folder
            .run(&format!("{command} ./my.game --data my.game --seed 1"), "")
            .refuses("it is an input");
        assert_eq!(folder.read("my.game"), data);
    }
}

#[test]
fn a_file_given_as_steps_is_pointed_to_the_form_with_an_at_sign() {
    let folder = Folder::new();
    folder.write("steps", "Lance");
    folder.write("Lance", "a file that shares its name with a step");
    for command in ["simulate --script", "simulate --battles 9 --script", "adventure --script"] {
        folder.run(&format!("{command} steps"), "").refuses("write `--script @steps`");
    }
    folder.run("simulate --enemy-script it's.txt", "").refuses(r"`--enemy-script @'it'\''s.txt'`");
    folder.run(&format!("simulate {BATTLE} --script Lance"), "").succeeds().prints("used Lance");
}

#[test]
fn a_typo_that_no_battle_of_a_batch_reaches_is_a_warning() {
    let run = simulate(&format!("{BATTLE} --max-turns 1 --script Wait,Wiat --battles 3"));
    run.succeeds().tells("warning: step 2 of the player's script, `Wiat`").prints("draws       3");
}

#[test]
fn a_batch_that_would_take_years_is_refused_before_it_starts() {
    simulate("--seed 1 --battles 18446744073709551615").refuses("ask for fewer --battles");
}
