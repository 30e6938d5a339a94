//! Checking logs of games with types, the speed clock, teams and the enemy's items.

use mokepon_core::replay::*;
use mokepon_core::*;
use serde_json::json;

use crate::replay::{check, printed};
use crate::support::*;

/// Nothing misses, and Tap does 10 damage.
const GAME: &str = "
    skill =\neffect =\nitem =\nitems =\nterrain =
    battle.terrains = ring\nbattle.clock = speed\nbattle.types = RED | BLUE | GREY
    type.red.against.blue = 200%\ntype.red.against.grey = 0%
    stat.hp.default = 40\nstat.strength.default = 10\nstat.defence.default = 50
    stat.accuracy.default = 50\nstat.dodge.default = 0\nstat.energy.default = 2
    mokepon.0.name = Hare\nmokepon.0.type = RED\nmokepon.0.speed = 90
    mokepon.0.skills = Tap | Flame | Net | Sting | Daze | Sap
    mokepon.1.name = Snail\nmokepon.1.type = BLUE\nmokepon.1.speed = 10\nmokepon.1.skills = Tap | Ram
    mokepon.2.name = Toad\nmokepon.2.type = GREY\nmokepon.2.skills = Tap | Dart
    skill.tap.name = Tap\nskill.tap.cost = 0\nskill.tap.does = damage 100%
    skill.tap.says = {target} lost {inflicted}.
    skill.flame.name = Flame\nskill.flame.cost = 0\nskill.flame.type = RED
    skill.flame.does = damage 200%\nskill.flame.says = {target} lost {inflicted}.
    skill.dart.name = Dart\nskill.dart.cost = 0\nskill.dart.priority = 1\nskill.dart.does = hurt 1
    skill.ram.name = Ram\nskill.ram.cost = 2\nskill.ram.says = {target} lost {inflicted}.
    skill.ram.does = damage 300% | hurt 1/3 of dealt on self\nskill.ram.says.2 = {user} paid {recoil}.
    skill.net.name = Net\nskill.net.cost = 0\nskill.net.does = apply netted
    skill.sting.name = Sting\nskill.sting.cost = 0\nskill.sting.does = apply venom
    skill.daze.name = Daze\nskill.daze.cost = 0\nskill.daze.does = apply dazed
    skill.sap.name = Sap\nskill.sap.cost = 0\nskill.sap.does = lower energy 2
    effect.netted.name = Netted\neffect.netted.turns = 3\neffect.netted.prevents = switching
    effect.dazed.name = Dazed\neffect.dazed.prevents = acting
    effect.venom.name = Venom\neffect.venom.turns = 2\neffect.venom.staysOnBench = true
    effect.venom.onTurnEnd = hurt 1/10 of max\neffect.venom.onTurnEnd.says = {owner} ached for {amount}.
    item.bun.name = Bun\nitem.bun.stack = 9\nitem.bun.does = heal 5\nbattle.enemyItems = true
";

const NO_BENCH_LINES: &str = "message.playerBench =\nmessage.enemyBench =";

fn game(overrides: &str) -> Game {
    let loader = Loader::new(Source::new("game", GAME)).patch(Source::new("test", overrides));
    loader.load().unwrap_or_else(|error| panic!("{error}")).game
}

/// The log of some actions, in the order in which they are chosen. `teams` is as in `A,B / C`.
fn played(game: &Game, teams: &str, actions: &str) -> String {
    let sides = Side::BOTH.into_iter().zip(teams.split('/'));
    let mut setup = sides
        .fold(Setup::default(), |it, (side, names)| it.team(side, game.lineup(names).unwrap()));
    setup.inventories.player.add(game.item("Bun").unwrap(), 3).unwrap();
    setup.inventories.enemy = setup.inventories.player.clone();
    let (mut dice, mut events) = (SeededDice::new(1, 0), Vec::new());
    let mut battle = Battle::start(game, &setup, &mut dice, &mut events);
    for name in actions.split(", ") {
        let action = battle.action_named(game, battle.to_act().unwrap(), name).unwrap();
        battle.act(game, action, &mut dice, &mut events).unwrap();
    }
    Narrator::new(game, &battle).log(&events)
}

/// The first wrong line of a log, and why it is wrong.
#[track_caller]
fn first_fault(game: &Game, log: &str) -> String {
    let report = check(game, log);
    let fault = report.faults.first().unwrap_or_else(|| panic!("no fault in:\n{log}"));
    format!("{} / {}", fault.found, fault.reasons.join(" / "))
}

/// The same for the log of a program that has some other rules.
#[track_caller]
fn slip(overrides: &str, teams: &str, actions: &str) -> String {
    first_fault(&game(""), &played(&game(overrides), teams, actions))
}

