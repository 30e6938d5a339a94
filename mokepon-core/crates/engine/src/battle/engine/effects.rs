//! An effect's life: applying, triggering, counting down and removing.

use mokepon_rules::game::{
    Adjustment, Countdown, EffectId, EffectKind, Holder, Hooks, Passage, Prevented, Reaction,
    Share, Stacking, Trigger,
};
use mokepon_rules::limits;
use smallvec::SmallVec;

use super::Engine;
use super::numbers::Known;
use super::scene::Scene;
use crate::battle::{EffectInstance, Event, Limit, Side, Sink};
use crate::dice::Dice;

/// The instances that changed an amount on its way, by owner and index.
type Adjusters = SmallVec<[(Side, usize); 4]>;

impl<'a, D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'a, D, S, HOOKS> {
    /// The apply pipeline. Returns the amount that arrived.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        applier: Side,
        target: Side,
        effect: EffectId,
        amount: u32,
    ) -> u16 {
        if amount == 0 {
            return 0;
        }
        let new = EffectInstance::new(effect, self.capped(amount.into()), applier);
        if self.is_elaborate() {
            return self.apply_in_full(target, new);
        }
        self.apply_to(target, new)
    }

    /// For an effect that may be of a group, or the field's.
    #[inline(never)]
    fn apply_in_full(&mut self, target: Side, new: EffectInstance) -> u16 {
        let (game, effect) = (self.game, &self.game[new.effect]);
        let is_rival = |it: &&EffectInstance| {
            effect.group.is_some()
                && game[it.effect].group == effect.group
                && it.effect != new.effect
        };
        let rival =
            self.battle.fighters[target].live_instances().find(is_rival).map(|it| it.effect);
        let is_immune = effect.holder == Holder::Fighter
            && self.battle.fighters[target].is_prevented(game, Prevented::Effects);
        if let Some(rival) = rival.filter(|_| !is_immune) {
            if effect.replaces {
                self.reduce(target, rival, u32::MAX);
            }
            // Its `onRemove` may have brought in another.
            if self.battle.fighters[target].live_instances().any(|it| is_rival(&it)) {
                self.sink.emit(Event::EffectResisted { side: target, effect: new.effect });
                return 0;
            }
        }
        if effect.holder == Holder::Fighter {
            return self.apply_to(target, new);
        }
        // What is no one fighter's is not adjusted or prevented by one, and has no grace.
        if effect.holder == Holder::Field {
            self.stack(new.applier.other(), new);
        }
        let side = if effect.holder == Holder::Field { new.applier } else { target };
        let Some(index) = self.stack(side, new) else { return 0 };
        self.chain(side, self.instance(side, index), Trigger::Apply);
        new.amount
    }

    #[inline(always)]
    fn apply_to(&mut self, target: Side, new: EffectInstance) -> u16 {
        let meddles = |side| self.has(side, Hooks::PREVENTS | Hooks::ADJUSTMENT);
        let (amount, landed) = match Side::BOTH.into_iter().any(meddles) {
            true => self.adjust_and_land(target, new),
            false => (new.amount, self.land(target, new)),
        };
        let Some(index) = landed else { return 0 };
        if self.has(target, Hooks::ON_APPLY) {
            self.chain(target, self.instance(target, index), Trigger::Apply);
        }
        amount
    }

    /// Returns the amount that was left, and where it landed.
    #[cold]
    fn adjust_and_land(&mut self, target: Side, mut new: EffectInstance) -> (u16, Option<usize>) {
        let (kind, mut adjusters) = (self.game[new.effect].kind, Adjusters::new());
        if self.battle.fighters[target].is_prevented(self.game, Prevented::Effects) {
            new.amount = 0;
        }
        for (side, passage) in [(new.applier, Passage::Given), (target, Passage::Received)] {
            new.amount = self.adjust(side, passage, kind, new.amount, &mut adjusters);
        }
        let landed = self.land(target, new);
        for (side, index) in adjusters {
            self.chain(side, self.instance(side, index), Trigger::Modify);
        }
        (new.amount, landed)
    }

    #[inline(always)]
    fn land(&mut self, target: Side, new: EffectInstance) -> Option<usize> {
        if new.amount == 0 {
            self.sink.emit(Event::EffectResisted { side: target, effect: new.effect });
            return None;
        }
        self.stack(target, EffectInstance { grace: self.has_grace(target, new.effect), ..new })
    }

    #[inline(always)]
    fn has_grace(&self, target: Side, effect: EffectId) -> bool {
        let effect = &self.game[effect];
        self.game.settings().player_grace
            && target == Side::Player
            && match (effect.kind, effect.countdown) {
                (EffectKind::Debuff, Countdown::TurnEnd | Countdown::AfterActing) => true,
                (EffectKind::Debuff, Countdown::Time | Countdown::Never)
                | (EffectKind::Buff, _) => false,
            }
    }

    /// Passes an amount through one side's instances, oldest first, until nothing is left of it.
    fn adjust(
        &mut self,
        side: Side,
        passage: Passage,
        kind: EffectKind,
        mut amount: u16,
        adjusters: &mut Adjusters,
    ) -> u16 {
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.instance(side, index);
            let mut modifiers = self.game[instance.effect].modifiers.iter();
            let adjustment = modifiers.find_map(|modifier| modifier.adjustment(passage, kind));
            let Some(adjustment) = adjustment.filter(|_| amount > 0 && instance.amount > 0) else {
                continue;
            };
            let before = u32::from(amount);
            let given = |bonus| self.battle.bonus_of(self.game, side, None, &instance, bonus);
            amount = self.capped(match adjustment {
                Adjustment::Plus(bonus) => (before + given(bonus)).into(),
                Adjustment::Minus(bonus) => before.saturating_sub(given(bonus)).into(),
                Adjustment::Times(Share::Fixed(factor)) => factor.of(before),
                Adjustment::Times(factor) => {
                    let view = self.battle.viewpoint(self.game, side, None);
                    view.of_instance(view.own, &instance)
                        .share(factor, limits::MULTIPLIER)
                        .of(before)
                }
            });
            if u32::from(amount) != before && !adjusters.contains(&(side, index)) {
                adjusters.push((side, index));
            }
        }
        amount
    }

    /// Merges `new` into its fighter's effects, and returns where it is, if there was room.
    #[inline(always)]
    fn stack(&mut self, side: Side, new: EffectInstance) -> Option<usize> {
        let EffectInstance { effect, amount, applier, .. } = new;
        let instances = &self.battle.fighters[side].instances;
        let is_old = |old: &EffectInstance| old.effect == effect && old.amount > 0;
        let old = || instances.iter().position(is_old);
        let merged = match self.game[effect].stacking {
            Stacking::Add => old().map(|index| (index, instances[index].amount)),
            Stacking::Refresh => old().map(|index| (index, 0)),
            Stacking::Separate => None,
        };
        if let Some((index, kept)) = merged {
            let total = self.capped(u64::from(kept) + u64::from(amount));
            self.set_amount(side, index, total);
            return Some(index);
        }
        let index = instances.len();
        if index >= limits::INSTANCES
            && instances.iter().filter(|old| old.amount > 0).count() >= limits::INSTANCES
        {
            self.sink.emit(Event::LimitReached { limit: Limit::Instances });
            return None;
        }
        self.battle.fighters[side].add(self.game, new);
        self.sink.emit(Event::EffectApplied { side, effect, amount, applier });
        Some(index)
    }

    /// Takes up to `most` from an effect's instances, oldest first. Returns what it took.
    #[inline(always)]
    pub(super) fn reduce(&mut self, side: Side, effect: EffectId, most: u32) -> u32 {
        let has_it = self.battle.fighters[side].has_effect(effect);
        if has_it { self.reduce_wherever(side, effect, most) } else { 0 }
    }

    #[cold]
    fn reduce_wherever(&mut self, side: Side, effect: EffectId, most: u32) -> u32 {
        if self.is_elaborate() && self.game[effect].holder == Holder::Field {
            self.reduce_on(side.other(), effect, most);
        }
        self.reduce_on(side, effect, most)
    }

    fn reduce_on(&mut self, side: Side, effect: EffectId, most: u32) -> u32 {
        let (mut taken, was_over) = (0, self.is_over());
        for index in 0..self.battle.fighters[side].instances.len() {
            let instance = self.instance(side, index);
            let share = (most - taken).min(instance.amount.into()) as u16;
            if instance.effect == effect
                && share > 0
                && (was_over || !self.is_over() || self.game[effect].holder == Holder::Field)
            {
                taken += u32::from(share);
                self.set_amount(side, index, instance.amount - share);
            }
        }
        taken
    }

    /// Lowers the amounts of one side's effects, and then runs `onRemove` for those that are gone.
    #[inline(always)]
    pub(super) fn count_down(&mut self, side: Side, countdown: Countdown, by: u16) {
        if !self.has(side, Hooks::countdown(countdown)) || self.is_over() {
            return;
        }
        if self.has(side, Hooks::trigger(Trigger::Remove)) {
            self.count_down_with_triggers(side, countdown, by);
        } else {
            self.lower_amounts(side, countdown, by, |_| {});
        }
    }

    #[cold]
    fn count_down_with_triggers(&mut self, side: Side, countdown: Countdown, by: u16) {
        let mut gone = SmallVec::<[EffectInstance; 4]>::new();
        self.lower_amounts(side, countdown, by, |instance| gone.push(instance));
        gone.into_iter().for_each(|instance| self.chain(side, instance, Trigger::Remove));
    }

    #[inline(always)]
    fn lower_amounts(
        &mut self,
        side: Side,
        countdown: Countdown,
        by: u16,
        mut on_removal: impl FnMut(EffectInstance),
    ) {
        let (fighter, mut has_ended) = (&mut self.battle.fighters[side], false);
        for instance in fighter.instances.as_mut_slice() {
            let before = *instance;
            let EffectInstance { effect, amount: from, .. } = before;
            if self.game[effect].countdown == countdown
                && from > 0
                && !std::mem::take(&mut instance.grace)
            {
                let to = from.saturating_sub(by);
                instance.amount = to;
                self.sink.emit(Event::EffectChanged { side, effect, from, to, countdown: true });
                if to == 0 {
                    has_ended = true;
                    self.sink.emit(Event::EffectRemoved { side, effect });
                    on_removal(before);
                }
            }
        }
        if has_ended {
            fighter.sweep(self.game);
        }
    }

    /// At 0 this removes the instance.
    fn set_amount(&mut self, side: Side, index: usize, to: u16) {
        let before = self.instance(side, index);
        let EffectInstance { effect, amount: from, .. } = before;
        let instance = &mut self.battle.fighters[side].instances[index];
        instance.amount = to;
        instance.said_last &= to == from;
        self.sink.emit(Event::EffectChanged { side, effect, from, to, countdown: false });
        if to == 0 {
            self.traces.needs_sweep = true;
            self.battle.fighters[side].summarise(self.game);
            self.sink.emit(Event::EffectRemoved { side, effect });
            self.chain(side, before, Trigger::Remove);
        }
    }

    /// Runs a trigger that steps can set off. That of an effect on the field runs once, for its applier.
    fn chain(&mut self, side: Side, instance: EffectInstance, trigger: Trigger) {
        let is_echo = || {
            trigger == Trigger::Remove
                && self.game[instance.effect].holder == Holder::Field
                && side != instance.applier
        };
        let scene = Scene::of_effect(side, instance, trigger);
        if self.is_hooked(instance, Hooks::trigger(trigger))
            && !is_echo()
            && self.may_fire(instance, trigger)
            && self.may_chain()
            && let Some(reaction) = self.roll_trigger(instance, trigger, &scene)
        {
            self.resolve(&reaction.deed, &scene);
        }
    }

    /// Counts a trigger that could feed itself but for the limit.
    pub(super) fn may_chain(&mut self) -> bool {
        self.traces.chained = self.traces.chained.saturating_add(1);
        if self.traces.chained == limits::CHAIN + 1 {
            self.sink.emit(Event::LimitReached { limit: Limit::Chain });
        }
        self.traces.chained <= limits::CHAIN
    }

    /// The instance's reaction, if it has one for this trigger and it fires.
    #[inline(always)]
    pub(super) fn roll_trigger(
        &mut self,
        instance: EffectInstance,
        trigger: Trigger,
        scene: &Scene,
    ) -> Option<&'a Reaction> {
        let reaction =
            self.game[instance.effect].reaction(trigger).filter(|_| instance.amount > 0)?;
        self.comes_up(reaction.chance, scene, &Known::default()).then(|| {
            self.sink.emit(Event::Triggered {
                side: scene.owner,
                effect: instance.effect,
                trigger,
            });
            reaction
        })
    }

    #[inline(always)]
    pub(super) fn is_hooked(&self, instance: EffectInstance, any_of: Hooks) -> bool {
        self.game.summaries.of(instance.effect).has(any_of)
    }

    #[inline(always)]
    pub(super) fn instance(&self, side: Side, index: usize) -> EffectInstance {
        self.battle.fighters[side].instances[index]
    }
}
