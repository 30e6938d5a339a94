//! The terms of a hit, of damage and of speed as the fighters stand now, for the engine and for menus.

use mokepon_rules::game::{
    Amount, AnyStat, Fraction, Game, Hooks, Modifier, Multiplier, Ratio, SkillId, Stat,
};
use mokepon_rules::limits;

use super::viewpoint::{Member, Setting, Viewpoint};
use super::{Battle, DamageSum, EffectInstance, Event, Fighter, HitChance, Side};

impl Battle {
    /// The chance that this skill hits, if it is aimed and this side uses it.
    pub fn hit_chance(&self, game: &Game, side: Side, skill: SkillId) -> HitChance {
        self.viewpoint(game, side, Some(skill)).hit_chance(None)
    }

    /// A member's speed under its effects, which counts under the speed clock.
    #[inline]
    pub fn speed_of(&self, game: &Game, side: Side, member: &Fighter) -> u32 {
        match member.has(Hooks::STAT) {
            true => self.stat_of(game, side, member, AnyStat::SPEED) as u32,
            false => member.current(game, AnyStat::SPEED, None) as u32,
        }
    }

    /// A member's stat as formulas read it: under the effects that multiply it.
    #[inline(never)]
    pub fn stat_of(&self, game: &Game, side: Side, member: &Fighter, stat: AnyStat) -> i32 {
        self.viewpoint(game, side, None).stat((side, member), stat)
    }

    #[inline(always)]
    pub(super) fn attack_bonus(&self, game: &Game, side: Side, skill: Option<SkillId>) -> u32 {
        let has_any = self.fighters[side].has(Hooks::BONUS) || self.has_items(side);
        if has_any { self.sum_attack_bonus(game, side, skill) } else { 0 }
    }

    #[cold]
    fn sum_attack_bonus(&self, game: &Game, side: Side, skill: Option<SkillId>) -> u32 {
        let foes_types = &game[self.fighters[side.other()].creature].types;
        let tool = self.tool(side).and_then(|item| game[item].tool());
        self.bonus(game, side, skill, Modifier::attack_bonus)
            + tool.map_or(0, |tool| tool.bonus_against_any(foes_types))
    }

    /// The sum of the bonuses that `pick` finds among a fighter's effects.
    #[inline]
    pub(super) fn bonus(
        &self,
        game: &Game,
        side: Side,
        skill: Option<SkillId>,
        pick: impl Fn(Modifier) -> Option<Amount>,
    ) -> u32 {
        let bonus = |(modifier, of)| Some(self.bonus_of(game, side, skill, of, pick(modifier)?));
        self.fighters[side].modifiers(game).filter_map(bonus).sum()
    }

    /// A number that a modifier adds or takes away.
    #[inline]
    pub(super) fn bonus_of(
        &self,
        game: &Game,
        side: Side,
        skill: Option<SkillId>,
        of: &EffectInstance,
        bonus: Amount,
    ) -> u32 {
        let setting =
            Setting { applier: of.applier, amount: of.amount, ..Setting::of(side, skill) };
        match bonus {
            Amount::Fixed(number) | Amount::Between(number, _) => number.into(),
            Amount::Worked(formula) | Amount::WorkedBetween(formula, _) => {
                self.work_out(game, formula, setting).floor().clamp(0, limits::AMOUNT.into()) as u32
            }
        }
    }
}

// These are all that a game without formulas of its own needs, and are quick.
impl Fighter {
    #[inline(always)]
    pub(super) fn hit_chance(&self, game: &Game, target: &Self, skill: Fraction) -> HitChance {
        HitChance {
            accuracy: self.stats[Stat::Accuracy],
            dodge: target.stats[Stat::Dodge],
            formula: None,
            miss: self.factor(game, Multiplier::Sight).complement(),
            skill,
        }
    }

    #[inline(always)]
    pub(super) fn damage_sum(&self, game: &Game, target: &Self, power: Fraction) -> DamageSum {
        DamageSum {
            power,
            strength: self.stats[Stat::Strength],
            scale: game.settings().damage_scale,
            defence: target.stats[Stat::Defence],
            formula: None,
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
}

impl<'a> Viewpoint<'a> {
    /// Of `self` on `foe`. `events` is told how its formula was worked out.
    pub fn hit_chance(&self, events: Option<&mut Vec<Event>>) -> HitChance {
        let own =
            self.skill.map_or(Fraction::ONE, |skill| self.share(self.game[skill].accuracy, 1));
        HitChance {
            formula: self.game.formulas.hit.map(|it| self.tell(it, events).held(1).into()),
            miss: self.factor(self.own, Multiplier::Sight).complement(),
            ..self.own.1.hit_chance(self.game, self.foe.1, own)
        }
    }

    /// Of `self` on `foe`, with an exact value in the place of the classic formula's, if it has one.
    pub fn damage_sum(&self, formula: Option<Ratio>) -> DamageSum {
        DamageSum {
            formula: formula.map(Into::into),
            dealt: self.factor(self.own, Multiplier::DamageDealt),
            taken: self.factor(self.foe, Multiplier::DamageTaken),
            ..self.own.1.damage_sum(self.game, self.foe.1, self.power)
        }
    }

    /// A share that is worked out to change nothing does not hide another effect's.
    fn factor(&self, member: Member<'a>, multiplier: Multiplier) -> Fraction {
        if !member.1.has(Hooks::WORKED_FACTOR) {
            return member.1.factor(self.game, multiplier);
        }
        let most = if multiplier == Multiplier::Sight { 1 } else { limits::MULTIPLIER };
        multiplier.under(member.1.live_instances().filter_map(|instance| {
            let effect = &self.game[instance.effect];
            let share = multiplier.share(effect)?;
            let factor = multiplier.of_share(self.of_instance(member, instance).share(share, most));
            (share.fixed().is_some() || factor != Fraction::ONE).then_some((effect, factor))
        }))
    }
}
