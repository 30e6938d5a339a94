//! The steps that skills, items and triggers are made of.

use mokepon_rules::game::{
    Amount, Condition, Deed, Fraction, Game, Hooks, Modifier, Stat, Step, Verb, Who, Whole,
};
use mokepon_rules::limits;

use super::Engine;
use super::scene::{Factors, Scene};
use crate::battle::{Cause, DamageSum, Ending, Event, Fighter, Figures, Limit, Phase, Side, Sink};
use crate::dice::{Dice, Roll};

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// Does a deed's steps until they end or a fighter faints.
    #[inline(never)]
    pub(super) fn resolve(&mut self, deed: &Deed, scene: &Scene) -> Figures {
        self.resolve_inline(deed, scene)
    }

    /// For the two callers that take most of a battle's time, and know much of the scene.
    #[inline(always)]
    pub(super) fn resolve_inline(&mut self, deed: &Deed, scene: &Scene) -> Figures {
        let (side, cause) = (scene.owner, scene.cause);
        self.sink.emit(Event::Resolving { side, cause });
        let mut all = Figures::default();
        for (index, step) in deed.steps.iter().enumerate() {
            if !self.happens(step, scene) {
                continue;
            }
            let figures = self.do_step(step, scene, scene.dealt.saturating_add(all.damage));
            all = all.then(figures, step.verb);
            if index == 0 {
                (all.amount, all.roll) = (figures.amount, figures.roll);
            }
            let came_to_nothing = step.verb.is_about_an_effect() && figures.amount == 0;
            if deed.line(index).is_some() && !came_to_nothing {
                self.sink.emit(Event::Stepped { side, cause, step: index as u8, figures });
            }
            if self.is_over() {
                break;
            }
        }
        let wordings = deed.says.len() as u32;
        let wording =
            if wordings > 1 { self.dice.wording(wordings, scene.roll()) as u8 } else { 0 };
        self.sink.emit(Event::Resolved { side, cause, wording, figures: all });
        all
    }

    #[inline(always)]
    pub(super) fn happens(&mut self, step: &Step, scene: &Scene) -> bool {
        let is_useless = scene.factors.chart == Fraction::ZERO && step.on == Who::Foe;
        !is_useless
            && step
                .condition
                .as_ref()
                .is_none_or(|it| holds(self.game, &self.battle.fighters[scene.side_of(it.of)], it))
            && self.comes_up(step.chance, scene.roll())
    }

    #[inline(always)]
    pub(super) fn comes_up(&mut self, chance: Option<Fraction>, roll: Roll) -> bool {
        chance.is_none_or(|chance| {
            self.dice.chance(chance.numerator().into(), chance.denominator().into(), roll)
        })
    }

    /// `dealt` is the damage so far.
    #[inline(always)]
    pub(super) fn do_step(&mut self, step: &Step, scene: &Scene, dealt: u32) -> Figures {
        let target = scene.side_of(step.on);
        let did = |roll, amount| Figures { roll, amount, ..Figures::default() };
        let harmed = |damage| {
            let (recoil, inflicted) = if target == scene.owner { (damage, 0) } else { (0, damage) };
            Figures { damage, inflicted, recoil, ..did(damage, damage) }
        };
        match step.verb {
            Verb::Damage(power) => harmed(self.damage(step, scene, target, power)),
            Verb::Hurt(ref amount) => {
                let damage = self.number(amount, step, scene, dealt);
                self.hurt(target, scene.cause, damage, None);
                harmed(damage)
            }
            Verb::Raise(stat, ref amount) => {
                let by = self.number(amount, step, scene, dealt);
                did(by, self.change_stat(target, scene.cause, stat, |now| now.saturating_add(by)))
            }
            Verb::Lower(stat, ref amount) => {
                let by = self.number(amount, step, scene, dealt);
                did(by, self.change_stat(target, scene.cause, stat, |now| now.saturating_sub(by)))
            }
            Verb::Set(stat, ref amount) => {
                let to = self.number(amount, step, scene, dealt);
                did(to, self.change_stat(target, scene.cause, stat, |_| to))
            }
            Verb::Block(ref amount) => {
                let block = self.number(amount, step, scene, dealt);
                did(block, self.gain_block(target, block))
            }
            Verb::Apply(effect, ref amount) => {
                let given = self.number(amount, step, scene, dealt);
                let turns = self.apply(scene.doer(), target, effect, given);
                Figures { turns, ..did(given, turns.into()) }
            }
            Verb::Reduce(effect, ref amount) => {
                let by = self.number(amount, step, scene, dealt);
                did(by, self.reduce(target, effect, by))
            }
            Verb::Remove(effect) => {
                let removed = self.reduce(target, effect, u32::MAX);
                did(removed, removed)
            }
        }
    }

    #[inline(always)]
    fn number(&mut self, amount: &Amount, step: &Step, scene: &Scene, dealt: u32) -> u32 {
        let number = match *amount {
            Amount::Fixed(number) => number.into(),
            Amount::Between(low, high) => {
                u32::from(low) + self.dice.one_of(u32::from(high - low) + 1, scene.roll())
            }
            Amount::OfEffect => scene.effect_amount.into(),
            Amount::Dealt => dealt,
            Amount::Max => limits::AMOUNT.into(),
            Amount::Share(share, whole) => {
                let target = &self.battle.fighters[scene.side_of(step.on)];
                let whole = match whole {
                    Whole::Max => target.max(self.game, step.verb.stat()).into(),
                    Whole::Current => target.stats[step.verb.stat()].into(),
                    Whole::Dealt => dealt,
                    Whole::OfEffect => scene.effect_amount.into(),
                };
                share.of(whole).min(limits::DAMAGE.into()) as u32
            }
        };
        self.dice.number_of(step, number)
    }

    #[inline(always)]
    fn damage(&mut self, step: &Step, scene: &Scene, target: Side, power: Fraction) -> u32 {
        let is_attack = scene.is_of_skill() && target != scene.owner;
        let mut sum = self.battle.damage_sum(self.game, scene.doer(), target, power);
        if is_attack {
            if Self::HOOKS.intersects(Hooks::BONUS | Hooks::TOOL) {
                sum.bonus = self.battle.attack_bonus(self.game, scene.owner);
            }
            let Factors { chart, same_type, on_attack, on_attacked, roll } = scene.factors;
            sum = DamageSum { chart, same_type, on_attack, on_attacked, roll, ..sum };
        }
        let damage = self.dice.number_of(step, sum.total());
        if damage == limits::DAMAGE {
            self.sink.emit(Event::LimitReached { limit: Limit::Damage });
        }
        self.hurt(target, scene.cause, damage, Some(sum));
        if is_attack
            && Self::HOOKS.contains(Hooks::TOOL)
            && let Some(tool) = self.battle.tool(scene.owner)
        {
            self.wear(scene.owner, tool);
        }
        damage
    }

    #[inline(always)]
    fn hurt(&mut self, side: Side, cause: Cause, amount: u32, sum: Option<DamageSum>) {
        let fighter = &mut self.battle.fighters[side];
        let blocked = if Self::HOOKS.contains(Hooks::BLOCK) {
            amount.min(fighter.block.into()) as u16
        } else {
            0
        };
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

#[cold]
fn holds(game: &Game, fighter: &Fighter, &Condition { test, wanted, .. }: &Condition) -> bool {
    fighter.passes(game, test) == wanted
}
