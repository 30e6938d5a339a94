//! Finding a program's rules from its logs.

mod formulas;
mod programs;
mod slips;
mod student;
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

#[test]
fn logs_that_share_only_some_creatures_with_the_game_are_refused_in_any_wording() {
    let renames = (0..24)
        .filter(|n| n % 3 > 0)
        .map(|n| format!("mokepon.{n}.name=Zz{}\n", char::from(b'a' + n)));
    let keys = renames.collect::<String>() + "message.begin={player} meets {enemy} at last.";
    let theirs =
        Loader::new(bundled::CLASSIC).patch(Source::new("theirs", keys)).load().unwrap().game;
    let mut logs = Logs::new("theirs");
    for number in 0..60 {
        let (mut dice, mut events) = (SeededDice::new(1, number), Vec::new());
        let mut battle = Battle::start(&theirs, &Setup::default(), &mut dice, &mut events);
        battle.play_out(&theirs, &mut dice, &mut events);
        logs.add("theirs.log", Narrator::new(&theirs, &battle).log(&events).as_bytes()).unwrap();
    }
    let refusal = diagnose(&Game::classic(), &logs, &CommandLine::new("simulate"), &OneThread);
    assert!(
        matches!(refusal, Err(DiagnoseError::OtherCreatures(it)) if it.to_string().contains("Zz"))
    );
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
