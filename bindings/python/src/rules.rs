//! A loaded game, which every object made from it shares.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use mokepon_core::environment::Encoding;
use mokepon_core::{Bot, Game, Lessons, Loader, NamedSetup, Policy, Setup, limits};
use mokepon_rules::load::Recipe;
use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::errors::{blame, refuse};

pub struct Rules {
    pub game: Game,
    pub origin: Origin,
    /// Every bot and hint of the game shares them.
    pub lessons: Lessons,
    /// By the size of the teams.
    encodings: [OnceLock<Encoding>; limits::TEAM],
}

/// All that it takes to load the game again, in a process that may lack the files.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    pub recipe: Recipe,
    /// The data of a version that a run has made, which has no recipe.
    pub whole: Option<BTreeMap<String, String>>,
    /// The file of lessons that it was given.
    pub lessons: Option<Vec<u8>>,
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
    pub fn new(game: Game, origin: Origin) -> PyResult<Arc<Self>> {
        let lessons = origin.lessons.as_ref().map(|bytes| Lessons::load(&game, bytes)).transpose();
        let lessons = lessons.map_err(blame("lessons"))?.unwrap_or_default();
        Ok(Arc::new(Self { game, origin, lessons, encodings: Default::default() }))
    }

    pub fn of_version(game: &Game) -> Arc<Self> {
        let origin = Origin { whole: Some(game.data().clone()), ..Origin::default() };
        let (lessons, encodings) = Default::default();
        Arc::new(Self { game: game.clone(), origin, lessons, encodings })
    }

    pub fn bot(&self, policy: Policy) -> Bot {
        Bot::new(policy).with_lessons(&self.lessons)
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
