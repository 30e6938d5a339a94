//! Any bytes, laid over a small game, are refused with a place or give a game that plays.
#![no_main]

use mokepon_core::{Battle, Loader, Narrator, SeededDice, Setup, Source};

/// Far quicker to load than the classic rules.
const BASE: &str = "battle.maxTurns=9 battle.damageScale=50 battle.types=NORMAL|FIRE battle.terrains=path \
    terrain.path.tile=P skill.bite.name=Bite skill.bite.cost=1 effect.bleeding.name=Bleeding item.health.name=Tonic \
    mokepon.0.name=Owlet mokepon.0.hp=9 mokepon.0.energy=9 mokepon.0.strength=9 mokepon.0.accuracy=9 \
    mokepon.0.defence=9 mokepon.0.dodge=9 mokepon.0.skills=Bite mokepon.0.traits=Bleeding";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pairs = BASE.split_whitespace().filter_map(|pair| pair.split_once('='));
    let base = pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    let checked = Source::decode("fuzz", bytes)
        .and_then(|data| Loader::from_data("base", &base).patch(data).check());
    let diagnostics =
        checked.as_ref().map_or_else(|error| &error.diagnostics, |loaded| &loaded.warnings);
    for place in diagnostics.iter().flat_map(|diagnostic| &diagnostic.places) {
        assert!(place.text.get(place.span.clone()).is_some());
    }
    let Ok(loaded) = checked else { return };
    let (game, mut setup) = (loaded.game, Setup::default());
    setup.max_turns = 10.try_into().ok();
    let (mut dice, mut events) = (SeededDice::new(bytes.len() as u64, 0), Vec::new());
    let mut battle = Battle::start(&game, &setup, &mut dice, &mut events);
    battle.play_out(&game, &mut dice, &mut events);
    Narrator::new(&game, &battle).explain(&events, &battle);
    assert_eq!(Loader::from_data("again", game.data()).load().unwrap().game.data(), game.data());
});
