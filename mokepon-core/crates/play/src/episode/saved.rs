//! An episode as plain data.

use std::sync::Arc;

use mokepon_engine::battle::{Action, Battle, BattleState, Refusal, Setup, Side, StateError};
use mokepon_rules::game::Game;
use serde::{Deserialize, Serialize};

use super::{Episode, Origin};

/// An [`Episode`] for serde, without its set-up. It holds ids, so it serves to hand an episode to
/// another process with the same game. To keep one, use its [record](Episode::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedEpisode {
    midway: Option<BattleState>,
    seed: u64,
    number: u64,
    actions: Vec<Action>,
    forfeited_by: Option<Side>,
}

/// Why a [`SavedEpisode`] does not fit a game and a set-up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// The battle that it took up cannot be.
    #[error(transparent)]
    State(#[from] StateError),
    /// One of its actions cannot be taken.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Episode {
    /// It as plain data.
    pub fn save(&self, game: &Game) -> SavedEpisode {
        let midway = match &self.origin {
            Origin::Start(_) => None,
            Origin::Midway(battle) => Some(battle.state(game)),
        };
        let Self { seed, number, forfeited_by, .. } = *self;
        SavedEpisode { midway, seed, number, actions: self.actions.clone(), forfeited_by }
    }

    /// An episode as it was saved, given the game and the set-up that it had.
    pub fn restore(
        game: &Game,
        setup: impl Into<Arc<Setup>>,
        saved: &SavedEpisode,
    ) -> Result<Self, RestoreError> {
        let origin = match &saved.midway {
            None => Origin::Start(setup.into()),
            Some(state) => Origin::Midway(Arc::new(Battle::from_state(game, state)?)),
        };
        let mut episode = Self::new(game, origin, saved.seed, saved.number);
        saved.actions.iter().try_for_each(|&action| episode.act(game, action))?;
        Ok(Self { forfeited_by: saved.forfeited_by, ..episode })
    }
}
