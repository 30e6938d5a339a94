//! Using a skill: the cost, the aim, its type, and the triggers around an attack.

use mokepon_rules::game::{
    DamageRoll, Fraction, Hooks, Prevented, Reaction, SkillId, Stat, Trigger, Who,
};
use smallvec::SmallVec;

use super::Engine;
use super::scene::{Factors, Scene};
use crate::battle::{Cause, EffectInstance, Event, Side, Sink};
use crate::dice::{Dice, Roll};

type Fired<'a> = SmallVec<[(EffectInstance, &'a Reaction); 2]>;

impl<'a, D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'a, D, S, HOOKS> {
    #[inline(always)]
    pub(super) fn use_skill(&mut self, side: Side, id: SkillId) {
        let skill = &self.game[id];
        self.pay(side, id);
        if skill.aimed && !self.aim(side, id) {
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
        let (user, cost) = (&mut self.battle.fighters[side], self.game[skill].cost);
        let energy =
            (i32::from(user.energy()) - i32::from(cost)).min(user.max_energy.into()) as u16;
        user.stats[Stat::Energy] = energy;
        self.sink.emit(Event::SkillUsed { side, skill, energy, time: self.battle.time });
    }

    #[inline(always)]
    fn aim(&mut self, side: Side, skill: SkillId) -> bool {
        let chance = self.battle.hit_chance(self.game, side, skill);
        let (a, b) = chance.odds();
        let hit = self.dice.chance(a, b, Roll::Skill);
        self.sink.emit(Event::Aimed { side, chance, hit });
        hit
    }

    /// Rolls all that comes between the aim and the steps. Both sides' triggers are rolled before
    /// the blow, so a blow that stuns is still answered.
    #[inline(always)]
    pub(super) fn wind_up(&mut self, side: Side, id: SkillId) -> (Scene, [Fired<'a>; 2]) {
        let (game, creatures) = (self.game, self.battle.creatures());
        let chart = game.effectiveness(id, creatures[side.other()]);
        let mut factors = Factors { chart, ..Factors::NONE };
        let (mut attacker, mut defender) = (Fired::new(), Fired::new());
        if game[id].is_attack && chart != Fraction::ZERO {
            self.roll_triggers(side, Trigger::Attack, &mut attacker);
            if !self.battle.fighters[side.other()].is_prevented(game, Prevented::Defending) {
                self.roll_triggers(side.other(), Trigger::Attacked, &mut defender);
            }
            let damage = |&(_, fired): &(_, &Reaction)| fired.damage;
            factors.on_attack = attacker.iter().filter_map(damage).max().unwrap_or(Fraction::ONE);
            factors.on_attacked = defender.iter().filter_map(damage).min().unwrap_or(Fraction::ONE);
            factors.same_type = game.same_type_bonus(id, creatures[side]);
            factors.roll = self.roll_damage();
        }
        (Scene { factors, ..Scene::new(side, Cause::Skill { skill: id }) }, [attacker, defender])
    }

    #[inline(never)]
    fn land_in_full(&mut self, side: Side, id: SkillId) {
        let (scene, [attacker, defender]) = self.wind_up(side, id);
        let (skill, chart) = (&self.game[id], scene.factors.chart);
        let figures = self.resolve(&skill.deed, &scene);
        let bore_on_it = match chart {
            Fraction::ONE => false,
            Fraction::ZERO => skill.deed.steps.iter().any(|step| step.on == Who::Foe),
            _ => skill.is_attack && figures.inflicted > 0,
        };
        if bore_on_it {
            self.sink.emit(Event::Charted { side, skill: id, factor: chart });
        }

        let dealt = figures.damage;
        for (owner, fired) in [(side, &attacker), (side.other(), &defender)] {
            for &(instance, reaction) in fired {
                if !self.is_over() {
                    let scene =
                        Scene { dealt, ..Scene::of_effect(owner, instance, reaction.trigger) };
                    self.resolve(&reaction.deed, &scene);
                }
            }
        }
    }

    fn roll_damage(&mut self) -> Fraction {
        let DamageRoll { low, high } = self.game.settings().damage_roll;
        let ways = u32::from(high - low) + 1;
        let above_low = if ways > 1 { self.dice.one_of(ways, Roll::Other) } else { 0 };
        Fraction::percents(u32::from(low) + above_low)
    }

    #[inline(always)]
    fn roll_triggers(&mut self, side: Side, trigger: Trigger, fired: &mut Fired<'a>) {
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.instance(side, index);
            if self.is_hooked(instance, Hooks::trigger(trigger))
                && let Some(reaction) = self.roll_trigger(side, instance, trigger)
            {
                fired.push((instance, reaction));
            }
        }
    }
}
