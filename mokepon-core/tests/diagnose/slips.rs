//! Programs with one known slip or habit.

use mokepon_core::bundled::CLASSIC;

use crate::programs::logs;
use crate::*;

fn classic(keys: &[&str]) -> Game {
    keys.iter().fold(Loader::new(CLASSIC), |loader, key| loader.set(key)).load().unwrap().game
}

fn logs_of(keys: &[&str], battles: u64) -> String {
    logs(&classic(keys), 5, 0..battles, true)
}

fn diagnosed(text: &str) -> Diagnosis {
    diagnosis_of(&Game::classic(), text)
}

fn faults(diagnosis: &Diagnosis) -> Vec<&Finding> {
    diagnosis.findings.iter().filter(|finding| finding.kind != FindingKind::Wording).collect()
}

#[track_caller]
fn assert_is_only_wording(text: &str) -> Diagnosis {
    let diagnosis = diagnosed(text);
    assert_eq!(faults(&diagnosis), [] as [&Finding; 0]);
    assert_eq!((diagnosis.battles, diagnosis.explained), (30, 30));
    assert_eq!(lawful(&patched(CLASSIC, &diagnosis), text), [true; 30]);
    diagnosis
}

#[test]
fn a_true_program_has_no_finding() {
    assert_eq!(assert_is_only_wording(&logs_of(&[], 30)).findings, []);
}

#[test]
fn habits_of_printing_break_no_rule() {
    let log = logs_of(&[], 30);
    assert_is_only_wording(&log.to_uppercase());
    assert_is_only_wording(&log.to_lowercase());
    assert_is_only_wording(&log.replace("But they missed.", "Whiff!").replace('\n', "\n[java] "));
    assert_is_only_wording(&log.replace("The bleeding stopped.", ""));
    assert_is_only_wording(&log.replace("used Bite!", "used Bite!\nRolled 17 on the dice"));
}

#[test]
fn a_skill_may_have_another_name() {
    for name in ["PocketSand", "Dust Cloud"] {
        let diagnosis = assert_is_only_wording(&logs_of(&[], 30).replace("Pocket Sand", name));
        assert!(diagnosis.patch.contains(&format!("skill.pocket-sand.name={name}")));
    }
}

#[test]
fn one_message_in_the_place_of_another_is_of_wording() {
    let diagnosis = assert_is_only_wording(&logs_of(&[], 30).replace("dodge", "accuracy"));
    assert_eq!(diagnosis.findings[0].keys, ["skill.nimble.says"]);
}

#[test]
fn the_wrong_winner_is_not_of_wording() {
    let swapped = ["message.win=Enemy's {enemy} fainted!\\nYou lose"];
    let diagnosis = diagnosed(&logs_of(&swapped, 30));
    let causes: Vec<&str> = diagnosis.findings.iter().map(|it| &*it.cause).collect();
    assert_eq!(causes, ["wrong winner"]);
}

#[test]
fn few_logs_give_no_wrong_claim() {
    let planted = ["skill.bite.does=damage 50%", "effect.bleeding.stacking=refresh"];
    for battles in [1, 5, 20] {
        let diagnosis = diagnosed(&logs_of(&planted, battles));
        let keys = diagnosis.findings.iter().flat_map(|finding| &finding.keys);
        let claimed = keys.map(|key| diagnosis.patch.lines().find(|it| it.starts_with(key)));
        let claimed: Vec<&str> = claimed.map(Option::unwrap).collect();
        assert!(claimed.iter().all(|claim| planted.contains(claim)), "{claimed:?}");
        assert!(battles < 20 || claimed.contains(&planted[0]), "{claimed:?}");
    }
}

#[test]
fn a_cost_shows_in_the_counts_alone() {
    let log = logs_of(&["skill.tackle.cost=10"], 150);
    assert_eq!(lawful(&Game::classic(), &log), [true; 150]);
    let diagnosis = diagnosed(&log);
    let [Finding { kind: FindingKind::Rate, summary, .. }] = &diagnosis.findings[..] else {
        panic!("{:?}", diagnosis.findings)
    };
    assert_eq!(summary, "Tackle costs 10, not 5.");
}

#[test]
fn a_fault_that_data_cannot_say_is_told_by_how_it_is_off() {
    let add_three = |line: &str| match line
        .strip_suffix(" damage!")
        .and_then(|it| it.rsplit_once(' '))
    {
        Some((head, damage)) => format!("{head} {} damage!\n", damage.parse::<u32>().unwrap() + 3),
        None => format!("{line}\n"),
    };
    let diagnosis = diagnosed(&logs_of(&[], 30).lines().map(add_three).collect::<String>());
    let worst = &diagnosis.findings[0];
    assert_eq!(worst.kind, FindingKind::Unexplained);
    assert!(worst.summary.contains("is 3 higher than the rules give"), "{}", worst.summary);
}

#[test]
fn what_was_not_checked_is_named() {
    let log = logs_of(&[], 1);
    let mut logs = Logs::new("theirs");
    logs.add("cut.log", &log.as_bytes()[..log.find("Enemy ").unwrap()]).unwrap();
    logs.add("notes.txt", b"Marked on Monday").unwrap();
    let diagnosis = diagnose(&Game::classic(), &logs, &CommandLine::new("simulate"), &OneThread);
    assert_eq!(
        diagnosis.unwrap().unread,
        [
            "cut.log: line 2: this battle's log stops before its end",
            "notes.txt: no line opens a battle"
        ]
    );
}
