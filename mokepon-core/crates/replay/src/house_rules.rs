use std::cell::OnceCell;

use mokepon_data::HOUSE_RULES;
use mokepon_engine::battle::Event;
use mokepon_rules::game::Game;
use mokepon_rules::load::Loader;
use mokepon_rules::properties;
use mokepon_rules::sorted::sorted;

use super::follow::{Passage, Ruleset};

/// The game under each set of house rules, smallest set first, each loaded when it is first wanted.
#[derive(Debug)]
pub(super) struct HouseRules {
    sets: Vec<(Vec<usize>, OnceCell<Option<Ruleset>>)>,
    /// For each rule, the ids of the skills and effects that it changes.
    subjects: Vec<Vec<String>>,
}

impl HouseRules {
    pub fn new() -> Self {
        let members = |set: usize| {
            (0..HOUSE_RULES.len()).filter(|rule| set >> rule & 1 == 1).collect::<Vec<_>>()
        };
        let sets = sorted((1..1 << HOUSE_RULES.len()).map(members), |it| (it.len(), it.clone()));
        let id = |entry: properties::Entry| Some(entry.key.split('.').nth(1)?.to_owned());
        let subjects =
            HOUSE_RULES.iter().map(|rule| properties::entries(rule.text).filter_map(id).collect());
        let sets = sets.into_iter().map(|set| (set, OnceCell::new()));
        Self { sets: sets.collect(), subjects: subjects.collect() }
    }

    /// The names of the first set whose game `fits` accepts, or none. It passes over the rules
    /// about what never comes up in `history`.
    pub fn smallest_fit(
        &self,
        game: &Game,
        history: &[Passage],
        fits: impl Fn(&Ruleset) -> bool,
    ) -> Vec<&'static str> {
        let comes_up = |id: &String| {
            history.iter().flat_map(|passage| &passage.moment.events).any(|event| match *event {
                Event::SkillUsed { skill, .. } => game[skill].key == *id,
                Event::EffectApplied { effect, .. } | Event::Triggered { effect, .. } => {
                    game[effect].key == *id
                }
                _ => false,
            })
        };
        let matters: Vec<bool> = self.subjects.iter().map(|ids| ids.iter().any(comes_up)).collect();
        // A house rule about a skill or effect that this game has removed does not load.
        let load = |set: &[usize]| {
            let loader = Loader::from_data("the game", game.data());
            let loader = set.iter().fold(loader, |loader, &rule| loader.patch(HOUSE_RULES[rule]));
            Some(Ruleset::new(loader.load().ok()?.game))
        };
        let mut sets = self.sets.iter().filter(|(set, _)| set.iter().all(|&rule| matters[rule]));
        let found = sets
            .find(|(set, patched)| patched.get_or_init(|| load(set)).as_ref().is_some_and(&fits));
        found.iter().flat_map(|(set, _)| set).map(|&rule| HOUSE_RULES[rule].name).collect()
    }
}
