use serde::{Deserialize, Serialize};

use super::{Deed, EffectId, Game, ItemId, SkillId, Trigger};

/// Whose steps are being done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Cause {
    /// A skill's.
    Skill { skill: SkillId },
    /// An item's.
    Item { item: ItemId },
    /// An effect's, at a trigger.
    Effect { effect: EffectId, trigger: Trigger },
}

impl Game {
    /// The steps of every skill, item and trigger.
    #[doc(hidden)]
    pub fn deeds(&self) -> impl Iterator<Item = (Cause, &Deed)> {
        let skills = self.skills().map(|skill| (Cause::Skill { skill }, &self[skill].deed));
        let items =
            self.items().filter_map(|item| Some((Cause::Item { item }, self[item].deed()?)));
        let reactions = self.effects().flat_map(move |effect| {
            let reactions = self[effect].reactions.iter();
            reactions.map(move |it| (Cause::Effect { effect, trigger: it.trigger }, &it.deed))
        });
        skills.chain(items).chain(reactions)
    }
}

impl Cause {
    /// The name of the skill, item or effect.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Skill { skill } => &game[skill].name,
            Self::Item { item } => &game[item].name,
            Self::Effect { effect, .. } => &game[effect].name,
        }
    }
}
