//! Using a skill: the cost, the aim, its type, and the triggers around an attack.

use mokepon_rules::game::{
    AnyStat, DamageRoll, Fraction, Hooks, Prevented, Reaction, Share, Skill, SkillId, Stat,
    Trigger, Who,
};
use mokepon_rules::limits;
use smallvec::SmallVec;

use super::Engine;
use super::numbers::Known;
use super::scene::{Factors, Scene};
use super::script::Progress;
use crate::battle::viewpoint::Setting;
use crate::battle::{Cause, EffectInstance, Event, HitChance, Side, Sink};
use crate::dice::{Dice, Roll};

/// The triggers of an attack that came up, each with its owner. The attacker's are first.
type Fired<'a> = SmallVec<[(Side, EffectInstance, &'a Reaction); 2]>;

impl<'a, D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'a, D, S, HOOKS> {
    #[inline(always)]
    pub(super) fn use_skill(&mut self, side: Side, id: SkillId) {
        let skill = &self.game[id];
        self.pay(side, id);
        if skill.aimed && !self.aim(side, id, skill) {
            if self.is_elaborate()
                && let Some(deed) = &skill.on_miss
            {
                self.resolve(deed, &Scene::new(side, Cause::Miss { missed: id }));
            }
            return;
        }
        let has_triggers = self.has(side, Hooks::trigger(Trigger::Attack))
            || self.has(side.other(), Hooks::trigger(Trigger::Attacked));
        if skill.has_factors || has_triggers && skill.is_attack {
            self.land_in_full(side, id);
        } else {
            self.resolve_inline(&skill.deed, &Scene::new(side, Cause::Skill { skill: id }));
        }
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, side: Side, skill: SkillId) {
        if self.is_elaborate() {
            return self.pay_in_full(side, skill);
        }
        let (user, cost) = (&mut self.battle.fighters[side], self.game[skill].cost);
        let energy =
            (i32::from(user.energy()) - i32::from(cost)).min(user.max_energy.into()) as u16;
        user.stats[Stat::Energy] = energy;
        self.sink.emit(Event::SkillUsed { side, skill, energy, time: self.battle.time });
    }

    /// A skill that an effect forces costs nothing. Any other takes what its user has of its cost.
    #[inline(never)]
    fn pay_in_full(&mut self, side: Side, skill: SkillId) {
        let (game, (stat, cost)) = (self.game, self.battle.cost(self.game, side, skill));
        let user = &mut self.battle.fighters[side];
        if user.forced_skill(game) != Some(skill) {
            user.change_count(game, skill, |count| {
                count.uses = count.uses.map(|left| left.saturating_sub(1));
                count.cooling = game[skill].cooldown;
            });
        }
        user.set_last_skill(game, Some(skill));
        if stat == AnyStat::ENERGY {
            user.stats[Stat::Energy] =
                (i32::from(user.energy()) - cost).clamp(0, user.max_energy.into()) as u16;
        }
        let energy = user.energy();
        self.sink.emit(Event::SkillUsed { side, skill, energy, time: self.battle.time });
        if stat != AnyStat::ENERGY && cost != 0 {
            self.change_stat((side, Cause::Skill { skill }, None), stat, |now| {
                now - i64::from(cost)
            });
        }
    }

    #[inline(always)]
    fn aim(&mut self, side: Side, id: SkillId, skill: &Skill) -> bool {
        let chance = if self.is_elaborate() {
            self.work_out_aim(side, id)
        } else {
            let (fighters, accuracy) = (&self.battle.fighters, skill.accuracy.fixed());
            fighters[side].hit_chance(
                self.game,
                &fighters[side.other()],
                accuracy.unwrap_or(Fraction::ONE),
            )
        };
        let (a, b) = chance.odds();
        let hit = self.dice.chance(a, b, Roll::Skill);
        self.sink.emit(Event::Aimed { side, chance, hit });
        hit
    }

    #[inline(never)]
    fn work_out_aim(&mut self, side: Side, skill: SkillId) -> HitChance {
        self.consult(Setting::of(side, Some(skill)), |view, events| view.hit_chance(events))
    }

