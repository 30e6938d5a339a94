//! Finding a program's rules from its logs.

mod programs;
mod slips;
mod teams;
mod unseen;

use mokepon_core::analysis::OneThread;
use mokepon_core::bundled::Bundled;
use mokepon_core::diagnose::*;
use mokepon_core::replay::{Checker, LogReader, Verdict};
use mokepon_core::*;

fn diagnosis_of(game: &Game, text: &str) -> Diagnosis {
    let mut logs = Logs::new("theirs");
    logs.add("theirs.log", text.as_bytes()).unwrap();
    diagnose(game, &logs, &CommandLine::new("simulate"), &OneThread).unwrap()
}

/// The pack under a diagnosis's patch, which must load without a warning.
fn patched(pack: Bundled, diagnosis: &Diagnosis) -> Game {
    let loaded =
        Loader::new(pack).patch(Source::new("theirs.patch", &diagnosis.patch)).load().unwrap();
    assert_eq!(loaded.warnings, [], "{}", diagnosis.patch);
    loaded.game
}

/// For each battle of a log, whether `replay` finds it lawful.
fn lawful(game: &Game, text: &str) -> Vec<bool> {
    let checker = Checker::new(game);
    let battles = LogReader::read(game, text.as_bytes()).unwrap().into_iter().flatten();
    battles
        .map(|battle| matches!(checker.check(&battle).verdict, Verdict::Ok | Verdict::Unfinished))
        .collect()
}
