//! Balance reports on drawn teams.

use mokepon_core::analysis::{BalanceQuestion, Effort, OneThread, Results};

use super::*;

/// Six creatures that differ in nothing, in teams of two.
fn equals(changes: &[&str]) -> Loader {
    let mut data = format!("{COIN_TOSS}battle.teamSize = 2\nbattle.clock = speed\n");
    for (name, number) in ["Cat", "Dan", "Eve", "Fay"].into_iter().zip(2..) {
        data += &format!("mokepon.{number}.name = {name}\nmokepon.{number}.skills = Jab | Wait\n");
    }
    Loader::new(Source::new("equals", data)).patch(Source::new("changes", changes.join("\n")))
}

/// For random play in a game, and in that game with each `KEY=VALUE`.
fn ask(loader: Loader, changes: &[&str], focus: Option<&str>, battles: u64) -> BalanceQuestion {
    let changed = changes.iter().map(|&it| (it.to_owned(), loader.clone().set(it)));
    let mut question = BalanceQuestion::compare(&loader, changed).unwrap();
    (question.bots, question.effort) = (vec![BySide::default()], Effort::Battles(battles));
    focus.into_iter().for_each(|names| question.focus_on(names).unwrap());
    question
}

fn results(question: &BalanceQuestion) -> Vec<Results<'_>> {
    question.answer(1, &OneThread).unwrap().results
}

fn standouts<'g>(version: &Results<'g>) -> Vec<[&'g str; 2]> {
    let partners = version.partners.as_ref().unwrap();
    partners.iter().filter(|pair| pair.stands_out).map(|pair| pair.creatures).collect()
}

#[test]
fn a_creatures_rate_is_that_of_every_team_that_has_it() {
    let loader = equals(&["mokepon.cat.hp = 30"]);
    let (game, question) = (&loader.load().unwrap().game, ask(loader, &[], None, 1_000));
    let version = results(&question).remove(0);
    let exact = |team: &str| {
        let setup = Setup::default().team(Side::Player, game.lineup(team).unwrap());
        chance(game, &setup, Policy::Random, Policy::Random).unwrap()
    };
    let with_cat = (exact("Cat,Ann") + exact("Ann,Cat")) / 2.0;
    let [cat, ann] = ["Cat", "Ann"].map(|name| version.standing(name).unwrap().win);
    assert_eq!(version.ranking[0].creature, "Cat");
    assert_near(cat.value, with_cat, 2.0 * cat.margin());
    assert_near(ann.value, (with_cat + 4.0 * exact("Ann,Bob")) / 5.0, 2.0 * ann.margin());
    assert!(cat.margin() < 0.01, "{cat:?}");
}

#[test]
fn strong_creatures_are_not_taken_for_good_partners_nor_is_luck() {
    for changes in [&[][..], &["mokepon.ann.hp = 20", "mokepon.bob.hp = 20"]] {
        for battles in [2, 500] {
            let question = ask(equals(changes), &[], None, battles);
            let version = results(&question).remove(0);
            assert_eq!(standouts(&version), [[""; 2]; 0], "{changes:?} in {battles}");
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
    for (focus, battles) in [(None, 500), (Some("Ann"), 1_000)] {
        let question = ask(equals(COMBINATION), &[], focus, battles);
        assert_eq!(standouts(&results(&question)[0])[0], ["Ann", "Bob"]);
    }
}

#[test]
fn a_change_is_measured_on_the_same_teams_and_dice() {
    let question = ask(equals(&[]), &["mokepon.cat.hp=30", "skill.bite.cost=2"], None, 100);
    let versions = results(&question);
    let cat = |version: usize| versions[version].standing("Cat").unwrap();
    let change = cat(1).change.unwrap();
    assert!(change.low > 0.0);
    assert_near(change.value, cat(1).win.value - cat(0).win.value, 1e-9);
    assert_eq!((cat(0).change, cat(2).change.unwrap().value), (None, 0.0));
}

#[test]
fn a_change_of_the_teams_size_is_the_difference_of_the_rates() {
    let sizes = ["battle.teamSize=1", "battle.teamSize=3"];
    let question = ask(equals(&["mokepon.cat.hp = 30"]), &sizes, None, 50);
    let versions = results(&question);
    let [before, after @ ..] = [0, 1, 2].map(|at| versions[at].standing("Cat").unwrap());
    for after in after {
        assert_near(after.change.unwrap().value, after.win.value - before.win.value, 1e-9);
    }
}

#[test]
fn a_named_team_meets_teams_of_its_own_size_in_both_seats() {
    let question = ask(equals(&[]), &[], Some("Ann,Bob,Cat"), 300);
    let version = results(&question).remove(0);
    assert_eq!((version.cells.len(), version.team_size.unwrap()), (12, 3));
    let team = version.standing("Ann,Bob,Cat").unwrap().win;
    assert_near(team.value, 0.5, 2.0 * team.margin());
}
