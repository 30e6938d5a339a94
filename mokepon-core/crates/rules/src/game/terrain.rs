use super::TypeId;

/// Ground that a battle is fought on.
#[derive(Clone, Debug)]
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
    /// What it does to a creature with these types. A favoured and a hindered one cancel out.
    pub fn affinity(&self, types: &[TypeId]) -> Affinity {
        let has_any = |listed: &[TypeId]| types.iter().any(|own| listed.contains(own));
        match (has_any(&self.favours), has_any(&self.hinders)) {
            (true, false) => Affinity::Advantage,
            (false, true) => Affinity::Disadvantage,
            (true, true) | (false, false) => Affinity::Neutral,
        }
    }
}
