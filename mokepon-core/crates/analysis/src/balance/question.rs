//! A whole balance run, from the question to the report.

use std::sync::{Mutex, PoisonError};

use mokepon_bots::{Bot, Policy, study, watch};
use mokepon_engine::battle::BySide;
use mokepon_engine::runner::{Runner, Task};
use mokepon_play::Caveat;
use mokepon_play::batch::Batch;
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::LineupError;

use super::cell::{Cell, Matchup};
use super::ledger::{Ledger, Sheet};
use super::report::{Matrix, Pairing, Report};
use super::survey::{Fought, Survey};
use super::versions::{Version, Versions};
use crate::effort::Effort;
use crate::error::RunError;
use crate::trial;

/// A report is held in memory, at about 200 bytes a cell.
const MOST_CELLS: usize = 3_000_000;
/// About how many battles of `random` show how often it picks each skill.
const COUNTED: u64 = 4_000;

/// Who is too strong, and what does a change do? This is the `balance` command.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let weaker = Change::Set("mokepon.monk.hp=500".to_owned());
/// let versions = Versions::compare(&Loader::new(bundled::DUEL), [weaker])?;
/// let mut question = BalanceQuestion::new(&versions);
/// question.effort = Effort::Battles(200);
/// let report = question.answer(42, &OneThread)?;
/// let after = &report.pairings[0].changed()[0].summary;
/// assert!(after.standing("Monk").and_then(|monk| monk.change).is_some_and(|it| it.high < 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BalanceQuestion<'g> {
    versions: &'g Versions,
    focus: Option<&'g str>,
    /// Who chooses. Each pair gets results of its own; to begin with, `random` and `greedy` do.
    pub bots: Vec<BySide<Bot>>,
    /// How much to play each matchup; 1,000 battles to begin with.
    pub effort: Effort,
    /// A `simulate` command with the flags that give the same game and terms. The report's commands
    /// add to it.
    pub simulate: CommandLine,
    /// Whether to keep off the vector path. The answer is the same.
    pub general: bool,
}

