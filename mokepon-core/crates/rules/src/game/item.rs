use super::{Deed, Template, TypeId};

/// Something in a side's inventory. Using it takes no turn.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its id in data keys, such as `health`.
    pub key: String,
    /// Its name in the log.
    pub name: String,
    /// How many fit in one stack.
    pub stack: u16,
    /// How it is used.
    pub kind: ItemKind,
    /// What the log says when the enemy uses it, if that differs.
    #[doc(hidden)]
    pub enemy_says: Option<Template>,
}

/// How an item is used.
#[derive(Clone, Debug)]
pub enum ItemKind {
    /// It is used up, and does its steps.
    Consumable {
        /// What it does.
        deed: Deed,
        /// Whether it is refused at full hp, as most food is.
        needs_appetite: bool,
    },
    /// It is equipped, and adds to its holder's attacks.
    Tool(Tool),
}

/// A kind of tool made of a material.
#[derive(Clone, Debug)]
pub struct Tool {
    /// The kind's damage plus the material's.
    pub damage: u16,
    /// What multiplies that against the types that it suits.
    pub efficiency: u16,
    /// The types that it suits.
    pub suits: Vec<TypeId>,
    /// The hits that it lasts for.
    pub uses: u16,
    /// The level, which drops can ask for.
    pub level: u16,
}

impl Item {
    /// The tool that it is, if it is one.
    pub fn tool(&self) -> Option<&Tool> {
        match &self.kind {
            ItemKind::Tool(tool) => Some(tool),
            ItemKind::Consumable { .. } => None,
        }
    }

    /// What it does when it is used up, unless it is a tool.
    pub fn deed(&self) -> Option<&Deed> {
        match &self.kind {
            ItemKind::Consumable { deed, .. } => Some(deed),
            ItemKind::Tool(_) => None,
        }
    }
}

impl Tool {
    /// What it adds to an attack on a creature with these types. Suiting one of them is enough.
    #[inline]
    pub fn bonus_against_any(&self, types: &[TypeId]) -> u32 {
        let is_suited = types.iter().any(|target| self.suits.contains(target));
        u32::from(self.damage) * if is_suited { self.efficiency.into() } else { 1 }
    }
}
