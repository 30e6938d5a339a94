//! The policies that solve a matchup in order to play it: `best` and `perfect`.

use std::sync::{Arc, PoisonError, RwLock, RwLockWriteGuard};

use mokepon_engine::battle::{Action, Battle, Lineup, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::Game;

use super::solver::{Play, Plays, Prospect, Purpose, Solver, Unsolved, Watch};

/// The enemy takes actions that cost it no more than this to be equally good.
const TIE: f64 = 1e-10;

/// What has been solved. Clones share it, so that many threads need the time and the memory of one.
/// They all read at once, and wait only while it is being solved.
#[derive(Clone, Debug, Default)]
pub(super) struct Solutions(Arc<RwLock<Held>>);

#[derive(Debug, Default)]
struct Held {
    /// The matchup that room was last made for.
    lineup: Option<Lineup>,
    solver: Option<Solver>,
}

impl Solutions {
    /// Drops what is solved, unless it is of this matchup.
    pub fn turn_to(&self, lineup: &Lineup) {
        let mut held = self.write();
        if held.lineup.as_ref() != Some(lineup) {
            *held = Held { lineup: Some(lineup.clone()), solver: None };
        }
    }

    /// Takes over a solver of the matchup, which must have been given this policy's plays.
    pub fn adopt(&self, solver: Solver) {
        self.write().solver = Some(solver);
    }

    fn write(&self) -> RwLockWriteGuard<'_, Held> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// What `best` does for `side`, which must be the side to act, given what the other side plays.
    pub fn best(
        &self,
        game: &Game,
        battle: &Battle,
        (side, budget): (Side, u32),
        mut rival: impl Plays,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let plays =
            |at: &Battle| if at.to_act() == Some(side) { Ok(Play::Best) } else { rival(at) };
        let prospects = self.prospects(game, battle, (side, budget), plays, watch)?;
        let best = first_best(prospects.iter().map(|it| (it.action, it.value.win)));
        Ok(best.map_or(Play::Evenly, Play::Only))
    }

    /// What `perfect` does, which takes its `hunch` if that is as good as any.
    pub fn perfect(
        &self,
        game: &Game,
        battle: &Battle,
        (side, budget): (Side, u32),
        hunch: Action,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let prospects = self.prospects(
            game,
            battle,
            (Side::Player, budget),
            |_: &Battle| Ok(Play::Perfect),
            watch,
        )?;
        // The values favour a quick win of the player's by a hair, and so make the player press on.
        // They say nothing of how the enemy might win, or of a battle that is lost.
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
        mut plays: impl Plays,
        watch: Watch,
    ) -> Result<Vec<Prospect>, Unsolved> {
        let own = plays(battle)?;
        let known = {
            let held = self.0.read().unwrap_or_else(PoisonError::into_inner);
            let solver =
                held.solver.as_ref().filter(|solver| solver.suits(game, battle, side, budget));
            solver.and_then(|solver| solver.known_prospects(game, battle, &own))
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let mut held = self.write();
        // Taken out while it is worked on, so that a panic leaves nothing half solved.
        let mut solver =
            Solver::reuse(held.solver.take(), Purpose::Play, game, battle, side, budget);
        let prospects = solver.prospects(game, battle, &mut plays, watch)?;
        held.solver = Some(solver);
        Ok(prospects)
    }
}
