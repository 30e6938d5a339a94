//! Data as people really save it.

use mokepon_core::*;

use crate::support::*;

const CLEAN: &str = "\
mokepon.0.name=Pokéowl
mokepon.0.hp=120
mokepon.0.energy=28
mokepon.0.strength=44
mokepon.0.accuracy=84
mokepon.0.defence=36
mokepon.0.dodge=89
mokepon.0.skills=Bite|Pocket Sand|Wait
mokepon.0.type=FIRE
map.tiles.0=PPF
map.tiles.1=PBF
map.tiles.2=PPW
map.player.startingPos=0,0
map.exit.location=2,2
map.items.0.type=HEALTH
map.items.0.location=2,0
";

fn check(bytes: &[u8]) -> Result<Loaded, LoadError> {
    Loader::new(Source::decode("my.game", bytes)?).check()
}

/// All that the data means, without how it was spelt.
fn meaning(game: &Game) -> String {
    format!("{:?} {:?}", game.creatures().map(|id| &game[id]).collect::<Vec<_>>(), game.map())
}

/// Each diagnostic, with its underlined text in brackets.
fn told(diagnostics: &[Diagnostic]) -> Vec<String> {
    let underlined = |place: &Place| format!(" [{}]", &place.text[place.span.clone()]);
    diagnostics
        .iter()
        .map(|d| format!("{d}{}", d.places.iter().map(underlined).collect::<String>()))
        .collect()
}

fn warnings(text: &str) -> Vec<String> {
    told(&check(text.as_bytes()).unwrap().warnings)
}

fn errors(text: &str) -> Vec<String> {
    told(&check(text.as_bytes()).unwrap_err().diagnostics)
}

#[track_caller]
fn assert_told(told: &[String], parts: &[&str]) {
    assert!(
        told.iter().any(|one| parts.iter().all(|part| one.contains(part))),
        "{parts:?} is not in {told:#?}"
    );
}

#[test]
fn every_bundled_file_checks_without_a_warning() {
    for &pack in bundled::PACKS {
        assert_eq!(Loader::new(pack).check().unwrap().warnings, []);
    }
    for &rule in bundled::HOUSE_RULES.iter().chain([&bundled::RULES]) {
        assert_eq!(Loader::new(bundled::CLASSIC).patch(rule).check().unwrap().warnings, []);
    }
}

