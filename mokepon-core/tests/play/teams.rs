//! Sessions with teams, the speed clock and the enemy's items.

use mokepon_core::world::{Adventure, AdventureState};
use serde_json::{Value, json};

use super::*;

const DATA: &str = include_str!("../samples/little-league.game");

/// Its one marker, right of the start, draws Medic.
fn game() -> Game {
    let map = "map.tiles.0=PPP\nmap.player.startingPos=0,0\nmap.exit.location=2,0\n\
               map.mokeponStrong.0=1,0\nterrain.path.favours=NORMAL\nbattle.advantage=100%";
    let data = Source::new("game", DATA);
    Loader::new(data).patch(Source::new("map", map)).load().unwrap().game
}

/// A battle in which the caller takes both sides.
fn battle(game: &Game, player: &str, enemy: &str) -> Session {
    let setup = Setup::default().team(Side::Player, game.lineup(player).unwrap());
    let setup = setup.team(Side::Enemy, game.lineup(enemy).unwrap());
    let mut session = Session::new(Recorder::start(game, &setup, 1, 0));
    session.seat(Side::Enemy, None);
    session
}

fn adventure(game: &Game) -> Session {
    let setup = Setup::default().player(game.creature("Ember").unwrap());
    Session::new(Recorder::start_adventure(game, &setup, 1).unwrap())
}

#[track_caller]
fn play(game: &Game, session: &mut Session, lines: &str) {
    for line in lines.split(", ") {
        let Request::Move(chosen) = session.read(game, line).unwrap() else { panic!("{line}") };
        session.act(game, chosen).unwrap();
    }
}

fn menu(game: &Game, session: &Session) -> String {
    let entries = session.menu(game).into_iter().filter(|entry| entry.refusal.is_none());
    entries.map(|it| format!("{} {}", it.number, it.label)).collect::<Vec<_>>().join(", ")
}

fn question(game: &Game, session: &Session) -> Value {
    json!(Message::choose(game, session))
}

#[test]
fn switches_and_items_keep_their_numbers_whoever_is_fighting() {
    let game = game();
    let mut session = battle(&game, "Ember, Sleet, Medic", "Medic");
    assert_eq!(
        menu(&game, &session),
        "1 Jab, 2 Flare, 4 switch Sleet, 5 switch Medic, 6 Health Tonic"
    );
    play(&game, &mut session, "4");
    assert_eq!(menu(&game, &session), "1 Jab, 2 Health Tonic");
    play(&game, &mut session, "Jab");
    assert_eq!(menu(&game, &session), "1 Jab, 3 switch Ember, 5 switch Medic, 6 Health Tonic");
    let read = |line| session.read(&game, line).map_err(|why| why.to_string());
    assert_eq!([read("SWITCH medic"), read("switch 3")], [read("5"), read("5")]);
    assert_eq!(read("2").unwrap_err(), "this fighter has no skill number 2");
    assert!(read("switch Embr").unwrap_err().contains("did you mean `switch Ember`?"));
}

#[test]
fn a_replacement_is_asked_for_and_a_person_may_give_its_name_alone() {
    let game = game();
    let mut session = battle(&game, "Ember, Sleet", "Sleet");
    assert!(session.read(&game, "Sleet").is_err());
    play(&game, &mut session, "Jab, Jab, Jab, Jab");
    let asked = question(&game, &session);
    assert_eq!(json!([asked["legal"], asked["battle"]["replacing"]]), json!([["switch 2"], true]));
    play(&game, &mut session, "sleet");
    let team = &question(&game, &session)["battle"]["teams"]["player"];
    assert_eq!(json!([team["place"], team["bench"][0]["stats"]["hp"]]), json!([2, 0]));
}

#[test]
fn a_menu_shows_a_types_factor_only_where_it_bears_on_the_skill() {
    let factor = |does: &str| {
        let loader =
            Loader::new(Source::new("game", DATA)).set(&format!("skill.flare.does={does}"));
        let game = loader.load().unwrap().game;
        battle(&game, "Ember", "Sleet").menu(&game)[1].factor
    };
    let all = ["damage 100%", "lower defence 5", "strike exactly 30"].map(factor);
    assert_eq!(all, [Some(2.0), None, None]);
    assert_eq!(factor("strike exactly 30 * skill.chart"), Some(2.0));
}