#[test]
fn a_slower_fighter_cannot_move_first() {
    assert_eq!(
        slip("mokepon.snail.speed = 99", "Hare / Snail", "Tap, Tap"),
        "Enemy Snail used Tap! / Hare must move first: at the turn's start it has speed 90, and Snail has 10"
    );
}

#[test]
fn a_priority_is_only_missed_once_its_skill_shows() {
    let log = played(&game("skill.dart.priority = 0"), "Hare / Toad", "Tap, Dart, Tap, Tap");
    assert_eq!(
        first_fault(&game(""), &log),
        "Enemy Toad used Dart! / Toad must move first: Dart has priority 1, and Tap has 0"
    );
    assert_eq!(check(&game(""), &log).faults.len(), 1);
}

#[test]
fn the_players_switch_comes_first() {
    let (game, enemys) = (game(""), "Enemy called back Snail and sent out Toad!\n");
    let log = played(&game, "Hare,Toad / Snail,Toad", "switch 2, switch 2");
    let swapped =
        log.replace(enemys, "").replace("Player called", &format!("{enemys}Player called"));
    assert!(
        first_fault(&game, &swapped).ends_with("Hare must move first: the player switches first")
    );
}

#[test]
fn a_choice_may_come_to_a_pass_or_be_cancelled_unseen() {
    let game = game("");
    for actions in ["Daze, Tap", "Sap, Ram", "Flame, Ram, switch 2, Tap, Dart"] {
        let log = played(&game, "Hare / Snail,Toad", actions);
        let report = check(&game, &log);
        assert_eq!((report.verdict, printed(&game, &report, false)), (Verdict::Unfinished, log));
    }
}

#[test]
fn a_pass_needs_a_choice_that_fell_through() {
    let game = game("");
    let log = played(&game, "Hare / Snail", "Sap, Ram").replace("used Sap", "used Net");
    assert!(first_fault(&game, &log).ends_with("Snail can use a skill, and so cannot pass"));
}

#[test]
fn a_faint_cancels_the_waiting_action() {
    let game = game("");
    let log = played(&game, "Hare / Snail,Toad", "Flame, Tap, switch 2");
    let acts = "Enemy Snail used Tap!\nHare lost 10.\n";
    for late in [log.replace("Enemy sent", &format!("{acts}Enemy sent")), log.clone() + acts] {
        let fault = first_fault(&game, &late);
        assert!(fault.starts_with("Enemy Snail used Tap! / Snail has fainted"), "{fault}");
        assert!(fault.ends_with("a faint cancels the action that is still waiting"), "{fault}");
    }
}

#[test]
fn a_wrong_chart_shows_in_the_figure_or_in_the_message() {
    assert_eq!(
        slip("type.red.against.blue = 50%", "Hare / Snail", "Flame, Tap"),
        "Snail lost 10. / expected 40: 2 × 10 × 50 ÷ 50 × 2 / 10 is what it would be if RED against BLUE were × ½, not × 2"
    );
    assert_eq!(
        slip("type.red.against.grey = 100%", "Hare / Toad", "Flame, Tap"),
        "Toad lost 20. / Flame is RED, and RED against GREY is × 0"
    );
    let log = played(&game(""), "Hare / Hare", "Flame, Net");
    let log = log.replace("lost 20.", "lost 20.\nThat struck a weak spot!");
    assert_eq!(
        first_fault(&game(""), &log),
        "That struck a weak spot! / Flame is RED, and RED against RED is × 1"
    );
}

#[test]
fn a_figure_outside_the_damage_roll_is_given_the_range() {
    let log = played(&game("battle.damageRoll = 50%..50%"), "Hare / Hare", "Flame, Net");
    let fault = first_fault(&game("battle.damageRoll = 85%..100%"), &log);
    assert!(
        fault.contains("expected 17 to 20: 2 × 10 × 50 ÷ 50, with a roll of 85% to 100%"),
        "{fault}"
    );
}

#[test]
fn a_steps_own_figure_is_checked_and_then_taken_as_fact() {
    let theirs = game("skill.ram.does = damage 300% | hurt 100% of dealt on self");
    let report = check(&game(""), &played(&theirs, "Hare / Snail", "Net, Ram, Tap, Tap"));
    assert_eq!(Vec::from_iter(report.faults.iter().map(|it| &*it.found)), ["Snail paid 30."]);
}

#[test]
fn a_switch_needs_a_free_fighter_and_a_member_that_can_fight() {
    assert_eq!(
        slip("effect.netted.prevents =", "Hare / Snail,Toad", "Net, Tap, Tap, switch 2"),
        "Enemy called back Snail and sent out Toad! / an effect keeps Snail from switching"
    );
    let game = game("");
    let log = played(&game, "Hare / Snail,Toad", "Flame, Tap, switch 2");
    for (member, why) in [
        ("Snail", "Snail has fainted"),
        ("Hare", "Hare is not in the enemy's team of Snail and Toad"),
    ] {
        let line = format!("Enemy called back Toad and sent out {member}!");
        assert_eq!(first_fault(&game, &format!("{log}{line}")), format!("{line} / {why}"));
    }
}

