use mokepon_rules::game::{
    Countdown, CreatureId, Effect, EffectId, Fraction, Game, Holder, Hooks, Modifier, Multiplier,
    Prevented, Stat, Stats, Summary, TerrainId, Trait,
};
use smallvec::SmallVec;

use super::Side;
use super::counters::Counters;

/// A creature in a battle.
#[derive(Debug, PartialEq, Eq)]
pub struct Fighter {
    pub(super) creature: CreatureId,
    pub(super) stats: Stats,
    pub(super) max_hp: u16,
    pub(super) max_energy: u16,
    pub(super) block: u16,
    pub(super) cooldown: u16,
    /// Oldest first. During an action a removed instance stays, at amount 0, so that indices hold.
    /// The classic rules never put more than three on a fighter.
    pub(super) instances: SmallVec<[EffectInstance; 3]>,
    /// Of all the instances together.
    pub(super) summary: Summary,
    pub(super) counters: Counters,
}

/// An effect on a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EffectInstance {
    /// Which effect.
    pub effect: EffectId,
    /// Its amount, which for most effects is the turns left.
    pub amount: u16,
    /// Who applied it first.
    pub applier: Side,
    /// Whether it will skip its next countdown.
    pub grace: bool,
    /// Whether its `saysLast` has been said, and it has yet to see more turns end.
    pub(crate) said_last: bool,
}

impl EffectInstance {
    #[inline(always)]
    pub(super) fn new(effect: EffectId, amount: u16, applier: Side) -> Self {
        Self { effect, amount, applier, grace: false, said_last: false }
    }
}

impl Clone for Fighter {
    #[inline(always)]
    fn clone(&self) -> Self {
        // `SmallVec::clone` goes one element at a time, and solvers clone by the million.
        let instances = match self.instances.is_empty() {
            true => SmallVec::new(),
            false => SmallVec::from_slice(&self.instances),
        };
        Self { instances, counters: self.counters.clone(), ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        let &Self {
            creature,
            stats,
            max_hp,
            max_energy,
            block,
            cooldown,
            ref instances,
            summary,
            ref counters,
        } = source;
        (self.creature, self.stats, self.max_hp, self.max_energy) =
            (creature, stats, max_hp, max_energy);
        (self.block, self.cooldown, self.summary) = (block, cooldown, summary);
        super::refill(&mut self.instances, instances);
        self.counters.clone_from(counters);
    }
}

impl Fighter {
    pub(super) fn new(game: &Game, side: Side, creature: CreatureId, terrain: TerrainId) -> Self {
        let mut fighter = Self::blank();
        fighter.renew(game, side, creature, terrain);
        fighter
    }

    /// Room for one, which [`renew`](Self::renew) fills.
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let (stats, instances, summary, counters) = Default::default();
        let (creature, [max_hp, max_energy, block, cooldown]) = (CreatureId(0), [0; _]);
        Self { creature, stats, max_hp, max_energy, block, cooldown, instances, summary, counters }
    }

    /// Becomes a creature of the same game that has yet to fight.
    #[inline(always)]
    pub(super) fn renew(&mut self, game: &Game, side: Side, id: CreatureId, terrain: TerrainId) {
        let Self {
            creature,
            stats,
            max_hp,
            max_energy,
            block,
            cooldown,
            instances,
            summary,
            counters: _,
        } = self;
        (*creature, *stats) = (id, game[id].stats_on(terrain));
        (*max_hp, *max_energy) = (stats[Stat::Hp], stats[Stat::Energy]);
        (*block, *cooldown, *summary) = Default::default();
        instances.clear();
        if game.hooks.contains(Hooks::COUNTERS) {
            self.start_counters(game, terrain);
        }
        for &Trait { effect, amount } in &game[id].traits {
            self.add(game, EffectInstance::new(effect, amount, side));
        }
    }

    /// Which creature it is.
    #[inline]
    pub fn creature(&self) -> CreatureId {
        self.creature
    }

    /// Its stats now.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Its hp now.
    #[inline]
    pub fn hp(&self) -> u16 {
        self.stats[Stat::Hp]
    }

    /// Its energy now.
    #[inline]
    pub fn energy(&self) -> u16 {
        self.stats[Stat::Energy]
    }

    /// The most that a stat can be in this battle.
    #[inline]
    pub fn max(&self, game: &Game, stat: Stat) -> u16 {
        match stat {
            Stat::Hp => self.max_hp,
            Stat::Energy => self.max_energy,
            Stat::Strength | Stat::Accuracy | Stat::Defence | Stat::Dodge => {
                game.settings().stat_caps[stat]
            }
        }
    }

    /// The damage that it will absorb before it loses hp.
    pub fn block(&self) -> u16 {
        self.block
    }

    /// The milliseconds until it acts, under the cooldown clock.
    pub fn cooldown(&self) -> u16 {
        self.cooldown
    }

