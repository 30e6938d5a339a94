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
fn a_line_that_only_names_an_item_is_not_its_use() {
    let log = logs_of(&[], 30);
    for line in ["You have no Poison left.", "Hint: try a Coffee"] {
        let own = log.replace("But they missed.\n", &format!("But they missed.\n{line}\n"));
        assert!(!assert_is_only_wording(&own).patch.contains("item."));
    }
}

#[test]
fn a_line_that_names_an_item_does_not_take_the_place_of_its_use() {
    let uses =
        ["health", "coffee", "poison"].map(|it| format!("item.{it}.says=* {{item}} consumed *"));
    let log = logs_of(&uses.each_ref().map(String::as_str), 30);
    let hinted = |(at, line): (usize, &str)| match at % 3 == 0 && line.starts_with("Player's") {
        true => format!("Use a Health Tonic?\n{line}\n"),
        false => format!("{line}\n"),
    };
    let own: String = log.lines().enumerate().map(hinted).collect();
    let patch = assert_is_only_wording(&own).patch;
    assert!(patch.contains("log.ignore=Use a *?\n"), "{patch}");
}

#[test]
fn a_stat_that_is_loaded_from_another_is_not_put_down_to_a_formula_or_a_skill() {
    let game = Game::classic();
    for (stat, from) in [(Stat::Defence, Stat::Strength), (Stat::Dodge, Stat::Accuracy)] {
        let key =
            |id: CreatureId| format!("mokepon.{}.{stat}={}", game[id].name, game[id].stats[from]);
        let keys = Vec::from_iter(game.creatures().map(key));
        let diagnosis = diagnosed(&logs_of(&Vec::from_iter(keys.iter().map(String::as_str)), 50));
        let is_false = |key: &String| !key.starts_with("mokepon.");
        assert!(diagnosis.breaks_rules(), "{stat}");
        assert!(!faults(&diagnosis).iter().flat_map(|it| &it.keys).any(is_false), "{diagnosis:?}");
    }
}

#[test]
fn a_gain_that_no_cap_cuts_is_not_said_to_be_the_roll() {
    let caps = ["strength", "accuracy", "defence", "dodge"].map(|it| format!("stat.{it}.max=999"));
    let diagnosis = diagnosed(&logs_of(&caps.each_ref().map(String::as_str), 50));
    assert!(diagnosis.breaks_rules());
    assert!(faults(&diagnosis).iter().all(|it| !it.summary.contains("the roll")), "{diagnosis:?}");
}

#[test]
fn a_roll_with_one_end_in_sight_is_told_by_that_end_alone() {
    let diagnosis = diagnosed(&logs_of(&["skill.bunker.does=raise defence 0..9"], 40));
    assert_eq!(faults(&diagnosis)[0].summary, "The least that Bunker rolls is 0, not 1.");
}

