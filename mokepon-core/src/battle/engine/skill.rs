//! Using a skill: the cost, the aim, and the triggers around an attack.

use smallvec::SmallVec;

use super::Engine;
use super::steps::Scene;
use crate::battle::{Cause, EffectInstance, Event, Side, Sink};
use crate::dice::{Dice, Roll};
use crate::game::{Fraction, Hooks, Prevented, Reaction, SkillId, Stat, Trigger};

type Fired<'a> = SmallVec<[(EffectInstance, &'a Reaction); 2]>;

impl<'a, D: Dice, S: Sink> Engine<'a, D, S> {
    #[inline(always)]
    pub(super) fn use_skill(&mut self, side: Side, id: SkillId) {
        let skill = &self.game[id];
        let user = &mut self.battle.fighters[side];
        let energy =
            (i32::from(user.energy()) - i32::from(skill.cost)).min(user.max_energy.into()) as u16;
        user.stats[Stat::Energy] = energy;
        self.sink.emit(Event::SkillUsed { side, skill: id, energy, time: self.battle.time });
        if skill.aimed && !self.aim(side) {
            return;
        }
        let fighters = &self.battle.fighters;
        let has_triggers = fighters[side].has(Hooks::trigger(Trigger::Attack))
            || fighters[side.other()].has(Hooks::trigger(Trigger::Attacked));
        if has_triggers && skill.is_attack {
            self.attack_with_triggers(side, id);
        } else {
            self.resolve(&skill.deed, &Scene::new(side, Cause::Skill { skill: id }));
        }
    }

    #[inline(always)]
    fn aim(&mut self, side: Side) -> bool {
        let chance = self.battle.hit_chance(self.game, side);
        let (a, b) = chance.odds();
        let hit = self.dice.chance(a, b, Roll::Skill);
        self.sink.emit(Event::Aimed { side, chance, hit });
        hit
    }

    /// Both sides' triggers are rolled before the blow, so a blow that stuns is still answered.
    #[cold]
    fn attack_with_triggers(&mut self, side: Side, skill: SkillId) {
        let scene = Scene::new(side, Cause::Skill { skill });
        let attacker = self.roll_triggers(side, Trigger::Attack);
        let defenceless =
            self.battle.fighters[side.other()].is_prevented(self.game, Prevented::Defending);
        let defender = if defenceless {
            Fired::new()
        } else {
            self.roll_triggers(side.other(), Trigger::Attacked)
        };

        let on_attack =
            attacker.iter().filter_map(|(_, fired)| fired.damage).max().unwrap_or(Fraction::ONE);
        let on_attacked =
            defender.iter().filter_map(|(_, fired)| fired.damage).min().unwrap_or(Fraction::ONE);
        let dealt = self.resolve_out_of_line(
            &self.game[skill].deed,
            &Scene { on_attack, on_attacked, ..scene },
        );

        for (owner, fired) in [(side, attacker), (side.other(), defender)] {
            for (instance, reaction) in fired {
                if !self.is_over() {
                    let scene =
                        Scene { dealt, ..Scene::of_effect(owner, instance, reaction.trigger) };
                    self.resolve_out_of_line(&reaction.deed, &scene);
                }
            }
        }
    }

    fn roll_triggers(&mut self, side: Side, trigger: Trigger) -> Fired<'a> {
        let mut fired = Fired::new();
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.battle.fighters[side].instances[index];
            fired.extend(
                self.roll_trigger(side, instance, trigger).map(|reaction| (instance, reaction)),
            );
        }
        fired
    }
}
