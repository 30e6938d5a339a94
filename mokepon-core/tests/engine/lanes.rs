//! The vector path plays the battles that the general engine does.

use std::fmt::Write;
use std::ops::Range;

use fearless_simd::Level;
use mokepon_core::{Battle, Game, Loader, SeededDice, Setup, Source, Stat, bundled};
use mokepon_engine::lanes::Lanes;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Every instruction set that this machine has, and the portable fallback.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older = [None];
    older.into_iter().flatten().chain([best, Level::fallback()]).collect()
}

fn assert_same_battles(game: &Game, setup: &Setup, seed: u64, battles: Range<u64>) {
    let general = |number| {
        let mut dice = SeededDice::new(seed, number);
        let mut battle = Battle::start(game, setup, &mut dice, &mut ());
        (number, battle.play_out(game, &mut dice, &mut ()), battle.turn())
    };
    let expected: Vec<_> = battles.clone().map(general).collect();
    for level in levels() {
        let mut played = Vec::new();
        let mut lanes = Lanes::new(game).unwrap();
        lanes.level = level;
        lanes.play(game, setup, seed, battles.clone(), &mut |number, ending, turns| {
            played.push((number, ending, turns))
        });
        played.sort_by_key(|&(number, ..)| number);
        assert_eq!(played, expected, "at {level:?}");
    }
}

/// A step that a lane can take. It has no roll.
fn step() -> impl Strategy<Value = String> {
    let stat = || prop::sample::select(&Stat::ALL[..]);
    let whole = prop::sample::select(&["max", "current", "dealt"][..]);
    let amount = prop_oneof![
        4 => (0..40_u32).prop_map(|number| number.to_string()),
        2 => (1..80, whole).prop_map(|(share, whole)| format!("{share}% of {whole}")),
        1 => prop::sample::select(&["dealt", "1/3 of max"][..]).prop_map(str::to_owned),
    ];
    let verb = prop_oneof![
        4 => (0..400).prop_map(|power| format!("damage {power}%")),
        2 => amount.clone().prop_map(|amount| format!("hurt {amount}")),
        2 => amount.clone().prop_map(|amount| format!("heal {amount}")),
        2 => (stat(), amount.clone()).prop_map(|(stat, amount)| format!("lower {stat} {amount}")),
        2 => (stat(), amount).prop_map(|(stat, amount)| format!("raise {stat} {amount}")),
        1 => (stat(), 0..120).prop_map(|(stat, number)| format!("set {stat} {number}")),
    ];
    (verb, prop::sample::select(&["", "", " on self", " on foe"][..]))
        .prop_map(|(verb, on)| verb + on)
}

fn effect() -> impl Strategy<Value = String> {
    let factor = |percents: &'static [&str]| prop::option::of(prop::sample::select(percents));
    let modifiers = (
        factor(&["0%", "1/3", "50%", "75%", "150%"]),
        factor(&["0%", "2/3", "125%", "200%"]),
        factor(&["10%", "50%", "2/3", "100%"]),
    );
    let at_turn_end = prop_oneof![
        2 => Just(String::new()),
        2 => (0..150).prop_map(|power| format!("damage {power}%")),
        1 => prop::sample::select(&["lower energy 2", "hurt 7", "hurt 9 | heal dealt on applier"][..]).prop_map(str::to_owned),
        2 => prop::collection::vec(step(), 1..3).prop_map(|steps| steps.join("|")),
    ];
    let lasting = prop_oneof![
        (Just("separate"), 1..3),
        (prop::sample::select(&["refresh", "add"][..]), prop_oneof![1..5, 1..32]),
    ];
    (lasting, modifiers, at_turn_end).prop_map(|((stacking, turns), (dealt, taken, miss), steps)| {
        let [dealt, taken, miss] = [dealt, taken, miss].map(Option::unwrap_or_default);
        format!("turns={turns}\nstacking={stacking}\ndamageDealt={dealt}\ndamageTaken={taken}\nmissChance={miss}\nonTurnEnd={steps}")
    })
}

