//! What the solver is told of the sides' choices.

use super::unsolved::Unsolved;
use crate::battle::{Action, Battle};
use crate::game::Game;

/// What the side to act does in a position.
#[derive(Clone)]
pub(crate) enum Play {
    /// As the random policy does.
    Evenly,
    /// Whatever gives the solver's own side the best chance.
    Best,
    Only(Action),
    /// Each of these, with its probability.
    Mixed(Vec<(Action, f64)>),
}

impl Play {
    /// Replaces `actions` with those that may be taken, each with the weight of its outcomes.
    pub(super) fn actions(&self, game: &Game, battle: &Battle, actions: &mut Vec<(Action, f64)>) {
        actions.clear();
        match self {
            Self::Evenly => {
                actions.extend(battle.random_actions(game).map(|action| (action, 1.0)));
                let each = 1.0 / actions.len() as f64;
                actions.iter_mut().for_each(|(_, share)| *share = each);
            }
            Self::Best => actions.extend(battle.legal_actions(game).map(|action| (action, 1.0))),
            Self::Only(action) => actions.push((*action, 1.0)),
            Self::Mixed(mix) => actions.extend(mix),
        }
    }
}

/// Says what is played in each position. One solver must always be given the same plays.
pub(crate) trait Plays: FnMut(&Battle) -> Result<Play, Unsolved> {}

impl<F: FnMut(&Battle) -> Result<Play, Unsolved>> Plays for F {}
