//! What holds under any rules: the classic ones, the packs, and sets made from the whole vocabulary.

use mokepon_core::record::{Record, Recorder};
use mokepon_core::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::data::{any_data, classic_data};
use super::elaborate::elaborate_data;
use super::{Played, pick, play, stocked};
use crate::support::*;

fn data() -> impl Strategy<Value = String> {
    let packs = prop::sample::select(bundled::PACKS).prop_map(|pack| pack.text.to_owned());
    prop_oneof![1 => classic_data(), 1 => packs, 3 => any_data(), 3 => elaborate_data()]
}

/// The game, unless its data is refused, which must then be with a place and a reason.
pub fn load(data: &str) -> Option<Game> {
    match Loader::new(Source::new("generated", data)).check() {
        Ok(loaded) => Some(loaded.game),
        Err(error) => {
            let mut errors = error
                .diagnostics
                .iter()
                .filter(|diagnostic| diagnostic.severity == Severity::Error)
                .peekable();
            assert!(errors.peek().is_some() && data.contains("skill.s0.says={"), "{error}");
            assert!(
                errors.all(|error| !error.places.is_empty() && error.help.is_some()),
                "{error}"
            );
            None
        }
    }
}

prop_compose! {
    pub fn scenario()(data in data(), seed: u64, picks in vec(any::<u8>(), 1..30)) -> (String, u64, Vec<u8>) {
        (data, seed, picks)
    }
}

