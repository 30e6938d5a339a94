//! A whole balance run, from the question to the report.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;
use mokepon_bots::{Bot, LEARNINGS, Policy};
use mokepon_engine::battle::{BySide, Setup};
use mokepon_engine::runner::{Runner, Task};
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::Game;
use mokepon_rules::load::Diagnostic;
use mokepon_rules::text::{fold, spelling};

use super::batches::{Batches, Totals};
use super::cell::Matchup;
use super::report::{BalanceReport, Results};
use super::versions::Version;
use crate::effort::Effort;
use crate::error::RunError;
use crate::trial;

/// A report is held in memory, at about 200 bytes a cell.
const MOST_CELLS: usize = 3_000_000;
/// About how many battles of `random` show how often it picks each skill.
const COUNTED: u64 = 4_000;
/// For each preview: how often the work of learning is halved, and the battles of a matchup.
const PREVIEWS: [(u32, u64); 2] = [(5, 4), (3, 12)];

/// Who is too strong, and what does a change do? This is the `balance` command.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let loader = Loader::new(bundled::DUEL);
/// let weaker = ("a weaker Monk".to_owned(), loader.clone().set("mokepon.monk.hp=500"));
/// let mut question = BalanceQuestion::compare(&loader, [weaker])?;
/// question.compare_bots([Bot::new(Policy::Greedy)], None);
/// question.effort = Effort::Battles(200);
/// let report = question.answer(42, &OneThread)?;
/// let monk = report.results[1].standing("Monk");
/// assert!(monk.and_then(|monk| monk.change).is_some_and(|change| change.high < 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BalanceQuestion {
    /// The game as it is, then the others.
    pub(crate) versions: Vec<Version>,
    pub(crate) swept_key: Option<String>,
    pub(crate) focus: Option<String>,
    /// What was doubtful in the versions that it loaded, each thing once.
    pub warnings: Vec<Diagnostic>,
    /// Who chooses. Each pair gets results of its own; to begin with, `strong` plays itself.
    pub bots: Vec<BySide<Bot>>,
    /// How much to play each matchup; 1,000 battles to begin with.
    pub effort: Effort,
    /// A `simulate` command with the flags that give the same game and terms. The report's commands
    /// add to it.
    pub simulate: CommandLine,
    /// Whether to keep off the vector path. The answer is the same.
    pub general: bool,
}

impl BalanceQuestion {
    /// The question for every matchup of one game.
    pub fn new(game: Game) -> Self {
        let strong = Bot::new(Policy::Strong);
        Self {
            versions: vec![Version { change: None, value: None, game, terms: Setup::default() }],
            swept_key: None,
            focus: None,
            warnings: Vec::new(),
            bots: vec![BySide { player: strong.clone(), enemy: strong }],
            effort: Effort::Battles(1_000),
            simulate: CommandLine::new("simulate"),
            general: false,
        }
    }

    /// The game as it is.
    pub fn game(&self) -> &Game {
        &self.versions[0].game
    }

    /// Has each of these bots play itself, or else `enemy`. A policy that is named twice plays once.
    pub fn compare_bots(&mut self, bots: impl IntoIterator<Item = Bot>, enemy: Option<&Bot>) {
        self.bots.clear();
        for player in bots {
            let is_same = |pair: &BySide<Bot>| pair.player.built_in() == player.built_in();
            if player.built_in().is_none() || !self.bots.iter().any(is_same) {
                self.bots.push(BySide { enemy: enemy.unwrap_or(&player).clone(), player });
            }
        }
    }

    /// Rougher forms of this question, whose answers can be shown while its own is awaited. Each takes
    /// longer than the one before, and together they take about a fifth as long as this. There are none
    /// unless a bot must learn.
    pub fn previews(&self) -> impl Iterator<Item = Self> {
        let learns = self.bots.iter().any(|it| it.player.learns() || it.enemy.learns());
        let previews = PREVIEWS.into_iter().filter(move |it| learns && it.1 < self.effort.most());
        previews.map(|(haste, battles)| {
            let hasty = |bot: Bot| {
                let lessons = bot.lessons().others(haste);
                bot.with_lessons(&lessons)
            };
            let bots = self.bots.iter().map(|pair| pair.clone().map(hasty)).collect();
            Self { bots, effort: Effort::Battles(battles), ..self.clone() }
        })
    }

    /// Plays every matchup, once the runner has approved the size of that.
    pub fn answer(&self, seed: u64, runner: &dyn Runner) -> Result<BalanceReport<'_>, RunError> {
        let matchups = self.matchups()?;
        let battles = self.effort.most() as f64 * (matchups.len() * self.versions.len()) as f64;
        let mut tried: Vec<_> = self.bots.iter().map(|it| Batches::new(self, seed, it)).collect();
        let forecast = |batches| self.forecast(batches, &matchups, battles, runner);
        let seconds = tried.iter_mut().map(forecast).sum::<Result<_, _>>()?;
        trial::ask_leave(runner, battles * self.bots.len() as f64, seconds)?;

