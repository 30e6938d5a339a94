//! Any bytes, as a log of each bundled game, get verdicts or an error.
#![no_main]

use std::sync::LazyLock;

use mokepon_core::replay::{Checker, LogReader, Rates, Verdict};
use mokepon_core::{Game, Loader, bundled};

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    bundled::PACKS.iter().map(|&pack| Loader::new(pack).load().unwrap().game).collect()
});

thread_local! {
    static CHECKERS: Vec<Checker> = GAMES.iter().map(Checker::new).collect();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    CHECKERS.with(|checkers| {
        for (game, checker) in GAMES.iter().zip(checkers) {
            for battle in LogReader::read(game, bytes).into_iter().flatten().flatten() {
                let report = checker.check(&battle);
                assert_eq!(report.verdict == Verdict::Mismatch, !report.faults.is_empty());
                report.lines(game, true);
                Rates::default().add(game, &report);
            }
        }
    });
});
