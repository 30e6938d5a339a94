//! Records, and going on from them.

use std::sync::LazyLock;

use mokepon_core::record::{Record, RecordError, Recorder};
use mokepon_core::rules::Direction;
use mokepon_core::world::{Adventure, Move};
use mokepon_core::{Action, BySide, Chooser, Game, Loader, Policy, Setup, Side, Source, bundled};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Every pack, on a small map where most steps meet something.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let load = |&pack: &bundled::Bundled| {
        let plain = Loader::new(pack).load().unwrap().game;
        let ground = &plain[plain.terrains().next().unwrap()].name;
        let mut map = format!(
            "terrain.{ground}.tile=F\nmap.tiles.0=FFFF\nmap.tiles.1=FFFF\n\
             map.player.startingPos=0,0\nmap.exit.location=3,1\n\
             map.mokeponWeak.0=1,0\nmap.mokeponStrong.0=1,1\nmap.mokeponRandom.0=2,0\n"
        );
        if plain.items().len() > 0 {
            map += "map.items.0.type=poison\nmap.items.0.location=0,1\n\
                    map.items.1.type=health\nmap.items.1.location=1,0";
        }
        let mut data = plain.data().clone();
        data.retain(|key, _| !key.starts_with("map."));
        Loader::from_data(pack.name, &data).patch(Source::new("map", map)).load().unwrap().game
    };
    bundled::PACKS.iter().map(load).collect()
});

fn start(game: &Game, seed: u64, is_adventure: bool) -> Recorder {
    let mut setup = Setup::default();
    if game.items().len() > 0 {
        setup.inventories.player.add(game.item("coffee").unwrap(), 1).unwrap();
    }
    match is_adventure {
        true => Recorder::start_adventure(game, &Setup::default(), seed).unwrap(),
        false => Recorder::start(game, &setup, seed, seed % 3),
    }
}

/// The player's moves are picked by number, and the enemy's by the dice.
fn play(game: &Game, recorder: &mut Recorder, picks: &[usize]) {
    for pick in picks {
        let legal = recorder.legal_moves(game);
        let chosen = match recorder.to_act() {
            None => return assert_eq!(legal, []),
            Some(Side::Player) => legal[pick % legal.len()],
            Some(Side::Enemy) => {
                recorder.choose(game, &mut Chooser::default()).unwrap().unwrap().into()
            }
        };
        recorder.act(game, chosen).unwrap();
    }
}

fn picks() -> impl Strategy<Value = Vec<usize>> {
    // The first legal move is mostly an attack, so that battles get won and lost.
    prop::collection::vec(prop_oneof![Just(0), 0..60_usize], 0..80)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 200, ..Config::default() })]

    #[test]
    fn a_resumed_game_equals_an_uninterrupted_one(
        pack in 0..bundled::PACKS.len(), seed: u64, is_adventure: bool, before in picks(), after in picks(),
    ) {
        let game = &GAMES[pack];
        let mut whole = start(game, seed, is_adventure);
        play(game, &mut whole, &before);
        let record = Record::from_json(&whole.record().to_json()).unwrap();
        let reloaded = record.loader().load().unwrap().game;
        let mut resumed = record.resume(&reloaded).unwrap();
        play(game, &mut whole, &after);
        play(&reloaded, &mut resumed, &after);
        prop_assert_eq!(resumed, whole);
    }

    #[test]
    fn an_adventure_comes_back_from_its_state_with_its_dice(
        pack in 0..bundled::PACKS.len(), seed: u64, picks in picks(),
    ) {
        let game = &GAMES[pack];
        let mut recorder = start(game, seed, true);
        play(game, &mut recorder, &picks);
        let adventure = recorder.adventure().unwrap();
        let json = serde_json::to_string(&adventure.state(game)).unwrap();
        let restored = Adventure::from_state(game, &serde_json::from_str(&json).unwrap());
        prop_assert_eq!(restored.as_ref(), Ok(adventure));
    }

    #[test]
    fn the_listed_moves_are_the_accepted_ones_and_their_names_read_back(
        pack in 0..bundled::PACKS.len(), seed: u64, is_adventure: bool, picks in picks(),
    ) {
        let game = &GAMES[pack];
        let mut recorder = start(game, seed, is_adventure);
        play(game, &mut recorder, &picks);
        let actions = game.skills().map(Action::Skill).chain(game.items().map(Action::Item));
        let on_map = Direction::ALL.map(Move::Step).into_iter().chain([Move::Fight, Move::Run]);
        let legal = recorder.legal_moves(game);
        for tried in actions.chain([Action::Pass]).map(Move::Act).chain(on_map) {
            let mut after = recorder.clone();
            let accepted = after.act(game, tried).is_ok();
            prop_assert_eq!(accepted, legal.contains(&tried));
            match accepted {
                true => prop_assert_eq!(recorder.move_named(game, tried.name(game)), Ok(tried)),
                false => prop_assert_eq!(&after, &recorder),
            }
        }
    }
}

