//! Checking logs without their seeds.

use mokepon_core::replay::*;
use mokepon_core::*;

use crate::support::*;

pub fn check_all(game: &Game, log: &[u8]) -> Vec<Result<CheckedBattle, Unusable>> {
    let checker = Checker::new(game);
    LogReader::read(game, log)
        .unwrap()
        .into_iter()
        .map(|battle| Ok(checker.check(&battle?)))
        .collect()
}

pub fn check(game: &Game, log: &str) -> CheckedBattle {
    let [report] = check_all(game, log.as_bytes()).try_into().unwrap();
    report.unwrap()
}

pub fn printed(game: &Game, report: &CheckedBattle, explain: bool) -> String {
    report.lines(game, explain).iter().map(|line| format!("{line}\n")).collect()
}

fn terrains(game: &Game, report: &CheckedBattle) -> String {
    report.terrains.iter().map(|&id| game[id].name.as_str()).collect::<Vec<_>>().join(" ")
}

/// The faults of a reference log with one change.
fn faults(log: &str, from: &str, to: &str) -> Vec<Fault> {
    let report = check(&Game::classic(), &sample(&format!("logs/{log}.log")).replacen(from, to, 1));
    assert_eq!(report.verdict, Verdict::Mismatch);
    report.faults
}

#[test]
fn the_reference_logs_are_lawful_and_come_back_as_they_were() {
    let game = Game::classic();
    for (name, verdict, fitting) in [
        ("bleed-meets-bunker", Verdict::Unfinished, "forest grass path"),
        ("silent-bleed", Verdict::Unfinished, "rocks"),
        ("items-take-no-turn", Verdict::Unfinished, "rocks"),
        ("bled-out", Verdict::Ok, "grass path rocks"),
        ("poison", Verdict::Ok, "forest"),
    ] {
        let log = sample(&format!("logs/{name}.log"));
        let report = check(&game, &log);
        assert_eq!(
            (report.verdict, terrains(&game, &report).as_str()),
            (verdict, fitting),
            "{name}"
        );
        assert_eq!(printed(&game, &report, false), log);
    }
}

#[test]
fn each_departure_is_found_at_its_line_and_named() {
    let game = Game::classic();
    let lines: std::collections::BTreeMap<String, usize> =
        serde_json::from_str(&sample("departures/first-wrong-line.json")).unwrap();
    assert_eq!(lines.len(), 6);
    for (file, line) in lines {
        let report = check(&game, &sample(&format!("departures/{file}")));
        let rule = file.strip_suffix(".log").filter(|&name| name != "rounds-damage");
        assert_eq!((report.faults[0].line, report.fits), (line, Vec::from_iter(rule)), "{file}");
    }
}

#[test]
fn house_rules_are_tried_in_combination_and_the_smallest_set_is_named() {
    let game = Game::classic();
    let theirs = classic(&[bundled::HOUSE_RULES[0].text, bundled::HOUSE_RULES[2].text].concat());
    let setup = Setup::default()
        .player(game.creature("Frostback").unwrap())
        .enemy(game.creature("Ironshell").unwrap());
    let mut fits: Vec<_> =
        (0..30).map(|number| check(&game, &simulate(&theirs, &setup, 1, number)).fits).collect();
    fits.retain(|set| !set.is_empty());
    fits.sort();
    fits.dedup();
    assert_eq!(fits, [vec!["bleeding-logged"], vec!["refresh", "bleeding-logged"]]);
}

#[test]
fn a_pinned_terrain_is_the_only_one_tried() {
    let game = Game::classic();
    let battle = LogReader::read(&game, sample("logs/silent-bleed.log").as_bytes())
        .unwrap()
        .remove(0)
        .unwrap();
    let report = Checker::new(&game).terrain(game.terrain("path").unwrap()).check(&battle);
    assert_eq!((report.faults[0].line, terrains(&game, &report).as_str()), (17, "path"));
}

#[test]
fn a_wrong_figure_is_given_its_sum() {
    let [fault] = faults("bleed-meets-bunker", "22", "23").try_into().unwrap();
    assert_eq!((fault.line, fault.kind), (10, FaultKind::Rule));
    assert!(fault.reasons[0].ends_with("expected 22: ½ × 68 × 50 ÷ 74"), "{fault:?}");
    assert_eq!(
        faults("bled-out", "by 6", "by 11")[0].allowed,
        ["They raised their defence by 1..10 points!"]
    );
}

