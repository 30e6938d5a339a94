//! Logs as consoles give them.

use mokepon_core::replay::*;
use mokepon_core::*;

use crate::replay::{check, check_all};
use crate::support::*;

fn verdicts(log: impl AsRef<[u8]>) -> Vec<Verdict> {
    let reports = check_all(&Game::classic(), log.as_ref());
    reports.into_iter().map(|report| report.unwrap().verdict).collect()
}

/// A lawful battle, and the same with a damage that no terrain gives at line 16.
fn logs() -> [String; 2] {
    let lawful = sample("logs/poison.log");
    let unlawful = lawful.replace("83", "999");
    [lawful, unlawful]
}

#[track_caller]
fn keeps_verdicts(dress: impl Fn(usize, &str) -> String) {
    let [lawful, unlawful] = logs().map(|log| {
        log.lines().enumerate().map(|(index, line)| dress(index, line) + "\n").collect::<String>()
    });
    assert_eq!(verdicts(&lawful), [Verdict::Ok], "{lawful}");
    let faults = check(&Game::classic(), &unlawful).faults;
    let [Fault { kind: FaultKind::Rule, found, .. }] = &faults[..] else { panic!("{faults:?}") };
    assert!(found.starts_with("Hit Galecrest for 999"), "{found}");
}

#[test]
fn terminal_escapes_change_no_verdict() {
    for form in [
        "{}\x1b[K",
        "\x1b[1m{}\x1b(B\x1b[m",
        "\x1b[H\x1b[2J{}",
        "\x1b]0;Mokepon\x07{}\x1b[?25h",
        "\x1b[38:2::255:0:0m{}\x07",
        "\x1b]8;;file:///a\x1b\\{}\x1b]8;;\x1b\\",
        "<==--> 50%\x1b[10D\x1b[0K{}",
        "x\x08{}",
        "\u{9b}32m{}\u{9b}0m",
        "{}\x1b[3D\x1b[1B",
        "{} 50%\x1b[4D\x1b[K",
    ] {
        keeps_verdicts(|_, line| form.replace("{}", line));
    }
    for space in ["\x1b[1C", "\x1b[90G", " \x1b[1D ", " \u{200e}"] {
        keeps_verdicts(|_, line| line.replace(' ', space));
    }
}

#[test]
fn a_prefix_on_every_line_changes_no_verdict() {
    keeps_verdicts(|_, line| format!("     [java] {line}"));
    keeps_verdicts(|_, line| format!("app-1  | {line}"));
    keeps_verdicts(|_, line| format!("INFO {line}"));
    keeps_verdicts(|_, line| format!(">{line}"));
    keeps_verdicts(|n, line| format!("2026-01-02T10:20:{n:02}.123Z {line}"));
    keeps_verdicts(|n, line| format!("{:>4} {line}", 95 + n));
    keeps_verdicts(|n, line| format!("{}{line}", 95 + n));
    keeps_verdicts(|n, line| format!("Jan 02, 2026 10:20:{n:02} AM a.Battle log\nINFO: {line}"));
    keeps_verdicts(|n, line| {
        let (thread, class) = [("main", "a.Battle"), ("pool-1-thread-2", "a.b.Skill")][n % 2];
        format!("10:20:{n:02}.001 [{thread}] INFO  {class} - {line}")
    });
}

#[test]
fn a_prefix_hides_no_change_of_wording() {
    let log = logs()[0].replace("But they", "Oh! But they").replace('\n', "\n[java] ");
    let faults = check(&Game::classic(), &format!("[java] {log}")).faults;
    assert_eq!((faults[0].kind, &*faults[0].found), (FaultKind::Wording, "Oh! But they missed."));
}

#[test]
fn other_programs_lines_change_no_verdict() {
    keeps_verdicts(|_, line| format!("{line}\n<======-------> 50% EXECUTING [3s]\n> :run"));
    for other in
        ["Player moved to (3, 4)", "Memory used 35 MB", "\tat a.Impike.paint(Impike.java:12)", "\0"]
    {
        keeps_verdicts(|n, line| format!("{line}\n{}", if n == 6 { other } else { "" }));
    }
    let [lawful, _] = logs();
    assert_eq!(verdicts(format!("{}BUILD SUCCESSFUL", lawful.trim_end())), [Verdict::Ok]);
    assert_eq!(verdicts(format!("{}! Well played", lawful.trim_end())), [Verdict::Mismatch]);
}

#[test]
fn a_line_that_only_resembles_a_message_changes_no_verdict() {
    for other in [
        "Cache missed.",
        "The loading stopped.",
        "You lost the connection",
        "draw()",
        "Drawing the window",
        "Next task: Draw",
        "Game over",
    ] {
        keeps_verdicts(|_, line| format!("{line}\n{other}"));
        keeps_verdicts(|_, line| format!("[java] {line}\n{other}"));
        let cut_short = format!("{}{other}", sample("logs/silent-bleed.log"));
        assert_eq!(verdicts(cut_short), [Verdict::Unfinished], "{other}");
    }
}

#[test]
fn where_messages_share_lines_one_that_only_starts_as_a_message_changes_no_verdict() {
    let game = Loader::new(bundled::DUEL).load().unwrap().game;
    let log = simulate(&game, &Setup::default(), 1, 0).replace('\n', "\nEvasion! plugin loaded\n");
    assert_eq!(check(&game, &log).verdict, Verdict::Ok);
}

