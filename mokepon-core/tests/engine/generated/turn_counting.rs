//! Who acts and what ages in a turn, and what a chooser can know of it, under any rules.

use std::sync::{Arc, Mutex};

use mokepon_core::play::BattleView;
use mokepon_core::rules::Clock;
use mokepon_core::*;
use proptest::prelude::*;

use super::any_rules::{for_each_action, load, scenario};
use super::{Played, play, stocked};
use crate::support::*;

/// All that the side to act, or a bot in its seat, can find out or do.
fn knowledge(
    game: &Game,
    battle: &Battle,
    dice: &SeededDice,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let shown = Arc::new(Mutex::new(None));
    let spy = Bot::custom("spy", {
        let shown = Arc::clone(&shown);
        move |game, battle, _| {
            *shown.lock().unwrap() = Some(battle.clone());
            battle.legal_actions(game).next().unwrap()
        }
    });
    let bots = [spy, Bot::new(Policy::Random), Bot::new(Policy::Greedy)];
    let choices = bots.map(|mut bot| bot.choose(game, battle, &mut dice.clone()));
    let view = serde_json::to_string(&BattleView::new(game, battle)).unwrap();
    let legal: Vec<Action> = battle.legal_actions(game).collect();
    (
        shown.lock().unwrap().take(),
        battle.as_seen().into_owned(),
        dice.clone(),
        choices,
        view,
        legal,
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_effect_on_the_bench_never_ages(scenario in scenario()) {
        for_each_action(&scenario, |game, Played { before, after, .. }| {
            for side in Side::BOTH {
                for (place, member) in after.bench(side).filter(|(_, member)| member.hp() > 0) {
                    let earlier = before.member(side, place).unwrap();
                    let lasting = |of: &Fighter| Vec::from_iter(of.effects().iter().copied().filter(|it| game[it.effect].stays_on_bench));
                    // Triggers may change the one that leaves.
                    if place != before.place(side) && place != after.place(side) || !game.is_elaborate() {
                        assert_eq!((member.hp(), lasting(member)), (earlier.hp(), lasting(earlier)));
                    }
                    assert!(place == before.place(side) || member == earlier);
                }
            }
        });
    }

    #[test]
    fn each_side_acts_at_most_once_a_turn_and_misses_its_action_only_by_a_faint((data, seed, picks) in scenario()) {
        let Some(game) = load(&data) else { return Ok(()) };
        let events: Vec<Event> = play(&game, &stocked(&game, 15), seed, &picks).0.into_iter().flat_map(|it| it.events).collect();
        for turn in events.split(|event| matches!(event, Event::TurnEnded { .. })) {
            let actors: Vec<Side> = turn.iter().filter_map(|event| match *event {
                Event::SkillUsed { side, .. } | Event::Stopped { side, .. } | Event::Passed { side, .. } | Event::Switched { side, replacement: false, .. } => Some(side),
                _ => None,
            }).collect();
            let has = |is_wanted: fn(&Event) -> bool| turn.iter().any(is_wanted);
            let (is_last, has_faint) = (has(|it| matches!(it, Event::Ended { .. })), has(|it| matches!(it, Event::Fainted { .. })));
            let due = match game.settings().clock {
                Clock::Cooldown => 1..=1,
                Clock::Speed if has_faint => 1..=2,
                _ => 2..=2,
            };
            prop_assert!(due.contains(&actors.len()) || is_last && actors.len() < *due.end(), "{turn:?}");
            prop_assert!(actors.len() < 2 || actors[0] != actors[1]);
        }
    }

    #[test]
    fn nothing_that_a_chooser_can_see_depends_on_the_other_sides_waiting_choice((data, seed, picks) in scenario()) {
        for_each_action(&(data + "\nbattle.clock=speed", seed, picks), |game, step| {
            if !step.after.has_waiting_choice() {
                return;
            }
            let mut all = step.before.legal_actions(game).filter(|it| !matches!(it, Action::Item(_))).map(|choice| {
                let (mut battle, mut dice, mut events) = (step.before.clone(), step.dice.clone(), Vec::new());
                battle.act(game, choice, &mut dice, &mut events).unwrap();
                assert_eq!(events, []);
                knowledge(game, &battle, &dice)
            });
            let first = all.next().unwrap();
            all.for_each(|other| assert_eq!(other, first));
        });
    }
}
