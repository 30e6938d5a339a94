//! Generated creatures, effect lengths and actions under the classic rules.

use mokepon_core::replay::Verdict;
use mokepon_core::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::data::{classic_data, load};
use super::{Played, play, stocked};
use crate::replay::{check, check_all, printed};
use crate::support::*;

prop_compose! {
    fn scenario()(data in classic_data(), seed: u64, picks in vec(any::<u8>(), 1..30), max_turns in 1..30u32) -> (String, u64, Vec<u8>, u32) {
        (data, seed, picks, max_turns)
    }
}

fn played(
    (data, seed, picks, max_turns): &(String, u64, Vec<u8>, u32),
) -> (Game, Vec<Played>, String) {
    let game = load(data);
    let (played, log) = play(&game, &stocked(&game, *max_turns), *seed, picks);
    (game, played, log)
}

fn ends_turn(step: &Played) -> bool {
    step.events.iter().any(|event| matches!(event, Event::TurnEnded { .. }))
}

fn counts_down(step: &Played) -> bool {
    step.events.iter().any(|event| matches!(event, Event::EffectChanged { countdown: true, .. }))
}

/// Whether a log is lawful, found without the checker: by trying every outcome of every action.
fn is_printed_by_some_battle(game: &Game, start: &Battle, log: &str) -> bool {
    let words = |text: &str| {
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(|line| format!("{line}\n"))
            .collect::<String>()
    };
    let log = words(log);
    let (mut open, mut tried) = (Vec::new(), std::collections::BTreeSet::new());
    for terrain in game.terrains() {
        let mut setup = stocked(game, start.max_turns())
            .player(start.creatures().player)
            .enemy(start.creatures().enemy);
        setup.terrain = Some(terrain);
        let battle = Battle::start(game, &setup, &mut ScriptedDice::default(), &mut ());
        open.extend(log.split_once('\n').map(|(_, rest)| (battle, rest)));
    }
    while let Some((battle, rest)) = open.pop() {
        if battle.ending().is_some() && rest.is_empty() {
            return true;
        }
        if !tried.insert((battle.position(), rest.len())) {
            continue;
        }
        for outcome in
            battle.legal_actions(game).flat_map(|action| battle.outcomes(game, action).unwrap())
        {
            let said = words(&Narrator::new(game, &battle).log(&outcome.events));
            open.extend(rest.strip_prefix(&said).map(|rest| (outcome.battle, rest)));
        }
    }
    false
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_effect_of_n_turns_is_counted_down_at_exactly_n_turn_ends(scenario in scenario()) {
        let (game, played, _) = played(&scenario);
        // Each instance, with the turn ends that it has seen.
        let mut ages: BySide<Vec<(EffectId, u16)>> = BySide::default();
        for step in &played {
            for event in &step.events {
                if let Event::EffectApplied { side, effect, .. } = *event {
                    ages[side].push((effect, 0));
                }
            }
            for side in Side::BOTH {
                ages[side].iter_mut().for_each(|(_, age)| *age += u16::from(ends_turn(step)));
                ages[side].retain(|&(effect, age)| age < game[effect].amount);
                let left: Vec<_> = ages[side].iter().map(|&(effect, age)| (effect, game[effect].amount - age)).collect();
                prop_assert_eq!(left, step.after.fighter(side).effects().iter().map(|on| (on.effect, on.amount)).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn bleeding_hurts_exactly_twice_unless_the_battle_ends_first(mut scenario in scenario()) {
        scenario.0 += "effect.bleeding.turns=2";
        let (game, played, _) = played(&scenario);
        let bleeding = game.effect("bleeding").unwrap();
        for side in Side::BOTH {
            let (mut cuts, mut bleeds) = (0, 0);
            for step in &played {
                for event in &step.events {
                    cuts += u16::from(matches!(*event, Event::EffectApplied { side: on, effect, .. } if on == side && effect == bleeding));
                    bleeds += u16::from(matches!(*event, Event::Damaged { side: on, cause: Cause::Effect { .. }, .. } if on == side));
                }
                let owed: u16 = step.after.fighter(side).effects().iter().filter(|on| on.effect == bleeding).map(|on| on.amount).sum();
                if step.after.ending().is_none() {
                    prop_assert_eq!(bleeds + owed, 2 * cuts);
                }
                prop_assert!(bleeds <= 2 * cuts);
            }
        }
    }

    #[test]
    fn items_and_knock_outs_count_nothing_down(scenario in scenario()) {
        for step in played(&scenario).1 {
            let knock_out = step.after.ending().is_some_and(|ending| ending != Ending::Draw);
            if matches!(step.action, Action::Item(_)) || knock_out {
                prop_assert!(!counts_down(&step) && step.after.turn() == step.before.turn());
                for side in Side::BOTH {
                    prop_assert!(step.after.fighter(side).effects().starts_with(step.before.fighter(side).effects()));
                }
            }
        }
    }

    #[test]
    fn a_stun_on_its_last_turn_still_halves_bleeding(strength in 0..=100u16, defence in 20..=100u16, left in 1..4u16, bleeder_is_player: bool) {
        let bleeder = if bleeder_is_player { Side::Player } else { Side::Enemy };
        let mut fight = Fight::classic("Ironshell", "Ironshell")
            .with_stat(bleeder.other(), Stat::Strength, strength)
            .with_stat(bleeder, Stat::Defence, defence)
            .with_effect(bleeder, "bleeding", left)
            .with_effect(bleeder.other(), "stunned", 1);
        prop_assert_eq!(280 - fight.wait().wait().hp(bleeder), strength * 50 / (4 * defence));
        prop_assert_eq!(fight.effects(bleeder.other()), []);
    }

    #[test]
    fn a_limit_of_n_turns_plays_exactly_n(scenario in scenario()) {
        let (_, played, log) = played(&scenario);
        let (limit, last) = (scenario.3, &played.last().unwrap().after);
        let whole_turns = played.iter().filter(|step| ends_turn(step)).count() as u32;
        if last.ending() == Some(Ending::Draw) {
            let ending = format!("Nobody fainted in {limit} turns.\nDraw\n");
            prop_assert!(whole_turns == limit && last.turn() == limit && log.ends_with(&ending));
        } else {
            prop_assert!(whole_turns < limit && last.turn() == whole_turns + 1);
        }
    }

    #[test]
    fn any_battle_replays_as_ok_from_its_text_alone(scenario in scenario()) {
        let (game, played, log) = played(&scenario);
        let report = check(&game, &log);
        prop_assert_eq!(report.verdict, Verdict::Ok);
        prop_assert!(report.terrains.contains(&played[0].before.terrain()));
        prop_assert_eq!(printed(&game, &report, false), log);
    }

    #[test]
    fn a_changed_figure_or_dropped_line_is_accepted_only_if_the_result_is_lawful(
        scenario in scenario(),
        place: prop::sample::Index,
        change in prop::option::of(prop_oneof![Just(1u32), 1..200u32]),
    ) {
        let (game, played, log) = played(&scenario);
        let mut lines: Vec<String> = log.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect();
        let hits: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].starts_with("\tHit ")).collect();
        match change.filter(|_| !hits.is_empty()) {
            None => _ = lines.remove(place.index(lines.len())),
            Some(change) => {
                let line = &mut lines[*place.get(&hits)];
                let damage: u32 = line.split(' ').find_map(|word| word.parse().ok()).unwrap();
                *line = line.replace(&format!(" {damage} "), &format!(" {} ", damage ^ change));
            }
        }
        let tampered = lines.join("\n");
        let accepted = matches!(&check_all(&game, tampered.as_bytes())[..], [Ok(report)] if report.verdict == Verdict::Ok);
        let lawful = tampered.starts_with("Player chose") && is_printed_by_some_battle(&game, &played[0].before, &tampered);
        prop_assert_eq!(accepted, lawful);
    }
}

#[test]
fn whole_number_damage_equals_the_floating_point_formula_at_the_classic_powers() {
    let mut fight = Fight::classic("Impike", "Owlet");
    let Some(&Event::Damaged { sum: Some(mut sum), .. }) = fight.act("Lance", &[HIT]).events.get(4)
    else {
        panic!()
    };
    let fraction = |pair: [u32; 2]| pair.try_into().unwrap();
    for (power, multiplier) in
        [[1, 2], [1, 1], [2, 1]].into_iter().flat_map(|power| [(power, [1, 1]), (power, [1, 2])])
    {
        for (strength, defence) in
            (0..=100).flat_map(|strength| (1..=100).map(move |defence| (strength, defence)))
        {
            (sum.power, sum.dealt, sum.strength, sum.defence) =
                (fraction(power), fraction(multiplier), strength, defence);
            let float = sum.power.to_f64() * f64::from(strength) * 50.0 / f64::from(defence)
                * sum.dealt.to_f64();
            assert_eq!(sum.total(), float as u32, "{sum}");
        }
    }
}
