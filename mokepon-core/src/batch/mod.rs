//! Many battles, and their totals.

mod lanes;
mod tally;

use std::ops::Range;

use lanes::Lanes;
pub use tally::Tally;
pub(crate) use tally::Z;

use crate::battle::{Battle, BySide, Ending, Setup};
use crate::chooser::{ChooseError, Chooser};
use crate::dice::SeededDice;
use crate::game::Game;

/// Plays runs of seeded battles. Battle `k` of a seed is the same in whichever run it falls, so
/// clones of one batch can share a range out among threads.
///
/// ```
/// # use mokepon_core::*;
/// let game = Game::classic();
/// let tally = Batch::new(&game).tally(&Setup::default(), 42, 0..1000)?;
/// assert_eq!(tally.wins + tally.losses + tally.draws, 1000);
/// # Ok::<(), BatchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<'g> {
    game: &'g Game,
    choosers: BySide<Chooser>,
    /// The vector path, or what it does not cover.
    lanes: Result<Lanes, String>,
}

/// A battle of a batch in which a side could not choose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in battle {battle}: {cause}")]
#[non_exhaustive]
pub struct BatchError {
    /// The battle's number.
    pub battle: u64,
    /// What went wrong.
    pub cause: ChooseError,
}

impl<'g> Batch<'g> {
    /// A batch with the random policy on both sides.
    pub fn new(game: &'g Game) -> Self {
        Self { game, choosers: BySide::default(), lanes: Lanes::new(game) }
    }

    /// The game that it plays.
    pub fn game(&self) -> &'g Game {
        self.game
    }

    /// Sets who chooses for each side.
    #[must_use]
    pub fn choosers(self, choosers: BySide<Chooser>) -> Self {
        Self { choosers, ..self }
    }

    /// Keeps the batch on the general engine. The results are the same.
    #[must_use]
    pub fn general(self) -> Self {
        Self { lanes: Err("a request for the general engine".to_owned()), ..self }
    }

    /// What keeps this batch off the vector path, which plays many battles side by side.
    pub fn vector_obstacle(&self) -> Option<&str> {
        match &self.lanes {
            Err(obstacle) => Some(obstacle),
            Ok(_) if self.is_all_random() => None,
            Ok(_) => Some("scripts, or policies other than random"),
        }
    }

    /// How many battles make a run that is worth starting, and still short enough to share out.
    pub fn run_length(&self) -> u64 {
        if self.is_all_random() { 1 << 14 } else { 16 }
    }

    /// How many battles to play before reporting progress: fewer than a run if they are long, going
    /// by those played so far, or else by the turn limit.
    pub(crate) fn stride(&self, setup: &Setup, so_far: &Tally) -> u64 {
        const USUAL_LIMIT: u64 = 1_000;
        let turns = so_far.turns.checked_div(so_far.battles);
        let turns = turns.unwrap_or(setup.turn_limit(self.game).into());
        (self.run_length() * USUAL_LIMIT / turns.max(USUAL_LIMIT)).max(1)
    }

    /// The totals of these battles of a seed.
    pub fn tally(
        &mut self,
        setup: &Setup,
        seed: u64,
        battles: Range<u64>,
    ) -> Result<Tally, BatchError> {
        let mut tally = Tally::default();
        self.for_each(setup, seed, battles, |_, ending, turns| tally.record(ending, turns))?;
        Ok(tally)
    }

    /// Gives `each` the number, the ending and the turns of every battle, in no set order. A battle
    /// has no ending if a script ran out.
    pub fn for_each(
        &mut self,
        setup: &Setup,
        seed: u64,
        battles: Range<u64>,
        mut each: impl FnMut(u64, Option<Ending>, u32),
    ) -> Result<(), BatchError> {
        let all_random = self.is_all_random();
        if let Ok(lanes) = &self.lanes
            && all_random
            && setup.inventory.equipped().is_none()
        {
            lanes.play(self.game, setup, seed, battles, |number, ending, turns| {
                each(number, Some(ending), turns)
            });
            return Ok(());
        }
        let mut dice = SeededDice::new(seed, battles.start);
        for number in battles {
            dice.restart(number);
            let mut battle = Battle::start(self.game, setup, &mut dice, &mut ());
            if all_random {
                battle.play_out(self.game, &mut dice, &mut ());
            } else {
                self.play(&mut battle, &mut dice)
                    .map_err(|cause| BatchError { battle: number, cause })?;
            }
            each(number, battle.ending(), battle.turn());
        }
        Ok(())
    }

    fn is_all_random(&self) -> bool {
        self.choosers.player.is_random() && self.choosers.enemy.is_random()
    }

    fn play(&mut self, battle: &mut Battle, dice: &mut SeededDice) -> Result<(), ChooseError> {
        self.choosers.player.restart();
        self.choosers.enemy.restart();
        while let Some(side) = battle.to_act()
            && let Some(action) = self.choosers[side].choose(self.game, battle, dice)?
        {
            battle.act(self.game, action, dice, &mut ()).expect("a chooser picks a legal action");
        }
        Ok(())
    }
}
