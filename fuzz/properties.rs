//! Any bytes, laid over a small game, are refused with a place or give a game that plays.
#![no_main]

use mokepon_core::{Battle, Loader, Narrator, SeededDice, Setup, Source, bundled};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let checked = Source::decode("fuzz", bytes)
        .and_then(|data| Loader::new(bundled::DUEL).patch(data).check());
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
