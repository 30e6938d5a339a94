//! The terms of a hit and of damage as the fighters stand now, for the engine and for menus.

use mokepon_rules::game::{Fraction, Game, Hooks, Modifier, Multiplier, SkillId, Stat};

use super::{Battle, DamageSum, Fighter, HitChance, Inventory, Side};

impl Battle {
    /// The chance that this skill hits, if it is aimed and this side uses it.
    #[inline(always)]
    pub fn hit_chance(&self, game: &Game, side: Side, skill: SkillId) -> HitChance {
        let chance = self.fighters[side].hit_chance(game, &self.fighters[side.other()]);
        HitChance { skill: game[skill].accuracy, ..chance }
    }

    #[inline(always)]
    pub(crate) fn damage_sum(
        &self,
        game: &Game,
        dealer: Side,
        target: Side,
        power: Fraction,
    ) -> DamageSum {
        self.fighters[dealer].damage_sum(game, &self.fighters[target], power)
    }

    #[inline(always)]
    pub(crate) fn attack_bonus(&self, game: &Game, side: Side) -> u32 {
        self.fighters[side].attack_bonus(game, self.inventory(side), &self.fighters[side.other()])
    }
}

// A bot asks these of the bench too.
impl Fighter {
    #[inline(always)]
    #[doc(hidden)]
    pub fn hit_chance(&self, game: &Game, target: &Self) -> HitChance {
        HitChance {
            accuracy: self.stats[Stat::Accuracy],
            dodge: target.stats[Stat::Dodge],
            miss: self.factor(game, Multiplier::Sight).complement(),
            skill: Fraction::ONE,
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn damage_sum(&self, game: &Game, target: &Self, power: Fraction) -> DamageSum {
        DamageSum {
            power,
            strength: self.stats[Stat::Strength],
            scale: game.settings().damage_scale,
            defence: target.stats[Stat::Defence],
            bonus: 0,
            dealt: self.factor(game, Multiplier::DamageDealt),
            taken: target.factor(game, Multiplier::DamageTaken),
            on_attack: Fraction::ONE,
            on_attacked: Fraction::ONE,
            chart: Fraction::ONE,
            same_type: Fraction::ONE,
            roll: Fraction::ONE,
            rounding: game.settings().rounding,
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn attack_bonus(&self, game: &Game, inventory: &Inventory, foe: &Self) -> u32 {
        let has_any = self.has(Hooks::BONUS) || !inventory.is_empty();
        if has_any { self.sum_attack_bonus(game, inventory, foe) } else { 0 }
    }

    #[cold]
    fn sum_attack_bonus(&self, game: &Game, inventory: &Inventory, foe: &Self) -> u32 {
        let from_effects = self.bonus(game, |modifier| match modifier {
            Modifier::AttackBonus(bonus) => Some(bonus),
            _ => None,
        });
        let tool = inventory.equipped().and_then(|item| game[item].tool());
        from_effects + tool.map_or(0, |tool| tool.bonus_against_any(&game[foe.creature].types))
    }
}
