//! Names and keys as people type them, and files as their tools save them.

use mokepon_core::*;

use crate::support::*;

const FORMS: [&str; 2] = ["\u{e9}", "e\u{301}"];

fn set(patch: &str, assignment: &str) -> Result<Game, String> {
    let loader = Loader::new(bundled::CLASSIC).patch(Source::new("test", patch)).set(assignment);
    loader.load().map(|loaded| loaded.game).map_err(|error| error.to_string())
}

#[test]
fn an_accent_is_the_same_whether_or_not_it_is_composed() {
    for (a, b) in FORMS.into_iter().flat_map(|a| FORMS.map(|b| (a, b))) {
        let game = classic(&format!(
            "mokepon.0.name=Rou{a}\nmokepon.rou{b}.hp=77\nmokepon.0.skills=Fl{b}au\n\
            skill.fl{a}au.name=Flail\nskill.fl{b}au.cost=7\nskill.fl{b}au.does=apply g{b}ne\n\
            effect.g{a}ne.name=G{a}ne\neffect.g{b}ne.turns=5\n\
            battle.terrains=grass|path|forest|rocks|water|pr{a}\nterrain.pr{b}.favours=FIRE"
        ));
        let creature = &game[game.creature(&format!("ROU{}", b.to_uppercase())).unwrap()];
        let flail = creature.skills[0];
        assert_eq!((&creature.name, creature.stats[Stat::Hp]), (&format!("Rou{a}"), 77));
        assert_eq!(Action::named(&game, &format!("fl{b}au")), Ok(Action::Skill(flail)));
        assert_eq!(
            (game[flail].cost, game.describe_skill(flail)),
            (7, format!("G{a}ne (5 turns)"))
        );
        assert_eq!(game[game.terrain(&format!("pr{b}")).unwrap()].favours.len(), 1);
        assert_eq!(
            Loader::from_data("again", game.data()).load().unwrap().game.data(),
            game.data()
        );
    }
}

#[test]
fn an_override_finds_a_key_that_is_composed_in_the_other_way() {
    let [a, b] = FORMS;
    for (a, b) in [(a, b), (b, a)] {
        let patch = format!("skill.fl{a}au.name=Flail\nskill.fl{a}au.cost=1");
        let game = set(&patch, &format!("skill.fl{b}au.cost=9")).unwrap();
        let flail = &game[game.skill("Flail").unwrap()];
        assert_eq!((&flail.key, flail.cost), (&format!("fl{a}au"), 9));
        assert!(set(&patch, &format!("skill.fl{b}au=")).unwrap().skill("Flail").is_err());
    }
}

#[test]
fn two_names_that_only_look_alike_stay_two() {
    let [a, b] = FORMS;
    let game = classic(&format!(
        "mokepon.0.name=Rou{a}\nmokepon.1.name=Rou{b}\nmokepon.rou{a}.hp=1\nmokepon.rou{b}.hp=2"
    ));
    let hp = |form| game[game.creature(&format!("rou{form}")).unwrap()].stats[Stat::Hp];
    assert_eq!(FORMS.map(hp), [1, 2]);
}

#[test]
fn set_names_a_creature_whatever_separators_its_name_has() {
    for name in ["Mk: Two", "Mk:2", "A=B", "E = mc: 2", "No\u{a0}Break", "Mr. Mime", "Yes!#1"] {
        let patch = format!("mokepon.14.name={name}");
        let game = set(&patch, &format!("mokepon.{name}.hp = 77")).unwrap();
        assert_eq!(game[game.creature(name).unwrap()].stats[Stat::Hp], 77);
        assert_eq!(set(&patch, &format!("mokepon.{name}=")).unwrap().creatures().len(), 23);
    }
    assert!(set("mokepon.14.name=Mk: Two", r"mokepon.Mk\: Two.hp=77").is_ok());
    assert!(set("", "mokepon.owlet.name=a.hp=b").unwrap().creature("a.hp=b").is_ok());
}

#[test]
fn a_key_without_its_first_part_points_to_the_whole_key() {
    for (key, kind) in [
        ("impike.hp", "mokepon"),
        ("Lance.cost", "skill"),
        ("bleeding.onTurnEnd.chance", "effect"),
        ("maxTurns", "battle"),
    ] {
        let error = set("", &format!("{key}=5")).unwrap_err();
        assert!(error.ends_with(&format!("did you mean `{kind}.{key}`?")), "{error}");
    }
}

#[test]
fn many_warnings_of_one_kind_are_grouped_and_a_few_are_not() {
    let told = |strangers: usize| {
        let unknown: String = (0..strangers).map(|n| format!("what.ever{n}=1\n")).collect();
        let patch = Source::new("p", format!("skill.bite.cost=1\nskill.bite.cost=2\n{unknown}"));
        let warnings = Loader::new(bundled::CLASSIC).patch(patch).load().unwrap().warnings;
        Diagnostic::grouped(&warnings).iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(told(5).len(), 6);
    assert_eq!(
        told(6),
        [
            "p:2: warning: `skill.bite.cost` is given twice; the last value counts",
            "p:3: warning: unknown key `what.ever0`, and 5 more like it; the others are at lines 4, 5, 6, 7 and 8"
        ]
    );
}

#[test]
fn a_quoted_list_is_told_that_values_take_no_quotes() {
    let error = set("", "mokepon.owlet.skills=\"Bite|Wait\"").unwrap_err();
    assert!(error.ends_with("values take no quotes"), "{error}");
}
