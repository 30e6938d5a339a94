//! The terms of a hit and of damage as the fighters stand now, for the engine and for menus.

mod rehearsal;

pub use rehearsal::Preview;

use super::{Battle, DamageSum, HitChance, Side};
use crate::game::{Fraction, Game, Hooks, Modifier, Multiplier, SkillId, Stat};

impl Battle {
    /// The chance that an aimed skill of this side hits, before the skill's own accuracy.
    #[inline(always)]
    pub fn hit_chance(&self, game: &Game, side: Side) -> HitChance {
        HitChance {
            accuracy: self.fighters[side].stats[Stat::Accuracy],
            dodge: self.fighters[side.other()].stats[Stat::Dodge],
            miss: self.fighters[side].factor(game, Multiplier::Sight).complement(),
            skill: Fraction::ONE,
        }
    }

    /// The chance that this skill hits, if it is aimed and this side uses it.
    #[inline(always)]
    pub fn hit_chance_of(&self, game: &Game, side: Side, skill: SkillId) -> HitChance {
        HitChance { skill: game[skill].accuracy, ..self.hit_chance(game, side) }
    }

    #[inline(always)]
    pub(crate) fn damage_sum(
        &self,
        game: &Game,
        dealer: Side,
        target: Side,
        power: Fraction,
    ) -> DamageSum {
        let (dealer, target) = (&self.fighters[dealer], &self.fighters[target]);
        DamageSum {
            power,
            strength: dealer.stats[Stat::Strength],
            scale: game.settings().damage_scale,
            defence: target.stats[Stat::Defence],
            bonus: 0,
            dealt: dealer.factor(game, Multiplier::DamageDealt),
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
    pub(crate) fn attack_bonus(&self, game: &Game, side: Side) -> u32 {
        let has_any =
            self.fighters[side].has(Hooks::BONUS) || self.inventories[side].equipped().is_some();
        if has_any { self.sum_attack_bonus(game, side) } else { 0 }
    }

    #[cold]
    fn sum_attack_bonus(&self, game: &Game, side: Side) -> u32 {
        let from_effects = self.fighters[side].bonus(game, |modifier| match modifier {
            Modifier::AttackBonus(bonus) => Some(bonus),
            _ => None,
        });
        let tool = self.inventories[side].equipped().and_then(|item| game[item].tool());
        let foe = &game[self.fighters[side.other()].creature];
        from_effects + tool.map_or(0, |tool| tool.bonus_against_any(&foe.types))
    }
}
