//! What effects do to their owner, in a form that is quick to merge and to ask.

use super::{Effect, EffectId, Fraction, Hooks, Modifier, Share};
use crate::order::Order;

/// Something that effects multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Multiplier {
    DamageDealt,
    DamageTaken,
    /// The chance to see, which is 1 − the miss chance.
    Sight,
}

impl Multiplier {
    const ALL: [Self; 3] = [Self::DamageDealt, Self::DamageTaken, Self::Sight];

    /// What an effect has for it. For sight that is the miss chance.
    pub fn share(self, effect: &Effect) -> Option<Share> {
        effect.modifiers.iter().find_map(|&modifier| {
            let ((Self::DamageDealt, Modifier::DamageDealt(share))
            | (Self::DamageTaken, Modifier::DamageTaken(share))
            | (Self::Sight, Modifier::MissChance(share))) = (self, modifier)
            else {
                return None;
            };
            Some(share)
        })
    }

    /// What a [`share`](Self::share) multiplies this by.
    pub fn of_share(self, share: Fraction) -> Fraction {
        if self == Self::Sight { share.complement() } else { share }
    }

    /// What an effect always multiplies this by.
    pub fn factor(self, effect: &Effect) -> Option<Fraction> {
        Some(self.of_share(self.share(effect)?.fixed()?))
    }

    /// This multiplier under one factor for each instance: every one whose effect compounds, times
    /// the one of the others that is worst for their owner.
    pub fn under<'g>(self, all: impl Iterator<Item = (&'g Effect, Fraction)> + Clone) -> Fraction {
        let factors = |compounds| {
            all.clone().filter(move |(effect, _)| effect.compounds == compounds).map(|it| it.1)
        };
        let worst = factors(false).max_by(|&a, &b| self.by_harm(a, b));
        Fraction::product(factors(true).chain(worst))
    }

    fn by_harm(self, a: Fraction, b: Fraction) -> std::cmp::Ordering {
        match self {
            Self::DamageDealt | Self::Sight => b.cmp(&a),
            Self::DamageTaken => a.cmp(&b),
        }
    }
}

/// The hooks and multipliers of one effect or of several. Each factor is held as its rank in
/// [`Summaries`], and of several the highest rank counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// Without padding a fighter is smaller.
#[repr(Rust, packed(2))]
#[doc(hidden)]
pub struct Summary {
    hooks: Hooks,
    ranks: [u16; Multiplier::ALL.len()],
}

impl Summary {
    /// The rank of a factor that compounds. It outranks all others, and has no place in the table.
    const COMPOUNDS: u16 = u16::MAX;

    pub fn hooks(self) -> Hooks {
        self.hooks
    }

    #[inline(always)]
    pub fn has(self, any_of: Hooks) -> bool {
        { self.hooks }.intersects(any_of)
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.ranks, other.ranks);
        Self { hooks: self.hooks | other.hooks, ranks: [a.max(x), b.max(y), c.max(z)] }
    }
}

/// Each effect's summary, and the factors behind the ranks. Rank 0 is having no such effect.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Summaries {
    by_effect: Vec<Summary>,
    factors: [Vec<Fraction>; Multiplier::ALL.len()],
}

impl Summaries {
    pub fn new(effects: &[Effect]) -> Self {
        let unranked = |effect| Summary { hooks: hooks(effect), ..Summary::default() };
        let mut by_effect: Vec<Summary> = effects.iter().map(unranked).collect();
        let factors = Multiplier::ALL.map(|multiplier| {
            let with_factor = |(at, effect)| Some((at, multiplier.factor(effect)?));
            let mut all: Vec<_> = effects.iter().enumerate().filter_map(with_factor).collect();
            all.order_by(|a, b| multiplier.by_harm(a.1, b.1));
            for (rank, &(at, _)) in (1..).zip(&all) {
                by_effect[at].ranks[multiplier as usize] =
                    if effects[at].compounds { Summary::COMPOUNDS } else { rank };
            }
            std::iter::once(Fraction::ONE).chain(all.iter().map(|&(_, factor)| factor)).collect()
        });
        Self { by_effect, factors }
    }

    #[inline]
    pub fn of(&self, effect: EffectId) -> Summary {
        self.by_effect[effect.index()]
    }

    /// The one factor that counts, unless some compound.
    #[inline(always)]
    pub fn factor(&self, multiplier: Multiplier, summary: Summary) -> Option<Fraction> {
        let rank = summary.ranks[multiplier as usize];
        self.factors[multiplier as usize].get(usize::from(rank)).copied()
    }
}

fn hooks(effect: &Effect) -> Hooks {
    let triggers = effect.reactions.iter().map(|reaction| Hooks::trigger(reaction.trigger));
    let modifiers = effect.modifiers.iter().map(|&modifier| Hooks::modifier(modifier));
    let says_last = effect.says_last.as_ref().map(|_| Hooks::SAYS_LAST);
    triggers.chain(modifiers).chain(says_last).chain([Hooks::countdown(effect.countdown)]).collect()
}
