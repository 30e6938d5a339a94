use super::TypeId;

/// A creature's type, such as FIRE.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CreatureType {
    /// Its name.
    pub name: String,
}

/// Ground that a battle is fought on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name.
    pub name: String,
    /// Its capital letter on the map.
    pub tile: Option<char>,
    /// The types that are at an advantage here.
    pub favours: Vec<TypeId>,
    /// The types that are at a disadvantage here.
    pub hinders: Vec<TypeId>,
}

/// What a terrain does to a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Affinity {
    /// Its stats are raised.
    Advantage,
    /// Nothing.
    Neutral,
    /// Its stats are lowered.
    Disadvantage,
}

impl Terrain {
    /// What this terrain does to creatures of a type.
    pub fn affinity(&self, creature_type: TypeId) -> Affinity {
        if self.favours.contains(&creature_type) {
            Affinity::Advantage
        } else if self.hinders.contains(&creature_type) {
            Affinity::Disadvantage
        } else {
            Affinity::Neutral
        }
    }
}
