//! Plays a matchup in every version of a game, on the same dice in each.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use mokepon_bots::{Bot, LEARNINGS, Subject, watch};
use mokepon_engine::battle::{Battle, BySide, Ending, Setup, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_play::batch::Batch;

use super::cell::{Cell, Matchup};
use super::question::BalanceQuestion;
use super::reach::goes_alike;
use super::skills::Picks;
use super::team_scores::{CellScores, TeamScores};
use super::versions::Version;
use crate::effort::Effort;
use crate::error::RunError;

/// The batches of one pair of bots. A matchup's cells depend on nothing that was played before, so
/// each thread has batches of its own.
pub(super) struct Batches<'g> {
    question: &'g BalanceQuestion,
    versions: &'g [Version],
    seed: u64,
    bots: BySide<Bot>,
    /// By the learning, and then the version. There is one learning unless a bot learns.
    all: Vec<Vec<Batch<'g>>>,
}

/// What one version's battles come to beyond their cells.
#[derive(Clone, Default)]
pub(super) struct Totals<'g> {
    pub teams: TeamScores<'g>,
    pub picks: Picks,
}

/// One matchup in one version, as far as it has been played.
struct CellInPlay<'g> {
    setup: Setup,
    cell: Cell<'g>,
    teams: Option<CellScores<'g>>,
    picks: Picks,
}

impl<'g> Batches<'g> {
    pub fn new(question: &'g BalanceQuestion, seed: u64, bots: &BySide<Bot>) -> Self {
        Self::of(question, seed, Bot::renewed_pair(bots, None, 0))
    }