impl<'g> BalanceQuestion<'g> {
    /// The question for every matchup of these versions.
    pub fn new(versions: &'g Versions) -> Self {
        let both = |policy| BySide::from_fn(|_| Bot::new(policy));
        Self {
            versions,
            focus: None,
            bots: vec![both(Policy::Random), both(Policy::Greedy)],
            effort: Effort::Battles(1_000),
            simulate: CommandLine::new("simulate"),
            general: false,
        }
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

    /// Keeps to the matchups of a creature or a team, which reports call `names`. Pass that through
    /// [`Versions::team`] to have it spelt as the game spells it.
    pub fn focus_on(&mut self, names: &'g str) -> Result<(), LineupError> {
        let spelt = self.versions.team(names)?;
        self.focus = Some(self.versions.creature(&spelt).unwrap_or(names));
        Ok(())
    }

    /// Plays every matchup, once the runner has approved the size of that.
    pub fn answer(&self, seed: u64, runner: &dyn Runner) -> Result<Report<'g>, RunError> {
        let Self { versions, focus, effort, .. } = *self;
        let most = MOST_CELLS / versions.all().len() / self.bots.len().max(1);
        let survey = self.survey(seed, &BySide::default());
        let matchups = match focus.filter(|name| versions.creature(name).is_err()) {
            Some(team) => survey.matchups_of_team(team),
            None => survey.matchups(focus).take(most + 1).collect(),
        };
        if matchups.len() > most {
            return Err(RunError::TooManyCells { most: MOST_CELLS as u64 });
        }
        let battles = effort.most() as f64 * (matchups.len() * versions.all().len()) as f64;
        let counted = COUNTED.div_ceil(matchups.len() as u64);
        let mut surveys: Vec<_> = self.bots.iter().map(|bots| self.survey(seed, bots)).collect();
        let forecast = |survey| forecast(survey, &matchups, battles, runner);
        let seconds = surveys.iter_mut().map(forecast).sum::<Result<_, _>>()?;
        trial::ask_leave(runner, battles * self.bots.len() as f64, seconds)?;

        let pairing = |(bots, tried): (&BySide<Bot>, Survey<'g>)| {
            study(tried.subjects(matchups[0]), runner)?;
            // Policies differ too much in speed to share one measure of progress.
            let task = Task::begin(runner, "battles", battles as u64);
            let ledgers = Mutex::new(vec![Ledger::default(); versions.all().len()]);
            // The forecast may have solved the first matchup already.
            let tried = Mutex::new(Some(tried));
            let play = |survey: &mut Survey<'g>, job| {
                if job == 0
                    && let Some(tried) = tried.lock().unwrap_or_else(PoisonError::into_inner).take()
                {
                    *survey = tried;
                    survey.take_picks();
                }
                survey.counted = counted;
                self.play(survey, matchups[job as usize], &ledgers, &task)
            };
            let cells = task.map(matchups.len() as u64, || self.survey(seed, bots), play)?;
            let ledgers = ledgers.into_inner().unwrap_or_else(PoisonError::into_inner);
            Ok(Pairing {
                names: BySide::from_fn(|side| bots[side].name().to_owned()),
                policies: BySide::from_fn(|side| bots[side].built_in()),
                caveat: Caveat::of_bots(
                    bots,
                    versions.all().iter().map(|it| (&it.game, &it.terms)),
                ),
                matrices: Matrix::of_each(versions.all(), cells, &ledgers, bots, focus),
            })
        };
        let pairings =
            self.bots.iter().zip(surveys).map(pairing).collect::<Result<_, RunError>>()?;
        let (sweep, simulate) = (versions.swept_key(), self.simulate.clone());
        Ok(Report {
            seed,
            effort,
            focus,
            sweep,
            present: versions.present_value(),
            simulate,
            pairings,
        })
    }

    /// A matchup's cell in each version. Its picks and its teams go into that version's ledger.
    fn play(
        &self,
        survey: &mut Survey<'g>,
        matchup: Matchup<'g>,
        ledgers: &Mutex<Vec<Ledger<'g>>>,
        task: &Task,
    ) -> Result<Vec<Option<Cell<'g>>>, RunError> {
        let (versions, effort) = (self.versions.all(), self.effort);
        let sheet = |Version { game, terms, .. }: &'g Version| {
            let has_teams = matchup.setup(game, terms)?.has_teams(game);
            has_teams.then(|| Sheet::new([&versions[0].game, game], matchup, self.focus))
        };
        let mut sheets: Vec<_> = versions.iter().map(sheet).collect();
        let witness = |place: usize, after: Fought, before: Option<Fought>| {
            if let Some(sheet) = &mut sheets[place] {
                sheet.record(after, before);
            }
        };
        let blame = |error: RunError| error.in_matchup(matchup);
        survey.solve_ahead(matchup, task).map_err(blame)?;
        let progress = |more| Ok(task.advance(more)?);
        let cells = survey
            .try_play(matchup, effort, &watch(task.runner()), progress, witness)
            .map_err(blame)?;
        let mut ledgers = ledgers.lock().unwrap_or_else(PoisonError::into_inner);
        for ((ledger, sheet), picks) in ledgers.iter_mut().zip(sheets).zip(survey.take_picks()) {
            sheet.into_iter().for_each(|sheet| ledger.add(sheet));
            ledger.picks.add(&picks);
        }
        drop(ledgers);
        let spared =
            |cell: &Option<Cell>| effort.most() - cell.as_ref().map_or(0, |it| it.tally.battles);
        task.advance(cells.iter().map(spared).fold(0, u64::saturating_add))?;
        Ok(cells)
    }

    /// Each has bots of its own, since each thread is at work on another matchup.
    fn batches_of(&self, bots: &BySide<Bot>) -> impl Iterator<Item = Batch<'g>> {
        self.versions.all().iter().map(|version| {
            let batch = Batch::new(&version.game).bots(Bot::renewed_pair(bots, None));
            if self.general { batch.general() } else { batch }
        })
    }

    fn survey(&self, seed: u64, bots: &BySide<Bot>) -> Survey<'g> {
        let versions = self.batches_of(bots).zip(self.versions.all());
        versions
            .fold(Survey::new(seed), |survey, (batch, it)| survey.version(batch, it.terms.clone()))
    }
}

/// The seconds that one thread needs for `battles` of these matchups.
fn forecast<'g>(
    survey: &mut Survey<'g>,
    matchups: &[Matchup<'g>],
    battles: f64,
    runner: &dyn Runner,
) -> Result<f64, RunError> {
    if runner.clock().is_none() {
        return Ok(0.0);
    }
    // Learning is slow, so one version is timed, and the others wait for the runner's leave.
    let subjects = survey.subjects(matchups[0]);
    let ((), learning) = trial::timed(runner, || Ok(study(subjects.first().copied(), runner)?))?;
    let (others, mut first) = (subjects.len().saturating_sub(1) as f64, survey.of_first());
    let survey = if subjects.is_empty() { survey } else { &mut first };

    let task = Task::begin(runner, "battles", battles as u64);
    let solve = || survey.solve_ahead(matchups[0], &task).map_err(|it| it.in_matchup(matchups[0]));
    let (solves, solving) = trial::timed(runner, solve)?;
    // Solving is paid for once a matchup, so bots that solve are timed on the one that they have.
    let (mut place, leap) = (0, if solves { 0 } else { 7919 });
    let pace = trial::pace(runner, battles, |wanted| {
        let (matchup, mut played) = (matchups[place], 0);
        place = (place + leap) % matchups.len();
        let count = |more| {
            played += more;
            Ok::<_, RunError>(task.advance(0)?)
        };
        let cells = survey.try_play(
            matchup,
            Effort::Battles(wanted),
            &watch(task.runner()),
            count,
            |_, _, _| {},
        );
        cells.map_err(|error| error.in_matchup(matchup)).map(|_| played)
    })?;
    let solving = if solves { solving * (1.0 + others) * matchups.len() as f64 } else { 0.0 };
    Ok(pace.mean * battles + solving + learning * others)
}