#[test]
fn a_refused_skill_is_given_the_refusal() {
    let with_another =
        |skill| format!("{}Player's Ironshell used {skill}!", sample("logs/silent-bleed.log"));
    let reasons = |log: &str| check(&Game::classic(), log).faults.remove(0).reasons;
    assert_eq!(reasons(&with_another("Tackle")), ["Tackle costs 5, and Ironshell has 1 energy"]);
    assert_eq!(reasons(&with_another("Lance")), ["Ironshell does not know Lance"]);
    assert_eq!(
        faults("poison", "Enemy Galecrest used Wait!", "Player's Impike used Wait!")[0].reasons,
        ["the enemy must act next"]
    );
}

#[test]
fn an_early_or_late_faint_is_given_the_hp_ledger() {
    let early = check(
        &Game::classic(),
        &format!("{}Player's Ironshell fainted!\nYou lose", sample("logs/silent-bleed.log")),
    );
    assert_eq!(
        early.faults[0].reasons,
        [
            "Ironshell still has 228 hp:\n   280 at the start\n   254 after -26 from Lance (line 17)\n   228 after -26 from Bleeding (silent, after the action at line 16)"
        ]
    );
    let late = faults("bled-out", "Player's Owlet fainted!\nYou lose", "Player's Owlet used Wait!");
    assert!(late[0].reasons[0].starts_with("Owlet has fainted by now:"), "{late:?}");
}

#[test]
fn a_slip_of_wording_is_reported_and_hides_no_later_fault() {
    let log = sample("logs/poison.log")
        .replace("a fight against enemy", "a fight against")
        .replace("They get a little more bored.", "Yawn.")
        .replace("was stunned!", "is stuned.")
        .replace("Galecrest used Tackle", "Galecrest used Tackel")
        .replace("83", "84");
    let report = check(&Game::classic(), &log);
    let found: Vec<_> = report.faults.iter().map(|fault| (fault.line, fault.kind)).collect();
    let wording = FaultKind::Wording;
    assert_eq!(
        found,
        [(1, wording), (4, wording), (9, wording), (10, wording), (16, FaultKind::Rule)]
    );
    assert_eq!(report.faults[3].allowed, ["Enemy Galecrest used Tackle!"]);
}

#[test]
fn another_skill_stat_or_number_is_no_slip() {
    for (from, to) in [
        ("used Bunker", "used Slash"),
        ("for 45", "for -45"),
        ("their defence", "their dodge"),
        ("for 45 damage!", "for 46 dmg!"),
        ("Hit Owlet", "Hit Impike"),
    ] {
        assert_eq!(faults("bled-out", from, to)[0].kind, FaultKind::Rule, "{to}");
    }
}

#[test]
fn layout_never_matters() {
    let (game, log) = (Game::classic(), sample("logs/bled-out.log"));
    let utf_16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{log}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let texts = [
        log.replace('\t', "    ").replace("The bleeding", "\tThe bleeding"),
        log.replace("\n\n", "\n").trim_end().to_owned(),
        log.replace('\n', " \r\n\r\n"),
        log.replace('\n', "\r").replace(" used ", "\u{a0}used  "),
        format!("\u{feff}{log}\u{1a}"),
        log.replace("Owlet", "\x1b[1;31mOwlet\x1b[0m"),
    ];
    let encoded = [utf_16("\u{feff}", u16::to_le_bytes), utf_16("\u{feff}", u16::to_be_bytes)];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let (mut reader, mut found) = (LogReader::new(&game), Vec::new());
        bytes.chunks(3).for_each(|piece| reader.feed(piece, false, &mut found).unwrap());
        reader.feed(&[], true, &mut found).unwrap();
        let [Ok(battle)] = &found[..] else { panic!("{found:?}") };
        assert_eq!(printed(&game, &Checker::new(&game).check(battle), false), log);
    }
}

