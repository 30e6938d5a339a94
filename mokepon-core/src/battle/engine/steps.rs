//! The steps that skills, items and triggers are made of.

use super::Engine;
use crate::battle::{
    Cause, DamageSum, EffectInstance, Ending, Event, Figures, Limit, Phase, Side, Sink,
};
use crate::dice::{Dice, Roll};
use crate::game::{Amount, Deed, Fraction, Modifier, Stat, Step, Trigger, Verb, Who};
use crate::limits;

/// Whose steps are being done, and the numbers that they can refer to.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub owner: Side,
    pub cause: Cause,
    pub applier: Side,
    pub effect_amount: u16,
    /// The damage of the attack that is being answered.
    pub dealt: u32,
    pub on_attack: Fraction,
    pub on_attacked: Fraction,
}

impl Scene {
    #[inline(always)]
    pub fn new(owner: Side, cause: Cause) -> Self {
        let (on_attack, on_attacked) = (Fraction::ONE, Fraction::ONE);
        Self { owner, cause, applier: owner, effect_amount: 0, dealt: 0, on_attack, on_attacked }
    }

    #[inline(always)]
    pub fn of_effect(owner: Side, instance: EffectInstance, trigger: Trigger) -> Self {
        let scene = Self::new(owner, Cause::Effect { effect: instance.effect, trigger });
        Self { applier: instance.applier, effect_amount: instance.amount, ..scene }
    }

    /// Who deals its damage and applies its effects. A lingering effect acts for its applier.
    #[inline(always)]
    fn doer(&self) -> Side {
        match self.cause {
            Cause::Effect { trigger, .. } if !trigger.is_of_attack() => self.applier,
            Cause::Effect { .. } | Cause::Skill { .. } | Cause::Item { .. } => self.owner,
        }
    }

    #[inline(always)]
    fn is_of_skill(&self) -> bool {
        match self.cause {
            Cause::Skill { .. } => true,
            Cause::Item { .. } | Cause::Effect { .. } => false,
        }
    }

    #[inline(always)]
    fn roll(&self) -> Roll {
        if self.is_of_skill() { Roll::Skill } else { Roll::Other }
    }
}

