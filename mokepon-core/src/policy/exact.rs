//! The policies that solve a matchup in order to play it: `best` and `perfect`.

use std::sync::{Arc, PoisonError, RwLock};

use super::solver::{Play, Prospect, Solver, Unsolved, Watch};
use super::{first_best, greedy};
use crate::battle::{Battle, Side};
use crate::game::Game;

/// The enemy takes actions that cost it no more than this to be equally good.
const TIE: f64 = 1e-10;

/// What has been solved. Clones share it, so that many threads need the time and the memory of one.
/// They all read at once, and wait only while it is being solved.
#[derive(Clone, Debug, Default)]
pub(super) struct Solutions(Arc<RwLock<Option<Solver>>>);

impl Solutions {
    pub fn forget(&self) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// The action with the highest chance against the random policy. `side` must be the side to act.
    pub fn best(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
        budget: u32,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let play = |at: &Battle| if at.to_act() == Some(side) { Play::Best } else { Play::Evenly };
        let prospects = self.prospects(game, battle, (side, budget), play, watch)?;
        let best = first_best(prospects.iter().map(|it| (it.action, it.value.win)));
        Ok(best.map_or(Play::Evenly, Play::Only))
    }

    /// Best play against best play, for the player's chance. `side` must be the side to act.
    pub fn perfect(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
        budget: u32,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let prospects =
            self.prospects(game, battle, (Side::Player, budget), |_| Play::Perfect, watch)?;
        // The values favour a quick win of the player's by a hair, and so make the player press on.
        // They say nothing of how the enemy might win, or of a battle that is lost.
        let hunch = greedy::choose(game, battle, side);
        let slack = if side == Side::Player { 0.0 } else { TIE };
        if prospects.iter().any(|it| it.action == hunch && it.risk <= slack) {
            return Ok(Play::Only(hunch));
        }
        let taken = prospects.iter().filter(|it| it.share > 0.0);
        Ok(Play::Mixed(taken.map(|it| (it.action, it.share)).collect()))
    }

    fn prospects(
        &self,
        game: &Game,
        battle: &Battle,
        (side, budget): (Side, u32),
        play: impl Fn(&Battle) -> Play,
        watch: Watch,
    ) -> Result<Vec<Prospect>, Unsolved> {
        let known = {
            let held = self.0.read().unwrap_or_else(PoisonError::into_inner);
            let solver = held.as_ref().filter(|solver| solver.suits(game, battle, side, budget));
            solver.and_then(|solver| solver.known_prospects(game, battle, &play(battle)))
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let mut held = self.0.write().unwrap_or_else(PoisonError::into_inner);
        // Taken out while it is worked on, so that a panic leaves nothing half solved.
        let mut solver = Solver::reuse(held.take(), game, battle, side, budget);
        let prospects = solver.prospects(game, battle, &mut |at: &Battle| Ok(play(at)), watch)?;
        *held = Some(solver);
        Ok(prospects)
    }
}
