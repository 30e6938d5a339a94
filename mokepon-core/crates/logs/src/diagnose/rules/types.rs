//! The knobs of types: the chart, and the types of skills and creatures.

use mokepon_rules::game::{CreatureId, SkillId, TypeId};
use mokepon_rules::load::{Number, Parameter};

use super::knob::Bearing;
use super::knobs::{KnobList, NUMBER, STEP};

impl KnobList<'_> {
    pub(super) fn of_entry(&mut self, key: &str, own: TypeId, other: TypeId) {
        let now = self.game[own].against(other);
        let others = self.game.usual_factors().into_iter().filter(|&factor| factor != now);
        let values = others.map(|factor| factor.percent()).collect();
        self.others(Bearing::Play, NUMBER, key.to_owned(), values);
        // An entry that is not written is no parameter of the game.
        let entry = Parameter::new(key, Number::Share(now), 0..=1_000);
        self.parameter(key, entry, Bearing::Play);
    }

    pub(super) fn type_of_skill(&mut self, key: String, id: SkillId) {
        let (game, now) = (self.game, &self.game[id].types);
        let others = game.types().map(Some).chain([None]).filter(|other| other.as_slice() != now);
        let values =
            others.map(|it| it.map_or_else(String::new, |it| game[it].name.clone())).collect();
        self.others(Bearing::Play, STEP, key, values);
    }

    /// Another type for each of its own, and where skills have types, one more or one fewer.
    pub(super) fn types_of_creature(&mut self, key: String, id: CreatureId) {
        let (game, own) = (self.game, &self.game[id].types);
        let others = || game.types().filter(|other| !own.contains(other));
        let with = |at: usize, other: Option<TypeId>| {
            let types = own[..at].iter().chain(&other).chain(own.iter().skip(at + 1));
            types.map(|&it| &*game[it].name).collect::<Vec<_>>().join(" | ")
        };
        let places = own.len() + usize::from(game.has_typed_skills());
        let swapped = (0..places).flat_map(|at| others().map(move |other| (at, Some(other))));
        let fewer = (0..own.len()).filter(|_| own.len() > 1).map(|at| (at, None));
        let values = swapped.chain(fewer).map(|(at, other)| with(at, other)).collect();
        self.others(Bearing::Play, 0.0, key, values);
    }
}
