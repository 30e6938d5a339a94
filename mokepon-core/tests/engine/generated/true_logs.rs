//! The checker never refuses what the engine printed, and mostly does more than shrug.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mokepon_core::record::Recorder;
use mokepon_core::replay::{Checker, LogReader, Verdict};
use mokepon_core::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::any_rules::load;
use super::data::{any_data, awkward_data, classic_data};
use super::elaborate::elaborate_data;
use super::{pick, stocked};
use crate::support::*;

/// As `simulate` prints it: an action at a time.
fn log(game: &Game, seed: u64, picks: &[u8]) -> String {
    let (mut recorder, mut taken) = (Recorder::start(game, &stocked(game, 6), seed, 0), Vec::new());
    while let Some(action) = pick(game, recorder.battle().unwrap(), picks, &taken) {
        recorder.act(game, action).unwrap();
        taken.push(action);
    }
    recorder.record().log().iter().map(|line| format!("{line}\n")).collect()
}

/// The share of true logs that are found whole and lawful. None may be refused.
fn share_of_ok(data: impl Strategy<Value = String>, cases: u32) -> f64 {
    let verdicts = RefCell::new(BTreeMap::<Verdict, u32>::new());
    let scenario = (data, any::<u64>(), vec(any::<u8>(), 1..30));
    let result = TestRunner::new(seeded(cases)).run(&scenario, |(data, seed, picks)| {
        let Some(game) = load(&data) else { return Ok(()) };
        let log = log(&game, seed, &picks);
        let battles = LogReader::read(&game, log.as_bytes()).unwrap();
        let [Ok(battle)] = &battles[..] else {
            return Err(TestCaseError::fail(format!("not read as one battle:\n{log}")));
        };
        let report = Checker::new(&game).max_states(100).check(battle);
        prop_assert_ne!(report.verdict, Verdict::Mismatch, "{:?}\n{}", report.faults, log);
        *verdicts.borrow_mut().entry(report.verdict).or_default() += 1;
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    let verdicts = verdicts.into_inner();
    f64::from(verdicts[&Verdict::Ok]) / f64::from(verdicts.values().sum::<u32>())
}

#[test]
fn true_logs_of_the_classic_rules_and_the_packs_are_all_ok() {
    let packs = prop::sample::select(bundled::PACKS).prop_map(|pack| pack.text.to_owned());
    assert_eq!(share_of_ok(prop_oneof![classic_data(), packs], 80), 1.0);
}

#[test]
fn true_logs_of_any_rules_are_never_refused_and_mostly_ok() {
    let share = share_of_ok(any_data(), 200);
    assert!(share > 0.75, "{share}");
}

#[test]
fn true_logs_of_rules_with_formulas_are_never_refused_and_mostly_ok() {
    let share = share_of_ok(elaborate_data(), 200);
    assert!(share > 0.75, "{share}");
}

#[test]
fn true_logs_in_awkward_words_are_never_refused_and_mostly_ok() {
    let share = share_of_ok(awkward_data(), 400);
    assert!(share > 0.75, "{share}");
}

#[test]
fn true_logs_that_announce_no_bench_are_never_refused_and_mostly_ok() {
    let unannounced = |data| format!("{data}\nmessage.playerBench =\nmessage.enemyBench =\n");
    let share = share_of_ok(prop_oneof![any_data(), elaborate_data()].prop_map(unannounced), 200);
    assert!(share > 0.75, "{share}");
}
