//! Games: the bundled ones, and those that have been loaded lately.

use std::cell::RefCell;
use std::rc::Rc;

use mokepon_core::{Bot, CreatureId, Game, Lessons, Loaded, Policy, Source, bundled};
use mokepon_rules::load::CheckReport;
use mokepon_rules::load::Recipe;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Notice};

/// The games that stay loaded between requests.
const KEPT: usize = 6;

thread_local! {
    static LOADED: RefCell<Vec<(GameFiles, Rc<Game>)>> = const { RefCell::new(Vec::new()) };
    pub static LESSONS: Lessons = Lessons::default();
}

/// A bot with all that this worker has learnt.
pub fn bot(policy: Policy) -> Bot {
    LESSONS.with(|lessons| Bot::new(policy).with_lessons(lessons))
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

#[derive(Default, Serialize, Tsify)]
pub struct GameInfo {
    loads: bool,
    notices: Vec<Notice>,
    creatures: Vec<String>,
    /// Each with its members.
    teams: Vec<(String, Vec<String>)>,
    terrains: Vec<String>,
}

impl Text {
    pub fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }
}

impl GameFiles {
    pub fn recipe(&self) -> Recipe {
        let patches = self.patches.iter().map(Text::source).collect();
        Recipe { data: Some(self.data.source()), patches, ..Recipe::default() }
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
    let info = GameInfo {
        loads: report.ok,
        notices: Notice::all(&report.diagnostics),
        ..Default::default()
    };
    let Ok(Loaded { game, .. }) = checked else { return Ok(info) };
    let name = |id: CreatureId| game[id].name.clone();
    let names = |members: &[CreatureId]| members.iter().copied().map(name).collect();
    Ok(GameInfo {
        creatures: game.creatures().map(name).collect(),
        teams: game.teams().map(|id| (game[id].name.clone(), names(&game[id].members))).collect(),
        terrains: game.terrains().map(|id| game[id].name.clone()).collect(),
        ..info
    })
}