    /// It as it is once it has left the fight: as at the start, but for the stats that a switch does
    /// not reset, its skills' counts, what is left of its traits, and the effects that stay on the bench.
    pub(super) fn benched(&self, game: &Game, side: Side, terrain: TerrainId) -> Self {
        let mut benched = Self::new(game, side, self.creature, terrain);
        benched.stats[Stat::Hp] = self.hp();
        if self.hp() == 0 {
            return benched;
        }
        for (stat, ways) in Stat::ALL.into_iter().zip(game.settings().stat_ways) {
            benched.stats[stat] =
                if ways.resets_on_switch { benched.stats } else { self.stats }[stat];
        }
        benched.keep_counters(game, self);
        let mut traits = std::mem::take(&mut benched.instances);
        for &instance in
            self.live_instances().filter(|it| game[it.effect].holder == Holder::Fighter)
        {
            let is_trait =
                |it: &EffectInstance| (it.effect, side) == (instance.effect, instance.applier);
            let innate = traits.iter().position(is_trait).map(|at| traits.remove(at).amount);
            let stays = game[instance.effect].stays_on_bench.then_some(instance.amount);
            if let Some(amount) = stays.or(innate).map(|most| most.min(instance.amount)) {
                benched.instances.push(EffectInstance { amount, ..instance });
            }
        }
        benched.summarise(game);
        benched
    }

    /// Its effects and traits, oldest first.
    #[inline]
    pub fn effects(&self) -> &[EffectInstance] {
        &self.instances
    }

    #[inline]
    pub(super) fn has(&self, hook: Hooks) -> bool {
        self.summary.has(hook)
    }

    #[inline(always)]
    pub(super) fn has_effect(&self, effect: EffectId) -> bool {
        self.instances.iter().any(|it| it.effect == effect && it.amount > 0)
    }

    /// What its effects together multiply something by.
    #[inline(always)]
    pub(super) fn factor(&self, game: &Game, multiplier: Multiplier) -> Fraction {
        match game.summaries.factor(multiplier, self.summary) {
            Some(factor) => factor,
            None => self.compounded(game, multiplier),
        }
    }

    #[cold]
    fn compounded(&self, game: &Game, multiplier: Multiplier) -> Fraction {
        let effects = self.live_instances().map(|instance| &game[instance.effect]);
        multiplier.under(effects.filter_map(|effect| Some((effect, multiplier.factor(effect)?))))
    }

    #[inline]
    pub(super) fn add(&mut self, game: &Game, instance: EffectInstance) {
        self.summary = self.summary.with(game.summaries.of(instance.effect));
        self.instances.push(instance);
    }

    /// Drops the instances that are at 0.
    #[inline]
    pub(super) fn sweep(&mut self, game: &Game) {
        let (mut kept, mut summary) = (0, Summary::default());
        let instances = self.instances.as_mut_slice();
        for index in 0..instances.len() {
            if instances[index].amount > 0 {
                summary = summary.with(game.summaries.of(instances[index].effect));
                instances[kept] = instances[index];
                kept += 1;
            }
        }
        self.instances.truncate(kept);
        self.summary = summary;
    }

    /// Takes an instance that has just been removed out of the summary, and leaves indices alone.
    pub(super) fn summarise(&mut self, game: &Game) {
        let summaries = self.live_instances().map(|instance| game.summaries.of(instance.effect));
        self.summary = summaries.fold(Summary::default(), Summary::with);
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn is_prevented(&self, game: &Game, what: Prevented) -> bool {
        self.has(Hooks::PREVENTS) && self.is_prevented_by(game, what, |_| true)
    }

    /// Whether a timed effect keeps it from acting, which also stops its cooldown.
    pub(super) fn is_frozen(&self, game: &Game) -> bool {
        self.has(Hooks::PREVENTS)
            && self.is_prevented_by(game, Prevented::Acting, |effect| match effect.countdown {
                Countdown::Time => true,
                Countdown::TurnEnd | Countdown::AfterActing | Countdown::Never => false,
            })
    }

    #[cold]
    fn is_prevented_by(&self, game: &Game, what: Prevented, counts: fn(&Effect) -> bool) -> bool {
        self.modifiers(game)
            .any(|(modifier, of)| modifier == Modifier::Prevents(what) && counts(&game[of.effect]))
    }

    pub(super) fn modifiers(
        &self,
        game: &Game,
    ) -> impl Iterator<Item = (Modifier, &EffectInstance)> {
        self.live_instances()
            .flat_map(|of| game[of.effect].modifiers.iter().map(move |&modifier| (modifier, of)))
    }

    pub(super) fn live_instances(&self) -> impl Iterator<Item = &EffectInstance> + Clone {
        self.instances.iter().filter(|instance| instance.amount > 0)
    }
}
