//! Creatures from a table.

use mokepon_core::{Game, Loaded, Loader, Source, Stat, bundled};

const ROSTER: &str = "name,type,hp,energy,strength,accuracy,defence,dodge,skills
Émber,FIRE | ICE,120,20,50,70,40,60,Bite | Wait
Mr. Drip,WATER,90,10,55,75,45,65,Lance | Wait
";

fn data(text: &str) -> Loaded {
    Loader::new(Source::new("t", text)).load().unwrap()
}

fn patch(text: &str) -> Loader {
    Loader::new(bundled::CLASSIC).patch(Source::new("t", text))
}

#[track_caller]
fn assert_told(text: &str, expected: &str) {
    let all = patch(text).load().map_or_else(|error| error.diagnostics, |loaded| loaded.warnings);
    let told: Vec<String> = all.iter().map(ToString::to_string).collect();
    assert!(matches!(&told[..], [only] if only.starts_with(expected)), "{told:#?}");
}

#[test]
fn a_table_is_the_game_that_the_same_keys_give() {
    let game = data(ROSTER).game;
    assert_eq!(game.data()["mokepon.1.name"], "Mr. Drip");
    assert_eq!(game.type_names(game.creature("émber").unwrap()), "FIRE/ICE");
    let reloaded = Loader::from_data("record", game.data()).load().unwrap().game;
    assert_eq!(reloaded.roster_csv(), game.roster_csv());
}

