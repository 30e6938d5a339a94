use smallvec::SmallVec;

use super::Side;
use crate::game::{
    Bonus, Countdown, CreatureId, EffectId, Fraction, Game, Hooks, Modifier, Prevented, Stat,
    Stats, TerrainId,
};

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
    pub(super) instances: SmallVec<[Instance; 4]>,
    /// The hooks of all the instances together.
    pub(super) hooks: Hooks,
}

/// An effect on a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instance {
    /// Which effect.
    pub effect: EffectId,
    /// Its amount, which for most effects is the turns left.
    pub amount: u16,
    /// Who applied it first.
    pub applier: Side,
    /// Whether it will skip its next countdown.
    pub grace: bool,
}

impl Clone for Fighter {
    #[inline]
    fn clone(&self) -> Self {
        // `SmallVec::clone` goes one element at a time, and solvers clone by the million.
        Self { instances: SmallVec::from_slice(&self.instances), ..*self }
    }
}

impl Fighter {
    #[inline]
    pub(super) fn new(game: &Game, side: Side, creature: CreatureId, terrain: TerrainId) -> Self {
        let stats = game[creature].stats_on(terrain);
        let mut fighter = Self {
            creature,
            stats,
            max_hp: stats[Stat::Hp],
            max_energy: stats[Stat::Energy],
            block: 0,
            cooldown: 0,
            instances: SmallVec::new(),
            hooks: Hooks::default(),
        };
        for &(effect, amount) in &game[creature].traits {
            fighter.add(game, Instance { effect, amount, applier: side, grace: false });
        }
        fighter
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
            _ => game.settings().stat_caps[stat],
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

    /// Its effects and traits, oldest first.
    pub fn effects(&self) -> &[Instance] {
        &self.instances
    }

    #[inline]
    pub(super) fn add(&mut self, game: &Game, instance: Instance) {
        self.hooks = self.hooks.with(game[instance.effect].hooks);
        self.instances.push(instance);
    }

    /// Drops the removed instances.
    #[inline]
    pub(super) fn sweep(&mut self, game: &Game) {
        let (mut kept, mut hooks) = (0, Hooks::default());
        let instances = self.instances.as_mut_slice();
        for index in 0..instances.len() {
            let instance = instances[index];
            instances[kept] = instance;
            if instance.amount > 0 {
                kept += 1;
                hooks = hooks.with(game[instance.effect].hooks);
            }
        }
        self.instances.truncate(kept);
        self.hooks = hooks;
    }

    /// Folds over the modifiers of its instances, if any of those has `hook`.
    #[inline]
    fn fold<T>(
        &self,
        game: &Game,
        hook: Hooks,
        start: T,
        mut step: impl FnMut(T, Modifier, &Instance) -> T,
    ) -> T {
        let mut folded = start;
        if self.hooks.has(hook) {
            for instance in self.instances.iter().filter(|instance| instance.amount > 0) {
                for &modifier in &game[instance.effect].modifiers {
                    folded = step(folded, modifier, instance);
                }
            }
        }
        folded
    }

    #[inline]
    pub(super) fn damage_dealt(&self, game: &Game) -> Fraction {
        let lowest =
            self.fold(game, Hooks::DAMAGE_DEALT, None, |lowest, modifier, _| match modifier {
                Modifier::DamageDealt(factor) => Some(factor.min(lowest.unwrap_or(factor))),
                _ => lowest,
            });
        lowest.unwrap_or(Fraction::ONE)
    }

    #[inline]
    pub(super) fn damage_taken(&self, game: &Game) -> Fraction {
        let highest =
            self.fold(game, Hooks::DAMAGE_TAKEN, None, |highest, modifier, _| match modifier {
                Modifier::DamageTaken(factor) => highest.max(Some(factor)),
                _ => highest,
            });
        highest.unwrap_or(Fraction::ONE)
    }

    #[inline]
    pub(super) fn miss_chance(&self, game: &Game) -> Fraction {
        self.fold(game, Hooks::MISS_CHANCE, Fraction::ZERO, |highest, modifier, _| match modifier {
            Modifier::MissChance(chance) => highest.max(chance),
            _ => highest,
        })
    }

    /// The sum of the bonuses that `pick` finds.
    #[inline]
    pub(super) fn bonus(&self, game: &Game, pick: impl Fn(Modifier) -> Option<Bonus>) -> u32 {
        self.fold(game, Hooks::BONUS, 0, |sum, modifier, instance| {
            sum + pick(modifier).map_or(0, |bonus| bonus.given(instance.amount))
        })
    }

    #[inline]
    pub(super) fn is_prevented(&self, game: &Game, what: Prevented) -> bool {
        self.fold(game, Hooks::PREVENTS, false, |found, modifier, _| {
            found || modifier == Modifier::Prevents(what)
        })
    }

    /// Whether a timed effect keeps it from acting, which also stops its cooldown.
    pub(super) fn is_frozen(&self, game: &Game) -> bool {
        self.fold(game, Hooks::PREVENTS, false, |found, modifier, instance| {
            let timed = game[instance.effect].countdown == Countdown::Time;
            found || timed && modifier == Modifier::Prevents(Prevented::Acting)
        })
    }
}
