use std::cell::OnceCell;

use mokepon_data::HOUSE_RULES;

use crate::game::Game;
use crate::load::Loader;

/// The game under each set of house rules, smallest set first, each loaded when it is first wanted.
#[derive(Debug)]
pub(super) struct HouseRules(Vec<(Vec<usize>, OnceCell<Option<Game>>)>);

impl HouseRules {
    pub fn new() -> Self {
        let members = |set: usize| {
            (0..HOUSE_RULES.len()).filter(|rule| set >> rule & 1 == 1).collect::<Vec<_>>()
        };
        let mut sets: Vec<Vec<usize>> = (1..1 << HOUSE_RULES.len()).map(members).collect();
        sets.sort_by(|a, b| a.len().cmp(&b.len()).then(a.cmp(b)));
        Self(sets.into_iter().map(|set| (set, OnceCell::new())).collect())
    }

    /// The names of the first set whose game `fits` accepts, or none.
    pub fn smallest_fit(&self, game: &Game, fits: impl Fn(&Game) -> bool) -> Vec<&'static str> {
        // A house rule about a skill or effect that this game has removed does not load.
        let load = |set: &[usize]| {
            let loader =
                set.iter().fold(Loader::from_data("the game", game.data()), |loader, &rule| {
                    loader.patch(HOUSE_RULES[rule])
                });
            loader.load().ok().map(|loaded| loaded.game)
        };
        let found = self
            .0
            .iter()
            .find(|(set, patched)| patched.get_or_init(|| load(set)).as_ref().is_some_and(&fits));
        found.map_or_else(Vec::new, |(set, _)| {
            set.iter().map(|&rule| HOUSE_RULES[rule].name).collect()
        })
    }
}
