//! A guess at a program's rules, and the game that it makes.

use std::collections::BTreeMap;

use mokepon_rules::game::{Game, Stat};
use mokepon_rules::load::{Loader, Source};
use mokepon_rules::properties;

use super::knob::Edit;
use crate::replay::follow::{Quirk, Ruleset};

/// What is taken to differ from a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::diagnose) struct Model {
    pub keys: BTreeMap<String, String>,
    pub quirks: Vec<Quirk>,
}

/// Makes the rules of many models of one game. Ids mean the same in all of them.
pub(in crate::diagnose) struct RulesBuilder {
    loader: Loader,
    /// The same with the first creature alone, since reading the roster takes most of the time.
    without_roster: Loader,
    pub plain: Ruleset,
}

impl Model {
    pub fn with(&self, edit: &Edit) -> Self {
        let mut model = self.without(edit);
        match edit.clone() {
            Edit::Key(key, value) => _ = model.keys.insert(key, value),
            Edit::Quirk(quirk) => model.quirks.push(quirk),
        }
        model
    }

    /// Without any value for what an edit changes.
    pub fn without(&self, edit: &Edit) -> Self {
        let mut model = self.clone();
        match edit {
            Edit::Key(key, _) => _ = model.keys.remove(key),
            Edit::Quirk(_) => {
                model.quirks.retain(|&quirk| !edit.is_about_the_same(&Edit::Quirk(quirk)))
            }
        }
        model
    }
}

impl RulesBuilder {
    /// For `game` with these keys laid over it. `None` if it does not load with them.
    pub fn new(game: &Game, keys: &BTreeMap<String, String>) -> Option<Self> {
        let whole = patched(Loader::from_data("the game", game.data()), keys)?;
        let mut data = whole.data().clone();
        // It is loaded hundreds of times, and no battle needs the map.
        data.retain(|key, _| !key.starts_with("map."));
        let loader = Loader::from_data("the game", &data);
        let first = data.keys().find_map(|key| {
            Some(format!("mokepon.{}.", key.strip_prefix("mokepon.")?.split_once('.')?.0))
        })?;
        data.retain(|key, _| {
            key.starts_with(&first)
                || !["mokepon.", "drop.", "team."].iter().any(|it| key.starts_with(it))
        });
        let without_roster = Loader::from_data("the game", &data);
        let plain = Ruleset::new(loader.load().ok()?.game, Vec::new());
        Some(Self { loader, without_roster, plain })
    }

    /// As [`build`](Self::build), but only to check battles with: the game's `data` is not whole.
    pub fn sketch(&self, model: &Model) -> Option<Ruleset> {
        let plain = &self.plain.game;
        let has_traits = || plain.creatures().any(|id| !plain[id].traits.is_empty());
        let bears_on_roster = |key: &String| {
            key.starts_with("mokepon.")
                || key == "battle.traits"
                || key.ends_with(".default")
                || key.ends_with(".turns") && has_traits()
        };
        if model.keys.keys().any(bears_on_roster) {
            return self.build(model);
        }
        let game = patched(self.without_roster.clone(), &model.keys)?.with_roster_of(plain);
        let caps = game.settings().stat_caps;
        let is_in_range = game
            .creatures()
            .all(|id| Stat::ALL.iter().all(|&stat| game[id].stats[stat] <= caps[stat]));
        is_in_range.then(|| Ruleset::new(game, model.quirks.clone()))
    }

    /// `None` if a value is out of its range.
    pub fn build(&self, model: &Model) -> Option<Ruleset> {
        let game = match model.keys.is_empty() {
            true => self.plain.game.clone(),
            false => patched(self.loader.clone(), &model.keys)?,
        };
        Some(Ruleset::new(game, model.quirks.clone()))
    }
}

fn patched(loader: Loader, keys: &BTreeMap<String, String>) -> Option<Game> {
    let text: String = keys.iter().map(|(key, value)| properties::line(key, value)).collect();
    Some(loader.patch(Source::new("the patch", text)).load().ok()?.game)
}
