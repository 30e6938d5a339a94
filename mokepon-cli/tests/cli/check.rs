//! `check`, `list` and `export`.

use crate::*;

#[test]
fn an_exported_pack_is_the_same_game_and_every_command_works_on_it() {
    let folder = Folder::new();
    for pack in ["classic", "duel", "powers", "gear"] {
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