fn skill() -> impl Strategy<Value = String> {
    // An effect keeps to one target, since its applier must be known.
    let applied = prop::option::of(prop::sample::select(&["e0", "e1", "e2", "e3 on self"][..]));
    let roll = prop_oneof![
        Just(("", String::new())),
        prop::sample::select(&["0%", "35%", "90%", "100%", "100%"][..])
            .prop_map(|it| (it, String::new())),
        (prop::sample::select(&["hurt", "heal", "raise dodge", "lower defence"][..]), 0..20, 0..30)
            .prop_map(|(verb, low, more)| ("", format!("{verb} {low}..{}", low + more))),
    ];
    let steps = (prop::collection::vec(step(), 0..3), applied, roll).prop_flat_map(
        |(mut steps, applied, (accuracy, rolled))| {
            steps.extend(
                applied.map(|effect| format!("apply {effect}")).into_iter().chain([rolled]),
            );
            (Just(steps).prop_shuffle(), Just(accuracy))
        },
    );
    let kind = prop::sample::select(&["", "", "FIRE", "ICE"][..]);
    (-5..12, steps, kind).prop_map(|(cost, (steps, accuracy), kind)| {
        let (aimed, steps) = (!accuracy.is_empty(), steps.join("|"));
        format!("cost={cost}\naimed={aimed}\naccuracy={accuracy}\ntype={kind}\ndoes={steps}")
    })
}

fn chart() -> impl Strategy<Value = String> {
    let factor = || prop::sample::select(&["0%", "50%", "2/3", "100%", "200%"][..]);
    (prop::array::uniform3(factor()), prop::sample::select(&["100%", "150%"][..])).prop_map(|([a, b, c], bonus)| {
        format!("type.fire.against.ice={a}\ntype.ice.against.fire={b}\ntype.ice.against.ice={c}\nbattle.sameTypeBonus={bonus}\n")
    })
}

fn creature() -> impl Strategy<Value = String> {
    let skills = prop::sample::subsequence(
        (0..8).map(|skill| format!("s{skill}")).collect::<Vec<_>>(),
        1..7,
    )
    .prop_shuffle();
    let kind = prop::sample::select(&["NORMAL", "FIRE", "ICE", "FIRE|ICE"][..]);
    (1..1000, prop::array::uniform5(0..101u16), skills, kind).prop_map(
        |(hp, [energy, strength, accuracy, defence, dodge], skills, kind)| {
            let (defence, skills) = (defence.max(1), skills.join("|"));
            format!("hp={hp}\nenergy={energy}\nstrength={strength}\naccuracy={accuracy}\ndefence={defence}\ndodge={dodge}\nskills={skills}\ntype={kind}")
        },
    )
}

fn data() -> impl Strategy<Value = String> {
    use prop::collection::vec;
    let formulas = prop_oneof![
        3 => Just(""),
        1 => Just("formula.hit=1 - foe.dodge / (self.accuracy + 20)\n"),
        1 => Just("formula.damage=power * self.strength - floor((foe.defence - self.energy) / 4)\n"),
    ];
    (vec(effect(), 4), vec(skill(), 8), vec(creature(), 1..6), chart(), formulas).prop_map(
        |(effects, skills, creatures, chart, formulas)| {
            let mut data = chart + formulas;
            for (prefix, all) in
                [("effect.e", effects), ("skill.s", skills), ("mokepon.", creatures)]
            {
                for (index, fields) in all.iter().enumerate() {
                    writeln!(data, "{prefix}{index}.name=The {prefix}{index}").unwrap();
                    fields
                        .lines()
                        .for_each(|field| writeln!(data, "{prefix}{index}.{field}").unwrap());
                }
            }
            data
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_global_rejects: 64, ..Default::default() })]

    #[test]
    fn generated_games_play_as_in_the_general_engine(
        data in data(),
        seed: u64,
        first in prop_oneof![0..100u64, Just(u64::from(u32::MAX) - 20), Just(u64::MAX - 100)],
        count in 0..100u64,
        max_turns in 1..80u32,
        fix_terrain: bool,
    ) {
        let game = Loader::new(Source::new("generated", data)).load().unwrap().game;
        // A few games add up to more than a lane holds. Too many would fail the test.
        prop_assume!(Lanes::new(&game).is_ok());
        let terrain = game.terrain("rocks").ok().filter(|_| fix_terrain);
        let setup = Setup { terrain, max_turns: max_turns.try_into().ok(), ..Setup::default() };
        assert_same_battles(&game, &setup, seed, first..first + count);
    }
}

