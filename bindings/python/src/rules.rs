//! A loaded game, which every object made from it shares.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use mokepon_core::environment::Encoding;
use mokepon_core::{Game, Loader, NamedSetup, Setup, limits};
use mokepon_rules::load::Recipe;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::errors::refuse;

pub struct Rules {
    pub game: Game,
    pub origin: Origin,
    /// By the size of the teams.
    encodings: [OnceLock<Encoding>; limits::TEAM],
}

/// All that it takes to load the game again, in a process that may lack the files.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    pub recipe: Recipe,
    /// The data of a version that a run has made, which has no recipe.
    pub whole: Option<BTreeMap<String, String>>,
}

impl Origin {
    pub fn loader(&self) -> Loader {
        match &self.whole {
            Some(data) => Loader::from_data("the game", data),
            None => self.recipe.loader(),
        }
    }
}

impl Rules {
    pub fn new(game: Game, origin: Origin) -> Arc<Self> {
        Arc::new(Self { game, origin, encodings: Default::default() })
    }

    pub fn of_version(game: &Game) -> Arc<Self> {
        let origin = Origin { recipe: Recipe::default(), whole: Some(game.data().clone()) };
        Self::new(game.clone(), origin)
    }

    pub fn encoding(&self, team_size: usize) -> &Encoding {
        self.encodings[team_size - 1].get_or_init(|| Encoding::new(&self.game, team_size))
    }

    pub fn resolve(&self, names: &NamedSetup) -> PyResult<Setup> {
        names.resolve(&self.game).map_err(refuse)
    }

    pub fn action_names(&self, encoding: &Encoding) -> Vec<String> {
        encoding.actions().iter().map(|action| action.name(&self.game).to_owned()).collect()
    }
}

pub fn feature_names(encoding: &Encoding) -> Vec<String> {
    encoding.features().iter().map(|feature| feature.name.clone()).collect()
}
