use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::solver::{DEFAULT_BUDGET, Play, Solver, Unsolved};
use super::{Policy, PolicyError, first_best, greedy, search};
use crate::battle::{Action, Battle, Position, Side};
use crate::dice::Dice;
use crate::game::Game;

/// The most decisions of `search` that a bot remembers.
const DECISIONS: usize = 50_000;

/// A policy at work. Keep one for many battles: it remembers what it has worked out, which makes
/// it quicker and never changes a choice.
///
/// ```
/// # use mokepon_core::*;
/// let game = Game::classic();
/// let (mut bot, mut dice) = (Bot::new(Policy::Greedy), SeededDice::new(42, 0));
/// let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut ());
/// while battle.ending().is_none() {
///     let action = bot.choose(&game, &battle, &mut dice)?;
///     battle.act(&game, action, &mut dice, &mut ())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    policy: Policy,
    budget: u32,
    /// By the game's fingerprint, too.
    decisions: BTreeMap<(u64, Position), Action>,
    /// Clones share it, so that many threads need the time and the memory of one.
    solver: Arc<Mutex<Option<Solver>>>,
}

impl Bot {
    /// A bot that follows `policy`.
    pub fn new(policy: Policy) -> Self {
        Self::with_budget(policy, DEFAULT_BUDGET)
    }

    /// As [`new`](Self::new), with the most positions that [`Policy::Best`] may solve.
    pub fn with_budget(policy: Policy, budget: u32) -> Self {
        Self { policy, budget, decisions: BTreeMap::new(), solver: Arc::default() }
    }

    /// The policy that it follows.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// An action for the side to act. Only [`Policy::Random`] touches the dice.
    #[inline]
    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
    ) -> Result<Action, PolicyError> {
        let side = battle.to_act().ok_or(PolicyError::Over)?;
        match self.decide(game, battle, side).map_err(PolicyError::Unsolved)? {
            Some(action) => Ok(action),
            None => battle.random_action(game, dice).ok_or(PolicyError::Over),
        }
    }

    /// The action of `side`, which must be the side to act, unless it is left to the dice.
    #[inline]
    pub(crate) fn decide(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
    ) -> Result<Option<Action>, Unsolved> {
        Ok(match self.policy {
            Policy::Random => None,
            Policy::Greedy => Some(greedy::choose(game, battle, side)),
            _ if battle.legal_actions(game).nth(1).is_none() => battle.legal_actions(game).next(),
            Policy::Search => Some(self.search(game, battle, side)),
            Policy::Best => self.best(game, battle, side)?,
        })
    }

    fn search(&mut self, game: &Game, battle: &Battle, side: Side) -> Action {
        if self.decisions.len() == DECISIONS {
            self.decisions.clear();
        }
        let known = self.decisions.entry((game.fingerprint, battle.position()));
        *known.or_insert_with(|| search::choose(game, battle, side))
    }

    fn best(&self, game: &Game, battle: &Battle, side: Side) -> Result<Option<Action>, Unsolved> {
        let mut held = self.solver.lock().unwrap_or_else(PoisonError::into_inner);
        // Taken out while it is worked on, so that a panic leaves nothing half solved.
        let mut solver = Solver::reuse(held.take(), game, battle, side, self.budget);
        let mut plays = |battle: &Battle| {
            Ok(if battle.to_act() == Some(side) { Play::Best } else { Play::Evenly })
        };
        let values = solver.action_values(game, battle, &mut plays)?.into_iter();
        *held = Some(solver);
        Ok(first_best(values.map(|(action, value)| (action, value.win))))
    }
}
