//! Many battles of one set-up, on all of a runner's threads.

use std::collections::BTreeMap;
use std::ops::Range;

use mokepon_bots::watch;
use mokepon_engine::Tally;
use mokepon_engine::battle::{Setup, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::runner::{Runner, Task};
use mokepon_play::batch::Batch;

use super::effort::Effort;
use super::error::RunError;
use super::trial;

/// How many battles are sorted by their matchup at a time.
const SORTED: u64 = 1 << 24;

/// The totals are the same on any runner, which is first asked to approve the run.
pub(super) fn sample_run(
    batch: &Batch,
    run: Run,
    effort: Effort,
    runner: &dyn Runner,
) -> Result<Tally, RunError> {
    batch.prepare(run.setup, runner)?;
    if let Some(budget) = batch.solving_budget() {
        return sample_by_matchup(batch.clone(), budget, run, effort, runner);
    }
    let task = Task::begin(runner, "battles", effort.most());
    let (mut batch, mut tally) = (batch.clone(), Tally::default());
    let first_goal = effort.goal(&tally).unwrap_or(0);
    // The trial plays the run's own first battles, so none is wasted.
    let pace = trial::pace(runner, effort.most() as f64, |wanted| {
        let battles = tally.battles..first_goal.min(tally.battles + wanted);
        run.play(&mut batch, battles.clone(), &mut tally, &task)?;
        Ok(battles.end - battles.start)
    })?;
    trial::ask_leave(runner, effort.most() as f64, pace.latest * effort.most() as f64)?;

    let mut next_goal = Some(first_goal);
    while let Some(goal) = next_goal {
        let (first, length) = (tally.battles, batch.run_length());
        let battles_of = |job: u64| {
            let start = first + job * length;
            start..goal.min(start.saturating_add(length))
        };
        tally += run.share(&batch, (goal - first).div_ceil(length), battles_of, &task)?;
        next_goal = effort.goal(&tally);
    }
    Ok(tally)
}

/// For bots that solve, which may have room for only one matchup at a time.
fn sample_by_matchup(
    mut batch: Batch,
    budget: u64,
    run @ Run { setup, seed, first }: Run,
    effort: Effort,
    runner: &dyn Runner,
) -> Result<Tally, RunError> {
    let game = batch.game();
    let draw = |number| setup.lineup(game, &mut SeededDice::new(seed, first + number));
    let ((), solving) = trial::timed(runner, || {
        let task = Task::begin(runner, "states", budget);
        Ok(batch.solve_ahead(setup, seed, first, &|cost| Ok(task.advance(cost.states)?))?)
    })?;
    let (most, mut solved) = (effort.most() as f64, draw(0));
    let ready = setup.with(&solved);
    let task = Task::begin(runner, "battles", effort.most());
    let pace = trial::pace(runner, most, |wanted| {
        task.advance(0)?;
        // A failure is left for the run, which knows the battle's real number.
        Ok(batch.tally(&ready, seed, 0..wanted).map_or(0, |tally| tally.battles))
    })?;
    let drawn = Side::BOTH.map(|side| setup.size(game, side) - setup.fixed(side).count());
    let terrains = if setup.terrain.is_some() { 1 } else { game.terrains().len() };
    let rosters = std::iter::repeat_n(game.creatures().len(), drawn[0] + drawn[1]);
    let matchups: f64 = rosters.chain([terrains]).map(|ways| ways as f64).product();
    let solves = (matchups * (most / SORTED as f64).ceil()).min(most);
    let solves = if matchups == 1.0 { 0.0 } else { solves };
    trial::ask_leave(runner, most, pace.latest * most + solving * solves)?;

    let mut tally = Tally::default();
    // A second round would solve every matchup again.
    let effort = if matchups == 1.0 { effort } else { Effort::Battles(effort.most()) };
    while let Some(goal) = effort.goal(&tally) {
        while tally.battles < goal {
            let mut by_matchup = BTreeMap::<_, Vec<u64>>::new();
            for number in (tally.battles..goal).take(SORTED as usize) {
                by_matchup.entry(draw(number)).or_default().push(number);
            }
            let ready = by_matchup.remove_entry(&solved);
            for (matchup, numbers) in ready.into_iter().chain(by_matchup) {
                if solved != matchup {
                    solved = matchup;
                    batch.solve_ahead(
                        setup,
                        seed,
                        first + numbers[0],
                        &|_| Ok(task.advance(0)?),
                    )?;
                }
                let battle = |job| numbers[job as usize]..numbers[job as usize] + 1;
                tally += run.share(&batch, numbers.len() as u64, battle, &task)?;
            }
        }
    }
    Ok(tally)
}

/// The battles of a seed from `first` on, which its methods number from 0.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub setup: &'a Setup,
    pub seed: u64,
    pub first: u64,
}

impl Run<'_> {
    fn share(
        self,
        batch: &Batch,
        jobs: u64,
        battles_of: impl Fn(u64) -> Range<u64> + Sync,
        task: &Task,
    ) -> Result<Tally, RunError> {
        let play =
            |(batch, tally): &mut (Batch, _), job| self.play(batch, battles_of(job), tally, task);
        let states = task.share(jobs, || (batch.clone(), Tally::default()), play)?;
        Ok(states.into_iter().map(|(_, tally)| tally).sum())
    }

    fn play(
        self,
        batch: &mut Batch,
        battles: Range<u64>,
        tally: &mut Tally,
        task: &Task,
    ) -> Result<(), RunError> {
        let mut battles = self.first + battles.start..self.first + battles.end;
        while !battles.is_empty() {
            let count = batch.stride(self.setup, tally).min(battles.end - battles.start);
            let (next, record) = (battles.start..battles.start + count, |_, ending, turns| {
                tally.record(ending, turns)
            });
            batch.for_each(self.setup, self.seed, next, &watch(task.runner()), record)?;
            battles.start += count;
            task.advance(count)?;
        }
        Ok(())
    }
}