#[test]
fn a_misworded_message_is_found_among_lines_that_resemble_it() {
    let noise = "Cache missed.\n".to_owned() + &"Loading\n".repeat(4);
    for (lines, wrong) in [
        ("They missed!".to_owned(), "They missed!"),
        (format!("{noise}But they have missed."), "But they have missed."),
        ("But they missed.\nBut they mised.".to_owned(), "But they mised."),
    ] {
        let faults = check(&Game::classic(), &logs()[0].replace("But they missed.", &lines)).faults;
        let found: Vec<_> = faults.iter().map(|fault| (fault.kind, &*fault.found)).collect();
        assert_eq!(found, [(FaultKind::Wording, wrong)]);
    }
}

#[test]
fn a_battle_in_another_letter_case_is_not_passed_over() {
    let [lawful, _] = logs();
    let shouted = lawful.to_uppercase();
    assert_eq!(verdicts(lawful.clone() + &shouted), [Verdict::Ok, Verdict::Mismatch]);
    let unopened = lawful + shouted.split_once('\n').unwrap().1;
    let reports = check_all(&Game::classic(), unopened.as_bytes());
    assert!(matches!(reports[..], [Ok(_), Err(Unusable::NoOpening { .. })]), "{reports:?}");
}

#[test]
fn a_programs_own_line_is_of_wording_unless_the_data_ignores_it() {
    let log = logs()[0].replacen("Enemy G", "Impike has 225 hp.\nEnemy G", 1);
    let faults = check(&Game::classic(), &log).faults;
    assert_eq!(
        faults.iter().map(|it| (it.line, it.kind)).collect::<Vec<_>>(),
        [(5, FaultKind::Wording)]
    );
    assert_eq!(check(&classic("log.ignore = Turn * | * has * hp."), &log).verdict, Verdict::Ok);
    assert_eq!(check(&classic("log.ignore = *"), &logs()[1]).verdict, Verdict::Mismatch);
}

#[test]
fn numbers_are_read_in_any_usual_spelling() {
    let game = classic("battle.damageScale = 1000");
    let kinds = |number: &str| {
        let faults = check(&game, &logs()[0].replace("83", number)).faults;
        faults.iter().map(|fault| fault.kind).collect::<Vec<_>>()
    };
    for right in
        ["1666", "1,666", "1.666", "1\u{202f}666", "1’666", "١٦٦٦", "１６６６", "+1666", "01666"]
    {
        assert_eq!(kinds(right), [], "{right}");
    }
    for decimal in ["1666.0", "1,666.00", "1666,0", "1.666,0"] {
        assert_eq!(kinds(decimal), [FaultKind::Wording], "{decimal}");
    }
    for wrong in ["9,999", "1666.5", "16,66", "9999.0"] {
        assert_eq!(kinds(wrong), [FaultKind::Rule], "{wrong}");
    }
}

#[test]
fn battles_joined_without_a_line_end_are_both_checked() {
    let [lawful, unlawful] = logs();
    let prefixed =
        |log: &str| log.lines().map(|line| format!("[java] {line}\n")).collect::<String>();
    for (first, second) in
        [(lawful.clone(), unlawful.clone()), (prefixed(&lawful), prefixed(&unlawful))]
    {
        assert_eq!(
            verdicts(first.trim_end().to_owned() + &second),
            [Verdict::Ok, Verdict::Mismatch]
        );
    }
    let open = sample("logs/silent-bleed.log");
    assert_eq!(
        verdicts(open.trim_end().to_owned() + &unlawful),
        [Verdict::Unfinished, Verdict::Mismatch]
    );
}

#[test]
fn a_name_is_the_same_in_any_normal_form() {
    for (in_data, in_log) in [("Impik\u{e9}", "Impike\u{301}"), ("Impike\u{301}", "Impik\u{e9}")] {
        let game = classic(&format!("mokepon.4.name={in_data}"));
        assert_eq!(check(&game, &logs()[0].replace("Impike", in_log)).verdict, Verdict::Ok);
    }
}

#[test]
fn a_battle_behind_a_prefix_is_not_passed_when_its_opening_is_lost() {
    let headless: String =
        logs()[1].lines().skip(1).map(|line| format!("[java] {line}\n")).collect();
    let found = check_all(&Game::classic(), format!("{}{headless}", logs()[0]).as_bytes());
    assert!(
        matches!(found[..], [Ok(_), Err(Unusable::NoOpening { line: 22, .. }), ..]),
        "{found:?}"
    );
}

#[test]
fn a_terrain_line_pins_its_battle_alone() {
    let (game, [log, _]) = (Game::classic(), logs());
    let text = format!("# terrain: path\n{log}{log}# Terrain: FOREST\n{log}");
    let judged = |report: Result<CheckedBattle, _>| {
        report.map(|it| (it.verdict, it.terrain_guessed)).unwrap()
    };
    let found: Vec<_> = check_all(&game, text.as_bytes()).into_iter().map(judged).collect();
    assert_eq!(found, [(Verdict::Mismatch, false), (Verdict::Ok, true), (Verdict::Ok, false)]);
    let unknown =
        check_all(&game, format!("# terrain: moon\n{log}").as_bytes()).remove(0).unwrap_err();
    assert!(unknown.to_string().starts_with("line 1: there is no terrain `moon`"), "{unknown}");
}