pub fn for_each_action(
    (data, seed, picks): &(String, u64, Vec<u8>),
    check: impl Fn(&Game, &Played),
) {
    if let Some(game) = load(data) {
        play(&game, &stocked(&game, 15), *seed, picks).0.iter().for_each(|step| check(&game, step));
    }
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn only_formulas_fell_both_and_stats_stay_in_range(scenario in scenario()) {
        for_each_action(&scenario, |game, Played { after, .. }| {
            let standing: Vec<Side> = Side::BOTH.into_iter().filter(|&side| after.fighter(side).hp() > 0).collect();
            let alone = if after.is_replacing() { after.to_act().map(Side::other) } else { after.ending().and_then(Ending::winner) };
            let have_both_fallen = standing.is_empty() && game.is_elaborate();
            assert!(have_both_fallen || standing == alone.map_or(Side::BOTH.to_vec(), |side| vec![side]));
            assert!(alone.is_none_or(|side| after.reserves(side.other()).next().is_some() == after.is_replacing()));
            for (_, fighter) in Side::BOTH.into_iter().flat_map(|side| after.team(side)) {
                for stat in game.own_stats() {
                    assert!((game[stat].min..=after.own_max(game, fighter, stat)).contains(&fighter.own_stat(game, stat)));
                }
                let start = game[fighter.creature()].stats_on(after.terrain());
                for stat in Stat::ALL {
                    let most = if stat.is_pool() { start[stat] } else { game.settings().stat_caps[stat] };
                    assert!((u16::from(stat == Stat::Defence)..=most).contains(&fighter.stats()[stat]), "{stat}");
                }
            }
        });
    }

    #[test]
    fn the_listed_actions_are_exactly_the_accepted_ones_and_a_refusal_changes_nothing(scenario in scenario()) {
        for_each_action(&scenario, |game, step| {
            let listed: Vec<Action> = step.after.legal_actions(game).collect();
            let switches = (1..).map_while(TeamPlace::numbered).map(Action::Switch);
            for action in game.skills().map(Action::Skill).chain(game.items().map(Action::Item)).chain([Action::Pass]).chain(switches) {
                let (mut battle, mut dice, mut events) = (step.after.clone(), step.dice.clone(), Vec::new());
                let accepted = battle.act(game, action, &mut dice, &mut events).is_ok();
                assert_eq!(accepted, listed.contains(&action));
                assert!(accepted || (battle == step.after && dice == step.dice && events.is_empty()));
            }
        });
    }

    #[test]
    fn outcome_probabilities_sum_to_one_and_include_what_the_dice_gave(scenario in scenario()) {
        for_each_action(&scenario, |game, step| {
            // Generated triggers can branch without end, so only the actions of a sane size are summed.
            let enough = 3000 / step.events.len().max(1);
            let outcomes: Vec<Outcome> = step.before.outcomes(game, step.action).unwrap().take(enough).collect();
            if outcomes.len() < enough {
                let total: f64 = outcomes.iter().map(|outcome| outcome.probability).sum();
                let for_solvers: f64 = successors(game, &step.before, step.action).iter().map(|(probability, _)| probability).sum();
                assert!((total - 1.0).abs() < 1e-12 && (for_solvers - 1.0).abs() < 1e-12);
                assert!(outcomes.iter().any(|outcome| outcome.battle == step.after && outcome.events == step.events));
            }
        });
    }

    #[test]
    fn a_saved_and_restored_battle_goes_on_identically(scenario in scenario()) {
        for_each_action(&scenario, |game, step| {
            let mut battle = Battle::from_state(game, &through_json(&step.before.state(game))).unwrap();
            let (mut dice, mut events) = (through_json(&step.dice), Vec::new());
            battle.act(game, through_json(&step.action), &mut dice, &mut events).unwrap();
            assert_eq!((&battle, &events), (&step.after, &through_json(&step.events)));
            assert_eq!(Battle::from_state(game, &battle.state(game)).as_ref(), Ok(&battle));
        });
    }

    #[test]
    fn playing_out_is_the_random_policy_one_action_at_a_time(scenario in scenario()) {
        let Some(game) = load(&scenario.0) else { return Ok(()) };
        let (setup, mut dice, mut events) = (stocked(&game, 15), SeededDice::new(scenario.1, 0), Vec::new());
        let mut battle = Battle::start(&game, &setup, &mut dice, &mut events);
        while let Some(action) = battle.random_action(&game, &mut dice) {
            battle.act(&game, action, &mut dice, &mut events).unwrap();
        }
        prop_assert_eq!(simulate(&game, &setup, scenario.1, 0), Narrator::new(&game, &battle).log(&events));
    }

    #[test]
    fn any_rules_are_refused_or_play_to_an_end_and_replay_from_their_record((data, seed, picks) in scenario()) {
        let Some(game) = load(&data) else { return Ok(()) };
        let (mut recorder, mut taken) = (Recorder::start(&game, &stocked(&game, 20), seed, 0), Vec::new());
        while let Some(action) = pick(&game, recorder.battle().unwrap(), &picks, &taken) {
            recorder.act(&game, action).unwrap();
            prop_assert_eq!(recorder.report().told(&game, true).is_empty(), recorder.battle().unwrap().has_waiting_choice());
            taken.push(action);
        }
        let record = Record::from_json(&recorder.record().to_json()).unwrap();
        let rerun = record.rerun(&record.loader().load().unwrap().game, |_| {}).unwrap();
        prop_assert!(recorder.to_act().is_none());
        prop_assert_eq!((rerun.difference, rerun.recorder.battle()), (None, recorder.battle()));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_bots_play_rules_with_formulas_by_the_rules(data in elaborate_data(), seed: u64) {
        let Some(game) = load(&data) else { return Ok(()) };
        let (mut bots, mut dice) = ([Policy::Greedy, Policy::Search].map(Bot::new), SeededDice::new(seed, 0));
        let setup = Setup { max_turns: 3.try_into().ok(), ..Setup::default() };
        let mut battle = Battle::start(&game, &setup, &mut dice, &mut ());
        while let Some(side) = battle.to_act() {
            let action = bots[side as usize].choose(&game, &battle, &mut dice).unwrap();
            prop_assert_eq!(battle.act(&game, action, &mut dice, &mut ()), Ok(()));
        }
    }
}
