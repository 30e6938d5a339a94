//! How well some rules account for one logged battle.

use mokepon_engine::first_best;

use super::model::Rules;
use crate::replay::follow::{Cost, Depth, Off, Passage, Progress, Score, Search, Seating, Stage};
use crate::replay::read::LoggedBattle;
use crate::replay::{Fault, faults};

/// Far fewer than `replay` allows, since each battle is followed hundreds of times.
const MAX_STATES: usize = 400;
/// A broken rule counts as much as luck of one in e¹².
const NATS_A_RULE: f64 = 12.0;

/// A logged battle, and where it is from.
pub(in crate::diagnose) struct Case {
    pub file: usize,
    pub logged: LoggedBattle,
    seating: Seating,
}

impl Score {
    /// How unlikely the log is, as a natural logarithm.
    pub(in crate::diagnose) fn loss(self) -> f64 {
        f64::from(self.cost) * NATS_A_RULE / f64::from(Off::RULE) - self.likelihood
    }

    /// The same, and lower as wrong numbers near the right ones.
    pub(in crate::diagnose) fn smooth_loss(self) -> f64 {
        self.loss() + 4.0 * self.distance
    }
}

impl Case {
    /// Where the first lines leave open who fought, those that explain the most.
    pub fn new(file: usize, logged: LoggedBattle, rules: &Rules) -> Self {
        let mut seatings = logged.seatings(&rules.game).0;
        let reach = |seating: &Seating| {
            let stages = logged.stages((&rules.game, &rules.book), seating, None).into_iter();
            stages.map(|(_, stage)| Search::new(stage, MAX_STATES).run(Depth::Exact)).max()
        };
        let best = match seatings.len() {
            1 => 0,
            _ => first_best(seatings.iter().map(reach).enumerate()).unwrap_or(0),
        };
        Self { file, seating: seatings.swap_remove(best), logged }
    }

    /// The score of the best explanation that costs at most `ceiling`, if one is found.
    pub fn score(&self, rules: &Rules, ceiling: Cost) -> Option<Score> {
        self.search(rules, ceiling)?.score()
    }

    /// The best explanation, unless the log hides too much.
    pub fn explain<'a>(&'a self, rules: &'a Rules) -> Option<(Stage<'a>, Score, Vec<Passage>)> {
        let search = self.search(rules, Cost::MAX)?;
        let (score, history) = (search.score()?, search.history());
        Some((search.stage, score, history))
    }

    pub fn faults(&self, rules: &Rules) -> Vec<Fault> {
        self.explain(rules).map_or_else(Vec::new, |(stage, _, history)| faults(&stage, &history))
    }

    fn search<'a>(&'a self, rules: &'a Rules, mut ceiling: Cost) -> Option<Search<'a>> {
        let start = |(_, mut stage): (_, Stage<'a>)| {
            stage.quirks = &rules.quirks;
            let mut search = Search::new(stage, MAX_STATES);
            (search.run(Depth::Exact), search)
        };
        let mut runs: Vec<_> = self
            .logged
            .stages((&rules.game, &rules.book), &self.seating, None)
            .into_iter()
            .map(start)
            .collect();
        runs.sort_by_key(|&(progress, _)| std::cmp::Reverse(progress));
        let mut best: Option<(Score, Search)> = None;
        for (mut progress, mut search) in runs {
            if matches!(progress, Progress::Stuck(_)) {
                progress = search.run(Depth::UpTo(ceiling));
            }
            let is_better = |score: &Score| {
                score.cost <= ceiling
                    && best
                        .as_ref()
                        .is_none_or(|(best, _)| score.smooth_loss() < best.smooth_loss())
            };
            if let Some(score) =
                search.score().filter(|_| progress >= Progress::Unfinished).filter(is_better)
            {
                (ceiling, best) = (score.cost, Some((score, search)));
            }
        }
        best.map(|(_, search)| search)
    }
}
