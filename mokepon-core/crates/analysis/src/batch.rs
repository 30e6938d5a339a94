//! The totals of many battles between bots or scripts.

use std::ops::Range;

use mokepon_engine::battle::{Battle, Setup};
use mokepon_engine::dice::SeededDice;
use mokepon_engine::runner::Runner;
use mokepon_play::batch::{Batch, BatchError};
use mokepon_play::chooser::{ChooseError, Chooser, Seats};
use mokepon_play::play::BatchReport;
use mokepon_rules::game::Game;

use crate::sample::{Run, sample_run};
use crate::{Effort, RunError};

/// How do these battles of a seed end? This is `simulate --battles`.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let mut question = BatchQuestion::new(Setup::default(), 0..1000);
/// question.seats.player = Policy::Greedy.into();
/// assert!(question.answer(&Game::classic(), 42, &OneThread)?.win > 0.6);
/// # Ok::<(), RunError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BatchQuestion {
    /// How each battle starts.
    pub setup: Setup,
    /// The battles' numbers. The totals of a range's parts add up to its own.
    pub battles: Range<u64>,
    /// Who chooses; `random` on both sides to begin with.
    pub seats: Seats,
    /// Whether to keep off the vector path. The answer is the same.
    pub general: bool,
}

impl BatchQuestion {
    /// The question for random play.
    pub fn new(setup: Setup, battles: Range<u64>) -> Self {
        Self { setup, battles, seats: Seats::default(), general: false }
    }

    /// Plays the battles. The answer is the same on any runner.
    pub fn answer(
        &self,
        game: &Game,
        seed: u64,
        runner: &dyn Runner,
    ) -> Result<BatchReport, RunError> {
        let Self { setup, battles, seats, general } = self;
        let batch = Batch::new(game).choosers(seats.clone()).general(*general);
        let effort = Effort::Battles(battles.end.saturating_sub(battles.start));
        let tally = sample_run(&batch, Run { setup, seed, first: battles.start }, effort, runner);
        let tally = tally.map_err(|error| match (&error, self.typo(game, seed)) {
            (RunError::Battle(BatchError { cause: ChooseError::Script(_), .. }), Some(typo)) => {
                RunError::Script(typo)
            }
            _ => error,
        })?;
        Ok(BatchReport::new(game, setup, seed, seats, tally))
    }

    /// A script's first step that names nothing. If no battle gets that far, the answer is sound.
    pub fn typo(&self, game: &Game, seed: u64) -> Option<ChooseError> {
        let dice = &mut SeededDice::new(seed, self.battles.start);
        Chooser::typo(&self.seats, game, &Battle::start(game, &self.setup, dice, &mut ()))
    }
}
