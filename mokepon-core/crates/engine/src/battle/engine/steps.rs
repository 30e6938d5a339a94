//! The steps that skills, items and triggers are made of.

use mokepon_rules::game::{AnyStat, Deed, Holder, Hooks, Modifier, SkillId, Step, Verb};

use super::Engine;
use super::numbers::Known;
use super::scene::Scene;
use super::script::Progress;
use crate::battle::{Cause, Event, Figures, Side, Sink};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    /// Does a deed's steps until they end or a fighter faints.
    #[inline(never)]
    pub(super) fn resolve(&mut self, deed: &Deed, scene: &Scene) -> Figures {
        self.resolve_inline(deed, scene)
    }

    /// For the two callers that take most of a battle's time, and know much of the scene.
    #[inline(always)]
    pub(super) fn resolve_inline(&mut self, deed: &Deed, scene: &Scene) -> Figures {
        if self.is_elaborate() {
            let mut progress = Progress::new(0);
            self.resolve_script(deed, scene, &mut progress);
            return progress.all;
        }
        self.sink.emit(Event::Resolving { side: scene.owner, cause: scene.cause });
        let mut all = Figures::default();
        for (index, step) in deed.steps.iter().enumerate() {
            let known =
                &Known { dealt: scene.dealt.saturating_add(all.damage), ..Known::default() };
            if !self.happens(step, scene, known) {
                continue;
            }
            let figures = self.do_step(step, scene, known);
            all = all.then(figures, step.verb);
            if index == 0 {
                (all.amount, all.roll) = (figures.amount, figures.roll);
            }
            self.tell_step(deed, index, scene, figures);
            if self.is_over() {
                break;
            }
        }
        self.conclude(deed, scene, all);
        all
    }

    #[inline(always)]
    pub(super) fn tell_step(&mut self, deed: &Deed, index: usize, scene: &Scene, figures: Figures) {
        let came_to_nothing = || deed.steps[index].verb.effect().is_some() && figures.amount == 0;
        if !self.sink.is_deaf() && deed.line(index).is_some() && !came_to_nothing() {
            let (side, cause) = (scene.owner, scene.cause);
            self.sink.emit(Event::Stepped { side, cause, step: index as u16, figures });
        }
    }

    #[inline(always)]
    pub(super) fn conclude(&mut self, deed: &Deed, scene: &Scene, figures: Figures) {
        let wordings = deed.says.len() as u32;
        let wording =
            if wordings > 1 { self.dice.wording(wordings, scene.roll()) as u8 } else { 0 };
        self.sink.emit(Event::Resolved { side: scene.owner, cause: scene.cause, wording, figures });
    }

    #[inline(always)]
    fn happens(&mut self, step: &Step, scene: &Scene, known: &Known) -> bool {
        !scene.is_useless(step)
            && self.holds(step.condition, scene, known)
            && self.comes_up(step.chance, scene, known)
    }

    #[inline(always)]
    pub(super) fn do_step(&mut self, step: &Step, scene: &Scene, known: &Known) -> Figures {
        let target = scene.side_of(step.on);
        let did = |roll, amount| Figures { roll, amount, ..Figures::default() };
        let harmed = |damage| {
            let (recoil, inflicted) = if target == scene.owner { (damage, 0) } else { (0, damage) };
            Figures { damage, inflicted, recoil, ..did(damage, damage) }
        };
        let whose = (target, scene.cause, scene.skill);
        match step.verb {
            Verb::Damage(_) | Verb::Strike(_) | Verb::StrikeExactly(_) => {
                harmed(self.blow(step, scene, known))
            }
            Verb::Hurt(ref amount) => {
                let damage = self.number(amount, step, scene, known);
                self.hurt(target, scene.cause, damage, None);
                harmed(damage)
            }
            Verb::Raise(stat, ref amount) => {
                let by = self.number(amount, step, scene, known);
                did(by, self.change_stat(whose, stat, |now| now + i64::from(by)))
            }
            Verb::Lower(stat, ref amount) => {
                let by = self.number(amount, step, scene, known);
                did(by, self.change_stat(whose, stat, |now| now - i64::from(by)))
            }
            Verb::Set(stat, ref amount) => {
                let to = self.signed_number(amount, step, scene, known);
                let shown = self.dice.number_of(step, to.max(0) as u32);
                did(
                    shown,
                    self.change_stat(whose, stat, |_| i64::from(shown) + i64::from(to.min(0))),
                )
            }
            Verb::Block(ref amount) => {
                let block = self.number(amount, step, scene, known);
                did(block, self.gain_block(target, block))
            }
            Verb::Apply(effect, ref amount) => {
                let given = self.number(amount, step, scene, known);
                let turns = self.apply(scene.doer(), target, effect, given);
                Figures { turns, ..did(given, turns.into()) }
            }
            Verb::Reduce(effect, ref amount) => {
                let by = self.number(amount, step, scene, known);
                did(by, self.reduce(target, effect, by))
            }
            Verb::Remove(effect) => {
                let removed = self.reduce(target, effect, u32::MAX);
                did(removed, removed)
            }
            // A script's runner does these itself.
            Verb::Control(_) => Figures::default(),
        }
    }

    /// Returns the size of the change, which the stat's range may have cut short.
    #[inline(always)]
    pub(super) fn change_stat(
        &mut self,
        whose: Whose,
        stat: AnyStat,
        change: impl Fn(i64) -> i64,
    ) -> u32 {
        let (side, cause, skill) = whose;
        let fighter = &mut self.battle.fighters[side];
        let AnyStat::Classic(stat) = stat else {
            assert!(Self::HOOKS.contains(Hooks::ELABORATE), "only such a game has other stats");
            let to = change(fighter.current(self.game, stat, skill).into());
            return self.set_counter(whose, stat, to);
        };
        let from = fighter.stats[stat];
        let to = change(from.into())
            .min(fighter.max(self.game, stat).into())
            .max(stat.lowest().min(from).into()) as u16;
        fighter.stats[stat] = to;
        self.sink.emit(Event::StatChanged { side, cause, stat, from, to });
        from.abs_diff(to).into()
    }

    #[inline(never)]
    fn set_counter(&mut self, (side, cause, skill): Whose, stat: AnyStat, to: i64) -> u32 {
        let (game, fighter) = (self.game, &self.battle.fighters[side]);
        let [lowest, highest] = self.battle.range(game, fighter, stat, skill);
        let (from, to) =
            (fighter.current(game, stat, skill), to.clamp(lowest.into(), highest.into()) as i32);
        if let AnyStat::Own(stat) = stat {
            self.battle.fighters[side].counters.0[stat.index()] = to;
            if game[stat].holder == Holder::Field {
                self.battle.fighters[side.other()].counters.0[stat.index()] = to;
            }
            if from != to {
                self.sink.emit(Event::OwnStatChanged { side, cause, stat, from, to });
            }
        } else if let Some(skill) = skill {
            self.battle.fighters[side]
                .change_count(game, skill, |count| count.uses = Some(to as u16));
        }
        from.abs_diff(to)
    }

    #[cold]
    fn gain_block(&mut self, side: Side, block: u32) -> u32 {
        let bonus = self.battle.bonus(self.game, side, None, Modifier::block_bonus);
        let from = self.battle.fighters[side].block;
        let to = self.capped(u64::from(from) + u64::from(block) + u64::from(bonus));
        self.battle.fighters[side].block = to;
        self.sink.emit(Event::BlockChanged { side, from, to });
        (to - from).into()
    }
}

/// Whose stat changes, why, and the skill at hand.
type Whose = (Side, Cause, Option<SkillId>);
