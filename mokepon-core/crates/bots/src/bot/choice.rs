//! Handing a choice to the bot's policy.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::dice::{Dice, SeededDice};
use mokepon_rules::game::Game;

use super::{Bot, Method};
use crate::solver::{Cost, Play, SEARCH_COST, UNWATCHED, Unsolved, Watch};
use crate::{Policy, PolicyError, search};

/// The most decisions of `search` that a bot remembers.
const DECISIONS: usize = 50_000;

impl Bot {
    /// An action for the side to act, which goes by the battle [as it is seen](Battle::as_seen).
    /// Of the built-in policies `Random` rolls the dice, and `Perfect` and `Strong` do where they mix
    /// their actions.
    #[inline]
    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
    ) -> Result<Action, PolicyError> {
        self.choose_watched(game, battle, dice, UNWATCHED)
    }

    #[inline(always)]
    fn choose_watched(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        // Most choices in a batch are these two, which cannot fail.
        match (&self.method, battle.to_act()) {
            (Method::BuiltIn(Policy::Random), Some(_)) => {
                Ok(battle.random_action(game, dice).expect("a side that is to act has an action"))
            }
            (Method::BuiltIn(Policy::Greedy), Some(side)) => {
                Ok(self.greedy.choose(game, battle, side))
            }
            _ => self.think(game, battle, dice, watch),
        }
    }

    /// As [`choose`](Self::choose), but it leaves the dice where they are. A record holds only the
    /// action, so choosing must leave no other trace.
    #[doc(hidden)]
    #[inline(always)]
    pub fn choose_without_trace(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        match self.method {
            // These only read the choice's word.
            Method::BuiltIn(_) => self.choose_watched(game, battle, dice, watch),
            Method::Custom(_) => self.think(game, battle, &mut dice.clone(), watch),
        }
    }

    #[inline(never)]
    fn think(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut dyn Dice,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        let (side, battle) = (battle.to_act().ok_or(PolicyError::Over)?, &*battle.as_seen());
        if let Method::Custom(custom) = &mut self.method {
            return custom.choose(game, battle, dice);
        }
        let policy = self.policy();
        let play = self
            .play(game, battle, side, watch)
            .map_err(|why| PolicyError::Unsolved(policy, why))?;
        play.action(game, battle, dice).ok_or(PolicyError::Over)
    }

    /// What `side` does, which must be the side to act: one action, or else what is left to the dice.
    #[doc(hidden)]
    pub fn play(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        let policy = match self.method {
            Method::Custom(ref custom) => return custom.play(game, &battle.as_seen(), watch),
            Method::BuiltIn(policy) => policy,
        };
        Ok(match policy {
            Policy::Random => Play::Evenly,
            Policy::Greedy => {
                let action = self.greedy.choose(game, battle, side);
                if let work @ 1.. = self.greedy.work() {
                    watch(Cost::work(work.into()))?;
                }
                Play::Only(action)
            }
            _ if battle.legal_actions(game).nth(1).is_none() => {
                battle.legal_actions(game).next().map_or(Play::Evenly, Play::Only)
            }
            Policy::Search => {
                // A solver's budget allows for searches by their number, but it may be cancelled.
                watch(Cost::default())?;
                Play::Only(self.search(game, &battle.as_seen(), side))
            }
            Policy::Strong => self.strong.play(game, battle, side, watch)?,
            Policy::Best if !self.is_perfect() => {
                let searches = self.rival.as_ref().is_some_and(|it| it.policy() == Policy::Search);
                let budget = self.budget / if searches { SEARCH_COST } else { 1 };
                let rival = |at: &Battle| match &mut self.rival {
                    Some(rival) => rival.play(game, at, side.other(), watch),
                    None => Ok(Play::Evenly),
                };
                self.solutions.best(game, battle, (side, budget), rival, watch)?
            }
            Policy::Best | Policy::Perfect => {
                let hunch = self.greedy.choose(game, battle, side);
                self.solutions.perfect(game, battle, (side, self.budget), hunch, watch)?
            }
        })
    }

    fn search(&mut self, game: &Game, battle: &Battle, side: Side) -> Action {
        if self.decisions.len() == DECISIONS {
            self.decisions.clear();
        }
        let known = self.decisions.entry((game.fingerprint, battle.position()));
        *known.or_insert_with(|| search::choose(game, battle, side, &mut self.greedy))
    }
}
