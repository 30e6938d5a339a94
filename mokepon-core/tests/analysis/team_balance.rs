//! Balance reports on drawn teams.

use mokepon_core::analysis::{BalanceQuestion, Change, Effort, Matrix, OneThread, Versions};

use super::*;

/// Six creatures that differ in nothing, in teams of two.
fn equals(changes: &[&str]) -> Loader {
    let mut data = format!("{COIN_TOSS}battle.teamSize = 2\nbattle.clock = speed\n");
    for (name, number) in ["Cat", "Dan", "Eve", "Fay"].into_iter().zip(2..) {
        data += &format!("mokepon.{number}.name = {name}\nmokepon.{number}.skills = Jab | Wait\n");
    }
    Loader::new(Source::new("equals", data)).patch(Source::new("changes", changes.join("\n")))
}

fn matrices<'g>(versions: &'g Versions, focus: Option<&'g str>, battles: u64) -> Vec<Matrix<'g>> {
    let mut question = BalanceQuestion::new(versions);
    (question.bots, question.effort) = (vec![BySide::default()], Effort::Battles(battles));
    focus.into_iter().for_each(|names| question.focus_on(names).unwrap());
    question.answer(1, &OneThread).unwrap().pairings.remove(0).matrices
}

fn standouts<'g>(matrix: &Matrix<'g>) -> Vec<[&'g str; 2]> {
    let partners = &matrix.teams.as_ref().unwrap().partners;
    partners.iter().filter(|pair| pair.stands_out).map(|pair| pair.names).collect()
}

#[test]
fn a_creatures_rate_is_that_of_every_team_that_has_it() {
    let versions = Versions::compare(&equals(&["mokepon.cat.hp = 30"]), []).unwrap();
    let (game, matrix) = (&versions.all()[0].game, matrices(&versions, None, 1_000).remove(0));
    let exact = |team: &str| {
        let setup = Setup::default().team(Side::Player, game.lineup(team).unwrap());
        chance(game, &setup, Policy::Random, Policy::Random).unwrap()
    };
    let with_cat = (exact("Cat,Ann") + exact("Ann,Cat")) / 2.0;
    let [cat, ann] = ["Cat", "Ann"].map(|name| matrix.summary.standing(name).unwrap().win);
    assert_eq!(matrix.summary.ranking[0].creature, "Cat");
    assert_near(cat.value, with_cat, 2.0 * cat.margin());
    assert_near(ann.value, (with_cat + 4.0 * exact("Ann,Bob")) / 5.0, 2.0 * ann.margin());
    assert!(cat.margin() < 0.01, "{cat:?}");
}

#[test]
fn strong_creatures_are_not_taken_for_good_partners_nor_is_luck() {
    for changes in [&[][..], &["mokepon.ann.hp = 20", "mokepon.bob.hp = 20"]] {
        let versions = Versions::compare(&equals(changes), []).unwrap();
        for battles in [2, 500] {
            let matrix = matrices(&versions, None, battles).remove(0);
            assert_eq!(standouts(&matrix), [[""; 2]; 0], "{changes:?} in {battles}");
        }
    }
}

/// Ann can leave a mark on a foe, and only Bob can use it.
const COMBINATION: &[&str] = &[
    "stat.hp.default = 30",
    "effect.marked.name = Marked",
    "effect.marked.countdown = never",
    "effect.marked.stacking = refresh",
    "skill.mark.name = Mark",
    "skill.mark.cost = 0",
    "skill.mark.does = apply marked",
    "skill.pounce.name = Pounce",
    "skill.pounce.cost = 0",
    "skill.pounce.does = if foe has marked then raise strength 30 | if foe has marked then hurt 30",
    "mokepon.ann.skills = Mark | Jab",
    "mokepon.bob.skills = Pounce | Jab",
];

#[test]
fn two_that_need_each_other_are_the_best_partners() {
    let versions = Versions::compare(&equals(COMBINATION), []).unwrap();
    assert_eq!(standouts(&matrices(&versions, None, 500)[0])[0], ["Ann", "Bob"]);
    assert_eq!(standouts(&matrices(&versions, Some("Ann"), 1_000)[0])[0], ["Ann", "Bob"]);
}

#[test]
fn a_change_is_measured_on_the_same_teams_and_dice() {
    let changes = ["mokepon.cat.hp=30", "skill.bite.cost=2"].map(|it| Change::Set(it.to_owned()));
    let versions = Versions::compare(&equals(&[]), changes).unwrap();
    let matrices = matrices(&versions, None, 100);
    let cat = |version: usize| matrices[version].summary.standing("Cat").unwrap();
    let change = cat(1).change.unwrap();
    assert!(change.low > 0.0);
    assert_near(change.value, cat(1).win.value - cat(0).win.value, 1e-9);
    assert_eq!((cat(0).change, cat(2).change.unwrap().value), (None, 0.0));
}

#[test]
fn a_change_of_the_teams_size_is_the_difference_of_the_rates() {
    let sizes = [1, 3].map(|size| Change::Set(format!("battle.teamSize={size}")));
    let versions = Versions::compare(&equals(&["mokepon.cat.hp = 30"]), sizes).unwrap();
    let matrices = matrices(&versions, None, 50);
    let [before, after @ ..] = [0, 1, 2].map(|at| matrices[at].summary.standing("Cat").unwrap());
    for after in after {
        assert_near(after.change.unwrap().value, after.win.value - before.win.value, 1e-9);
    }
}

#[test]
fn a_named_team_meets_teams_of_its_own_size_in_both_seats() {
    let versions = Versions::compare(&equals(&[]), []).unwrap();
    let matrix = matrices(&versions, Some("Ann,Bob,Cat"), 300).remove(0);
    assert_eq!((matrix.cells.len(), matrix.teams.as_ref().unwrap().size), (12, 3));
    let team = matrix.summary.standing("Ann,Bob,Cat").unwrap().win;
    assert_near(team.value, 0.5, 2.0 * team.margin());
}
