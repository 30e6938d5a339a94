//! Long work on a runner: its progress, its cost, and stopping it.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use mokepon_core::analysis::{
    Advisor, BalanceQuestion, BatchQuestion, Cancelled, Chance, Effort, Forecast, OddsQuestion,
    OneThread, RunError, Runner,
};
use mokepon_core::{Batch, Bot, Tally, bundled};
use mokepon_engine::runner::Task;

use super::*;

/// Counts what it is told, and cancels at `patience` reports. Its clock gains a second when read.
#[derive(Default)]
struct Watcher {
    patience: Option<u64>,
    longest_run: Option<f64>,
    units: AtomicU64,
    reports: AtomicU64,
    seconds: AtomicU64,
}

impl Runner for Watcher {
    fn advance(&self, units: u64) {
        self.units.fetch_add(units, Relaxed);
        self.reports.fetch_add(1, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.patience.is_some_and(|patience| self.reports.load(Relaxed) >= patience)
    }

    fn clock(&self) -> Option<Duration> {
        self.longest_run.map(|_| Duration::from_secs(self.seconds.fetch_add(1, Relaxed)))
    }

    fn approve(&self, forecast: Forecast) -> Result<(), String> {
        if Some(forecast.seconds) > self.longest_run { Err("too long".into()) } else { Ok(()) }
    }
}

fn impatient() -> Watcher {
    Watcher { patience: Some(3), ..Watcher::default() }
}

fn best_against_random() -> BySide<Bot> {
    BySide { player: Policy::Best.into(), enemy: Policy::Random.into() }
}

#[test]
fn of_several_failed_jobs_the_earliest_is_reported() {
    let fail = |_: &mut (), job: u64| match job % 7 {
        5 => Err(RunError::Refused(job.to_string())),
        _ => Ok(job),
    };
    let results = Task::begin(&OneThread, "jobs", 100).map(100, || (), fail);
    assert_eq!(results, Err(RunError::Refused("5".into())));
}

fn sample(
    game: &Game,
    bots: BySide<Bot>,
    setup: &Setup,
    battles: u64,
    runner: &dyn Runner,
) -> Result<Tally, RunError> {
    let mut question = BatchQuestion::new(setup.clone(), 0..battles);
    question.seats = bots.map(Into::into);
    Ok(question.answer(game, 1, runner)?.tally)
}

#[test]
fn progress_adds_up_to_the_battles_and_the_states() {
    let game = coin_toss(STUN_FIRST);
    let (setup, watcher) = (ann_and_bob(&game, &[]), Watcher::default());
    let odds = OddsQuestion::new(&game, setup.clone()).answer(|| 1, &watcher).unwrap();
    let Chance::Exact(odds) = odds.chance else { panic!("it is small enough to solve") };
    assert_eq!(watcher.units.swap(0, Relaxed), u64::from(odds.states));
    sample(&game, BySide::default(), &setup, 40_000, &watcher).unwrap();
    assert_eq!(watcher.units.load(Relaxed), 40_000);
}

#[test]
fn every_kind_of_long_work_can_be_cancelled() {
    let (game, cancelled) = (Game::classic(), Some(RunError::Cancelled(Cancelled)));
    let (setup, endless) = (matchup(&game, "Owlet", "Bubbore", &[]), Effort::Battles(u64::MAX));
    assert_eq!(OddsQuestion::new(&game, setup.clone()).answer(|| 1, &impatient()).err(), cancelled);
    let hint =
        Advisor::default().hint(&game, &start(&game, &setup), BySide::default(), &impatient());
    assert_eq!(hint, Err(Cancelled.into()));

    for bots in [BySide::default(), best_against_random()] {
        assert_eq!(
            sample(&game, bots.clone(), &setup, endless.most(), &impatient()).err(),
            cancelled
        );
        let mut question = BalanceQuestion::new(game.clone());
        question.focus_on("Owlet").unwrap();
        (question.bots, question.effort) = (vec![bots], endless);
        assert_eq!(question.answer(1, &impatient()).err(), cancelled);
    }
}

#[test]
fn long_battles_report_progress_a_few_at_a_time() {
    let game = coin_toss(&["stat.strength.default = 0", "battle.maxTurns = 1000000"]);
    let watcher = Watcher { patience: Some(1), ..Watcher::default() };
    sample(&game, BySide::default(), &Setup::default(), 99_999, &watcher).unwrap_err();
    assert_eq!(watcher.units.load(Relaxed), 16);
}

#[test]
fn a_forecast_changes_no_total_and_a_refusal_comes_after_a_few_battles() {
    let game = coin_toss(&[]);
    let (setup, effort) = (Setup::default(), Effort::Precision(0.01));
    let limited = |seconds| Watcher { longest_run: Some(seconds), ..Watcher::default() };
    let total =
        |runner: &dyn Runner| sample(&game, BySide::default(), &setup, effort.most(), runner);
    assert_eq!(total(&limited(1e9)).unwrap(), total(&OneThread).unwrap());
    let strict = limited(60.0);
    assert_eq!(total(&strict), Err(RunError::Refused("too long".into())));
    assert!(strict.units.load(Relaxed) < 100);
}

#[test]
fn best_over_all_terrains_needs_only_the_budget_of_the_largest() {
    let game = coin_toss(&[STUN_FIRST, &["battle.terrains = path | grass | water"]].concat());
    let mut setup = ann_and_bob(&game, &[]);
    let policies = BySide { player: Policy::Best, enemy: Policy::Random };
    let on = |terrain| exact_odds(&game, &setup.clone().terrain(terrain), policies, DEFAULT_BUDGET);
    let each: Vec<_> = game.terrains().map(|terrain| on(terrain).unwrap()).collect();
    let budget = each.iter().map(|odds| odds.states).max().unwrap();
    setup.terrain = None;
    let all = exact_odds(&game, &setup, policies, budget).unwrap();
    assert_near(all.win, each.iter().map(|odds| odds.win).sum::<f64>() / 3.0, 1e-9);
    assert_eq!(all.states, each.iter().map(|odds| odds.states).sum::<u32>());

    // Sampled, it plays the seed's own battles, and solves each terrain once.
    setup.max_turns = NonZeroU32::new(3);
    let bots = BySide { player: Bot::with_budget(Policy::Best, budget), enemy: Bot::default() };
    let sampled = sample(&game, bots, &setup, 900, &OneThread);
    let in_order = Batch::new(&game).bots(best_against_random()).tally(&setup, 1, 0..900);
    assert_eq!(sampled.unwrap(), in_order.unwrap());
}

#[test]
fn actions_that_set_off_many_effects_are_given_up_on_after_few_states() {
    let data = Source::new("busy", include_str!("../samples/busy-effects.game"));
    let (game, watcher) = (load(data, &[]), Watcher::default());
    let mut question = OddsQuestion::new(&game, matchup(&game, "Cr0", "Cr1", &[]));
    (question.budget, question.effort) = (200_000, Some(Effort::Battles(1)));
    let chance = question.answer(|| 1, &watcher).unwrap().chance;
    assert!(matches!(chance, Chance::Sampled { why: Unsolved::TooLarge { budget: 200_000 }, .. }));
    // A report comes with each 16,384 units of work, of which the whole budget has 6,400,000.
    assert!(watcher.reports.load(Relaxed) < 100, "{:?}", watcher.reports);
}

#[test]
fn choices_among_very_many_steps_use_up_the_budget() {
    let method = |steps: usize| {
        // It does no harm, so it is tried and never picked, and adds no state and no outcome.
        let tome = ["apply curse"].repeat(steps).join(" | ");
        let game = coin_toss(&[
            "stat.hp.default = 900",
            "effect.curse.name = Curse\neffect.curse.turns = 6\neffect.curse.stacking = separate",
            &format!("effect.curse.onTurnEnd = {}", ["lower energy 1"].repeat(steps).join(" | ")),
            &format!("skill.lance.does = {tome}\nskill.lance.cost = 0"),
            &format!("skill.tackle.does = {tome}\nskill.tackle.cost = 0"),
            &format!("skill.stun.does = {tome}\nskill.stun.cost = 0"),
            "mokepon.ann.skills = Jab | Lance | Tackle | Stun",
            "mokepon.bob.skills = Jab | Lance | Tackle | Stun",
            "battle.maxTurns = 100000",
            "skill.jab.does = damage 50%",
        ]);
        let policies = BySide { player: Policy::Greedy, enemy: Policy::Greedy };
        exact_odds(&game, &ann_and_bob(&game, &[]), policies, 70_000).map(|odds| odds.states)
    };
    assert_eq!(method(1), Ok(2 * 180 * 180));
    assert_eq!(method(32), Err(Unsolved::TooLarge { budget: 70_000 }));
}

#[test]
fn a_tool_in_hand_is_named_as_the_obstacle_to_the_vector_path() {
    let gear = load(bundled::GEAR, &[]);
    let armed =
        start(&gear, &matchup(&gear, "Woodsman", "Pebblit", &[])).inventory(Side::Player).clone();
    let game = load(bundled::GEAR, &["mokepon.woodsman.carries =", "mokepon.delver.carries ="]);
    let (batch, mut setup) = (Batch::new(&game), Setup::default());
    assert_eq!(batch.vector_obstacle(&setup), None);
    setup.inventories.player = armed;
    assert_eq!(batch.vector_obstacle(&setup), Some("a tool in hand"));
}

#[test]
fn learning_can_be_cancelled() {
    let game = Game::classic();
    let bots = BySide::from_fn(|_| Policy::Strong.into());
    let run = sample(&game, bots, &Setup::default(), 1, &impatient());
    assert_eq!(run, Err(Cancelled.into()));
}

#[test]
fn a_matchup_that_is_solved_and_then_sampled_is_solved_once() {
    let game = coin_toss(&["stat.hp.default = 300"]);
    let units = |max_turns| {
        let mut question = OddsQuestion::new(&game, ann_and_bob(&game, &[]));
        question.bots = BySide::from_fn(|_| Policy::Perfect.into());
        (question.setup.max_turns, question.effort) =
            (NonZeroU32::new(max_turns), Some(Effort::Battles(10)));
        let watcher = Watcher::default();
        let is_exact = matches!(question.answer(|| 1, &watcher).unwrap().chance, Chance::Exact(_));
        (is_exact, watcher.units.into_inner())
    };
    let (true, states) = units(1000) else { panic!("it is not exact") };
    assert_eq!(units(50), (false, states + 10));
}
