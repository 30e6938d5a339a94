//! When to use an item.

use mokepon_rules::game::{ItemId, ItemKind, SkillId, Stat};

use super::view::View;

impl View<'_> {
    pub fn is_time_for(self, item: ItemId) -> bool {
        let deed = match &self.game[item].kind {
            ItemKind::Tool(_) => {
                return self.tool_bonus(Some(item))
                    > self.tool_bonus(self.battle.inventory(self.side).equipped());
            }
            ItemKind::Consumable { deed, needs_appetite: _ } => deed,
        };
        let appraisal = self.appraise_item(deed);
        if appraisal.peril > 0.0 {
            false
        } else if appraisal.blow.mean() + appraisal.lingering > 0.0 {
            true
        } else if appraisal.healing > 0.0 {
            self.is_in_danger()
        } else if appraisal.energy > 0.0 {
            let wish = self.best_of(&self.game[self.own.creature()].skills);
            wish.is_some_and(|skill| i32::from(self.game[skill].cost) > self.own.energy().into())
        } else {
            appraisal.edge
        }
    }

    fn tool_bonus(self, item: Option<ItemId>) -> u32 {
        let types = &self.game[self.foe.creature()].types;
        item.and_then(|item| self.game[item].tool()).map_or(0, |tool| tool.bonus_against_any(types))
    }

    /// Whether its hp is down to a quarter, or within reach of one of the foe's skills.
    fn is_in_danger(self) -> bool {
        let hp = self.own.hp();
        let is_fatal = |&skill: &SkillId| {
            let appraisal = self.reversed().appraise_skill(skill);
            appraisal.blow.high + appraisal.lingering >= hp.into()
        };
        let threats = self.game[self.foe.creature()].affordable(self.foe.energy());
        hp <= self.own.max(self.game, Stat::Hp) / 4 || threats.iter().any(is_fatal)
    }
}
