//! Programs of games with types, the speed clock and teams.

use mokepon_core::bundled::{DUEL, LEAGUE};

use crate::programs::{Keys, load, new_words, team_logs};
use crate::*;

/// Small, so that its battles are short.
const GAME: &str = "
    skill =\neffect =\nitem =\nitems =\nterrain =
    battle.terrains = ring\nbattle.clock = speed\nbattle.teamSize = 2\nbattle.types = RED | BLUE
    battle.sameTypeBonus = 125%\ntype.red.against.blue = 200%\ntype.blue.against.red = 50%
    stat.hp.default = 200\nstat.strength.default = 50\nstat.defence.default = 50
    stat.accuracy.default = 100\nstat.dodge.default = 0\nstat.energy.default = 0
    mokepon.0.name = Hare\nmokepon.0.type = RED\nmokepon.0.speed = 90\nmokepon.0.skills = Flame | Sting
    mokepon.1.name = Snail\nmokepon.1.type = BLUE\nmokepon.1.speed = 10\nmokepon.1.skills = Wave | Snip
    mokepon.2.name = Toad\nmokepon.2.type = BLUE\nmokepon.2.speed = 60\nmokepon.2.skills = Flame | Wave
    skill.flame.name = Flame\nskill.flame.cost = 0\nskill.flame.type = RED
    skill.flame.aimed = true\nskill.flame.accuracy = 90%
    skill.flame.does = damage 80%\nskill.flame.says = {target} lost {inflicted}.
    skill.wave.name = Wave\nskill.wave.cost = 0\nskill.wave.type = BLUE
    skill.wave.does = damage 100% | hurt 25% of dealt on self
    skill.wave.says = {target} lost {inflicted}.\nskill.wave.says.2 = {user} paid {recoil}.
    skill.snip.name = Snip\nskill.snip.cost = 0\nskill.snip.does = hurt 30 | if foe hp below 40% then hurt 20
    skill.snip.says.1 = {target} lost {inflicted}.\nskill.snip.says.2 = And {inflicted} more.
    skill.sting.name = Sting\nskill.sting.cost = 0\nskill.sting.does = apply venom
    effect.venom.name = Venom\neffect.venom.countdown = never\neffect.venom.stacking = refresh
    effect.venom.staysOnBench = true\neffect.venom.speed = 50%
    effect.venom.onTurnEnd = hurt 9\neffect.venom.onTurnEnd.says = {owner} ached for {amount}.
    item.bun.name = Bun\nitem.bun.stack = 9\nitem.bun.does = heal 30\nbattle.enemyItems = true
    team.pair.name = Pair\nteam.pair.members = Snail | Toad
";

fn small_game(overrides: &str) -> Game {
    let loader = Loader::new(Source::new("game", GAME)).patch(Source::new("test", overrides));
    loader.load().unwrap_or_else(|error| panic!("{error}")).game
}

fn keys(assignments: &str) -> Keys {
    let pairs = assignments.split(';').filter_map(|it| it.split_once('='));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect()
}

/// The diagnosis of a program that has `theirs` over a game. Its patch must fit its logs.
#[track_caller]
fn diagnosed(game: &Game, theirs: &Keys, battles: u64) -> Diagnosis {
    let ours = || Loader::from_data("ours", game.data());
    let set = |loader: Loader, (key, value): (&String, &String)| {
        loader.set(&format!("{key}={}", value.replace('\n', "\\n")))
    };
    let logs = team_logs(&theirs.iter().fold(ours(), set).load().unwrap().game, 0..battles);
    let diagnosis = diagnosis_of(game, &logs);
    let patched = ours().patch(Source::new("theirs.patch", &diagnosis.patch)).load().unwrap().game;
    assert_eq!(lawful(&patched, &logs), vec![true; battles as usize], "{}", diagnosis.patch);
    diagnosis
}

fn faults(diagnosis: &Diagnosis) -> Vec<&str> {
    let faults = diagnosis.findings.iter().filter(|it| it.kind != FindingKind::Wording);
    faults.map(|finding| finding.summary.as_str()).collect()
}