#[test]
fn a_view_has_types_speeds_the_enemys_items_and_what_the_bench_would_do() {
    let game = game();
    let view = question(&game, &battle(&game, "Sleet, Ember", "Sleet, Medic"))["battle"].take();
    let (foe, member) = (&view["fighters"]["enemy"], &view["teams"]["player"]["bench"][0]);
    assert_eq!(json!([foe["types"], foe["speed"]]), json!([["ICE", "WATER"], 70]));
    assert_eq!(
        json!([member["place"], member["creature"], member["speed"]]),
        json!([2, "Ember", 30])
    );
    let flare = json!({"name": "Flare", "cost": 0, "hit_chance": 0.9, "damage": 20, "type": "FIRE", "priority": 1, "effectiveness": 2.0});
    assert_eq!(member["skills"][1], flare);
    assert_eq!(view["enemy_inventory"], json!([{"item": "health", "count": 1, "wear": 0}]));
}

/// Every message, menu, hint and refusal that the side to act can get.
fn all_that_is_shown(game: &Game, mut session: Session) -> String {
    let hint = session.hint(game, &OneThread).unwrap();
    let messages = [Message::start, Message::events].map(|message| message(game, &session));
    let replies = ["Jab", "Flare", "pass", "switch 1", "switch 2", "Health Tonic", "9", "?!"];
    let (menu, replies) = (session.menu(game), replies.map(|reply| session.read(game, reply)));
    let story = session.recorder().report().told(game, true);
    let messages = json!([messages, Message::choose(game, &session), Message::end(game, &session)]);
    format!("{messages} {hint:?} {menu:?} {replies:?} {story:?}")
}

#[test]
fn nothing_that_a_side_is_shown_depends_on_the_choice_that_is_waiting() {
    let game = game();
    for opening in [None, Some("Jab, Jab"), Some("Jab, Health Tonic")] {
        let mut session = battle(&game, "Ember, Sleet", "Medic, Ember");
        opening.inspect(|lines| play(&game, &mut session, lines));
        let choices = session.recorder().legal_moves(&game).into_iter();
        let shown = choices.filter(|&it| session.must_hide(&game, it)).map(|chosen| {
            let mut session = session.clone();
            session.act(&game, chosen).unwrap();
            assert!(session.is_last_move_secret());
            all_that_is_shown(&game, session)
        });
        let shown: Vec<String> = shown.collect();
        assert!(shown.len() > 1 && shown.iter().all(|it| *it == shown[0]), "{shown:#?}");
    }
}

#[test]
fn a_step_that_the_enemys_item_takes_back_is_taken_again() {
    let game = game();
    let mut session = adventure(&game);
    session.seat(Side::Enemy, Some(Chooser::new(Some(Script::parse("Health Tonic, Jab")), None)));
    session.follow(&game, Script::parse("right, fight, Jab, run")).unwrap();
    assert_eq!(run(&game, &mut session), Ok(SessionStep::Stopped));
    let actions = session.recorder().record().actions().join(", ");
    assert_eq!(actions, "right, fight, Jab, Health Tonic, Jab, Jab, run");
}

#[test]
fn an_adventure_is_saved_and_left_in_the_middle_of_a_turn() {
    let game = game();
    let mut session = adventure(&game);
    for line in ["right", "fight", "Flare", "Health Tonic", "Jab", "run", "right", "fight"] {
        play(&game, &mut session, line);
        let now = session.recorder();
        let saved = serde_json::to_string(&now.adventure().unwrap().state(&game)).unwrap();
        let state: AdventureState = serde_json::from_str(&saved).unwrap();
        assert_eq!(Adventure::from_state(&game, &state).ok().as_ref(), now.adventure(), "{line}");
        assert_eq!(&now.record().resume(&game).unwrap(), now, "{line}");
    }
    let battle = session.recorder().battle().unwrap();
    assert!(!battle.has_waiting_choice() && !battle.inventory(Side::Enemy).is_empty());
}
