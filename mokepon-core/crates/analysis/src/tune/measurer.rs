//! Measures the creatures' win rates with the variables at some values, as `balance` does.

use std::cell::Cell;
use std::time::Duration;

use mokepon_bots::{Bot, Policy, study};
use mokepon_engine::battle::Side;
use mokepon_engine::runner::{Forecast, Runner};
use mokepon_rules::game::CreatureId;

use super::request::TuneError;
use super::{TuneQuestion, variable};
use crate::balance::{BalanceQuestion, Estimate};
use crate::effort::Effort;
use crate::trial;

pub(super) struct Measurer<'a> {
    question: &'a TuneQuestion,
    runner: &'a dyn Runner,
    /// The battles of a matchup in the finest measurement.
    pub battles: u64,
    /// A creature's results for each battle of a matchup.
    results: f64,
    /// About how many measurements there will be, until the first has asked the runner's leave for all.
    runs: Cell<Option<f64>>,
}

impl<'a> Measurer<'a> {
    pub fn new(question: &'a TuneQuestion, runner: &'a dyn Runner, runs: usize) -> Self {
        let TuneQuestion { game, terms, bots, within, effort, .. } = question;
        let rivals = game.creatures().len().max(2) - 1;
        let places = if question.goes_by_lead() { 1 } else { terms.larger_team(game) };
        let results = (2 * rivals * game.terrains().len() * places) as f64;
        let runs = Cell::new(Some(runs as f64));
        let mut measurer = Self { question, runner, battles: u64::MAX, results, runs };
        // Quick policies can afford less noise, which lets the tuner stop nearer the edge.
        let fineness = |bot: &Bot| match bot.built_in() {
            Some(Policy::Random) => 13.0,
            Some(Policy::Greedy) => 8.0,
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

    /// Each creature's win rate, in the roster's order. `name` is what the progress calls it.
    pub fn read(
        &self,
        values: &[i64],
        seed: u64,
        battles: u64,
        name: &str,
    ) -> Result<Vec<Estimate>, TuneError> {
        let TuneQuestion { loader, variables, bots, terms, general, .. } = self.question;
        let game = &variable::load(loader, variables, values)?;
        let mut runner =
            Measurement { inner: self.runner, name, runs: self.runs.take(), learning: 0.0 };
        let learns = Side::BOTH.iter().any(|&side| bots[side].learns());
        let subject = learns.then(|| (game, terms.larger_team(game)));
        ((), runner.learning) = trial::timed(&runner, || Ok(study(subject, &runner)?))?;

        let mut question = BalanceQuestion::new(game.clone());
        question.versions[0].terms = terms.clone();
        (question.bots, question.effort, question.general) =
            (vec![bots.clone()], Effort::Battles(battles), *general);
        let report = question.answer(seed, &runner)?;
        let win = |id: CreatureId| {
            let standing =
                report.results[0].standing(&game[id].name).expect("every creature has fought");
            standing.as_lead.filter(|_| self.question.goes_by_lead()).unwrap_or(standing.win)
        };
        Ok(game.creatures().map(win).collect())
    }
}

/// The caller's runner during one measurement.
struct Measurement<'a> {
    inner: &'a dyn Runner,
    name: &'a str,
    /// The measurements that this one's forecast stands for. With none, it makes no forecast.
    runs: Option<f64>,
    /// The seconds of each that go on learning.
    learning: f64,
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
        self.inner.approve(Forecast {
            battles: runs * battles,
            seconds: runs * (seconds + self.learning),
        })
    }
}