#[test]
fn an_effect_does_not_age_on_the_bench() {
    let game = game("");
    let log =
        played(&game, "Hare / Snail,Toad", "Sting, Tap, Sap, switch 2, Sap, switch 1, Sap, Tap");
    let (before, after) = log.rsplit_once("\tSnail ached for 4.\n").unwrap();
    assert_eq!(
        first_fault(&game, &format!("{before}{after}")),
        "Player's Hare used Sap! / Snail still has Venom (1 turn left), which neither ends nor counts down on the bench"
    );
}

#[test]
fn the_ledger_of_a_faint_is_that_members_alone() {
    let fault =
        slip("mokepon.toad.hp = 20", "Hare / Snail,Toad", "Tap, Tap, Tap, switch 2, Tap, Tap");
    assert!(fault.starts_with("Enemy's Toad fainted! / Toad still has 20 hp:"), "{fault}");
    assert_eq!(fault.matches("from Tap").count(), 2, "{fault}");
}

#[test]
fn a_battle_is_not_over_while_a_member_is_left() {
    let game = game("");
    let log = played(&game, "Hare / Snail,Toad", "Flame, Tap") + "You win\n";
    assert!(
        first_fault(&game, &log)
            .starts_with("You win / Snail has fainted, and the enemy must replace it")
    );
}

#[test]
fn items_come_first_and_the_players_before_the_enemys() {
    let (game, players) = (game(""), "You used your Bun.\n");
    let log = played(&game, "Hare / Snail", "Bun, Tap, Bun, Tap, Tap");
    let report = check(&game, &log);
    let summary = report.summary(&game, "log", false);
    assert_eq!([&summary["items"], &summary["enemy_items"]], [&json!({"bun": 1}); 2]);
    for before in ["Player's Hare used", "Enemy Snail used"] {
        let late = log.replace(players, "").replace(before, &format!("{players}{before}"));
        assert_eq!(
            first_fault(&game, &late),
            "You used your Bun. / the time for items is over in this turn"
        );
    }
}

#[test]
fn a_misworded_bench_still_seats_its_member() {
    let game = game("");
    let log = played(&game, "Hare / Snail,Toad", "Tap, switch 2").replace("waits on", "wait on");
    let kinds: Vec<_> = check(&game, &log).faults.iter().map(|fault| fault.kind).collect();
    assert_eq!(kinds, [FaultKind::Wording]);
}

#[test]
fn true_team_logs_are_ok_under_every_clock_however_the_bench_is_told() {
    let wordings = [
        "",
        NO_BENCH_LINES,
        "log.layout = lines",
        "message.playerBench = {member} waits.\nmessage.enemyBench = {member} waits.",
        "message.playerBench = One more waits.\nmessage.enemyBench = One more waits.",
        "message.playerFainted =\nmessage.enemyFainted =\nmessage.win = Enemy's {enemy} is out!",
    ];
    for (clock, wording) in
        ["turns", "cooldown", "speed"].into_iter().flat_map(|it| wordings.map(|w| (it, w)))
    {
        let game =
            game(&format!("battle.clock = {clock}\nbattle.damageRoll = 85%..100%\n{wording}"));
        let team = |names| game.lineup(names).unwrap();
        let setup = Setup::default()
            .team(Side::Player, team("Hare,Hare,Toad,Hare"))
            .team(Side::Enemy, team("Toad,Snail"));
        for number in 0..4 {
            let log = simulate(&game, &setup, 3, number);
            let report = check(&game, &log);
            assert_eq!(
                report.verdict,
                Verdict::Ok,
                "{clock} {wording}: {:?}\n{log}",
                report.faults
            );
            assert_eq!(printed(&game, &report, false), log);
        }
    }
}

#[test]
fn members_that_are_not_announced_are_known_once_they_come_in() {
    let game = game(NO_BENCH_LINES);
    let log = played(&game, "Hare,Snail / Snail,Hare,Toad", "Flame, Tap, switch Toad");
    let report = check(&game, &log);
    let summary = report.summary(&game, "log", false);
    assert_eq!(summary["player_team"], json!(["Hare"]));
    assert_eq!(summary["enemy_team"], json!(["Snail", "Toad"]));
}

#[test]
fn league_logs_are_explained_as_they_were_played_and_no_rate_strays() {
    let (game, mut rates) = (patched(bundled::LEAGUE, ""), Rates::default());
    for number in 0..150 {
        let report = check(&game, &simulate(&game, &Setup::default(), 1, number));
        assert_eq!(report.verdict, Verdict::Ok, "{number}: {:?}", report.faults);
        assert!(printed(&game, &report, true).contains(" moves first: "));
        rates.add(&game, &report);
    }
    assert_eq!(rates.strays(&game), []);
}
