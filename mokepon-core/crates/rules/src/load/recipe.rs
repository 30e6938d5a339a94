//! The files and keys that make a game.

use mokepon_data::{Bundled, CLASSIC, HOUSE_RULES, PACKS};
use serde::{Deserialize, Serialize};

use super::loader::Loader;
use super::source::Source;
use crate::command::CommandLine;
use crate::text::{UnknownName, fold};

/// What `--data`, `--patch` and `--set` name, once it has been read.
///
/// ```
/// # use mokepon_rules::load::{Recipe, Source};
/// let mut recipe = Recipe::default();
/// recipe.patches.push(Source::house_rule("refresh")?);
/// let game = recipe.loader().load()?.game;
/// assert_eq!(recipe.command("play").to_string(), "mokepon play --patch refresh");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recipe {
    /// The game, unless it is the usual one.
    pub data: Option<Source>,
    /// Files of overrides, the lowest first.
    pub patches: Vec<Source>,
    /// Each `KEY=VALUE` to lay over those.
    pub sets: Vec<String>,
}

impl Recipe {
    /// Its layers. With no data they lie on `classic`.
    pub fn loader(&self) -> Loader {
        self.loader_over(Loader::new(CLASSIC))
    }

    /// Its layers. With no data they lie on `usual`, such as the game of a record.
    pub fn loader_over(&self, usual: Loader) -> Loader {
        let loader = self.data.clone().map_or(usual, Loader::new);
        let loader = self.patches.iter().cloned().fold(loader, Loader::patch);
        self.sets.iter().fold(loader, |loader, assignment| loader.set(assignment))
    }

    /// A command with the flags that load the same game, if each source is named by its path.
    pub fn command(&self, subcommand: &str) -> CommandLine {
        CommandLine::new(subcommand)
            .flags("data", self.data.iter().map(|source| &source.name))
            .flags("patch", self.patches.iter().map(|source| &source.name))
            .flags("set", &self.sets)
    }
}

impl Source {
    /// The bundled game of this name.
    pub fn pack(name: &str) -> Result<Self, UnknownName> {
        bundled("pack", name, PACKS)
    }

    /// The bundled patch of this name.
    pub fn house_rule(name: &str) -> Result<Self, UnknownName> {
        bundled("house rule", name, HOUSE_RULES)
    }
}

fn bundled(kind: &'static str, name: &str, all: &[Bundled]) -> Result<Source, UnknownName> {
    let found = all.iter().find(|bundled| bundled.name == fold(name)).copied().map(Source::from);
    found.ok_or_else(|| UnknownName::new(kind, name, all.iter().map(|bundled| bundled.name)))
}
