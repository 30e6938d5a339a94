//! Plays a matchup in every version of a game, on the same dice in each.

use std::sync::{Mutex, PoisonError};

use mokepon_bots::{Bot, watch};
use mokepon_engine::battle::{Battle, BySide, Setup};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::runner::Task;
use mokepon_play::batch::Batch;
use mokepon_rules::game::Game;

use super::cell::{Cell, Matchup};
use super::question::BalanceQuestion;
use super::skills::Picks;
use super::team_scores::{CellScores, TeamScores};
use crate::effort::Effort;
use crate::error::RunError;

/// A batch for each version, under one pair of bots. A matchup's cells depend on nothing that was
/// played before, so each thread has batches of its own.
pub(super) struct Batches<'g> {
    question: &'g BalanceQuestion,
    seed: u64,
    all: Vec<Batch<'g>>,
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
        let all = question.versions.iter().map(|version| {
            Batch::new(&version.game).bots(Bot::renewed_pair(bots, None)).general(question.general)
        });
        Self { question, seed, all: all.collect() }
    }

    /// The first version alone. Its bots share what they solve with these.
    pub fn of_first(&self) -> Self {
        Self { all: self.all[..1].to_vec(), ..*self }
    }

    /// What `strong` must learn for matchups like this one, if it plays.
    pub fn subjects(&self, matchup: Matchup) -> Vec<(&'g Game, usize)> {
        let versions = self.all.iter().zip(&self.question.versions);
        versions
            .filter_map(|(batch, it)| {
                batch.subject(matchup.setup(it).as_ref().unwrap_or(&it.terms))
            })
            .collect()
    }

    /// Has any bots that solve do so for this matchup, and says whether there are any.
    pub fn solve_ahead(&mut self, matchup: Matchup, task: &Task) -> Result<bool, RunError> {
        let mut solves = false;
        for (batch, version) in self.all.iter_mut().zip(&self.question.versions) {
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
    pub fn play_in_full(
        &mut self,
        matchup: Matchup<'g>,
        counted: u64,
        totals: &Mutex<Vec<Totals<'g>>>,
        task: &Task,
    ) -> Result<Vec<Option<Cell<'g>>>, RunError> {
        let effort = self.question.effort;
        self.solve_ahead(matchup, task)?;
        let played = self.play(matchup, effort, Some(counted), task)?;
        let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
        let add = |(played, totals): (Option<CellInPlay<'g>>, &mut Totals<'g>)| {
            let CellInPlay { cell, teams, picks, .. } =
                played.filter(|it| it.cell.tally.battles > 0)?;
            teams.into_iter().for_each(|teams| totals.teams.add(teams));
            totals.picks.add(&picks);
            Some(cell)
        };
        let cells: Vec<_> = played.into_iter().zip(totals.iter_mut()).map(add).collect();
        drop(totals);
        let spared =
            |cell: &Option<Cell>| effort.most() - cell.as_ref().map_or(0, |it| it.tally.battles);
        task.advance(cells.iter().map(spared).fold(0, u64::saturating_add))?;
        Ok(cells)
    }

    /// All versions get the same number of battles. The picks of `random` are noted in the first
    /// `counted`, since that takes the general engine, which the other policies play on anyway. A
    /// rehearsal has no such number, and is no part of the progress.
    fn play(
        &mut self,
        matchup: Matchup<'g>,
        effort: Effort,
        counted: Option<u64>,
        task: &Task,
    ) -> Result<Vec<Option<CellInPlay<'g>>>, RunError> {
        let BalanceQuestion { versions, focus, .. } = self.question;
        let (seed, watch, first_game) =
            (matchup.seed(self.seed), &watch(task.runner()), &versions[0].game);
        let mut all: Vec<_> = (versions[..self.all.len()].iter())
            .map(|version| {
                let (setup, games) = (matchup.setup(version)?, [first_game, &version.game]);
                let teams = setup
                    .has_teams(games[1])
                    .then(|| CellScores::new(games, matchup, focus.as_deref()));
                Some(CellInPlay {
                    setup,
                    cell: Cell::new(matchup, seed),
                    teams,
                    picks: Picks::default(),
                })
            })
            .collect();
        let first_setup = all[0].as_ref().filter(|_| all.len() > 1).map(|it| it.setup.clone());
        let (mut done, mut first_endings) = (0, Vec::new());
        while let Some(goal) =
            all.iter().flatten().filter_map(|it| effort.goal(&it.cell.tally)).max()
        {
            while done < goal {
                let strides = self.all.iter().zip(&all).filter_map(|(batch, played)| {
                    played.as_ref().map(|it| batch.stride(&it.setup, &it.cell.tally))
                });
                let run = strides.fold(goal - done, u64::min);
                first_endings.resize(if first_setup.is_some() { run as usize } else { 0 }, None);
                for (place, (batch, played)) in self.all.iter_mut().zip(&mut all).enumerate() {
                    let Some(CellInPlay { setup, cell, teams, picks }) = played else { continue };
                    let (game, setup) = (batch.game(), &*setup);
                    let mut each = |number: u64, ending, turns| {
                        cell.record(number, ending, turns);
                        let mut before = None;
                        match first_endings.get_mut((number - done) as usize) {
                            Some(first) if place == 0 => *first = ending,
                            Some(first) => {
                                cell.compare(*first, ending);
                                before = first_setup.as_ref().zip(Some(*first));
                            }
                            None => {}
                        }
                        if let Some(teams) = teams {
                            let drawn = |setup: &Setup, game| {
                                setup.lineup(game, &mut SeededDice::new(seed, number))
                            };
                            let before = before.map(|(setup, end)| (drawn(setup, first_game), end));
                            teams.record(setup, (drawn(setup, game), ending), before);
                        }
                    };
                    let noted = if batch.is_all_random() { counted.unwrap_or(0) } else { u64::MAX };
                    let noted = noted.clamp(done, done + run);
                    let note =
                        |battle: &Battle, side, action| picks.note(game, battle, side, action);
                    let blame = |error| RunError::in_matchup(error, matchup);
                    batch
                        .for_each_choice(setup, seed, done..noted, watch, note, &mut each)
                        .map_err(blame)?;
                    if noted < done + run {
                        batch
                            .for_each(setup, seed, noted..done + run, watch, each)
                            .map_err(blame)?;
                    }
                    task.advance(counted.map_or(0, |_| run))?;
                }
                done += run;
            }
        }
        Ok(all)
    }
}