        let mut results = Vec::new();
        for (bots, tried) in self.bots.iter().zip(tried) {
            tried.study(matchups[0], runner)?;
            // Policies differ too much in speed to share one measure of progress.
            let task = Task::begin(runner, "battles", battles as u64);
            let totals = Mutex::new(vec![Totals::default(); self.versions.len()]);
            let counted = COUNTED.div_ceil(matchups.len() as u64);
            // The forecast may have solved the first matchup already.
            let tried = Mutex::new(Some(tried));
            let by_matchup = task.map(
                matchups.len() as u64,
                || Batches::new(self, seed, bots),
                |batches, job| {
                    if job == 0
                        && let Some(tried) =
                            tried.lock().unwrap_or_else(PoisonError::into_inner).take()
                    {
                        *batches = tried;
                    }
                    batches.play_in_full(matchups[job as usize], counted, &totals, &task)
                },
            )?;
            let totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
            results.extend(Results::of_each_version(self, bots, by_matchup, totals));
        }
        let (effort, focus) = (self.effort, self.focus.as_deref());
        Ok(BalanceReport { seed, effort, focus, results, question: self })
    }

    /// Every creature of any version against every one, itself included, on every terrain. With a
    /// focus, only those that have it in one seat or both.
    fn matchups(&self) -> Result<Vec<Matchup<'_>>, RunError> {
        let games = || self.versions.iter().map(|version| &version.game);
        let creatures = distinct(games().flat_map(|it| it.creatures().map(|id| &*it[id].name)));
        let terrains = distinct(games().flat_map(|it| it.terrains().map(|id| &*it[id].name)));
        let most = MOST_CELLS / self.versions.len() / self.bots.len().max(1);
        let focus = self.focus.as_deref();
        let seatings: Vec<_> = match focus
            .filter(|name| games().all(|it| it.creature(name).is_err()))
        {
            Some(team) => creatures.iter().flat_map(|&it| [(team, it), (it, team)]).collect(),
            None => {
                let matters = |name| focus.is_none_or(|focus| fold(focus) == fold(name));
                let marked: Vec<_> = creatures.iter().map(|&name| (name, matters(name))).collect();
                let pairs = marked.iter().flat_map(|one| marked.iter().map(move |it| (one, it)));
                let pairs = pairs.filter(|(player, enemy)| player.1 || enemy.1);
                pairs.map(|(player, enemy)| (player.0, enemy.0)).take(most + 1).collect()
            }
        };
        if seatings.len() * terrains.len() > most {
            return Err(RunError::TooManyCells { most: MOST_CELLS as u64 });
        }
        let grounds = |(player, enemy)| {
            terrains.iter().map(move |&terrain| Matchup { player, enemy, terrain })
        };
        Ok(seatings.into_iter().flat_map(grounds).collect())
    }
}

fn distinct<'g>(names: impl Iterator<Item = &'g str>) -> Vec<&'g str> {
    let mut seen = HashSet::default();
    names.filter(|name| seen.insert(spelling(name))).collect()
}

impl BalanceQuestion {
    /// The seconds that one thread needs for `battles` of these matchups.
    fn forecast<'g>(
        &self,
        batches: &mut Batches<'g>,
        matchups: &[Matchup<'g>],
        battles: f64,
        runner: &dyn Runner,
    ) -> Result<f64, RunError> {
        if runner.clock().is_none() {
            return Ok(0.0);
        }
        // Learning is slow, so one version is timed, and the others wait for the runner's leave.
        let (others, mut first) = ((self.versions.len() - 1) as f64, batches.of_first());
        let ((), learning) = trial::timed(runner, || Ok(first.study(matchups[0], runner)?))?;
        let (timed, others) =
            if first.learns() { (&mut first, others) } else { (&mut *batches, 0.0) };
        let threads = AtomicUsize::new(0);
        runner.on_each_thread(&|| _ = threads.fetch_add(1, Ordering::Relaxed));
        let learning = learning * threads.into_inner().min(LEARNINGS) as f64 * others;

        let task = Task::begin(runner, "battles", battles as u64);
        let (solves, solving) = trial::timed(runner, || Ok(timed.solve_ahead(matchups[0], &task)))?;
        let solving = solving * (1.0 + others) * matchups.len() as f64;
        let pace = solves.and_then(|solves| {
            // Solving is paid for once a matchup, so bots that solve are timed on the one that they have.
            let (mut place, leap) = (0, if solves { 0 } else { 7919 });
            let pace = trial::pace(runner, battles, |wanted| {
                let matchup = matchups[place];
                place = (place + leap) % matchups.len();
                timed.rehearse(matchup, wanted, &task)
            })?;
            Ok(pace.mean * battles + if solves { solving } else { 0.0 })
        });
        drop(task);
        match pace {
            Err(error) if error.why_unsolved().is_some() => {
                Ok(solving + self.forecast(&mut batches.stand_ins(), matchups, battles, runner)?)
            }
            seconds => Ok(seconds? + learning),
        }
    }
}