#[test]
fn a_roll_that_one_skill_favours_is_not_laid_on_the_others() {
    let uneven = logs(&classic(&["skill.aim.does=raise accuracy 5"]), 5, 40..80, true);
    let diagnosis = diagnosed(&(logs_of(&[], 40) + &uneven));
    let [only] = faults(&diagnosis)[..] else { panic!("{:?}", diagnosis.findings) };
    assert!(only.summary.starts_with("A roll of 5 comes up for Aim "), "{}", only.summary);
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
fn a_skills_message_may_name_its_effect_and_no_number() {
    let log = logs_of(&["skill.stun.says=> {target} is STUNNED"], 30);
    let diagnosis = assert_is_only_wording(&log);
    assert!(diagnosis.patch.contains("skill.stun.says=> {target} is STUNNED"), "{diagnosis:?}");
}

#[test]
fn a_flat_hit_chance_is_not_put_down_to_the_one_creature_that_is_played() {
    let game = classic(&["formula.hit=75%"]);
    let nimblest = game.creatures().max_by_key(|&id| game[id].stats[Stat::Dodge]);
    let setup = Setup::default().team(Side::Player, nimblest);
    let log = |number| {
        let (mut dice, mut events) = (SeededDice::new(5, number), Vec::new());
        let mut battle = Battle::start(&game, &setup, &mut dice, &mut events);
        battle.play_out(&game, &mut dice, &mut events);
        Narrator::new(&game, &battle).log(&events)
    };
    let diagnosis = diagnosed(&(0..40).map(log).collect::<String>());
    let causes: Vec<_> = diagnosis.findings.iter().map(|it| (&*it.cause, it.confirmed)).collect();
    assert_eq!(causes, [("hit chance", false)]);
}

#[test]
fn after_a_crash_no_rate_is_taken_to_be_right() {
    let trace = "Exception in thread \"main\" java.lang.Error\n\tat Main.main(Main.java:3)\n";
    let diagnosis = diagnosed(&(logs_of(&[], 30) + trace));
    let of_hits = &diagnosed(&logs_of(&["formula.hit=1"], 30)).findings[0];
    assert!(of_hits.cause.starts_with("hit chance"), "{of_hits:?}");
    assert_eq!(diagnosis.shows(of_hits), (None, Sureness::Open));
}

#[test]
fn a_cause_is_left_open_by_another_fault_of_the_same_skill_alone() {
    let [power, aim, other] =
        ["skill.bite.does=damage 50%", "skill.bite.aimed=false", "skill.tackle.does=damage 300%"]
            .map(|key| diagnosed(&logs_of(&[key], 150)));
    assert_eq!(power.shows(&aim.findings[0]), (None, Sureness::Open));
    assert_eq!(power.shows(&other.findings[0]), (None, Sureness::Absent));
}

#[test]
fn an_item_whose_line_is_not_understood_is_no_fault_of_energy() {
    let log = logs_of(&["item.coffee.says=({item}: 12, 34, 56 and 78)"], 200);
    let diagnosis = diagnosed(&log);
    assert!(diagnosis.explained < diagnosis.battles, "{}", diagnosis.patch);
    assert_eq!(faults(&diagnosis), [] as [&Finding; 0]);
}

#[test]
fn a_line_that_shows_an_item_in_every_turn_hides_no_fault() {
    let log = logs_of(&["skill.lance.cost=2"], 60);
    let with_status = |line: &str| match line.starts_with("Enemy") && line.contains(" used ") {
        true => format!("Coffee left: 1\n{line}\n"),
        false => format!("{line}\n"),
    };
    let diagnosis = diagnosed(&log.lines().map(with_status).collect::<String>());
    assert!(faults(&diagnosis).iter().any(|it| it.summary.contains("Lance")), "{diagnosis:?}");
}

#[test]
fn steps_that_give_way_to_unseen_ones_are_not_said_to_be_nothing() {
    let diagnosis = diagnosed(&logs_of(&["item.poison.does=lower dodge 1 on foe"], 100));
    assert_eq!(faults(&diagnosis)[0].summary, "Poison does not do `set hp 1 on foe`.");
}

#[test]
fn an_effect_that_gives_way_to_a_change_of_energy_is_not_said_to_be_dropped() {
    for step in ["raise energy 10 on self", "lower energy 10 on foe"] {
        let diagnosis =
            diagnosed(&logs_of(&[&format!("skill.lance.does=damage 50% | {step}")], 80));
        assert!(diagnosis.breaks_rules(), "{step}");
        assert!(faults(&diagnosis).iter().all(|it| !it.confirmed), "{:?}", diagnosis.findings);
    }
}

#[test]
fn a_power_of_a_third_is_named_beside_other_wrong_damage() {
    let keys = ["skill.bite.does=damage 1/3", "effect.stunned.damageDealt=self.hp / 500"];
    let diagnosis = diagnosed(&logs_of(&keys, 100));
    let faults = faults(&diagnosis);
    assert!(faults[0].confirmed && faults[0].summary.starts_with("Bite has power"), "{faults:?}");
    assert!(faults.iter().any(|it| it.cause == "Stunned"), "{faults:?}");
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