#[test]
fn a_table_gives_the_same_game_however_it_was_saved() {
    let each_line =
        |change: fn(&str) -> String| ROSTER.lines().map(|it| change(it) + "\n").collect();
    let saved: [String; 15] = [
        ROSTER.replace(',', ";"),
        ROSTER.replace(',', "\t"),
        ROSTER.replace('\n', "\r\n"),
        ROSTER.replace('\n', "\r").trim_end().to_owned(),
        format!("sep=:\r\n{}", ROSTER.replace(',', ":")),
        format!("\u{feff}{ROSTER}"),
        format!("Name, type and stats,,\nv1.2: draft\n\n{ROSTER}# the end\n"),
        ROSTER.replace('\n', "\n\n,,,\n  \n"),
        ROSTER.replace("defence", " DEFENSE ").replace("name,type", "Name,Types"),
        ROSTER.replace(",120,", ",120.00,"),
        ROSTER.replace("\nMr", &format!("\n{}\nMr", ROSTER.lines().next().unwrap())),
        each_line(|line| format!(",{},,", line.replacen(',', ",,", 1))),
        each_line(|line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(|line| format!("\"{}\" ", line.replace(',', "\", \""))),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
    ];
    for text in saved {
        let loaded = data(&text);
        assert_eq!(
            (loaded.game.data(), loaded.warnings),
            (data(ROSTER).game.data(), vec![]),
            "{text}"
        );
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{ROSTER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let loaded = Loader::new(Source::decode("t", &utf16).unwrap()).load().unwrap();
    assert_eq!(loaded.game.data(), data(ROSTER).game.data());
}

#[test]
fn a_row_changes_the_creature_of_its_name_or_adds_one_and_an_empty_cell_changes_nothing() {
    let classic = Game::classic();
    let game =
        patch(&format!("{ROSTER}OWLET,,77\n")).set("mokepon.émber.hp=5").load().unwrap().game;
    let owlet = game.creature("Owlet").unwrap();
    assert_eq!((&*game[owlet].name, game[owlet].stats[Stat::Hp]), ("Owlet", 77));
    assert_eq!(
        (&game[owlet].types, &game[owlet].skills),
        (&classic[owlet].types, &classic[owlet].skills)
    );
    let added: Vec<_> =
        game.creatures().skip(24).map(|id| (&*game[id].name, game[id].stats[Stat::Hp])).collect();
    assert_eq!(added, [("Émber", 5), ("Mr. Drip", 90)]);
}

#[test]
fn the_roster_that_a_game_writes_changes_nothing_as_a_patch() {
    let names = [
        "=1+1",
        "'=1+1",
        "a;-b",
        "007",
        "7",
        "0",
        "#1",
        "name",
        "\"Big\" Bob",
        "a.b=c",
        "mokepon.0.hp 5",
        "map =",
        "é",
        "e\u{301}",
        "a\\\\",
    ];
    let odd: String =
        (0..).zip(names).map(|(at, name)| format!("mokepon.{at}.name={name}\n")).collect();
    let odd = patch(&odd)
        .set("battle.traits=Stunned")
        .set("mokepon.1.skills=Bite,\\nWait")
        .set("mokepon.20=");
    for loader in bundled::PACKS.iter().map(|&pack| Loader::new(pack)).chain([odd]) {
        let before = loader.load().unwrap();
        let after = loader.patch(Source::new("t", before.game.roster_csv())).load().unwrap();
        assert_eq!((after.game.data(), after.warnings), (before.game.data(), before.warnings));
    }
}

#[test]
fn a_title_may_start_as_a_key_does() {
    for title in ["Team.xlsx", "Mokepon.csv\t", "Mokepon.xlsx - Sheet1", "Battle. Creatures for it"]
    {
        let game = patch(&format!("{title}\nname\thp\nImpike\t7")).load().unwrap().game;
        assert_eq!(game[game.creature("Impike").unwrap()].stats[Stat::Hp], 7, "{title}");
    }
}

#[test]
fn a_file_of_keys_or_of_comments_is_no_table() {
    for key in
        ["mokepon.owlet.hp\t9", "mokepon.owlet.hp: 9", "map =", "mokepon.owlet.skills=Bite,Wait"]
    {
        for title in ["name,hp", "# each creature's, name, hp\n# Owlet, for one, has 9"] {
            let [titled, plain] =
                [format!("{title}\n{key}"), key.to_owned()].map(|it| patch(&it).load().unwrap());
            assert_eq!(titled.game.data(), plain.game.data(), "{key}");
        }
    }
    assert_eq!(patch("# hp, name, type\n# 1, Owlet, ICE").load().unwrap().warnings, []);
}

#[test]
fn every_row_is_read_under_later_headings_beside_notes_and_over_line_breaks() {
    let plain = "name,hp,skills\nImpike,7,Bite | Wait\nOwlet,8,Stun | Wait";
    for text in [
        "name,hp\nImpike,7\n,\nSecond table\nskills,hp,name\nStun | Wait,8,Owlet\nname,skills\nImpike,Bite | Wait",
        "name,hp,skills\r\nImpike,7,\"Bite\nWait\"\r\n\"Owlet\n\",8,\"Stun\r\n\r\nWait\"",
        "name,hp,skills,image\nImpike,7,Bite | Wait,\"was\nmokepon.owlet.hp=1\nmap =\"\nOwlet,8,Stun | Wait",
        "image,name,hp,skills\nskill.bite.cost=3,Impike,7,Bite | Wait\n\"fast,\nfrail\",Owlet,8,Stun | Wait",
    ] {
        let loaded = patch(text).load().unwrap();
        let expected = patch(plain).load().unwrap().game;
        assert_eq!((loaded.game.data(), loaded.warnings), (expected.data(), vec![]), "{text}");
    }
    let noted = format!("{plain}\nskill.bite.cost = 9");
    assert_eq!(patch(&noted).load().unwrap().game.data(), patch(plain).load().unwrap().game.data());
    assert_told(&noted, "t:4: warning: `skill.bite.cost` looks like a key");
}

#[test]
fn a_roster_says_what_it_could_not_take_away_and_an_ordinary_edit_says_nothing() {
    let roster = Game::classic().roster_csv();
    let owlet = roster.lines().find(|row| row.starts_with("Owlet,")).unwrap();
    let without_owlet = roster.replace(owlet, "");
    assert_told(&without_owlet, "note: t: there is no row for Owlet, which stays in the game");
    let first_rows: Vec<_> = roster.lines().take(3).collect();
    assert_told(&first_rows.join("\n"), "note: t: there is no row for ");
    let emptied = "note: t: an empty cell changes nothing, so Owlet's `type` stays as it was";
    assert_told(&roster.replace("Owlet,NORMAL", "Owlet,"), emptied);
    assert_told("name,type\nOwlet,", emptied);

    for ordinary in [
        patch(&without_owlet).set("mokepon.owlet="),
        patch(&roster.replace(owlet, &owlet.replacen('0', "1", 1))),
        patch("name,hp,strength\nOwlet,7,\nImpike,,8"),
        patch(ROSTER),
    ] {
        assert_eq!(ordinary.load().unwrap().warnings, []);
    }
}

#[test]
fn an_error_names_the_row_and_the_column_and_what_is_allowed() {
    assert_told(
        "Title\n\nname,HP\nOwlet,1.000",
        "t:4: error: row 4, column B (HP): `1.000` is not a whole number; `HP` takes a whole number from 1 to 1000",
    );
    assert_told(
        "sep=;\r\nname;skills\r\nImpike;\"Bite|\r\nWait\"\r\n\r\nOwlet;Bite|Lnace",
        "t:6: error: row 4, column B (skills): there is no skill `Lnace`; did you mean `Lance`?",
    );
    assert_told(
        "name,hp,skills\nOwlett,9,Bite",
        "t:2: error: row 2: the new creature `Owlett` has nothing in the columns `energy`, `strength`, `accuracy`, `defence` and `dodge`; did you mean `Owlet`?",
    );
}

#[test]
fn nothing_in_a_table_is_passed_over_in_silence() {
    for (text, expected) in [
        (
            "name,strenght\nOwlet,9",
            "t:1: warning: row 1, column B: unknown heading `strenght`, so its column is not read; did you mean `strength`?",
        ),
        ("name,hp\n", "note: t has headings and no rows"),
        ("Owlet,9\nname,hp\nImpike,8", "t:1: warning: row 1, column A: this row is above"),
        (
            "name,hp\nOwlet,9\nname;hp;dodge\nImpike;8;7",
            "t:2: warning: row 2, column A: this row is above",
        ),
        ("name,hp\nOwlet,9\nhp,name\n8,Owlet", "t:4: error: row 4, column B: `Owlet` has a row"),
        (
            "name\thp\timage\nImpike\t8\t\"frail\nOwlet\t9\t40\"",
            "t:2: warning: row 2, column C: the quote that opens this cell takes in line 3",
        ),
        (
            "image,name,hp\n\"frail,Impike,8\n40\",Owlet,9",
            "t:2: warning: row 2, column A: the quote that opens this cell takes in line 2",
        ),
        (
            "name,hp\nImpike,8\n\"# weak\nOwlet,9",
            "t:3: warning: row 3, column A: the quote that opens this cell takes in line 4",
        ),
        ("name,hp,HP\nOwlet,9,8", "t:1: error: row 1, column C: the heading `HP` is given twice"),
        ("name,hp\nOwlet,9\nowlet,8", "t:3: error: row 3, column A: `owlet` has a row already"),
        (
            "name,,hp\nOwlet,1,9\nImpike,2,9",
            "t:2: warning: row 2, column B: this column has no heading",
        ),
        ("name,skills\nOwlet,Bite,Wait", "t:2: error: row 2, column C: this row has more cells"),
        ("name,hp\n,9", "t:2: error: row 2, column B: this row has nothing in the column `name`"),
        ("Stats,HP\nname,hue\nOwlet,red", "t:2: warning: row 2, column B: unknown heading"),
        ("hp,type\n9,ICE", "t:1: error: row 1, column A: this table has no column `name`"),
        (
            "name,hp,image\nOwlet,9,\"a\nImpike,8,b",
            "t:2: error: row 2, column C: the quote that opens",
        ),
    ] {
        assert_told(text, expected);
    }
}

#[test]
fn one_known_heading_makes_a_table_so_that_it_is_not_passed_over() {
    let refused = patch("Creature,HP\nOwlet,3").load().unwrap_err();
    assert!(refused.to_string().contains("this table has no column `name`"), "{refused}");
    assert_told("Notes on speed, type, and so on", "t:1: warning: unknown key `Notes`");
}

#[test]
fn a_short_row_is_not_lost_between_quotes_or_before_headings() {
    let quoted = patch("name,type,notes\nOwlet,ICE,\"big\nImpike,ICE\"\n").load().unwrap();
    assert!(quoted.warnings.iter().any(|it| it.to_string().contains("takes in line 3")));
    let error =
        patch("name,hp\nOwlet,130\nImpike;140\nname,energy\nKelpup,40\n").load().err().unwrap();
    assert!(error.diagnostics.iter().any(|it| it.to_string().contains("Impike;140")));
}

#[test]
fn neither_a_comment_nor_a_creature_called_name_is_taken_for_headings() {
    assert!(patch("# name, hp, energy\nowlet.hp: 130\n").load().is_ok());
    let table =
        Source::new("t", ROSTER.replace("Mr. Drip", "Name").replace("Lance | Wait", "Dodge"));
    let game = Loader::new(table).set("skill.nimble.name=Dodge").load().unwrap().game;
    assert_eq!(game.data()["mokepon.1.name"], "Name");
}
