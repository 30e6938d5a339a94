//! Measures the creatures' win rates with the variables at some values, as `balance` does.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use mokepon_bots::{Bot, Lessons, Policy};
use mokepon_engine::Z;
use mokepon_engine::runner::{Forecast, Runner};
use mokepon_rules::game::{CreatureId, Game};

use super::TuneQuestion;
use super::request::TuneError;
use super::stairs::Duels;
use super::variable::{self, Variable};
use crate::balance::{BalanceQuestion, Estimate};
use crate::effort::Effort;

/// While tuning, `strong` learns anew once a variable has moved by this much of its scale. Until then
/// what differs between two rounds is the variables' doing, and no luck of learning.
const STALE: f64 = 0.04;

/// What a measurement is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To be reported, so it is just what `balance` gives. The progress calls it by this name.
    Report(&'static str),
    Round(u32),
    /// To find a slope. A creature's own numbers then call for no new learning, however far they turn.
    Probe,
}

/// What a measurement found.
#[derive(Clone)]
pub(super) struct Reading {
    /// Each creature's score, in the roster's order.
    pub wins: Vec<Estimate>,
    pub duels: Option<Duels>,
    pub caveat: Option<String>,
}

pub(super) struct Measurer<'a> {
    pub question: &'a TuneQuestion,
    /// That of the reports.
    pub seed: u64,
    runner: &'a dyn Runner,
    /// The battles of a matchup in the finest measurement.
    pub battles: u64,
    /// A creature's results for each battle of a matchup.
    results: f64,
    /// About how many measurements there will be, until the first has asked the runner's leave for all.
    runs: Cell<Option<f64>>,
    /// The latest values that `strong` has learnt, with their game and those lessons.
    learnt: RefCell<Option<(Vec<i64>, Game, Lessons)>>,
}

impl<'a> Measurer<'a> {
    pub fn new(question: &'a TuneQuestion, seed: u64, runner: &'a dyn Runner, runs: usize) -> Self {
        let TuneQuestion { game, terms, bots, within, effort, .. } = question;
        let rivals = game.creatures().len().max(2) - 1;
        let places = if question.goes_by_lead() { 1 } else { terms.larger_team(game) };
        let results = (2 * rivals * game.terrains().len() * places) as f64;
        let (runs, learnt) = (Cell::new(Some(runs as f64)), RefCell::default());
        let mut measurer =
            Self { question, seed, runner, battles: u64::MAX, results, runs, learnt };
        // Quick policies can afford less noise, which lets the tuner stop nearer the edge.
        let fineness = |bot: &Bot| match bot.built_in() {
            Some(Policy::Random) => 13.0,
            Some(Policy::Greedy) => 8.0,
            // Its learning has more noise than this, which further battles would not lessen.
            Some(Policy::Strong) => 3.0,
            _ => 6.0_f64,
        };
        let fineness = fineness(&bots.player).min(fineness(&bots.enemy));
        measurer.battles =
            effort.map_or_else(|| measurer.battles_for(within / fineness), Effort::most);
        measurer
    }

    /// The battles of a matchup that give a win rate this standard error, up to the finest.
    pub fn battles_for(&self, noise: f64) -> u64 {
        ((0.25 / (noise * noise * self.results)).ceil() as u64).clamp(1, self.battles.max(1))
    }

    /// The standard error of a win rate, at most.
    pub fn noise(&self, battles: u64) -> f64 {
        0.5 / (battles as f64 * self.results).sqrt()
    }

    /// How far off a win rate may be for the luck of learning, which no tuning can take away. That is
    /// what its interval has beyond the dice. Half is left for whoever measures next.
    pub fn luck(&self, win: Estimate, battles: u64) -> f64 {
        let (bots, all, dice) = (&self.question.bots, win.margin(), Z * self.noise(battles));
        let learning = (all * all - dice * dice).max(0.0).sqrt();
        if bots.player.learns() || bots.enemy.learns() { learning / 2.0 } else { 0.0 }
    }

    /// What the check allows for that. With too few battles, the dice could pass for it.
    pub fn slack(&self, win: Estimate) -> f64 {
        let is_fine = Z * self.noise(self.battles) <= self.question.within;
        if is_fine { self.luck(win, self.battles) } else { 0.0 }
    }