#[test]
fn lines_are_numbered_as_an_editor_numbers_them() {
    for line_end in ["\r\n", "\r"] {
        let log = sample("logs/poison.log").replace("83", "84").replace('\n', line_end);
        assert_eq!(check(&Game::classic(), &log).faults[0].line, 16);
    }
}

#[test]
fn one_file_may_hold_many_battles_titles_and_things_that_cannot_be_used() {
    let (whole, open) = (sample("logs/poison.log"), sample("logs/silent-bleed.log"));
    let headless = whole.split_once('\n').unwrap().1;
    let stranger = whole.replace("Impike", "Impyke");
    let log =
        format!("My battles\n{open}{whole}Next\n{headless}{stranger}{open}You ran away.\n{whole}");
    let found: Vec<String> = (check_all(&Game::classic(), log.as_bytes()).into_iter())
        .map(|report| {
            report.map_or_else(
                |error| error.to_string()[..42].to_owned(),
                |report| report.verdict.to_string(),
            )
        })
        .collect();
    let (no_opening, unknown) = (
        "line 41: `Player's Impike used Wait!` belo",
        "line 59: there is no creature `Impyke`; di",
    );
    assert_eq!(found, ["unfinished", "ok", no_opening, unknown, "unfinished", "ok"]);
}

#[test]
fn a_line_past_the_limit_or_a_file_that_is_not_text_is_refused() {
    let error = |bytes: &[u8]| LogReader::read(&Game::classic(), bytes).unwrap_err().to_string();
    assert_eq!(
        error(format!("\n{}", "x".repeat(limits::LOG_LINE + 1)).as_bytes()),
        "line 2 is too long: a line of a log may hold at most 64 KiB"
    );
    assert!(error(b"PK\x03\x04\0\0\0\0").contains("not a text file"));
    assert!(error(b"\xff\xfea\0\n\0\x3d\xd8").starts_with("line 2 is not in UTF-16LE"));
}

#[test]
fn a_draws_line_gives_the_turn_limit() {
    let game = Game::classic();
    let mut setup = Setup::default()
        .player(game.creature("Ironshell").unwrap())
        .enemy(game.creature("Floeberg").unwrap());
    setup.max_turns = 2.try_into().ok();
    let log = simulate(&game, &setup, 1, 0);
    assert_eq!(check(&game, &log).battle().unwrap().ending(), Some(Ending::Draw));
    assert_eq!(
        check(&game, &log.replace("in 2 turns", "in 3 turns")).faults[0].reasons,
        ["the log has 2 turns"]
    );
}

#[test]
fn any_item_is_accepted_and_listed() {
    let game = Game::classic();
    let log = sample("logs/items-take-no-turn.log")
        + "You used your Coffee on Ironshell. It restored all your energy!";
    let used: Vec<_> = check(&game, &log)
        .items_used(Side::Player)
        .into_iter()
        .map(|(item, count)| (game[item].key.as_str(), count))
        .collect();
    assert_eq!(used, [("coffee", 2), ("health", 1)]);
}

#[test]
fn a_tool_may_have_been_worn_before_the_log_began() {
    let game = patched(bundled::GEAR, "");
    let mut fight = Fight::new(game.clone(), "Woodsman", "Gemgolem", "path").edit(|state| {
        state
            .inventory
            .iter_mut()
            .filter(|stack| stack.item == "wooden-axe")
            .for_each(|axe| axe.wear = 57);
    });
    for _ in 0..3 {
        fight.act("Bite", &[HIT]).wait();
    }
    assert!(fight.log().contains("Your Wooden Axe broke!"));
    assert_eq!(check(&game, &fight.log()).verdict, Verdict::Unfinished);
}

#[test]
fn hidden_rolls_are_carried_as_merged_states_up_to_the_cap() {
    let game = classic("skill.swole.says=They look stronger.");
    let mut fight = Fight::new(game.clone(), "Owlet", "Ironshell", "path");
    for points in [9, 2, 7, 4] {
        fight.act("Swole", &[boost(points)]).wait();
    }
    fight.act("Bite", &[HIT]);
    let battle = LogReader::read(&game, fight.log().as_bytes()).unwrap().remove(0).unwrap();
    // 10,000 ways to roll leave 37 strengths.
    let with_cap = |cap| Checker::new(&game).max_states(cap).check(&battle);
    assert_eq!(
        (with_cap(37).verdict, with_cap(36).verdict),
        (Verdict::Unfinished, Verdict::Undecided)
    );
    assert_eq!(
        check(&game, &fight.log().replace("for 34 damage", "for 44 damage")).verdict,
        Verdict::Mismatch
    );
}

