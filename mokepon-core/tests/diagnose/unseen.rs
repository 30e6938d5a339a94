//! Programs that the diagnosis has not been told of.

use mokepon_core::diagnose::*;

use crate::programs::{Program, load, logs};
use crate::*;

/// What is wrong with the diagnosis of one program, if anything.
fn shortfall(seed: u64, names_terrain: bool) -> Option<String> {
    let program = Program::new(seed);
    let (game, planted) = (load(program.pack, []).unwrap(), program.game_without(None).unwrap());
    let own_logs = logs(&planted, program.seed, 0..200, names_terrain);
    let diagnosis = diagnosis_of(&game, &own_logs);
    let patched = patched(program.pack, &diagnosis);
    let mut wrong = Vec::new();

    let accepted = lawful(&patched, &logs(&planted, program.seed, 200..400, names_terrain))
        .iter()
        .filter(|&&is| is)
        .count();
    wrong.extend(
        (accepted < 196).then(|| format!("the patch accepts {accepted} of 200 other logs")),
    );

    let mut showing = 0;
    for (index, (key, _)) in program.changes.iter().enumerate() {
        let Some(without) = program.game_without(Some(index)) else { continue };
        if lawful(&without, &own_logs).iter().filter(|&&is| !is).count() < 3 {
            continue;
        }
        showing += 1;
        let others = logs(&without, program.seed, 400..500, names_terrain);
        let verdicts = lawful(&planted, &others).into_iter().zip(lawful(&patched, &others));
        let (refused, passed) = verdicts
            .filter(|&(by_planted, _)| !by_planted)
            .fold((0, 0), |(all, passed), (_, by_patch)| (all + 1, passed + usize::from(by_patch)));
        wrong.extend((passed > 1 + refused / 20).then(|| {
            format!("without {key}, the patch passes {passed} of {refused} refused logs")
        }));
    }
    // Like changes are one finding, with a key for each.
    let faults: Vec<&Finding> =
        diagnosis.findings.iter().filter(|it| it.kind != FindingKind::Wording).collect();
    let keys: usize = faults.iter().map(|finding| finding.keys.len()).sum();
    wrong.extend(
        (keys < showing || faults.len() > program.changes.len())
            .then(|| format!("{showing} changes show")),
    );

    let summaries: Vec<&str> = faults.iter().map(|finding| finding.summary.as_str()).collect();
    (!wrong.is_empty()).then(|| {
        format!(
            "program {seed}, {} with {:?}: {}; found {summaries:?}",
            program.pack.name,
            program.changes,
            wrong.join("; ")
        )
    })
}

#[test]
fn reworded_packs_with_planted_changes_are_diagnosed() {
    // One of each pack. Program 9 has no spaces between its words.
    let seeds = [7, 8, 9, 10];
    assert!(seeds.iter().any(|&seed| Program::new(seed).changes.len() > 1));
    let shortfalls =
        Vec::from_iter(seeds.into_iter().filter_map(|seed| shortfall(seed, seed % 5 < 3)));
    assert_eq!(shortfalls, [""; 0]);
}

#[test]
fn the_words_of_a_battle_that_stalls_are_learnt() {
    assert!(Program::new(4).changes.contains(&("skill.wait.cost".into(), "1".into())));
    assert_eq!(shortfall(4, true), None);
}

#[test]
fn two_changes_of_one_effect_or_of_two_creatures_are_both_named() {
    assert_eq!([180, 35].map(|seed| shortfall(seed, true)), [None, None]);
}

#[allow(clippy::disallowed_macros, reason = "only the library is kept from printing")]
fn survey(names_terrain: bool) {
    let shortfalls = (0..200).filter_map(|seed| shortfall(seed, names_terrain));
    let failed = shortfalls.inspect(|shortfall| println!("{shortfall}")).count();
    println!("terrain lines: {names_terrain}; right in every respect: {} of 200", 200 - failed);
    assert!(failed <= 20);
}

#[test]
#[ignore = "takes minutes; the manual gives its figure"]
fn two_hundred_programs_with_terrain_lines() {
    survey(true);
}

#[test]
#[ignore = "takes minutes; the manual gives its figure"]
fn two_hundred_programs_without_terrain_lines() {
    survey(false);
}
