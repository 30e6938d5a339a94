use super::*;
use crate::Folder;

const TUNE: &str = "tune --data powers --vary mokepon.*.hp --within 5 --seed 1 --policy random";

#[test]
fn it_reports_its_rounds_and_writes_a_patch_that_loads() {
    let folder = Folder::new();
    let run = folder.run(&format!("{TUNE} --out fair.patch"), "").succeeds();
    run.prints("within 5 points of its target").prints("The patch is in fair.patch.");
    assert_has(&folder.read("fair.patch"), &["seed 1", ", and now wins ", "# Was "]);
    assert_eq!(folder.run("check --data powers --patch fair.patch", "").succeeds().err, "");
    assert_eq!(output(&format!("{TUNE} --out - --threads 1")), folder.read("fair.patch"));
}

#[test]
fn it_takes_teams_and_another_policy() {
    let tuning = json(
        "tune --data powers --vary mokepon.*.hp --within 10 --seed 1 --team-size 2 --policy greedy",
    );
    assert!(tuning["reached"] == true && tuning["policy"] == "greedy");
    assert!(tuning["changes"][0]["key"].as_str().unwrap().ends_with(".hp"));
}

#[test]
fn keys_that_cannot_get_there_give_the_best_patch_and_exit_code_1() {
    let folder = Folder::new();
    let run = folder
        .run("tune --data duel --vary mokepon.monk.hp=690..700 --policy random --within 3 --seed 1 --out p", "");
    assert_eq!(run.prints("Monk wins ").prints("is at the end of its range").code, 1);
    assert_has(&folder.read("p"), &["mokepon.monk.hp=690"]);
}

#[test]
fn it_names_a_set_that_would_undo_its_patch() {
    let run = run(&format!("{TUNE} --set mokepon.vipress.hp=200 --set skill.bite.cost=1"), "");
    assert!(!run.tells("leave out --set `mokepon.vipress.hp=200`").err.contains("bite"));
}

#[test]
fn it_does_not_write_over_its_own_data() {
    let folder = Folder::new();
    folder.write("mine.patch", "skill.bite.cost=2");
    folder
        .run(&format!("{TUNE} --patch mine.patch --out mine.patch"), "")
        .refuses("give another file");
    assert_eq!(folder.read("mine.patch"), "skill.bite.cost=2");
    assert_refused("tune --vary mokepon.*.hp --within 0", "percentage points");
}

#[test]
fn balance_shows_the_skills_and_how_a_sweep_moves_them() {
    let balance = "balance --seed 1 --battles 2 --policy greedy";
    assert_has(&output(balance), &["Skills, greedy against greedy", "never worth picking"]);
    assert_has(&output(&format!("{balance} --html -")), &["never worth picking"]);
    let sweep = json(&format!("{balance} --sweep skill.tackle.does=10%..300%:290"));
    let picked = |version: usize| {
        let skills = sweep["results"][version]["skills"].as_array().unwrap();
        let tackle = skills.iter().find(|it| it["skill"] == "Tackle").unwrap();
        tackle["picked"].as_f64().unwrap() / tackle["could"].as_f64().unwrap()
    };
    assert!(picked(1) < picked(2));
}