    /// Rolls all that comes between the aim and the steps. Both sides' triggers are rolled before
    /// the blow, so a blow that stuns is still answered.
    #[inline(always)]
    pub(super) fn wind_up(&mut self, side: Side, id: SkillId, fired: &mut Fired<'a>) -> Scene {
        let (game, creatures) = (self.game, self.battle.creatures());
        let chart = game.effectiveness(id, creatures[side.other()]);
        let mut factors = Factors { chart, ..Factors::NONE };
        if game[id].is_attack && chart != Fraction::ZERO {
            factors.on_attack = self.roll_triggers(side, Trigger::Attack, id, fired, Ord::max);
            if !self.battle.fighters[side.other()].is_prevented(game, Prevented::Defending) {
                factors.on_attacked =
                    self.roll_triggers(side.other(), Trigger::Attacked, id, fired, Ord::min);
            }
            factors.same_type = game.same_type_bonus(id, creatures[side]);
            factors.roll = self.roll_damage();
        }
        Scene { factors, ..Scene::new(side, Cause::Skill { skill: id }) }
    }

    #[inline(never)]
    fn land_in_full(&mut self, side: Side, id: SkillId) {
        let mut fired = Fired::new();
        let scene = self.wind_up(side, id, &mut fired);
        let (skill, chart) = (&self.game[id], scene.factors.chart);
        let (figures, came_to_foe) = if skill.deed.script.is_some() && self.is_elaborate() {
            let mut progress = Progress::new(0);
            self.resolve_script(&skill.deed, &scene, &mut progress);
            (progress.all, Some(progress.came_to_foe()))
        } else {
            (self.resolve(&skill.deed, &scene), None)
        };
        let bore_on_it = match chart {
            Fraction::ONE => false,
            Fraction::ZERO => came_to_foe
                .unwrap_or_else(|| skill.deed.steps.iter().any(|step| step.on == Who::Foe)),
            _ => skill.is_attack && figures.inflicted > 0,
        };
        if bore_on_it {
            self.sink.emit(Event::Charted { side, skill: id, factor: chart });
        }

        let dealt = figures.damage;
        for &(owner, instance, reaction) in &fired {
            if self.may_fire(instance, reaction.trigger) {
                let scene = Scene::of_effect(owner, instance, reaction.trigger);
                self.resolve(&reaction.deed, &Scene { dealt, skill: Some(id), ..scene });
            }
        }
    }

    #[inline(always)]
    fn roll_damage(&mut self) -> Fraction {
        let DamageRoll { low, high } = self.game.settings().damage_roll;
        match u32::from(high - low) + 1 {
            1 if low == 100 => Fraction::ONE,
            1 => Fraction::percents(low.into()),
            ways => Fraction::percents(u32::from(low) + self.dice.one_of(ways, Roll::Other)),
        }
    }

    /// Returns the one factor on the attack that counts, which `pick` finds among those that fire.
    #[inline(always)]
    fn roll_triggers(
        &mut self,
        side: Side,
        trigger: Trigger,
        skill: SkillId,
        fired: &mut Fired<'a>,
        pick: fn(Fraction, Fraction) -> Fraction,
    ) -> Fraction {
        if !self.has(side, Hooks::trigger(trigger)) {
            return Fraction::ONE;
        }
        let mut picked = None;
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.instance(side, index);
            if !self.is_hooked(instance, Hooks::trigger(trigger)) {
                continue;
            }
            let scene = Scene { skill: Some(skill), ..Scene::of_effect(side, instance, trigger) };
            let Some(reaction) = self.roll_trigger(instance, trigger, &scene) else { continue };
            fired.push((side, instance, reaction));
            let factor = match reaction.damage {
                None => continue,
                Some(Share::Fixed(factor)) => factor,
                Some(Share::Worked(formula)) => {
                    match self
                        .work_out(formula, side, &scene, &Known::default(), true)
                        .fraction(limits::MULTIPLIER)
                    {
                        // As with modifiers, this hides no other effect's factor.
                        Fraction::ONE => continue,
                        factor => factor,
                    }
                }
            };
            picked = Some(picked.map_or(factor, |other| pick(other, factor)));
        }
        picked.unwrap_or(Fraction::ONE)
    }
}
