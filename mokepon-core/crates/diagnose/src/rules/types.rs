//! The knobs of types: the chart, and the types of skills, creatures and terrains.

use mokepon_rules::game::{CreatureId, TerrainId, TypeId};
use mokepon_rules::load::{Number, Parameter};

use super::knobs::Key;
use super::{Bearing, KnobList, NUMBER, Range, STEP, Unknown};

impl KnobList<'_> {
    pub(super) fn of_entry(&mut self, key: &str, own: TypeId, other: TypeId) {
        let now = self.game[own].against(other);
        let others = self.game.usual_factors().into_iter().filter(|&factor| factor != now);
        self.others(Bearing::Play, NUMBER, key, others.map(|factor| factor.percent()).collect());
        // An entry that is not written is no parameter of the game.
        let entry = Parameter::new(key, Number::Share(now), 0..=1_000);
        self.add(Bearing::Play, NUMBER, Range::Number(Unknown(entry)));
    }

    pub(super) fn of_terrain(&mut self, key: Key, id: TerrainId) {
        self.one_type(&key("favours"), &self.game[id].favours);
        self.one_type(&key("hinders"), &self.game[id].hinders);
    }

    /// Any one type in the place of some, or none.
    pub(super) fn one_type(&mut self, key: &str, now: &[TypeId]) {
        let others = self.game.types().map(Some).chain([None]).filter(|it| it.as_slice() != now);
        let values = others.map(|it| it.map_or_else(String::new, |it| self.game[it].name.clone()));
        self.others(Bearing::Play, STEP, key, values.collect());
    }

    /// Another type for each of its own, and where skills have types, one more or one fewer.
    pub(super) fn types_of_creature(&mut self, key: &str, id: CreatureId) {
        let (game, own) = (self.game, &self.game[id].types);
        let others = || game.types().filter(|other| !own.contains(other));
        let with = |at: usize, other: Option<TypeId>| {
            let types = own[..at].iter().chain(&other).chain(own.iter().skip(at + 1));
            types.map(|&it| &*game[it].name).collect::<Vec<_>>().join(" | ")
        };
        let places = own.len() + usize::from(game.has_typed_skills());
        let swapped = (0..places).flat_map(|at| others().map(move |other| with(at, Some(other))));
        let fewer = (0..own.len()).filter(|_| own.len() > 1).map(|at| with(at, None));
        self.others(Bearing::Play, 0.0, key, swapped.chain(fewer).collect());
    }
}