#[test]
fn these_ways_of_saving_a_file_mean_the_same_as_the_clean_file() {
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    let texts = [
        marked.clone(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('=', ":"),
        CLEAN.replace('=', " "),
        CLEAN.replace('=', "\u{a0}=\u{a0}").replace('|', "\u{a0}| ").replace('\n', " \u{a0}\n\t"),
        CLEAN.replace('|', "|\\\n    "),
        CLEAN.replace('|', ", "),
        CLEAN.replace("Wait", "Wait|"),
        CLEAN.replace('é', "\\u00e9"),
        CLEAN.lines().rev().collect::<Vec<_>>().join("\n"),
        CLEAN.to_uppercase().replace("POKÉOWL", "Pokéowl"),
        CLEAN.to_lowercase().replace("pokéowl", "Pokéowl"),
        CLEAN.replace("defence", "Defense"),
        CLEAN
            .replace("HEALTH", "Health Tonic")
            .replace("2,2", "2 , 2")
            .replace("mokepon.0", "mokepon.00"),
        format!("{CLEAN}mokepon.0.image=C:\\users\\new\\owl.png\n\u{1a}"),
    ];
    let encoded = [utf_16(&marked, u16::to_le_bytes), utf_16(&marked, u16::to_be_bytes)];
    let clean = meaning(&check(CLEAN.as_bytes()).unwrap().game);
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let loaded = check(&bytes).unwrap();
        assert_eq!(
            (meaning(&loaded.game), loaded.warnings),
            (clean.clone(), vec![]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_file_that_is_not_utf_8_is_read_with_a_note() {
    let loaded = check(&CLEAN.chars().map(|c| c as u8).collect::<Vec<u8>>()).unwrap();
    assert!(loaded.game.creature("Pokéowl").is_ok());
    assert_eq!(
        told(&loaded.warnings),
        [
            "note: my.game is not UTF-8, so it was read as windows-1252; if a name looks wrong, save it as UTF-8"
        ]
    );
}

#[test]
fn a_path_that_ends_in_a_backslash_is_named_as_what_swallowed_the_next_key() {
    for line_end in ["\n", "\r\n", "\r"] {
        let before = |key: &str| {
            CLEAN.replace(key, &format!("mokepon.0.image=C:\\art\\\n{key}")).replace('\n', line_end)
        };
        assert_told(
            &warnings(&before("mokepon.0.type")),
            &["my.game:9:", "backslash swallows the key `mokepon.0.type`", "[\\]"],
        );
        assert_told(&errors(&before("mokepon.0.hp")), &["my.game:2:", "backslash swallows"]);
    }
}

#[test]
fn no_type_is_normal_and_no_map_is_none() {
    let game = check(CLEAN.split("mokepon.0.type").next().unwrap().as_bytes()).unwrap().game;
    assert_eq!(game[game[game.creature("Pokéowl").unwrap()].types[0]].name, "NORMAL");
    assert!(game.map().is_none());
}

#[test]
fn doubtful_files_load_with_a_warning_that_shows_the_lines() {
    let twice = format!("{CLEAN}Mokepon.0.HP=130");
    assert_told(
        &warnings(&twice),
        &["my.game:17:", "given twice", "[Mokepon.0.HP] [mokepon.0.hp]"],
    );
    assert!(meaning(&check(twice.as_bytes()).unwrap().game).contains("[130, "));
    assert_told(
        &warnings(&CLEAN.replace("mokepon.0", "mokepon.2")),
        &["my.game:1:", "a `mokepon.2` but no `mokepon.0`"],
    );
    assert_told(
        &warnings(&CLEAN.replace("0.type=FIRE", "0.typ=FIRE")),
        &["my.game:9:", "did you mean `mokepon.0.type`?"],
    );
    assert_told(&warnings(&format!("Mokepon\n{CLEAN}")), &["my.game:1:", "title"]);
    assert_told(
        &warnings(&CLEAN.replace("Pokéowl", "Owl # new")),
        &["all of `Owl # new` is the name"],
    );
    assert_told(&warnings(&CLEAN.replace("map.tiles", "#")), &["unknown key `map.exit.location`"]);
}

#[test]
fn bad_values_are_errors_with_the_line_the_value_and_what_is_allowed() {
    for (good, bad, parts) in [
        (
            "hp=120",
            "hp=10 # base",
            &["my.game:2:", "from 1 to 1000", "a comment needs a line of its own", "[10 # base]"][..],
        ),
        ("hp=120", "hp=\"120\"", &["values take no quotes"]),
        ("hp=120", "hp=12.5", &["is not a whole number", "[12.5]"]),
        ("hp=120", "hp=99999999999999999999", &["is out of range"]),
        ("defence=36", "defence=0", &["my.game:6:", "from 1 to 100", "[0]"]),
        (
            "Pocket Sand",
            "Poket Sand",
            &["my.game:8:", "did you mean `Pocket Sand`?", "[Poket Sand]"],
        ),
        ("Pocket Sand", "bite", &["listed twice", "[bite]"]),
        ("FIRE", "FIER", &["did you mean `FIRE`?"]),
        ("HEALTH", "COFEE", &["my.game:15:", "did you mean `Coffee`?"]),
        ("mokepon.0.dodge=89\n", "", &["my.game:1:", "`mokepon.0.dodge` is missing for `Pokéowl`"]),
        ("=PPF", "=PP", &["my.game:10:", "has 2 tiles", "the other rows have 3"]),
        ("=PBF", "=PXF", &["my.game:11:", "is not a tile", "B, F, G, O, P, R, W", "[X]"]),
        ("2,2", "3,2", &["my.game:14:", "is off the map", "to 2,2"]),
        ("0,0", "1,1", &["my.game:13:", "impassable"]),
        ("Pokéowl", "Owl\\u001b[2J", &["cannot be a name"]),
        ("Pokéowl", "Owl\\uD83D", &["my.game:1:", "lone surrogate"]),
    ] {
        let errors = errors(&CLEAN.replace(good, bad));
        assert_told(&errors, parts);
        assert_eq!(errors.len(), 1, "{errors:#?}");
    }
}

#[test]
fn bad_rules_are_errors_too() {
    for (rule, parts) in [
        ("skill.bite.does=damge 50%", &["there is no step `damge`", "did you mean `damage`?"][..]),
        ("skill.bite.does=damage 50", &["is not a percentage", "[50]"]),
        ("skill.bite.does=apply bleding", &["did you mean `Bleeding`?"]),
        ("skill.bite.does=hurt amount", &["`amount` needs an effect", "[amount]"]),
        ("skill.bite.does=raise dodge 9..2", &["runs backwards", "[9..2]"]),
        ("skill.bite.does=heal", &["is not a whole step"]),
        (
            "skill.bite.says=Hit {taget}",
            &["there is no placeholder `taget`", "did you mean `target`?"],
        ),
        ("message.miss={amount}", &["there is no placeholder `amount`"]),
        ("skill.tackel.cost=3", &["`skill.tackel.name` is missing", "did you mean `tackle`?"]),
        ("item.snack.name=Bite", &["two skills or items are called `Bite`"]),
        ("terrain.path.tile=f", &["two kinds of tile have the letter `F`"]),
        ("battle.terrains=|", &["is an empty list"]),
    ] {
        assert_told(&errors(&format!("{CLEAN}{rule}")), parts);
    }
}

#[test]
fn two_creatures_of_one_name_are_an_error_that_shows_both() {
    let second = CLEAN
        .split("map.")
        .next()
        .unwrap()
        .replace("mokepon.0", "mokepon.1")
        .replace("Pokéowl", "POKÉOWL");
    assert_told(
        &errors(&format!("{CLEAN}{second}")),
        &["my.game:17:", "two creatures are called", "[POKÉOWL] [Pokéowl]"],
    );
}

#[test]
fn all_errors_come_in_one_run_in_the_order_of_their_lines() {
    let errors =
        errors(&CLEAN.replace("2,0", "9,9").replace("Bite", "Bight").replace("=120", "=0"));
    let lines: Vec<&str> = errors.iter().map(|error| error.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["2", "8", "16"]);
}

#[test]
fn past_a_limit_the_refusal_names_the_limit() {
    assert_told(&errors(&"#".repeat(limits::DATA_BYTES + 1)), &["at most 16 MiB"]);
    assert_told(&errors(&CLEAN.replace("PPF", &"P".repeat(1001))), &["at most 1000 × 1000"]);
    let creature = CLEAN.split("map.").next().unwrap();
    let roster = |count| {
        (0..count)
            .map(|n| creature.replace(".0.", &format!(".{n}.")).replace("owl", &n.to_string()))
            .collect::<String>()
    };
    assert_told(&errors(&roster(10_001)), &["at most 10000 creatures"]);
    assert_eq!(check(roster(10_000).as_bytes()).unwrap().game.creatures().len(), 10_000);
}

#[test]
fn overrides_can_name_a_creature_and_remove_a_key_or_a_whole_thing() {
    let sets =
        ["mokepon.OWLET.hp=140", "mokepon.impike.type=", "mokepon.fumubble=", "skill.wait.says="];
    let Loaded { game, warnings, .. } =
        sets.into_iter().fold(Loader::new(bundled::CLASSIC), Loader::set).load().unwrap();
    assert_eq!((warnings, game.creatures().len()), (vec![], 23));
    let mut fight = Fight::new(game, "Owlet", "Impike", "forest");
    assert_eq!((fight.hp(Side::Player), fight.hp(Side::Enemy)), (140, 150));
    assert_eq!(fight.act("Wait", &[]).said(), "\nPlayer's Owlet used Wait!\n");
}

#[test]
fn an_unknown_key_in_a_set_is_an_error() {
    for (assignment, parts) in [
        ("skill.bite.cots=2", &["unknown key", "did you mean `skill.bite.cost`?"][..]),
        ("skill.bite.cots=", &["unknown key"]),
        ("mokepon.owlett.hp=2", &["did you mean `Owlet`?"]),
        ("terrain.lava.tile=L", &["unknown key"]),
        ("skill.bite.cost", &["is not of the form KEY=VALUE"]),
    ] {
        assert_told(
            &told(&Loader::new(bundled::CLASSIC).set(assignment).load().unwrap_err().diagnostics),
            parts,
        );
    }
}

#[test]
fn the_classic_rules_lie_under_every_game_and_the_bundled_roster_does_not() {
    let game = check(CLEAN.as_bytes()).unwrap().game;
    assert_eq!((game.skills().len(), game.creatures().len()), (10, 1));
}

#[test]
fn a_games_data_builds_the_same_game_with_nothing_under_it() {
    for game in bundled::PACKS
        .iter()
        .map(|&pack| patched(pack, "message.miss=\\u00a0a \\\\ b\\n# c = d\nmessage.limit="))
    {
        let again = Loader::from_data("again", game.data()).load().unwrap();
        assert_eq!((format!("{:?}", again.game), again.warnings), (format!("{game:?}"), vec![]));
    }
}

#[test]
fn check_warns_of_what_would_play_badly_and_load_does_not() {
    for (good, bad, parts) in [
        (
            "map.exit",
            "skill.bite.says=\nmap.exit",
            &["Bite deals damage that the log does not show"][..],
        ),
        ("|Wait", "", &["my.game:8:", "Pokéowl can run out of affordable skills"][..]),
        ("Bite|", "", &["my.game:1:", "can never hurt each other"]),
        ("accuracy=84", "accuracy=0", &["can never hurt each other"]),
        (
            "strength=44\nmokepon.0.accuracy=84\nmokepon.0.defence=36",
            "strength=1\nmokepon.0.accuracy=84\nmokepon.0.defence=51",
            &["each other on grass"],
        ),
        ("=PPF", "=PBF", &["my.game:16:", "the box at 2,0 cannot be reached"]),
        (
            "=PPF\nmap.tiles.1=PBF",
            "=PBF\nmap.tiles.1=BBF",
            &["my.game:14:", "the exit at 2,2 cannot be reached"],
        ),
        (
            "map.exit",
            "map.mokeponWeak.0=2,1\nmap.exit",
            &["my.game:14:", "no creature is weak on forest"],
        ),
    ] {
        let text = CLEAN.replace(good, bad);
        assert_told(&warnings(&text), parts);
        assert_eq!(Loader::new(Source::new("my.game", text)).load().unwrap().warnings, []);
    }
}

#[test]
fn a_patch_can_replace_the_whole_roster_and_map_and_a_title_cannot() {
    let game = classic(&format!("mokepon =\nmap =\n{CLEAN}"));
    assert_eq!(meaning(&game), meaning(&check(CLEAN.as_bytes()).unwrap().game));
    let titled =
        Loader::new(bundled::CLASSIC).patch(Source::new("mine", "Map:\nMokepon")).load().unwrap();
    assert_eq!((titled.game.map().is_some(), titled.warnings.len()), (true, 2));
}

#[test]
fn the_last_value_counts_whether_it_names_or_numbers_its_creature() {
    for patch in ["mokepon.owlet.hp=40\nmokepon.3.hp=50", "mokepon.3.hp=40\nmokepon.owlet.hp=50"] {
        let Loaded { game, warnings, .. } =
            Loader::new(bundled::CLASSIC).patch(Source::new("mine", patch)).load().unwrap();
        assert_eq!(game[game.creature("Owlet").unwrap()].stats[Stat::Hp], 50);
        assert_told(&told(&warnings), &["mine:2:", "given twice"]);
    }
}
