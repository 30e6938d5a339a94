use serde::{Deserialize, Serialize};

use super::{Control, Deed, EffectId, Game, ItemId, SkillId, Trigger};

/// Whose steps are being done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Cause {
    /// A skill's.
    Skill { skill: SkillId },
    /// Those of a skill that has missed.
    Miss { missed: SkillId },
    /// An item's.
    Item { item: ItemId },
    /// An effect's, at a trigger.
    Effect { effect: EffectId, trigger: Trigger },
}

impl Game {
    /// Whether a step can end a battle in a draw.
    #[doc(hidden)]
    pub fn has_draw_step(&self) -> bool {
        let mut steps = self.deeds().flat_map(|(_, deed)| &deed.steps);
        steps.any(|step| step.verb.control() == Some(Control::Draw))
    }

    /// The steps of every skill, item and trigger.
    #[doc(hidden)]
    pub fn deeds(&self) -> impl Iterator<Item = (Cause, &Deed)> {
        let skills = self.skills().map(|skill| (Cause::Skill { skill }, &self[skill].deed));
        let misses = self
            .skills()
            .filter_map(|missed| Some((Cause::Miss { missed }, self[missed].on_miss.as_ref()?)));
        let items =
            self.items().filter_map(|item| Some((Cause::Item { item }, self[item].deed()?)));
        let reactions = self.effects().flat_map(move |effect| {
            let reactions = self[effect].reactions.iter();
            reactions.map(move |it| (Cause::Effect { effect, trigger: it.trigger }, &it.deed))
        });
        skills.chain(misses).chain(items).chain(reactions)
    }
}

impl Cause {
    /// The skill whose own steps they are.
    #[inline]
    pub fn skill(self) -> Option<SkillId> {
        match self {
            Self::Skill { skill } | Self::Miss { missed: skill } => Some(skill),
            Self::Item { .. } | Self::Effect { .. } => None,
        }
    }

    /// What the keys of its messages start with, such as `skill.bite`.
    #[doc(hidden)]
    pub fn prefix(self, game: &Game) -> String {
        match self {
            Self::Skill { skill } => format!("skill.{}", game[skill].key),
            Self::Miss { missed } => format!("skill.{}.onMiss", game[missed].key),
            Self::Item { item } => format!("item.{}", game[item].key),
            Self::Effect { effect, trigger } => {
                format!("effect.{}.{}", game[effect].key, trigger.key())
            }
        }
    }

    /// The name of the skill, item or effect.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Skill { skill } | Self::Miss { missed: skill } => &game[skill].name,
            Self::Item { item } => &game[item].name,
            Self::Effect { effect, .. } => &game[effect].name,
        }
    }
}