#[test]
fn explain_makes_the_silent_bleed_obvious() {
    let game = Game::classic();
    let explained = printed(&game, &check(&game, &sample("logs/silent-bleed.log")), true);
    assert!(explained.ends_with(
        "\
Enemy Frostback used Lance!
\t  · hit chance 95.0%: 87² ÷ (87² + 20²)
\tHit Ironshell for 26 damage! They started bleeding!
\t  · damage 26 = ½ × 100 × 50 ÷ 96; Ironshell's hp 280 → 254
\t  ! Bleeding, not in the log: damage 26 = ½ × 100 × 50 ÷ 96; Ironshell's hp 254 → 228
  = after turn 3:
  = Ironshell  hp 228/280, energy 1/10, accuracy 69 (+14), Bleeding (1 turn left)
  = Frostback  hp 345/345, energy 9/21
"
    ));
}

#[test]
fn a_typo_does_not_hide_the_house_rule_that_fits() {
    let report =
        check(&Game::classic(), &sample("departures/refresh.log").replace("Began", "began"));
    assert_eq!((report.faults[0].line, report.fits, report.misworded), (1, vec!["refresh"], true));
}

#[test]
fn a_battle_that_plays_on_after_its_ending_is_a_mismatch() {
    let [fault] =
        faults("poison", "You win", "You win\nEnemy Galecrest used Wait!").try_into().unwrap();
    assert!(fault.line == 21 && fault.reasons[0].starts_with("the battle is over"), "{fault:?}");
}

#[test]
fn the_check_takes_a_wrong_figure_as_fact_and_lists_every_fault() {
    let log = sample("logs/bled-out.log").replace("by 6", "by 11").replace("for 45", "for 110");
    let faults = check(&Game::classic(), &format!("# terrain: path\n{log}")).faults;
    let found: Vec<_> = faults.iter().map(|fault| (fault.line, &*fault.found)).collect();
    // 110 and one bleed leave Owlet no hp for the turn that the log goes on with.
    assert_eq!(
        found,
        [
            (5, "They raised their defence by 11 points!"),
            (7, "Hit Owlet for 110 damage! They started bleeding!"),
            (9, "Player's Owlet used Wait!")
        ]
    );
}

#[test]
fn a_stun_that_has_ended_is_named_as_the_cause_of_a_halved_figure() {
    let faults = check(&Game::classic(), &sample("departures/owner-turns.log")).faults;
    assert_eq!(
        faults[0].reasons[1],
        "18 is what it would be under Nightwing's Stunned, but that ended a turn ago"
    );
    let faults = check(&Game::classic(), &sample("departures/rounds-damage.log")).faults;
    assert!(
        faults[0].reasons[1].ends_with("is what it would be rounded to the nearest"),
        "{faults:?}"
    );
}

#[test]
fn time_that_the_log_hides_is_kept_apart() {
    let nap = "effect.nap.name=Nap\neffect.nap.countdown=time\neffect.nap.silent=true\n\
        effect.nap.prevents=acting\nskill.attack.does=damage 100% | apply nap 1..3 on self";
    let (game, mut setup) = (patched(bundled::DUEL, nap), Setup::default());
    setup.max_turns = 40.try_into().ok();
    for seed in 1..=6 {
        assert_eq!(check(&game, &simulate(&game, &setup, seed, 0)).verdict, Verdict::Ok);
    }
}

#[test]
fn an_effect_may_speak_on_the_opening_line() {
    let game = patched(
        bundled::DUEL,
        "mokepon.monk.traits=Dazed 500\nmessage.removed={owner}'s {effect} is gone.",
    );
    let log = simulate(&game, &Setup::default().player(game.creature("Monk").unwrap()), 1, 0);
    assert!(log.lines().next().unwrap().ends_with("Monk's Dazed is gone."));
    assert_eq!(check(&game, &log).verdict, Verdict::Ok);
}
