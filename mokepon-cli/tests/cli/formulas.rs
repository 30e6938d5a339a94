//! What the commands show of a game with formulas.

use crate::*;

fn mana(command: &str, input: &str) -> Run {
    let folder = Folder::new();
    folder.write("mana.game", include_str!("../../../mokepon-core/tests/samples/mana.game"));
    folder.run(&format!("{command} --data mana.game"), input).succeeds()
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn list_has_a_column_for_each_own_stat_and_shows_prices_and_both_types() {
    let lists = words(&mana("list", "").out);
    for part in
        ["dodge magic mana mood skills", " 0 0 -1 Wait", "spark FIRE/ICE self.magic - 4 mana"]
    {
        assert!(lists.contains(part), "no `{part}` in {lists}");
    }
    mana("list skills --format csv", "").prints("\nRelease,release,,9 mana,");
}

#[test]
fn play_shows_pools_stats_counts_and_why_a_skill_is_barred() {
    let played =
        mana("play --seed 1 --player Mage --enemy Dummy --terrain path", "2\n6\n1\nflail\n");
    let shown = words(&played.err);
    for part in [
        "14/20",
        "magic 20▲",
        "mood -3▼",
        "cost uses hit damage",
        "1 Spark FIRE/ICE 6 mana - - 10 strike",
        "Charge 0/1 uses",
        "must use Release",
        "6 Release 0 - - 20",
        "ready after 1 action",
    ] {
        assert!(shown.contains(part), "no `{part}` in:\n{}", played.err);
    }
    played.prints("used Release").prints("used Flail");
}

#[test]
fn a_battle_that_ends_as_it_begins_asks_nothing() {
    let truce =
        "--set effect.truce.name=Truce --set effect.truce.onEnter=draw --set battle.traits=Truce";
    let messages = mana(&format!("play --seed 1 --format json {truce}"), "").json();
    let kinds: Vec<_> = messages.iter().map(|message| &message["type"]).collect();
    assert_eq!(kinds, ["start", "end"]);
    assert_eq!(messages[1]["result"], "draw");
}
