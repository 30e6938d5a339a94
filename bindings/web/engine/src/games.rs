//! Games: the bundled ones, and those that have been loaded lately.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use mokepon_core::{CheckReport, Game, Policy, Recipe, Source, bundled};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Notice};

/// A game that is kept also keeps what `strong` has learnt of it.
const KEPT: usize = 6;

thread_local! {
    static LOADED: RefCell<Vec<(GameFiles, Rc<Game>)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Text {
    pub name: String,
    pub text: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct GameFiles {
    pub data: Text,
    pub patches: Vec<Text>,
}

#[derive(Serialize, Tsify)]
pub struct Bundle {
    packs: Vec<Text>,
    policies: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameInfo {
    loads: bool,
    notices: Vec<Notice>,
    /// The names of its creatures and of its teams.
    lineups: Vec<String>,
    terrains: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Merged {
    data: Text,
    /// What was doubtful in the files as they came.
    notices: Vec<Notice>,
}

impl Text {
    pub fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }
}

impl GameFiles {
    pub fn recipe(&self) -> Recipe {
        let mut recipe = Recipe::default();
        recipe.data = Some(self.data.source());
        recipe.patches = self.patches.iter().map(Text::source).collect();
        recipe
    }

    pub fn load(&self) -> Result<Rc<Game>, Failure> {
        LOADED.with_borrow_mut(|loaded| {
            if let Some((_, game)) = loaded.iter().find(|(files, _)| files == self) {
                return Ok(Rc::clone(game));
            }
            let game = Rc::new(self.recipe().loader().load().map_err(Failure::of_data)?.game);
            loaded.truncate(KEPT - 1);
            loaded.insert(0, (self.clone(), Rc::clone(&game)));
            Ok(game)
        })
    }
}

pub fn bundle() -> Bundle {
    let text = |pack: &bundled::Bundled| Text { name: pack.name.into(), text: pack.text.into() };
    let policies = Policy::ALL.iter().map(ToString::to_string).collect();
    Bundle { packs: bundled::PACKS.iter().map(text).collect(), policies }
}

pub fn inspect(files: GameFiles) -> Result<GameInfo, Failure> {
    let checked = files.recipe().loader().check();
    let report = CheckReport::new(&checked);
    let (mut lineups, mut terrains) = (Vec::new(), Vec::new());
    if let Ok(game) = checked.map(|loaded| loaded.game) {
        lineups.extend(game.teams().map(|id| game[id].name.clone()));
        lineups.extend(game.creatures().map(|id| game[id].name.clone()));
        terrains.extend(game.terrains().map(|id| game[id].name.clone()));
    }
    Ok(GameInfo { loads: report.ok, notices: Notice::all(&report.diagnostics), lineups, terrains })
}

/// The data with its patches worked in. A table is then no longer one, and gets another name.
pub fn merge(files: GameFiles) -> Result<Merged, Failure> {
    let (recipe, source) = (files.recipe(), files.data.source());
    let warnings = recipe.loader().load().map_err(Failure::of_data)?.warnings;
    let text = source.merged_with(&recipe.patches).map_err(Failure::of_data)?;
    let name = match source.is_table() {
        true => Path::new(source.name()).with_extension("game").display().to_string(),
        false => files.data.name,
    };
    Ok(Merged { data: Text { name, text }, notices: Notice::all(&warnings) })
}
