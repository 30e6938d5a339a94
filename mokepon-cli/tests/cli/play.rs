use crate::{BATTLE, Folder, Run, run, utf16};

fn play(flags: &str, input: impl Into<Vec<u8>>) -> Run {
    run(format!("play {BATTLE} {flags}").trim(), input)
}

#[test]
fn standard_output_is_the_log_that_simulate_gives() {
    let simulated = run(&format!("simulate {BATTLE} --script Lance,Stun,Wait"), "").succeeds();
    assert_eq!(play("", "Lance\nStun\nWait\n").succeeds().out, simulated.out);
}

#[test]
fn a_number_or_a_name_in_any_case_chooses() {
    let by_name = play("--items coffee", "lance\n  COFFEE \n").prints("You used your Coffee");
    assert_eq!(play("--items coffee", "1\n6").out, by_name.out);
}

#[test]
fn a_typo_asks_again_and_costs_nothing() {
    let clumsy = play("", "Lnace\n0\n7\nPoison\nTackle\n\nLance\n")
        .succeeds()
        .tells("there is no action `Lnace`; did you mean `Lance`?")
        .tells("there is no number 7: the menu goes from 1 to 6")
        .tells("Impike does not know Tackle");
    assert_eq!(clumsy.out, play("", "Lance\n").out);
}

#[test]
fn the_menu_shows_what_the_log_hides() {
    let expected = "\
── Turn 2 on path ──────────────────────────────────────────────────────────────
Player's Impike  FIRE                    Enemy Frostback  ICE
hp     ████████████████████ 150/150      hp     ████████████████░░░░ 188/230
energy ████░░░░░░░░░░░░░░░░ 1/5          energy ███████████████░░░░░ 11/14
str 76  acc 74  def 45  dodge 70         str 72  acc 64▲  def 88  dodge 30
                                         Bleeding (1 turn left)
──────────────── cost   hit  damage ────────────────────────────────────────────
 1  Lance           4   86%      21  ✗ Lance costs 4, and Impike has 1 energy
 2  Stun            4   86%       -  ✗ Stun costs 4, and Impike has 1 energy
 3  Wait            0     -       -  regain 2 energy
 4  Health Tonic   ×2  hp to max
 5  Poison         ×0  ✗ there is no Poison left
 6  Coffee         ×0  ✗ there is no Coffee left
";
    play("--items health=2 --set mokepon.impike.energy=5", "Lance\n").tells(expected);
}

#[test]
fn a_hint_gives_each_chance_and_costs_nothing() {
    let flags = "--set mokepon.frostback.hp=1 --set mokepon.frostback.dodge=0 \
                 --set mokepon.frostback.skills=Wait";
    let hinted = play(flags, "hint\nLance\n").tells("Chance of winning: Lance 100.0%, ");
    assert_eq!(hinted.prints("You win").out, play(flags, "Lance\n").out);
}

#[test]
fn quit_and_the_end_of_input_stop_cleanly() {
    for input in ["", "quit\nLance\n"] {
        let stopped = play("", input).succeeds().tells("the game is unfinished");
        assert_eq!(stopped.out.lines().count(), 1);
    }
}

#[test]
fn a_forced_pass_asks_nothing() {
    let tired = "--set mokepon.impike.skills=Lance --set mokepon.impike.energy=0 --max-turns 2";
    play(tired, "").succeeds().prints("too tired to act!").prints("\nDraw\n");
}

#[test]
fn the_enemy_follows_its_policy() {
    let flags = format!("{BATTLE} --enemy-policy greedy");
    let simulated = run(&format!("simulate {flags} --script Wait,Wait,Wait"), "").succeeds();
    assert_eq!(run(&format!("play {flags}"), "3\n3\n3\n").out, simulated.out);
}

#[test]
fn a_policy_for_ones_own_side_refuses() {
    play("--policy greedy", "").refuses("--policy chooses for the player, whose side you take");
    play("--side both --enemy-policy greedy", "").refuses("--enemy-policy chooses for the enemy");
}

#[test]
fn every_pack_can_be_played_to_the_end() {
    for pack in ["classic", "duel", "powers", "gear"] {
        let played = run(&format!("play --seed 1 --data {pack}"), "1\n2\n3\n4\n".repeat(300));
        assert!(!played.succeeds().err.contains("unfinished"), "{pack}");
    }
}

#[test]
fn input_may_be_saved_in_any_way() {
    let plain = play("", "Lance\nStun\n").out;
    for text in ["\u{feff}Lance\r\nStun\r\n", "Lance\rStun\r", "Lance\u{a0}\n\n\tStun"] {
        assert_eq!(play("", text).out, plain);
        assert_eq!(play("", utf16(text.trim_start_matches('\u{feff}'))).out, plain);
    }
}

#[test]
fn a_resumed_battle_equals_an_uninterrupted_one() {
    let (folder, flags) = (Folder::new(), format!("{BATTLE} --enemy-policy greedy --items coffee"));
    let whole = folder.run(&format!("play {flags} --record whole.json"), "1\n6\n2\n1\n");
    folder.run(&format!("play {flags} --record part.json"), "1\n").tells("--resume part.json");
    folder.run("play --resume part.json", "6\n2\n").succeeds();
    assert_eq!(folder.run("play --resume part.json", "1\n").out, whole.out);
    assert_eq!(folder.read("part.json"), folder.read("whole.json"));
}

#[test]
fn resuming_into_another_record_leaves_the_first_alone() {
    let folder = Folder::new();
    folder.run(&format!("simulate {BATTLE} --script Lance --record first.json"), "").succeeds();
    let first = folder.read("first.json");
    folder.run("play --resume first.json --record second.json", "Stun\n").succeeds();
    assert_eq!(folder.read("first.json"), first);
    assert!(folder.read("second.json").contains("Impike used Stun!"));
}

#[test]
fn a_resumed_game_takes_no_other_set_up() {
    for flag in ["--seed 1", "--enemy Owlet", "--items poison", "--patch refresh", "--battles 2"] {
        run(&format!("play --resume game.json {flag}"), "").refuses("cannot be used with");
    }
}

#[test]
fn a_record_that_cannot_be_written_refuses_before_play() {
    assert_eq!(play("--record none/game.json", "1\n").refuses("cannot write none").out, "");
}

#[test]
fn help_says_what_can_be_typed_and_costs_nothing() {
    let helped = play("", "help\n?\nLance\n").succeeds().tells("show each action's chance");
    assert_eq!(helped.out, play("", "Lance\n").out);
}

#[test]
fn the_menu_and_the_protocol_preview_what_a_skill_then_deals() {
    let folder = Folder::new();
    folder.write(
        "my.patch",
        "skill.lance.does=lower strength 30 on self | damage 100%\nskill.lance.aimed=false\n\
         skill.lance.says=Dealt {damage}.\nskill.stun.does=hurt 2..4\nskill.stun.says=Ow.",
    );
    let play = |flags| folder.run(&format!("play {BATTLE} --patch my.patch{flags}"), "Lance\n");
    play("").prints("Dealt 26.").tells("Lance           4     -      26").tells("86%      2+");
    assert_eq!(
        play(" --format json").json()[1]["battle"]["fighters"]["player"]["skills"][0]["damage"],
        26
    );
}
