//! The rule of thumb: hit as hard as possible, rest when that is not, and use items when needed.

use super::appraisal::View;
use super::first_best;
use crate::battle::{Action, Battle, Side};
use crate::game::{Game, ItemId, ItemKind, Settings, Skill, SkillId, Stat, Step, Verb};

/// `side` must be the side to act.
#[inline]
pub(crate) fn choose(game: &Game, battle: &Battle, side: Side) -> Action {
    // A new setting must be weighed here. These reach the appraisal through the engine's own sums,
    // or do not change which action is best.
    let Settings {
        clock: _,
        max_turns: _,
        turn_length: _,
        damage_scale: _,
        rounding: _,
        lingers_first: _,
        same_type_bonus: _,
        damage_roll: _,
        team_size: _,
        enemy_items: _,
        stat_caps: _,
        advantage: _,
        disadvantage: _,
        player_grace: _,
        creative: _,
        layout: _,
    } = game.settings();
    let view = View { game, battle, side };
    if battle.is_replacing() {
        return battle.reserves(side).next().map_or(Action::Pass, Action::Switch);
    }
    if !battle.inventory_of(side).is_empty()
        && let Some(item) = battle
            .legal_actions(game)
            .find(|&action| matches!(action, Action::Item(item) if view.is_time_for(item)))
    {
        return item;
    }
    match battle.usable_skills(game) {
        &[only] => Action::Skill(only),
        skills => view.best_of(skills).map_or(Action::Pass, Action::Skill),
    }
}

/// About the work of one choice of `side`, in the units of an outcome's. It is 0 unless the side has
/// very many steps to appraise.
pub(crate) fn work(game: &Game, battle: &Battle, side: Side) -> u32 {
    let lingering = |step: &Step| -> usize {
        let Verb::Apply(effect, _) = step.verb else { return 0 };
        game[effect].reactions.iter().map(|reaction| reaction.deed.steps.len()).sum()
    };
    let skills = game[battle.fighter(side).creature()].skills.iter().map(|&id| &game[id].deed);
    let has_items = !battle.inventory_of(side).is_empty();
    let held = game
        .items()
        .take_while(|_| has_items)
        .filter(|&id| battle.inventory_of(side).count(id) > 0);
    let deeds = skills.chain(held.filter_map(|id| game[id].deed()));
    let steps: usize = deeds.flat_map(|deed| &deed.steps).map(|step| 1 + lingering(step)).sum();
    (steps / 32) as u32
}

impl View<'_> {
    /// The skill that promises the most harm, or else the one that best prepares for it.
    #[inline]
    fn best_of(self, skills: &[SkillId]) -> Option<SkillId> {
        let hit = self.battle.hit_chance(self.game, self.side).probability();
        let bonus = self.battle.attack_bonus(self.game, self.side);
        let standing = f64::from(self.foe().hp()) + f64::from(self.foe().block());
        let tired = self.own().energy() < self.own().max(self.game, Stat::Energy);
        let merit = |id: SkillId| {
            let &Skill {
                cost,
                aimed,
                ref deed,
                is_attack: _,
                key: _,
                name: _,
                accuracy: _,
                skill_type: _,
                priority: _,
                has_factors: _,
            } = &self.game[id];
            let appraisal = self.appraise(deed, bonus);
            // Overkill counts for nothing, and a slow death for a little less than a quick one.
            let blow = appraisal.blow.min(standing);
            let harm = blow + 0.9 * appraisal.lingering.min(standing - blow);
            let energy = appraisal.energy - f64::from(cost);
            let prepares = if tired { energy > 0.0 } else { appraisal.edge };
            (if aimed { hit * harm } else { harm }, prepares, energy)
        };
        first_best(skills.iter().map(|&skill| (skill, merit(skill))))
    }

    fn is_time_for(self, item: ItemId) -> bool {
        let deed = match &self.game[item].kind {
            ItemKind::Tool(_) => {
                return self.tool_bonus(Some(item))
                    > self.tool_bonus(self.battle.inventory_of(self.side).equipped());
            }
            ItemKind::Consumable { deed, needs_appetite: _ } => deed,
        };
        let appraisal = self.appraise(deed, 0);
        if appraisal.healing <= -f64::from(self.own().hp()) {
            false
        } else if appraisal.blow + appraisal.lingering > 0.0 {
            true
        } else if appraisal.healing > 0.0 {
            self.is_in_danger()
        } else if appraisal.energy > 0.0 {
            let wish = self.best_of(&self.game[self.own().creature()].skills);
            wish.is_some_and(|skill| i32::from(self.game[skill].cost) > self.own().energy().into())
        } else {
            appraisal.edge
        }
    }

    fn tool_bonus(self, item: Option<ItemId>) -> u32 {
        let target = self.game[self.foe().creature()].creature_type;
        item.and_then(|item| self.game[item].tool()).map_or(0, |tool| tool.bonus_against(target))
    }

    /// Whether its hp is down to a quarter, or within reach of one of the foe's skills.
    fn is_in_danger(self) -> bool {
        let (hp, foe) = (self.own().hp(), Self { side: self.side.other(), ..self });
        let bonus = self.battle.attack_bonus(self.game, foe.side);
        let is_fatal = |&skill: &SkillId| {
            let appraisal = foe.appraise(&self.game[skill].deed, bonus);
            appraisal.blow + appraisal.lingering >= hp.into()
        };
        let threats = self.game[foe.own().creature()].affordable(foe.own().energy());
        hp <= self.own().max(self.game, Stat::Hp) / 4 || threats.iter().any(is_fatal)
    }
}
