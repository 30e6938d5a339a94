//! A guess at a program's rules, and the game that it makes.

use std::collections::BTreeMap;

use mokepon_engine::battle::Side;
use mokepon_replay::follow::Ruleset;
use mokepon_rules::game::{CreatureId, Game, Stat};
use mokepon_rules::load::{Loader, Source};
use mokepon_rules::properties;

/// The keys that are taken to differ from a game's, with their values.
pub(crate) type Model = BTreeMap<String, String>;

/// Later keys replace earlier ones.
pub(crate) fn model_of(keys: impl IntoIterator<Item = (String, String)>) -> Model {
    let mut model = Model::new();
    model.extend(keys);
    model
}

/// Makes the rules of many models of one game. Ids mean the same in all of them.
pub(crate) struct RulesBuilder {
    loader: Loader,
    /// The same with the first creature alone, since reading the roster takes most of the time.
    without_roster: Loader,
    pub plain: Ruleset,
    /// Whether that has a wording which was learnt from the logs.
    pub is_reworded: bool,
}

/// The key of a stat that a side starts with at its top. It is no key of the data.
pub(super) fn key_at_top(side: Side, stat: Stat) -> String {
    format!("top.{side}.{stat}")
}

pub(crate) fn stat_at_top(key: &str) -> Option<(Side, Stat)> {
    let mut all = Side::BOTH.into_iter().flat_map(|side| Stat::ALL.map(|stat| (side, stat)));
    key.starts_with("top.").then(|| all.find(|&(side, stat)| key_at_top(side, stat) == key))?
}

impl RulesBuilder {
    /// For `game` with these keys laid over it. `None` if it does not load with them.
    pub fn new(game: &Game, keys: &Model) -> Option<Self> {
        let whole = patched(Loader::from_data("the game", game.data()), keys)?;
        let mut data = whole.data().clone();
        // It is loaded hundreds of times, and no battle needs the map.
        data.retain(|key, _| !key.starts_with("map."));
        let loader = Loader::from_data("the game", &data);
        let first = data.keys().find_map(|key| {
            Some(format!("mokepon.{}.", key.strip_prefix("mokepon.")?.split_once('.')?.0))
        })?;
        let of_roster = ["mokepon.", "drop.", "team."];
        data.retain(|key, _| {
            key.starts_with(&first) || !of_roster.iter().any(|it| key.starts_with(it))
        });
        let without_roster = Loader::from_data("the game", &data);
        let plain = Ruleset::new(loader.load().ok()?.game);
        Some(Self { loader, without_roster, plain, is_reworded: !keys.is_empty() })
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
        if model.keys().any(bears_on_roster) {
            return self.build(model);
        }
        let game = patched(self.without_roster.clone(), model)?.with_roster_of(plain);
        let caps = game.settings().stat_caps;
        let is_in_range =
            |id: CreatureId| Stat::ALL.iter().all(|&stat| plain[id].stats[stat] <= caps[stat]);
        plain.creatures().all(is_in_range).then(|| ruleset(game, model))
    }

    /// `None` if a value is out of its range.
    pub fn build(&self, model: &Model) -> Option<Ruleset> {
        patched(self.loader.clone(), model).map(|game| ruleset(game, model))
    }
}

fn ruleset(game: Game, model: &Model) -> Ruleset {
    let at_top = model.keys().filter_map(|key| stat_at_top(key)).collect();
    Ruleset { at_top, ..Ruleset::new(game) }
}

fn patched(loader: Loader, keys: &Model) -> Option<Game> {
    let of_data = keys.iter().filter(|(key, _)| stat_at_top(key).is_none());
    let text: String = of_data.map(|(key, value)| properties::line(key, value)).collect();
    Some(loader.patch(Source::new("the patch", text)).load().ok()?.game)
}
