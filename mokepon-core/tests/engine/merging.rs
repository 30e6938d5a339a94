//! Patches and tables that are worked into a data file.

use mokepon_core::{Loader, Source, bundled};

/// The merged text, which must load as the layers do and with no more warnings.
#[track_caller]
fn merged(data: impl Into<Source>, patches: &[&str]) -> String {
    let (data, patches): (Source, Vec<_>) =
        (data.into(), patches.iter().map(|&text| Source::new("p", text)).collect());
    let text = data.merged_with(&patches).unwrap();
    let layered = patches.into_iter().fold(Loader::new(data), Loader::patch).load().unwrap();
    let whole = Loader::new(Source::new("whole", &text)).load().unwrap();
    assert_eq!(whole.game.data(), layered.game.data());
    assert!(whole.warnings.len() <= layered.warnings.len(), "{:#?}", whole.warnings);
    text
}

#[test]
fn a_games_own_roster_changes_nothing() {
    for &pack in bundled::PACKS {
        let roster = Loader::new(pack).load().unwrap().game.roster_csv();
        assert_eq!(merged(pack, &[&roster]), pack.text, "{}", pack.name);
    }
}

#[test]
fn a_removal_holds_whether_the_key_was_the_files_or_the_classic_rules() {
    let last = format!("mokepon.{}=", mokepon_core::Game::classic().creatures().len() - 1);
    for patch in [
        "mokepon.impike=",
        &last,
        "map =",
        "skill.bite.says=",
        "item.nothing=",
        "Items\nMessage\nTerrain",
    ] {
        merged(bundled::CLASSIC, &[patch]);
    }
    let jab = "skill =\nskill.jab.name=Jab\nskill.jab.cost=0\nskill.jab.does=hurt 9";
    let rules = format!("{jab}\nstat.hp.default=9\nmokepon=");
    let roster = "name,energy,strength,accuracy,defence,dodge,skills\nAnn,1,1,1,1,1,Jab";
    assert!(merged(bundled::POWERS, &[&rules, roster]).contains("\nskill=\n"));
}

#[test]
fn a_key_is_changed_where_it_stands_and_the_rest_of_the_text_is_kept() {
    let stats = ["hp", "energy", "strength", "accuracy", "defence", "dodge"];
    let defaults = stats.map(|stat| format!("stat.{stat}.default = 9\r\n")).concat();
    let own = "# Mine\r\nmokepon.0.name = Ann\r\nmokepon.0.skills = Bite | \\\r\n  Wait\r\n\
               mokepon.0.hp = \\\r\n1\r\nmokepon.0.hp = 2\r\nmokepon.ann.dodge = 3";
    let patches =
        ["mokepon.ann.skills=Wait\nmokepon.ann.hp=", "mokepon.0.name=Bo\nbattle.maxTurns=7"];
    assert_eq!(
        merged(Source::new("d", defaults.clone() + own), &patches),
        defaults
            + "# Mine\r\nmokepon.0.name=Bo\r\nmokepon.0.skills=Wait\r\n# mokepon.0.hp = \\\r\n# 1\r\n\
               mokepon.0.hp=\r\nmokepon.0.dodge=3\r\n\r\nbattle.maxTurns=7\r\n"
    );
}

#[test]
fn a_table_under_a_patch_becomes_keys() {
    let table =
        "name,hp,energy,strength,accuracy,defence,dodge,skills,colour\nA=b,1,1,1,1,1,1,Wait,red";
    let text = merged(Source::new("t.csv", table), &["mokepon.0.hp=5"]);
    assert!(text.starts_with("mokepon.0.name=A=b\n") && !text.contains("red"), "{text}");
}

#[test]
fn a_faulty_patch_is_refused_at_its_own_place() {
    let table = Source::new("t.csv", "name,hp\nOwlet,lots");
    let refused = Source::from(bundled::CLASSIC).merged_with(&[table]).unwrap_err();
    assert!(refused.diagnostics[0].to_string().starts_with("t.csv:2: error: row 2, column B"));
}
