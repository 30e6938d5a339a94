//! What effects do to their owner, in a form that is quick to merge and to ask.

use super::{Countdown, Effect, EffectId, Fraction, Modifier, Trigger};

/// The moments of a turn that some effect cares about, so that the engine skips the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hooks(u16);

impl Hooks {
    pub const BONUS: Self = Self(1);
    pub const ADJUSTMENT: Self = Self(1 << 1);
    pub const PREVENTS: Self = Self(1 << 2);
    const SAYS_LAST: Self = Self(1 << 3);
    pub const LINGERING: Self = Self::trigger(Trigger::TurnEnd).with(Self::SAYS_LAST);

    #[inline]
    pub const fn countdown(countdown: Countdown) -> Self {
        Self(1 << 4 << countdown as u16)
    }

    #[inline]
    pub const fn trigger(trigger: Trigger) -> Self {
        Self(1 << 8 << trigger as u16)
    }

    #[inline]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }
}

/// The hooks and multipliers of one effect or of several. Multipliers do not compound, so each is
/// held as its rank in [`Summaries`], and of several the highest rank counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub hooks: Hooks,
    dealt: u16,
    taken: u16,
    miss: u16,
}

impl Summary {
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            hooks: self.hooks.with(other.hooks),
            dealt: self.dealt.max(other.dealt),
            taken: self.taken.max(other.taken),
            miss: self.miss.max(other.miss),
        }
    }
}

/// Each effect's summary, and the fractions behind the ranks. Rank 0 is having no such effect.
#[derive(Clone, Debug)]
pub(crate) struct Summaries {
    by_effect: Vec<Summary>,
    dealt: Vec<Fraction>,
    taken: Vec<Fraction>,
    miss: Vec<Fraction>,
}

impl Summaries {
    pub fn new(effects: &[Effect]) -> Self {
        let mut by_effect = Vec::new();
        let (mut dealt, mut taken, mut miss) = (Vec::new(), Vec::new(), Vec::new());
        for (index, effect) in effects.iter().enumerate() {
            let mut hooks = vec![Hooks::countdown(effect.countdown)];
            hooks.extend(effect.reactions.iter().map(|reaction| Hooks::trigger(reaction.trigger)));
            hooks.extend(effect.says_last.as_ref().map(|_| Hooks::SAYS_LAST));
            for &modifier in &effect.modifiers {
                match modifier {
                    Modifier::DamageDealt(factor) => dealt.push((factor, index)),
                    Modifier::DamageTaken(factor) => taken.push((factor, index)),
                    Modifier::MissChance(chance) => miss.push((chance, index)),
                    Modifier::AttackBonus(_) | Modifier::BlockBonus(_) => hooks.push(Hooks::BONUS),
                    Modifier::Gives(..) | Modifier::Receives(..) => hooks.push(Hooks::ADJUSTMENT),
                    Modifier::Prevents(_) => hooks.push(Hooks::PREVENTS),
                }
            }
            by_effect.push(Summary {
                hooks: hooks.into_iter().fold(Hooks::default(), Hooks::with),
                ..Summary::default()
            });
        }
        // The worst for the owner comes last: the lowest dealt, the highest taken and missed.
        dealt.sort_by(|a, b| b.cmp(a));
        taken.sort();
        miss.sort();
        let mut rank = |none,
                        sorted: Vec<(Fraction, usize)>,
                        field: fn(&mut Summary) -> &mut u16| {
            (1..)
                .zip(&sorted)
                .for_each(|(rank, &(_, effect))| *field(&mut by_effect[effect]) = rank);
            std::iter::once(none).chain(sorted.into_iter().map(|(fraction, _)| fraction)).collect()
        };
        Self {
            dealt: rank(Fraction::ONE, dealt, |summary| &mut summary.dealt),
            taken: rank(Fraction::ONE, taken, |summary| &mut summary.taken),
            miss: rank(Fraction::ZERO, miss, |summary| &mut summary.miss),
            by_effect,
        }
    }

    #[inline]
    pub fn of(&self, effect: EffectId) -> Summary {
        self.by_effect[effect.index()]
    }

    #[inline]
    pub fn damage_dealt(&self, summary: Summary) -> Fraction {
        self.dealt[usize::from(summary.dealt)]
    }

    #[inline]
    pub fn damage_taken(&self, summary: Summary) -> Fraction {
        self.taken[usize::from(summary.taken)]
    }

    #[inline]
    pub fn miss_chance(&self, summary: Summary) -> Fraction {
        self.miss[usize::from(summary.miss)]
    }
}