    fn of(question: &'g BalanceQuestion, seed: u64, bots: BySide<Bot>) -> Self {
        let versions = &question.versions;
        let learnings = if bots.player.learns() || bots.enemy.learns() { LEARNINGS } else { 1 };
        let batches = |learning| {
            let batch = |Version { game, .. }: &'g Version| {
                Batch::new(game)
                    .bots(Bot::renewed_pair(&bots, None, learning))
                    .general(question.general)
            };
            versions.iter().map(batch).collect()
        };
        Self { question, versions, seed, all: (0..learnings).map(batches).collect(), bots }
    }

    /// The first version alone. Its bots share what they solve with these.
    pub fn of_first(&self) -> Self {
        let all = self.all.iter().map(|batches| batches[..1].to_vec()).collect();
        Self { versions: &self.versions[..1], bots: self.bots.clone(), all, ..*self }
    }

    /// The same with `strong` in place of each bot that solves.
    pub fn stand_ins(&self) -> Self {
        let bots = BySide::from_fn(|side| self.bots[side].stand_in());
        Self::of(self.question, self.seed, bots)
    }

    pub fn learns(&self) -> bool {
        self.all.len() > 1
    }

    /// Has any bots that learn do so now, for matchups like this one.
    pub fn study(&self, matchup: Matchup, runner: &dyn Runner) -> Result<(), Cancelled> {
        let subjects = |version: &'g Version| {
            let size = matchup
                .setup(version)
                .as_ref()
                .unwrap_or(&version.terms)
                .larger_team(&version.game);
            Subject::all(&version.game, size, LEARNINGS)
        };
        let mut learners =
            [&self.bots.player, &self.bots.enemy].into_iter().filter(|it| it.learns());
        learners.try_for_each(|bot| {
            bot.lessons().study(self.versions.iter().flat_map(subjects), runner)
        })
    }

    /// Has any bots that solve do so for this matchup, and says whether there are any.
    pub fn solve_ahead(&mut self, matchup: Matchup, task: &Task) -> Result<bool, RunError> {
        let mut solves = false;
        for (batch, version) in self.all.iter_mut().flat_map(|it| it.iter_mut().zip(self.versions))
        {
            if batch.solving_budget().is_some()
                && let Some(setup) = matchup.setup(version)
            {
                let solved = batch
                    .solve_ahead(&setup, matchup.seed(self.seed), 0, &|_| Ok(task.advance(0)?));
                solved.map_err(|error| RunError::in_matchup(error, matchup))?;
                solves = true;
            }
        }
        Ok(solves)
    }

    /// Plays some battles in each version for the sake of timing them, and says how many that made.
    pub fn rehearse(
        &mut self,
        matchup: Matchup<'g>,
        battles: u64,
        task: &Task,
    ) -> Result<u64, RunError> {
        let played = self.play(matchup, Effort::Battles(battles), None, task)?;
        Ok(battles * played.iter().flatten().count() as u64)
    }

    /// A matchup's cell in each version that has it. Its picks and its teams go into the totals.
    /// If it cannot be solved in one version, it is left to `strong` in all, so that they compare.
    pub fn play_in_full(
        &mut self,
        matchup: Matchup<'g>,
        counted: u64,
        totals: &Mutex<Vec<Totals<'g>>>,
        task: &Task,
    ) -> Result<Vec<Option<Cell<'g>>>, RunError> {
        let effort = self.question.effort;
        let play = |batches: &mut Self| {
            batches.solve_ahead(matchup, task)?;
            batches.play(matchup, effort, Some(counted), task)
        };
        let (played, unsolved) = match play(self) {
            Err(error) if error.why_unsolved().is_some() => (play(&mut self.stand_ins())?, true),
            played => (played?, false),
        };
        let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
        let add = |(played, totals): (Option<CellInPlay<'g>>, &mut Totals<'g>)| {
            let CellInPlay { mut cell, teams, picks, .. } =
                played.filter(|it| it.cell.tally.battles > 0)?;
            teams.into_iter().for_each(|teams| totals.teams.add(teams));
            totals.picks.add(&picks);
            cell.unsolved = unsolved;
            Some(cell)
        };
        let cells: Vec<_> = played.into_iter().zip(totals.iter_mut()).map(add).collect();
        drop(totals);
        let spared =
            |cell: &Option<Cell>| effort.most() - cell.as_ref().map_or(0, |it| it.tally.battles);
        task.advance(cells.iter().map(spared).fold(0, u64::saturating_add))?;
        Ok(cells)
    }

    /// All versions get the same number of battles, and each learning an equal share of those. The
    /// picks of `random` are noted in the first `counted`, since that takes the general engine, which
    /// the other policies play on anyway. A rehearsal has no such number, and is no part of the progress.
    fn play(
        &mut self,
        matchup: Matchup<'g>,
        effort: Effort,
        counted: Option<u64>,
        task: &Task,
    ) -> Result<Vec<Option<CellInPlay<'g>>>, RunError> {
        let (mut all, mut done) = (self.set_out(matchup, effort, task)?, 0);
        let learnings = self.all.len();
        while let Some(goal) =
            all.iter().flatten().filter_map(|it| effort.goal(&it.cell.tally)).max()
        {
            for learning in 0..learnings {
                let end = done + (goal - done).div_ceil((learnings - learning) as u64);
                while done < end {
                    let strides =
                        self.all[learning].iter().zip(&all).filter_map(|(batch, played)| {
                            played.as_ref().map(|it| batch.stride(&it.setup, &it.cell.tally))
                        });
                    let run = done..done + strides.fold(end - done, u64::min);
                    done = run.end;
                    self.play_run(&mut all, learning, run, counted, task)?;
                }
            }
        }
        if let [Some(first), others @ ..] = all.as_mut_slice() {
            for (other, version) in others.iter_mut().zip(&self.versions[1..]) {
                if let Some(copy) = other.as_mut().filter(|it| it.cell.is_copy) {
                    copy.picks = first.picks.carried(&self.versions[0].game, &version.game);
                }
            }
        }
        Ok(all)
    }

    /// A matchup's cell in each version that has it, with no battles yet.
    fn set_out(
        &self,
        matchup: Matchup<'g>,
        effort: Effort,
        task: &Task,
    ) -> Result<Vec<Option<CellInPlay<'g>>>, Cancelled> {
        let (seed, first_game) = (matchup.seed(self.seed), &self.versions[0].game);
        let (focus, mut all) = (self.question.focus.as_deref(), Vec::<Option<CellInPlay>>::new());
        for version @ Version { game, .. } in self.versions {
            let (setup, mut cell) =
                (matchup.setup(version), Cell::new(matchup, seed, self.all.len()));
            if let (Some(Some(first)), Some(setup), true) = (all.first(), &setup, self.learns()) {
                let both = [(first_game, &first.setup), (game, setup)];
                cell.is_copy = goes_alike(both, seed, effort.most(), task)?;
            }
            all.push(setup.map(|setup| {
                let scores = || CellScores::new([first_game, game], matchup, focus);
                CellInPlay {
                    teams: setup.has_teams(game).then(scores),
                    setup,
                    cell,
                    picks: Picks::default(),
                }
            }));
        }
        Ok(all)
    }

    /// Plays the same battles in each version.
    fn play_run(
        &mut self,
        all: &mut [Option<CellInPlay<'g>>],
        learning: usize,
        Range { start, end }: Range<u64>,
        counted: Option<u64>,
        task: &Task,
    ) -> Result<(), RunError> {
        let (watch, first_game) = (&watch(task.runner()), &self.versions[0].game);
        let first_setup = all[0].as_ref().filter(|_| all.len() > 1).map(|it| it.setup.clone());
        let kept = if first_setup.is_some() { (end - start) as usize } else { 0 };
        let mut firsts: Vec<(Option<Ending>, u32)> = vec![(None, 0); kept];
        for (place, (batch, played)) in self.all[learning].iter_mut().zip(all).enumerate() {
            let Some(CellInPlay { setup, cell, teams, picks }) = played else { continue };
            let (game, setup, matchup, seed) = (batch.game(), &*setup, cell.matchup, cell.seed);
            let copied = cell.is_copy.then(|| firsts.clone());
            let mut each = |number: u64, ending, turns| {
                cell.record(learning, number, ending, turns);
                let mut before = None;
                match firsts.get_mut((number - start) as usize) {
                    Some(first) if place == 0 => *first = (ending, turns),
                    Some(&mut (first, _)) => {
                        cell.compare(learning, first, ending);
                        before = first_setup.as_ref().zip(Some(first));
                    }
                    None => {}
                }
                if let Some(teams) = teams {
                    let drawn = |setup: &Setup, game| {
                        setup.lineup(game, &mut SeededDice::new(seed, number))
                    };
                    let before = before.map(|(setup, end)| (drawn(setup, first_game), end));
                    teams.record(setup, learning, (drawn(setup, game), ending), before);
                }
            };
            if let Some(copied) = copied {
                (start..)
                    .zip(copied)
                    .for_each(|(number, (ending, turns))| each(number, ending, turns));
            } else {
                let noted = if batch.is_all_random() { counted.unwrap_or(0) } else { u64::MAX };
                let noted = noted.clamp(start, end);
                let note =
                    |battle: &Battle, side: Side, action| picks.note(game, battle, side, action);
                let blame = |error| RunError::in_matchup(error, matchup);
                batch
                    .for_each_choice(setup, seed, start..noted, watch, note, &mut each)
                    .map_err(blame)?;
                if noted < end {
                    batch.for_each(setup, seed, noted..end, watch, each).map_err(blame)?;
                }
            }
            task.advance(counted.map_or(0, |_| end - start))?;
        }
        Ok(())
    }
}
