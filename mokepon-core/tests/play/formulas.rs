//! Games with formulas: what is shown of them, and the skills that a fighter does not know.

use mokepon_core::play::{BattleView, Gauge, Request, Session, SessionStep};
use mokepon_core::record::{Record, Recorder};
use mokepon_core::{Battle, Game, Loader, Script, Setup, Side, Source};
use serde_json::json;

use crate::run;

/// The mage against the dummy, after some of the mage's skills.
fn after(script: &str) -> (Game, Session) {
    let data = Source::new("mana", include_str!("../samples/mana.game"));
    let game = Loader::new(data).load().unwrap().game;
    let setup = Setup::default().player(game.creature("Mage").unwrap());
    let setup = setup.enemy(game.creature("Dummy").unwrap()).terrain(game.terrain("path").unwrap());
    let mut session = Session::new(Recorder::start(&game, &setup, 1, 0));
    session.follow(&game, Script::parse(script)).unwrap();
    assert_eq!(run(&game, &mut session), Ok(SessionStep::Stopped));
    (game, session)
}

fn battle(session: &Session) -> &Battle {
    session.recorder().battle().unwrap()
}

#[test]
fn a_menu_has_the_cost_and_the_damage_that_the_skill_then_has() {
    for script in ["", "Charge"] {
        let (game, mut session) = after(script);
        let entry = session.menu(&game).into_iter().find(|it| it.refusal.is_none()).unwrap();
        let mana = game.own_stat("mana").unwrap();
        session.act(&game, entry.choice).unwrap();
        let [mage, dummy] = Side::BOTH.map(|side| battle(&session).fighter(side));
        assert_eq!(entry.cost.unwrap().1, 20 - mage.own_stat(&game, mana), "{script}");
        assert_eq!(entry.preview.unwrap().damage, u32::from(100 - dummy.hp()), "{script}");
    }
}

#[test]
fn a_forced_or_fallback_skill_takes_the_number_of_the_pass() {
    for (script, lent, why) in [
        ("Charge", "Release", "must use Release"),
        ("Charge, Release, Spark", "Flail", "ready after 1 action"),
    ] {
        let (game, session) = after(script);
        let menu = session.menu(&game);
        let last = menu.last().unwrap();
        assert_eq!((last.number, &*last.label, &last.refusal), (6, lent, &None));
        assert!(menu[0].refusal.as_ref().unwrap().to_string().ends_with(why));
        assert_eq!(session.legal_names(&game), [lent]);
        for asked in [session.read(&game, "6"), session.read_reply(&game, lent)] {
            assert_eq!(asked.unwrap(), Request::Move(last.choice));
        }
    }
}

#[test]
fn a_record_and_a_state_keep_stats_uses_and_cooldowns() {
    let (game, session) = after("Charge, Release, Spark, Flail, Spark");
    let record = Record::from_json(&session.recorder().record().to_json()).unwrap();
    let reloaded = record.loader().load().unwrap().game;
    assert_eq!(record.resume(&reloaded).unwrap().battle(), Some(battle(&session)));
    let state = serde_json::to_string(&battle(&session).state(&game)).unwrap();
    let restored = Battle::from_state(&game, &serde_json::from_str(&state).unwrap());
    assert_eq!(restored.as_ref(), Ok(battle(&session)));
}

#[test]
fn the_view_has_pools_prices_counts_and_the_skill_that_is_fallen_back_on() {
    let (game, session) = after("Charge, Release, Spark");
    let view = serde_json::to_value(BattleView::new(&game, battle(&session))).unwrap();
    let mage = &view["fighters"]["player"];
    assert_eq!(json!([mage["own_stats"]["mana"], mage["max_pools"]]), json!([14, {"mana": 20}]));
    let fields = ["name", "types", "cost", "price", "uses", "cooling", "barred"];
    let skill = |at: usize| json!(fields.map(|field| &mage["skills"][at][field]));
    let price = json!({"stat": "mana", "amount": 6});
    assert_eq!(
        skill(0),
        json!(["Spark", ["FIRE", "ICE"], 0, price, null, 1, "ready after 1 action"])
    );
    let free = json!({"stat": "energy", "amount": 0});
    assert_eq!(skill(1), json!(["Charge", [], 0, free, 0, 0, "no uses left"]));
    assert_eq!(skill(2), json!(["Flail", [], 0, free, null, 0, null]));
}

#[test]
fn a_gauge_counts_effects_and_a_missing_pool_has_none() {
    let (game, session) = after("Charge");
    let gauge = |side, name: &str| {
        let mut all = Gauge::of_fighter(&game, battle(&session), side).into_iter();
        all.find(|it| it.stat.name(&game) == name).map(|it| (it.now, it.first))
    };
    assert_eq!(gauge(Side::Player, "magic"), Some((20, 10)));
    assert_eq!([gauge(Side::Player, "mana"), gauge(Side::Enemy, "mana")], [Some((20, 20)), None]);
}