impl<D: Dice, S: Sink> Engine<'_, D, S> {
    /// Does a deed's steps until they end or a fighter faints. Returns the damage dealt.
    #[inline(always)]
    pub(super) fn resolve(&mut self, deed: &Deed, scene: &Scene) -> u32 {
        let (side, cause) = (scene.owner, scene.cause);
        self.sink.emit(Event::Resolving { side, cause });
        let mut figures = Figures::default();
        let mut first = None;
        for step in &deed.steps {
            let happens = self.comes_up(step.chance, scene.roll());
            let (roll, amount) =
                if happens { self.do_step(step, scene, &mut figures) } else { (0, 0) };
            (figures.roll, figures.amount) = *first.get_or_insert((roll, amount));
            if self.is_over() {
                break;
            }
        }
        let wordings = deed.says.len() as u32;
        let wording =
            if wordings > 1 { self.dice.wording(wordings, scene.roll()) as u8 } else { 0 };
        self.sink.emit(Event::Resolved { side, cause, wording, figures });
        figures.damage
    }

    /// `resolve` for every caller but the hottest, so that the code exists twice and no more.
    #[inline(never)]
    pub(super) fn resolve_out_of_line(&mut self, deed: &Deed, scene: &Scene) -> u32 {
        self.resolve(deed, scene)
    }

    #[inline(always)]
    pub(super) fn comes_up(&mut self, chance: Option<Fraction>, roll: Roll) -> bool {
        chance.is_none_or(|chance| {
            self.dice.chance(chance.numerator().into(), chance.denominator().into(), roll)
        })
    }

    /// Returns the step's number, and how much of that took effect.
    #[inline(always)]
    fn do_step(&mut self, step: &Step, scene: &Scene, figures: &mut Figures) -> (u32, u32) {
        let target = match step.on {
            Who::Own => scene.owner,
            Who::Foe => scene.owner.other(),
            Who::Applier => scene.applier,
        };
        let dealt = scene.dealt.saturating_add(figures.damage);
        let mut number = |amount| {
            let number = self.number(amount, scene, dealt);
            self.dice.number_of(step, number)
        };
        match step.verb {
            Verb::Damage(power) => {
                let damage = self.damage(step, scene, target, power);
                figures.damage = figures.damage.saturating_add(damage);
                (damage, damage)
            }
            Verb::Hurt(ref amount) => {
                let damage = number(amount);
                self.hurt(target, scene.cause, damage, None);
                figures.damage = figures.damage.saturating_add(damage);
                (damage, damage)
            }
            Verb::Raise(stat, ref amount) => {
                let by = number(amount);
                (by, self.change_stat(target, scene.cause, stat, |now| now.saturating_add(by)))
            }
            Verb::Lower(stat, ref amount) => {
                let by = number(amount);
                (by, self.change_stat(target, scene.cause, stat, |now| now.saturating_sub(by)))
            }
            Verb::Set(stat, ref amount) => {
                let to = number(amount);
                (to, self.change_stat(target, scene.cause, stat, |_| to))
            }
            Verb::Block(ref amount) => {
                let block = number(amount);
                (block, self.gain_block(target, block))
            }
            Verb::Apply(effect, ref amount) => {
                let given = number(amount);
                figures.turns = self.apply(scene.doer(), target, effect, given);
                (given, figures.turns.into())
            }
            Verb::Reduce(effect, ref amount) => {
                let by = number(amount);
                (by, self.reduce(target, effect, by))
            }
            Verb::Remove(effect) => {
                let removed = self.reduce(target, effect, u32::MAX);
                (removed, removed)
            }
        }
    }

    #[inline(always)]
    fn number(&mut self, amount: &Amount, scene: &Scene, dealt: u32) -> u32 {
        match *amount {
            Amount::Fixed(number) => number.into(),
            Amount::Between(low, high) => {
                u32::from(low) + self.dice.one_of(u32::from(high - low) + 1, scene.roll())
            }
            Amount::OfEffect => scene.effect_amount.into(),
            Amount::Dealt => dealt,
            Amount::Max => limits::AMOUNT.into(),
        }
    }

    #[inline(always)]
    fn damage(&mut self, step: &Step, scene: &Scene, target: Side, power: Fraction) -> u32 {
        let is_attack = scene.is_of_skill() && target != scene.owner;
        let mut sum = self.battle.damage_sum(self.game, scene.doer(), target, power);
        if is_attack {
            sum.bonus = self.battle.attack_bonus(self.game, scene.owner);
            (sum.on_attack, sum.on_attacked) = (scene.on_attack, scene.on_attacked);
        }
        let damage = self.dice.number_of(step, sum.total());
        if damage == limits::DAMAGE {
            self.sink.emit(Event::LimitReached { limit: Limit::Damage });
        }
        self.hurt(target, scene.cause, damage, Some(sum));
        if let Some(tool) =
            self.battle.inventory.equipped().filter(|_| is_attack && scene.owner == Side::Player)
        {
            self.wear(tool);
        }
        damage
    }

    #[inline(always)]
    fn hurt(&mut self, side: Side, cause: Cause, amount: u32, sum: Option<DamageSum>) {
        let fighter = &mut self.battle.fighters[side];
        let blocked = amount.min(fighter.block.into()) as u16;
        let from = fighter.hp();
        let to = u32::from(from).saturating_sub(amount - u32::from(blocked)) as u16;
        fighter.block -= blocked;
        fighter.stats[Stat::Hp] = to;
        self.sink.emit(Event::Damaged { side, cause, amount, blocked, from, to, sum });
        if to == 0 {
            self.battle.phase = Phase::Over(Ending::after_faint_of(side));
        }
    }

    /// Returns the size of the change, which the stat's range may have cut short.
    #[inline(always)]
    fn change_stat(
        &mut self,
        side: Side,
        cause: Cause,
        stat: Stat,
        change: impl Fn(u32) -> u32,
    ) -> u32 {
        let fighter = &mut self.battle.fighters[side];
        let from = fighter.stats[stat];
        let to = (change(from.into()).min(fighter.max(self.game, stat).into()) as u16)
            .max(stat.lowest());
        fighter.stats[stat] = to;
        self.sink.emit(Event::StatChanged { side, cause, stat, from, to });
        from.abs_diff(to).into()
    }

    #[cold]
    fn gain_block(&mut self, side: Side, block: u32) -> u32 {
        let fighter = &self.battle.fighters[side];
        let bonus = fighter.bonus(self.game, Modifier::block_bonus);
        let from = fighter.block;
        let to = self.capped(u64::from(from) + u64::from(block) + u64::from(bonus));
        self.battle.fighters[side].block = to;
        self.sink.emit(Event::BlockChanged { side, from, to });
        (to - from).into()
    }
}
