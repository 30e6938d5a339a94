use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Battle, Loader, SeededDice, Source, bundled};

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
        let lanes = Lanes { level, ..Lanes::new(game).unwrap() };
        lanes.play(game, setup, seed, battles.clone(), |number, ending, turns| {
            played.push((number, ending, turns))
        });
        played.sort_by_key(|&(number, ..)| number);
        assert_eq!(played, expected, "at {level:?}");
    }
}

fn effect() -> impl Strategy<Value = String> {
    let factor = |percents| {
        prop::option::of(prop::sample::select(percents).prop_map(|p: &str| p.to_owned()))
    };
    let stacking = prop::sample::select(&["separate", "refresh", "add"][..]);
    let modifiers = (
        factor(&["0%", "1/3", "50%", "75%", "150%"][..]),
        factor(&["10%", "50%", "2/3", "100%"][..]),
    );
    (prop_oneof![1..5, 1..32], stacking, modifiers, prop::option::of(0..150)).prop_map(|(turns, stacking, (dealt, miss), bleed)| {
        let bleed = bleed.map(|power| format!("damage {power}%"));
        let [dealt, miss, bleed] = [dealt, miss, bleed].map(Option::unwrap_or_default);
        format!("turns={turns}\nstacking={stacking}\ndamageDealt={dealt}\nmissChance={miss}\nonTurnEnd={bleed}")
    })
}

fn skill() -> impl Strategy<Value = String> {
    let strike = (any::<bool>(), prop::option::of(0..400), prop::option::of(0..4)).prop_map(
        |(aimed, power, effect)| {
            let steps = [
                power.map(|power| format!("damage {power}%")),
                effect.map(|effect| format!("apply e{effect}")),
            ];
            format!("aimed={aimed}\ndoes={}", steps.map(Option::unwrap_or_default).join("|"))
        },
    );
    let raise = (prop::sample::select(&rules::RAISABLE[..]), 0..20, 0..30)
        .prop_map(|(stat, low, more)| format!("does=raise {stat} {low}..{}", low + more));
    (-5..12, prop_oneof![2 => strike, 1 => raise])
        .prop_map(|(cost, rest)| format!("cost={cost}\n{rest}"))
}

fn creature() -> impl Strategy<Value = String> {
    let skills = prop::sample::subsequence(
        (0..8).map(|skill| format!("s{skill}")).collect::<Vec<_>>(),
        1..7,
    )
    .prop_shuffle();
    let kind = prop::sample::select(&["NORMAL", "FIRE", "ICE"][..]);
    (1..1000, prop::array::uniform5(0..101u16), skills, kind).prop_map(
        |(hp, [energy, strength, accuracy, defence, dodge], skills, kind)| {
            let (defence, skills) = (defence.max(1), skills.join("|"));
            format!("hp={hp}\nenergy={energy}\nstrength={strength}\naccuracy={accuracy}\ndefence={defence}\ndodge={dodge}\nskills={skills}\ntype={kind}")
        },
    )
}

fn data() -> impl Strategy<Value = String> {
    use prop::collection::vec;
    (vec(effect(), 4), vec(skill(), 8), vec(creature(), 1..6)).prop_map(
        |(effects, skills, creatures)| {
            let mut data = String::new();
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
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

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
    ];
    let loader = changes.into_iter().fold(Loader::new(bundled::CLASSIC), Loader::set);
    assert_same_battles(&loader.load().unwrap().game, &Setup::default(), 3, 0..500);
}

#[test]
fn other_words_are_named_as_the_obstacle() {
    for (change, obstacle) in [
        ("battle.clock=cooldown", "the cooldown clock"),
        ("mokepon.owlet.traits=bleeding", "the traits of Owlet"),
        ("skill.bite.does=damage 50% | damage 50%", "the skill Bite"),
        ("skill.aim.aimed=true", "the skill Aim"),
        ("effect.stunned.countdown=after-acting", "the effect Stunned"),
        ("effect.bleeding.turns=32", "the effect Bleeding"),
        ("skill.bite.does=damage 9999.99%", "numbers this large or this fine"),
    ] {
        let game = Loader::new(bundled::CLASSIC).set(change).load().unwrap().game;
        assert_eq!(Lanes::new(&game).unwrap_err(), obstacle);
    }
}
