//! Damage: its sum, and what it does to a fighter.

use mokepon_rules::game::{Fraction, Hooks, Ratio, Share, Stat, Step, Trigger, Verb};
use mokepon_rules::limits;

use super::Engine;
use super::numbers::Known;
use super::scene::{Factors, Scene};
use crate::battle::viewpoint::{Setting, Viewpoint};
use crate::battle::{Cause, DamageSum, Ending, Event, Limit, Phase, Side, Sink};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// A `damage` or `strike` step. Returns the damage.
    #[inline(always)]
    pub(super) fn blow(&mut self, step: &Step, scene: &Scene, known: &Known) -> u32 {
        let target = scene.side_of(step.on);
        let (damage, sum) = if let Verb::Damage(Share::Fixed(power)) = step.verb
            && !self.is_elaborate()
        {
            let fighters = &self.battle.fighters;
            let sum = fighters[scene.doer()].damage_sum(self.game, &fighters[target], power);
            let sum = self.as_attack(sum, scene, target);
            (sum.total(), Some(sum))
        } else if Self::HOOKS.contains(Hooks::ELABORATE) {
            self.work_out_blow(step, scene, known)
        } else {
            unreachable!("only an elaborate game has other blows")
        };
        let damage = self.dice.number_of(step, damage);
        if damage == limits::DAMAGE {
            self.sink.emit(Event::LimitReached { limit: Limit::Damage });
        }
        self.hurt(target, scene.cause, damage, sum);
        if scene.is_attack_on(target)
            && Self::HOOKS.contains(Hooks::TOOL)
            && let Some(tool) = self.battle.tool(scene.owner)
        {
            self.wear(scene.owner, tool);
        }
        damage
    }

    /// Adds what only an attack on the foe has.
    #[inline(always)]
    fn as_attack(&self, mut sum: DamageSum, scene: &Scene, target: Side) -> DamageSum {
        if !scene.is_attack_on(target) {
            return sum;
        }
        if Self::HOOKS.intersects(Hooks::BONUS | Hooks::TOOL) {
            sum.bonus = self.battle.attack_bonus(self.game, scene.owner, scene.skill);
        }
        let Factors { chart, same_type, on_attack, on_attacked, roll } = scene.factors;
        DamageSum { chart, same_type, on_attack, on_attacked, roll, ..sum }
    }

    /// The damage, and its sum unless that is no longer how it came about.
    #[inline(never)]
    fn work_out_blow(
        &mut self,
        step: &Step,
        scene: &Scene,
        known: &Known,
    ) -> (u32, Option<DamageSum>) {
        let target = scene.side_of(step.on);
        let (damage, sum) = if let Verb::StrikeExactly(amount) = &step.verb {
            (self.signed_number(amount, step, scene, known).max(0) as u32, None)
        } else {
            let (sum, formula) = self.work_out_sum(step, scene, known);
            let sum = self.as_attack(sum, scene, target);
            (formula.map_or_else(|| sum.total(), |it| sum.total_with(it)), Some(sum))
        };
        if !scene.is_attack_on(target) || !self.has(target, Hooks::BEFORE_HIT) {
            return (damage, sum);
        }
        let hit = self.fire_with(target, Trigger::BeforeHit, scene.skill, damage as i32);
        let left = hit.filter(|_| !self.is_over() || step.always).unwrap_or(0).max(0) as u32;
        (left, sum.filter(|_| left == damage))
    }

    /// With the exact value of what stands in the classic formula's place.
    fn work_out_sum(
        &mut self,
        step: &Step,
        scene: &Scene,
        known: &Known,
    ) -> (DamageSum, Option<Ratio>) {
        let (target, mut power, mut strike) = (scene.side_of(step.on), Fraction::ONE, None);
        if let Verb::Strike(amount) = &step.verb {
            strike = Some(self.exact_number(amount, step, scene, known));
        } else if let Verb::Damage(Share::Worked(formula)) = step.verb {
            power = self.work_out(formula, target, scene, known, true).fraction(limits::POWER);
        } else if let Verb::Damage(Share::Fixed(fixed)) = step.verb {
            power = fixed;
        }
        let setting = Setting { dealt: known.dealt, ..Setting::of(scene.doer(), scene.skill) };
        self.consult(setting, |view, events| {
            let view = Viewpoint { foe: view.member(target), power, ..view };
            let formula = strike.or_else(|| Some(view.tell(view.game.formulas.damage?, events)));
            (view.damage_sum(formula), formula)
        })
    }

    #[inline(always)]
    pub(super) fn hurt(&mut self, side: Side, cause: Cause, amount: u32, sum: Option<DamageSum>) {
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
        match to {
            0 if !self.is_elaborate() => {
                self.battle.phase = Phase::Over(Ending::after_faint_of(side))
            }
            0 if from > 0 => self.faint(side),
            _ => {}
        }
    }
}
