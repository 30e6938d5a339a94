//! How well some rules account for one logged battle.

use std::cell::Cell;

use mokepon_engine::battle::Lineup;
use mokepon_engine::first_best;
use mokepon_replay::follow::{Cost, Leniency, Off, Reach, Ruleset, Score, Search};
use mokepon_replay::read::LoggedBattle;
use mokepon_replay::{Fault, faults};
use mokepon_rules::sorted::sorted;

/// Far fewer than `replay` allows, since each battle is followed hundreds of times.
pub(crate) const MAX_STATES: usize = 400;

/// The lines of some eight turns.
const OPENING: usize = 32;

/// A broken rule counts as much as luck of one in e¹², so that one wrong line pays for a change of rule.
const NATS_A_RULE: f64 = 12.0;

/// How unlikely an explanation's departures are, as a natural logarithm. It falls as wrong numbers
/// near the right ones.
pub(super) fn flaws(score: Score) -> f64 {
    f64::from(score.cost) * NATS_A_RULE / f64::from(Off::RULE) + 4.0 * score.distance
}

/// A logged battle, and where it is from.
#[derive(Clone)]
pub(crate) struct Case {
    /// Its file's place among the logs, and that file's name.
    pub file: (usize, String),
    pub logged: LoggedBattle,
    /// How often the logs have these very lines. They are evidence only once.
    pub copies: usize,
    /// Whether the program crashed in this battle or in a later one of its file.
    pub has_crashed: bool,
    lineup: Lineup,
    /// What following it has taken since this was last read.
    pub(super) work: Cell<usize>,
}

impl Case {
    /// Where the first lines leave open who fought, those that explain the most.
    pub fn new(file: (usize, String), logged: LoggedBattle, rules: &Ruleset) -> Self {
        let mut lineups = logged.lineups(&rules.game).0;
        let reach =
            |lineup| logged.searches(rules, lineup, None, MAX_STATES).map(|it| it.progress).max();
        let contenders = lineups.iter().filter(|_| lineups.len() > 1);
        let best = first_best(contenders.map(reach).enumerate()).unwrap_or(0);
        let (lineup, work) = (lineups.swap_remove(best), Cell::new(0));
        Self { file, lineup, logged, copies: 0, has_crashed: false, work }
    }

    /// Its first lines alone, which are quick to try and show most faults that are common.
    pub fn opening(&self) -> Self {
        let mut logged = self.logged.clone();
        let mut told = logged.lines.iter().enumerate().filter(|(_, line)| !line.is_foreign);
        logged.lines.truncate(told.nth(OPENING).map_or(usize::MAX, |(at, _)| at));
        Self { logged, work: Cell::new(0), ..self.clone() }
    }

    /// Its file and its first line.
    pub fn place(&self) -> (usize, usize) {
        (self.file.0, self.logged.first_line)
    }

    pub fn is_lawful(&self, rules: &Ruleset) -> bool {
        self.search(rules, 0).is_some()
    }

    /// Whether it is lawful on the plainest ground that it can have been fought on.
    pub fn fits_plain_ground(&self, rules: &Ruleset) -> bool {
        let mut searches = self.logged.searches(rules, &self.lineup, None, MAX_STATES);
        searches.next().is_some_and(|search| !search.is_stuck())
    }

    /// How far it can be followed at this cost, and the gist of what the rules give on the way.
    pub fn glance(&self, rules: &Ruleset, ceiling: Cost) -> Option<(Reach, u64)> {
        let searches = self.logged.searches(rules, &self.lineup, None, MAX_STATES);
        let glance = |mut search: Search| {
            search.deepen(Leniency::UpTo(ceiling));
            self.work.update(|work| work + search.meter.work);
            (search.progress, search.meter.gist)
        };
        searches.map(glance).reduce(|a, b| (a.0.max(b.0), a.1.wrapping_add(b.1)))
    }

    pub fn faults(&self, rules: &Ruleset) -> Vec<Fault> {
        self.search(rules, Cost::MAX).map_or(vec![], |it| faults(&it.scenario, &it.history()))
    }

    /// The best explanation that costs at most `ceiling`, unless the log hides too much.
    pub fn search<'a>(&'a self, rules: &'a Ruleset, mut ceiling: Cost) -> Option<Search<'a>> {
        let runs = self.logged.searches(rules, &self.lineup, None, MAX_STATES);
        let (mut best, mut lowest) = (None, None);
        for mut search in sorted(runs, |search| std::cmp::Reverse(search.progress)) {
            search.deepen(Leniency::UpTo(ceiling));
            self.work.update(|work| work + search.meter.work);
            if let Some(score) = search.score().filter(|score| score.cost <= ceiling)
                && search.progress >= Reach::Unfinished
                && let loss = flaws(score) - score.likelihood
                && lowest.is_none_or(|lowest| loss < lowest)
            {
                (ceiling, lowest, best) = (score.cost, Some(loss), Some(search));
            }
        }
        best
    }
}
