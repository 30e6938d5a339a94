//! `check`, `list` and `export`.

use crate::*;

#[test]
fn an_exported_pack_is_the_same_game_and_every_command_works_on_it() {
    let folder = Folder::new();
    for pack in ["classic", "duel", "powers", "gear", "league"] {
        folder.write("my.game", utf16(&run(&format!("export {pack}"), "").succeeds().out));
        folder.run("check my.game", "").succeeds().prints("0 warnings");
        for command in [
            "list",
            "list --format json",
            "simulate --seed 5 --explain",
            "simulate --seed 5 --record game.json",
        ] {
            let [mine, bundled] = ["my.game", pack]
                .map(|data| folder.run(&format!("{command} --data {data}"), "").succeeds().out);
            assert_eq!(mine, bundled);
        }
        let log = folder.run("replay game.json", "").succeeds().out;
        assert_eq!(
            folder
                .run(&format!("replay - --data {pack}"), log.clone())
                .succeeds()
                .tells(": ok:")
                .out,
            log
        );
    }
}

#[test]
fn errors_exit_1_from_check_and_2_from_other_commands_with_the_value_underlined() {
    let folder = Folder::new();
    folder.write("my.game", run("export classic", "").out.replace("hp=145", "hp=12.5"));
    let underlined = "| mokepon.0.hp=12.5\n  |              ^^^^\n";
    let checked = folder
        .run("check my.game", "")
        .tells("my.game:9:14")
        .tells(underlined)
        .prints("failed: 2 errors");
    assert_eq!(checked.code, 1);
    for command in ["simulate", "list", "play", "adventure", "balance"] {
        folder.run(&format!("{command} --data my.game"), "").refuses(underlined);
    }
    let report = folder.run("check my.game --format json", "").json().remove(0);
    assert_eq!(
        (&report["ok"], &report["diagnostics"][0]["places"][0]["line"]),
        (&false.into(), &9.into())
    );
}

#[test]
fn warnings_alone_exit_0_and_a_file_that_cannot_be_read_exits_2() {
    run("check --set mokepon.owlet.skills=Bite", "")
        .succeeds()
        .tells("Owlet can run out")
        .prints("1 warning");
    run("check nowhere.game", "").refuses("cannot read nowhere.game");
    run("check -", vec![b'#'; (16 << 20) + 1]).refuses("at most 16 MiB");
}

#[test]
fn no_input_can_steer_the_terminal() {
    let told = run("check --patch -", "mokepon.owlet.name=\x1b[2J\x07\n\x1b]0;title\x07=1").err;
    assert!(told.contains("cannot be a name") && !told.contains(['\x1b', '\x07']), "{told:?}");
}

#[test]
fn list_shows_what_each_thing_does() {
    run("list", "")
        .prints("damage 50%, Bleeding (2 turns)")
        .prints("damage dealt × ½")
        .prints("hp to 1 on foe");
    run("list effects --data duel", "").prints("when attacked, 60%: damage × ½");
    let creatures = run("list creatures --format json", "").json().remove(0);
    assert_eq!(
        creatures["creatures"][3]["skills"],
        serde_json::json!(["Bite", "Swole", "Bunker", "Wait"])
    );
}

#[test]
fn repeated_warnings_are_one_in_text_and_each_is_in_the_json() {
    let patch = "mokepon.owlet.hp=99\n".repeat(71);
    for command in ["check --patch -", "simulate --seed 1 --patch -"] {
        let told = run(command, patch.clone()).succeeds().tells("given twice, and 69 more like it");
        assert_eq!(told.err.matches("warning:").count(), 1, "{}", told.err);
    }
    let failed = run("list --patch -", format!("{patch}skill.bite.cost=x")).refuses("69 more");
    assert_eq!(failed.err.matches("warning:").count(), 1, "{}", failed.err);
    run("check --patch -", patch.clone()).prints("70 warnings");
    let report = run("check --patch - --format json", patch).json().remove(0);
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 70);
}

#[test]
fn the_flag_json_points_to_the_format() {
    for command in
        ["simulate --json", "check --json", "replay x --json", "--json list", "export --json"]
    {
        run(command, "").refuses("'--format json'");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_path_wherever_data_is_named() {
    let folder = Folder::new();
    folder.write("my own.game", "");
    folder.write("script", run("completions bash", "").out);
    let offers = |words: &str| {
        let script = format!(
            r#"source ./script; COMP_WORDS=(mokepon {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            [[ $(complete -p mokepon) =~ -o\ default.*-F\ ([a-z_]+) ]] || exit 1
            ${{BASH_REMATCH[1]}} mokepon "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            printf '%s;' "${{COMPREPLY[@]}}""#
        );
        let mut bash = Command::new("bash");
        let done = bash.current_dir(folder.0.path()).args(["-c", &script]).assert().success();
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    };
    assert_eq!(["list --data my", "odds --patch my"].map(offers), ["my own.game;"; 2]);
    // With no offer, bash lists the files itself.
    assert_eq!(["check ''", "check my", "check --fo"].map(offers), [";", ";", "--format;"]);
}

#[test]
fn an_empty_patch_gets_a_note() {
    run("check --patch -", "\n").succeeds().tells("- is empty");
}
