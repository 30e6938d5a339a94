//! Checking the logs of games with formulas.

use mokepon_core::replay::*;
use mokepon_core::*;

use crate::replay::{check, printed};
use crate::support::*;

fn twisted(overrides: &str) -> Game {
    patched(bundled::SAGA, &(sample("twists.patch") + overrides))
}

fn logs(game: &Game, count: u64) -> Vec<String> {
    (0..count).map(|number| simulate(game, &Setup::default(), 5, number)).collect()
}

#[test]
fn every_true_log_is_lawful_and_comes_back_as_it_was() {
    let hidden = "message.playerBench =\nmessage.enemyBench =\nbattle.teamSize = 2";
    let mute = "message.playerStopped =\nmessage.enemyStopped =";
    for clock in ["speed", "turns", "cooldown"] {
        for overrides in ["", "battle.teamSize = 2", "log.layout = lines", hidden, mute] {
            let game = twisted(&format!("battle.clock = {clock}\n{overrides}"));
            for log in logs(&game, 120) {
                let report = check(&game, &log);
                assert_eq!(
                    report.verdict,
                    Verdict::Ok,
                    "{clock} {overrides}\n{log}{:#?}",
                    report.faults
                );
                assert_eq!(printed(&game, &report, false), log);
            }
        }
    }
}

#[test]
fn those_logs_have_every_twist() {
    let all = logs(&twisted(""), 120).concat();
    for words in [
        "tried to use",
        "used Punch",
        "used Encore",
        "Both ",
        "Nobody fainted",
        "A prank",
        "off balance",
        "wakes",
        "rose again",
    ] {
        assert!(all.contains(words), "{words}");
    }
    assert!(all.contains("Berserker used Flurry"));
}

#[test]
fn a_wrong_figure_is_a_mismatch_at_its_line_with_no_classic_reason() {
    let game = twisted("");
    for log in logs(&game, 25) {
        let lines: Vec<&str> = log.lines().collect();
        for (index, line) in lines.iter().enumerate() {
            let Some(digit) = line.find(|c: char| c.is_ascii_digit()) else { continue };
            let wrong = format!("{}90{}", &line[..digit], &line[digit..]);
            let changed = [&lines[..index], &[&wrong], &lines[index + 1..]].concat().join("\n");
            let report = check(&game, &changed);
            assert_eq!(report.faults.first().map(|it| it.line), Some(index + 1), "{changed}");
            let reasons = report.faults[0].reasons.concat();
            assert!(!reasons.contains(" × 50 ÷ ") && !reasons.contains("the stats"), "{reasons}");
        }
    }
}

/// The Knight's first blow on the Rogue, who is faster.
const BASH: &str = "Player chose Knight. Began a fight against enemy Rogue!
Enemy Rogue used Slash!
But they missed.
Player's Knight used Shield Bash!
Hit Rogue for 14, and dazed them.
";

#[test]
fn a_wrong_figure_is_given_its_formula_and_what_follows_from_it_is_no_fault() {
    let game = patched(bundled::SAGA, "");
    let [fault] = check(&game, &BASH.replace("14", "15")).faults.try_into().unwrap();
    assert!(fault.reasons[0].contains("max(1, 1 * (13 + 6) - 5) = 14"), "{fault:?}");

    let theirs = patched(bundled::SAGA, "skill.fireball.power = 40");
    for log in logs(&theirs, 60) {
        let faults = check(&game, &log).faults;
        let lines: Vec<&str> = log.lines().collect();
        let is_of_fireball =
            |it: &Fault| lines[it.line - 2..it.line].iter().any(|line| line.contains("Burnt"));
        assert!(faults.iter().all(is_of_fireball), "{log}{faults:#?}");
        assert_eq!(faults.is_empty(), !log.contains("Burnt"));
    }
}

#[test]
fn a_skill_that_is_barred_is_a_mismatch_at_its_heading() {
    let game = patched(bundled::SAGA, "");
    for (heading, why) in [
        ("used Shield Bash", "ready after 2 actions"),
        ("tried to use Shield Bash", "ready after 2 actions"),
        ("used Last Stand", "requires self hp below 50%"),
    ] {
        let log = format!(
            "{BASH}Enemy Rogue used Slash!\nBut they missed.\nPlayer's Knight {heading}!\n"
        );
        let fault = check(&game, &log).faults.remove(0);
        assert_eq!(fault.line, 8);
        assert!(fault.reasons[0].contains(why), "{fault:?}");
    }
}

#[test]
fn honest_logs_have_no_stray_rate() {
    let (game, mut rates) = (twisted(""), Rates::default());
    logs(&game, 1_500).iter().for_each(|log| rates.add(&game, &check(&game, log)));
    assert_eq!(rates.strays(&game), []);
}

#[test]
fn each_line_of_a_long_script_is_its_own() {
    let script = |skill: &str| {
        let (five, all) =
            (format!("say {skill} | ").repeat(5), format!("do {skill} | ").repeat(20));
        format!(
            "line.{skill} = {skill}!\nsteps.{skill} = {five}\nskill.{skill}.does = {all} damage 100%\n"
        )
    };
    let game = patched(bundled::SAGA, &(script("slash") + &script("shield-bash")));
    for log in logs(&game, 10) {
        assert_eq!(check(&game, &log).verdict, Verdict::Ok, "{log}");
    }
}