#[track_caller]
fn assert_finds(ours: &str, theirs: &str, summary: &str) {
    let diagnosis = diagnosed(&small_game(ours), &keys(theirs), 30);
    let is_found = matches!(faults(&diagnosis)[..], [only] if only.starts_with(summary));
    assert!(is_found, "{}", diagnosis.patch);
}

#[test]
fn a_true_program_has_no_finding_and_a_battle_for_each_open_rule() {
    let diagnosis = diagnosed(&load(LEAGUE, []).unwrap(), &Keys::new(), 10);
    assert_eq!(diagnosis.findings, []);
    let is_open =
        |field| diagnosis.untested.iter().any(|it| it.key.ends_with(field) && it.decisive);
    assert!(is_open(".priority") && is_open(".staysOnBench"), "{:#?}", diagnosis.untested);
}

#[test]
fn new_words_for_teams_types_and_the_enemys_items_are_learnt() {
    let game = small_game("battle.damageRoll = 95%..100%");
    assert_eq!(faults(&diagnosed(&game, &new_words(&game, 1), 30)), [""; 0]);
}

#[test]
fn teams_are_followed_in_new_words_on_shared_lines() {
    let game = load(DUEL, &keys("battle.teamSize=3")).unwrap();
    let theirs = keys(
        "message.playerBench=Reserve: {member}.; message.enemySent=Here comes {member}!; message.playerFainted={user} is down!",
    );
    assert_eq!(faults(&diagnosed(&game, &theirs, 20)), [""; 0]);
}

#[test]
fn a_program_may_leave_the_benches_out() {
    let theirs = keys("message.playerBench=; message.enemyBench=");
    assert_eq!(faults(&diagnosed(&small_game(""), &theirs, 20)), [""; 0]);
}

#[test]
fn an_entry_of_the_chart_is_found() {
    assert_finds("", "type.red.against.blue=50%", "RED against BLUE is 50%, not 200%.");
}

#[test]
fn the_same_type_bonus_is_found() {
    assert_finds(
        "",
        "battle.sameTypeBonus=150%",
        "The damage of a skill of its user's own type is 150%",
    );
}

#[test]
fn a_skills_type_is_found() {
    assert_finds("", "skill.wave.type=RED", "The type of Wave is RED, not BLUE.");
}

#[test]
fn a_skills_accuracy_is_found() {
    assert_finds("", "skill.flame.accuracy=50%", "Flame has accuracy ");
}

#[test]
fn a_priority_is_found() {
    assert_finds("", "skill.snip.priority=1", "Snip has priority at least 1, not 0.");
}

#[test]
fn a_speed_is_found() {
    assert_finds("", "mokepon.snail.speed=75", "Snail's speed is ");
}

#[test]
fn an_effects_speed_is_found() {
    assert_finds("", "effect.venom.speed=200%", "Under Venom, speed is ");
}

#[test]
fn the_clock_is_found() {
    assert_finds("", "battle.clock=turns", "`battle.clock` is `turns`, not `speed`.");
}

#[test]
fn an_effect_that_ends_on_the_bench_is_found() {
    assert_finds(
        "",
        "effect.venom.staysOnBench=false",
        "Venom ends when its owner goes to the bench.",
    );
}

#[test]
fn a_share_is_found() {
    assert_finds(
        "",
        "skill.wave.does=damage 100% | hurt 50% of dealt on self",
        "Wave does `damage 100% | hurt 50% of dealt on self`",
    );
}

#[test]
fn a_threshold_is_found() {
    assert_finds(
        "",
        "skill.snip.does=hurt 30 | if foe hp below 70% then hurt 20",
        "Snip does `hurt 30 | if foe hp below ",
    );
}

#[test]
fn the_damage_roll_is_found() {
    assert_finds(
        "battle.damageRoll = 98%..100%",
        "battle.damageRoll=95%..100%",
        "The damage roll is 95%..100%",
    );
}