#[test]
fn the_classic_game_plays_as_in_the_general_engine() {
    let game = Game::classic();
    assert_same_battles(&game, &Setup::default(), 42, 0..5000);
    assert_same_battles(
        &game,
        &Setup::default().enemy(game.creature("Impike").unwrap()),
        1,
        0..500,
    );
}

#[test]
fn changed_costs_powers_and_durations_keep_the_vector_path() {
    let changes = [
        "skill.tackle.cost=37",
        "skill.bite.does=damage 137%",
        "effect.stunned.turns=150",
        "effect.bleeding.turns=31",
        "skill.tackle.does=damage 9999.99%",
    ];
    let loader = changes.into_iter().fold(Loader::new(bundled::CLASSIC), Loader::set);
    assert_same_battles(&loader.load().unwrap().game, &Setup::default(), 3, 0..500);
}

#[test]
fn a_games_own_formulas_keep_the_vector_path() {
    let damage = [
        "max(1, 2 * power * self.strength - floor(foe.defence / 2))",
        "power * self.strength - foe.defence / 3",
        "floor(floor(22 * power * self.strength * 40 / foe.defence) / 50) + 2",
        "power * self.strength^2 / (self.strength + foe.defence)",
        "power * (10 + 30 * (self.hp.max - self.hp) / self.hp.max) + mod(foe.dodge - 50, 7)",
        "round(power * abs(self.energy - foe.energy)) + ceil((foe.defence - 60) / 9)",
    ];
    let hit = [
        "self.accuracy / max(1, self.accuracy + foe.dodge)",
        "90% + (self.accuracy - 2 * foe.dodge) / 100",
        "min(95%, self.accuracy / foe.dodge)",
        "3/4",
    ];
    for (number, damage) in damage.into_iter().enumerate() {
        let changes = format!("formula.damage={damage}\nformula.hit={}", hit[number % hit.len()]);
        let loader = Loader::new(bundled::CLASSIC).patch(Source::new("change", changes));
        assert_same_battles(&loader.load().unwrap().game, &Setup::default(), 3, 0..300);
    }
}

#[test]
fn effects_whose_order_matters_act_oldest_first() {
    let changes = [
        "effect.stunned.onTurnEnd=heal 25 | lower defence 7",
        "effect.blinded.stacking=add",
        "effect.blinded.onTurnEnd=hurt amount | hurt 50% of dealt on foe",
    ];
    let game =
        changes.into_iter().fold(Loader::new(bundled::CLASSIC), Loader::set).load().unwrap().game;
    assert_same_battles(&game, &Setup::default(), 5, 0..3000);
}

#[test]
fn other_words_are_named_as_the_obstacle() {
    for (change, obstacle) in [
        ("battle.clock=cooldown", "the cooldown clock"),
        ("mokepon.owlet.traits=bleeding", "the traits of Owlet"),
        ("skill.bite.does=chance 50% damage 50%", "the skill Bite"),
        ("skill.aim.aimed=true", "the skill Aim"),
        ("effect.stunned.countdown=after-acting", "the effect Stunned"),
        ("effect.bleeding.turns=32", "the effect Bleeding"),
        ("formula.hit=if foe has stunned then 1 else 1/2", "formula.hit"),
        (
            "formula.damage=power * (floor(33554730 / (foe.defence + 100)) - 305033)",
            "formula.damage",
        ),
        ("formula.damage=power * self.hp^3", "formula.damage"),
        ("effect.stunned.turns=200", "this many instances of effects"),
        ("stat.accuracy.max=10000\nskill.bite.accuracy=99%", "numbers this large or this fine"),
    ] {
        let game =
            Loader::new(bundled::CLASSIC).patch(Source::new("change", change)).load().unwrap().game;
        assert_eq!(Lanes::new(&game).unwrap_err(), obstacle);
    }
}