    pub fn read(
        &self,
        values: &[i64],
        battles: u64,
        purpose: Purpose,
    ) -> Result<Reading, TuneError> {
        let TuneQuestion { loader, variables, bots, terms, general, .. } = self.question;
        let game = &variable::load(loader, variables, values)?;
        // All rounds have the same dice, so that what differs between two is the variables' doing.
        let (name, seed) = match purpose {
            Purpose::Report(name) => (name.to_owned(), self.seed),
            Purpose::Round(number) => (format!("round {number}"), !self.seed),
            Purpose::Probe => ("a probe".to_owned(), !self.seed),
        };
        let (runs, started) = (self.runs.take(), self.runner.clock());
        let runner = Measurement { inner: self.runner, name, runs, started };
        let lessons = self.lessons(values, game, purpose);
        let bots = bots.clone().map(|bot| bot.with_lessons(&lessons));

        let mut question = BalanceQuestion::new(game.clone());
        question.versions[0].terms = terms.clone();
        (question.bots, question.effort, question.general) =
            (vec![bots], Effort::Battles(battles), *general);
        let results = question.answer(seed, &runner)?.results.remove(0);
        let win = |id: CreatureId| {
            let standing = results.standing(&game[id].name).expect("every creature has fought");
            standing.as_lead.filter(|_| self.question.goes_by_lead()).unwrap_or(standing.score)
        };
        let wins = game.creatures().map(win).collect();
        let duels = (terms.larger_team(game) == 1).then(|| Duels::of(game, &results.cells));
        Ok(Reading { wins, duels: duels.flatten(), caveat: results.caveat })
    }

    fn lessons(&self, values: &[i64], game: &Game, purpose: Purpose) -> Lessons {
        let TuneQuestion { variables, bots, .. } = self.question;
        let is_near = |((variable, &now), &then): ((&Variable, &i64), &i64)| {
            purpose == Purpose::Probe && variable.owner().is_some()
                || now.abs_diff(then) as f64 <= STALE * variable.scale(then)
        };
        let own =
            if bots.enemy.learns() && !bots.player.learns() { &bots.enemy } else { &bots.player };
        let lessons = match (purpose, &*self.learnt.borrow()) {
            (Purpose::Report(_), _) => own.lessons().clone(),
            (_, Some((then, old, lessons)))
                if variables.iter().zip(values).zip(then).all(is_near) =>
            {
                return lessons.lent(old, game);
            }
            // The check must not go by a learning that was tuned on.
            _ => own.lessons().others(0),
        };
        if purpose != Purpose::Probe {
            self.learnt.replace(Some((values.to_vec(), game.clone(), lessons.clone())));
        }
        lessons
    }
}

/// The caller's runner during one measurement.
struct Measurement<'a> {
    inner: &'a dyn Runner,
    name: String,
    /// The measurements that this one's forecast stands for. With none, it makes no forecast.
    runs: Option<f64>,
    /// All from then until its forecast, which is mostly learning, is needed for each.
    started: Option<Duration>,
}

impl Runner for Measurement<'_> {
    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        self.inner.on_each_thread(work);
    }

    fn begin(&self, unit: &str, total: u64) {
        self.inner.begin(&format!("{unit} of {}", self.name), total);
    }

    fn advance(&self, units: u64) {
        self.inner.advance(units);
    }

    fn end(&self) {
        self.inner.end();
    }

    fn is_cancelled(&self) -> bool {
        self.inner.is_cancelled()
    }

    fn clock(&self) -> Option<Duration> {
        self.runs.and_then(|_| self.inner.clock())
    }

    fn approve(&self, Forecast { battles, seconds }: Forecast) -> Result<(), String> {
        let runs = self.runs.unwrap_or(1.0);
        let spent =
            self.inner.clock().unwrap_or_default().saturating_sub(self.started.unwrap_or_default());
        self.inner.approve(Forecast {
            battles: runs * battles,
            seconds: runs * (seconds + spent.as_secs_f64()),
        })
    }
}
