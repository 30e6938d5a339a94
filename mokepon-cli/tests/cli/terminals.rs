//! `play` and `adventure` on a terminal. Each line is an exit code, the player and its actions.
#![cfg(unix)]

use crate::{Folder, MOKEPON, python, run};

fn scene(name: &str) -> String {
    python("tests/cli/terminals.py", &[MOKEPON, name, Folder::new().0.path().to_str().unwrap()])
}

#[test]
fn a_game_ends_when_its_terminal_closes() {
    assert_eq!(scene("closing"), "exit 0 Impike\n".repeat(2));
}

#[test]
fn the_prompt_has_help_line_editing_and_arrows_that_pick() {
    assert_eq!(scene("editing"), "exit 0 Impike Stun Wait usual coloured\n");
}

#[test]
fn the_picker_starts_on_the_creature_that_the_seed_draws() {
    let drawn = run("simulate --seed 3 --format json", "").json().remove(0)["player"].take();
    let second = run("list creatures --format json", "").json().remove(0)["creatures"][1].take();
    let [drawn, second] = [&drawn, &second["name"]].map(|name| name.as_str().unwrap());
    assert_eq!(scene("picking"), format!("exit 0 {drawn}\nexit 0 {second}\n"));
}

#[test]
fn the_pickers_heading_ends_over_the_end_of_a_long_figure() {
    // 123456 is two longer than `gold`.
    assert_eq!(scene("long_figures"), "2 spaces\n");
}

#[test]
fn the_picker_picks_a_whole_team_and_takes_a_member_back() {
    let asked = run("play --seed 3 --team-size 2 --format json", "").json().remove(1);
    let battle = &asked["battle"];
    let drawn = [&battle["fighters"]["player"], &battle["teams"]["player"]["bench"][0]];
    let roster = run("list creatures --format json", "").json().remove(0)["creatures"].take();
    let drawn = drawn.map(|member| member["creature"].as_str().unwrap()).join(",");
    let first = [0, 1].map(|at| roster[at]["name"].as_str().unwrap()).join(",");
    assert_eq!(scene("picking_a_team"), format!("{drawn}\n{first}\n"));
}

#[test]
fn a_secret_choice_does_not_stay_on_a_screen_that_two_people_share() {
    assert_eq!(scene("two_people"), "exit 0 Impike Stun hidden\n");
}

#[test]
fn a_suspended_game_gives_the_terminal_back_and_takes_it_again() {
    assert_eq!(scene("suspending"), "exit 0 Impike raw raw raw\n".repeat(2));
}

#[test]
fn what_is_typed_before_the_prompt_counts_and_so_does_its_end() {
    assert_eq!(scene("typing_ahead"), "exit 0 Impike Stun Wait\n");
}

#[test]
fn ctrl_d_deletes_a_letter_and_ends_the_game_only_on_an_empty_line() {
    assert_eq!(scene("ctrl_d"), "True\n".repeat(2));
}

#[test]
fn a_person_is_refused_a_save_in_a_file_of_another_kind() {
    assert_eq!(scene("another_kind"), "exit 2 untouched\n");
}