fn recorded(names: &[&str]) -> Record {
    let game = Game::classic();
    let setup = Setup::default().player(game.creature("Impike").unwrap());
    let mut recorder = Recorder::start_adventure(&game, &setup, 1).unwrap();
    for name in names {
        recorder.act(&game, recorder.move_named(&game, name).unwrap()).unwrap();
    }
    recorder.record().clone()
}

#[test]
fn a_record_keeps_who_chooses() {
    let game = Game::classic();
    let policies = BySide { player: Some(Policy::Random), enemy: None };
    let mut recorder = start(&game, 0, false);
    recorder.set_policies(policies);
    let record = Record::from_json(&recorder.record().to_json()).unwrap();
    assert_eq!(record.resume(&game).unwrap().record().policies(), policies);
}

#[test]
fn a_rerun_on_a_changed_map_names_the_step_that_fails() {
    let record = recorded(&["up", "up", "left"]);
    let walled = record.loader().set(&format!("map.tiles.17={}", "B".repeat(20))).load().unwrap();
    let difference = record.rerun(&walled.game, |_| {}).unwrap().difference.unwrap();
    let expected = "the recorded action `up` cannot be taken: the way up is blocked";
    assert_eq!((difference.line, difference.refusal.as_deref()), (1, Some(expected)));
    assert!(matches!(record.resume(&walled.game), Err(RecordError::Departs { line: 1, .. })));
}

#[test]
fn an_adventure_cannot_be_rerun_without_a_map() {
    let record = recorded(&[]);
    let mut data = Game::classic().data().clone();
    data.retain(|key, _| !key.starts_with("map."));
    let game = Loader::from_data("no map", &data).load().unwrap().game;
    assert!(matches!(record.rerun(&game, |_| {}), Err(RecordError::NoMap(_))));
}

#[test]
fn a_record_cut_anywhere_is_refused_as_cut() {
    let json = recorded(&["up"]).to_json();
    for end in (0..json.len() - 1).step_by(97).filter(|&end| json.is_char_boundary(end)) {
        let read = Record::from_json(&json[..end]);
        assert!(matches!(read, Err(RecordError::CutShort { .. })), "at {end}: {read:?}");
    }
}

#[test]
fn a_record_is_recognised_however_it_is_laid_out_and_wherever_it_is_cut() {
    let json = recorded(&["up", "up", "left"]).to_json();
    let mut sorted: serde_json::Value = serde_json::from_str(&json).unwrap();
    sorted.sort_all_objects();
    for text in [json.clone(), sorted.to_string(), format!("{sorted:#}")] {
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let behind_a_line = format!("// mine {{x}}\n{text}");
        for bytes in [text.as_bytes(), &utf16, behind_a_line.as_bytes()] {
            for end in (81..bytes.len()).step_by(997).chain([bytes.len()]) {
                assert!(Record::is_recognised(&bytes[..end]), "{end} bytes of {text:.40}");
            }
        }
    }
    assert!(Record::is_recognised(json.replacen(',', "", 1).as_bytes()));
}

#[test]
fn a_log_is_no_record_whatever_stands_before_it() {
    let log = recorded(&["up", "up", "left", "fight"]).log().join("\n");
    for first in [
        "{hp=150, energy=22}",
        "{",
        "{}",
        r#"{"hp": 150, "actions": ["Lance"]}"#,
        r#"{"format": "mokepon-record"}"#,
        "Output of my mokepon-record branch",
        r#"It has "format": "mokepon-record" in it"#,
    ] {
        assert!(!Record::is_recognised(format!("{first}\n{log}").as_bytes()), "{first}");
    }
}

#[test]
fn json_that_is_no_record_is_refused_without_being_stored() {
    let rows = "0,".repeat(500_000);
    for json in [format!(r#"{{"rows":[{rows}0]}}"#), format!(r#"{{"format":[{rows}0]}}"#)] {
        let mut read = None;
        let used = allocation_counter::measure(|| read = Record::from_json(&json).err());
        assert!(matches!(read, Some(RecordError::NotARecord)));
        assert!(used.bytes_max < 10_000, "{used:?}");
    }
}

#[test]
fn the_checksum_covers_unknown_fields_and_not_the_spelling_of_text() {
    let record = recorded(&["up"]);
    let respelled = record.to_json().replace("\"up\"", r#""\u0075p""#);
    assert_eq!(Record::from_json(&respelled).unwrap(), record);
    let with = |field: &str| record.to_json().replacen('{', &format!("{{\"more\": {field},"), 1);
    assert!(matches!(Record::from_json(&with("1")), Err(RecordError::Edited)));
    let deep = "[".repeat(10_000) + &"]".repeat(10_000);
    assert!(matches!(Record::from_json(&with(&deep)), Err(RecordError::Damaged(_))));
}
