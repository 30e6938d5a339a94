use std::cmp::Ordering;

use mokepon_engine::battle::{Battle, Fighter, Side};
use mokepon_rules::game::{Amount, Clock, Fraction, Game, Stat, Step, Who, Whole};

use super::span::Span;

/// A member of one side and a foe, as if they were fighting now.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub game: &'a Game,
    pub battle: &'a Battle,
    pub side: Side,
    pub own: &'a Fighter,
    pub foe: &'a Fighter,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(game: &'a Game, battle: &'a Battle, side: Side) -> Self {
        Self { game, battle, side, own: battle.fighter(side), foe: battle.fighter(side.other()) }
    }

    /// The foe's view.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { side: self.side.other(), own: self.foe, foe: self.own, ..self }
    }

    pub fn max_hp(self) -> f64 {
        self.own.max(self.game, Stat::Hp).into()
    }

    /// The damage that fells the foe.
    #[inline]
    pub fn foe_standing(self) -> f64 {
        f64::from(self.foe.hp()) + f64::from(self.foe.block())
    }

    #[inline]
    pub fn has_speed_clock(self) -> bool {
        match self.game.settings().clock {
            Clock::Speed => true,
            Clock::Turns | Clock::Cooldown => false,
        }
    }

    /// The chance that its skill comes before the foe's, given how far its priority is above that.
    /// Under the other clocks whoever chooses acts at once.
    #[inline]
    pub fn precedence(self, priority: i8) -> f64 {
        if !self.has_speed_clock() {
            return 1.0;
        }
        let by_speed = || self.own.speed(self.game).cmp(&self.foe.speed(self.game));
        chance_to_lead(priority.cmp(&0).then_with(by_speed))
    }

    /// The chance that a step of its own happens, going by how things stand before the first.
    #[inline]
    pub fn likelihood(self, &Step { chance, condition, verb: _, on: _ }: &Step) -> f64 {
        let holds = condition.is_none_or(|condition| {
            self.fighter(condition.of).passes(self.game, condition.test) == condition.wanted
        });
        if holds { chance.map_or(1.0, Fraction::to_f64) } else { 0.0 }
    }

    /// What an amount in a step of its own comes to.
    #[inline]
    pub fn number(self, amount: Amount, step: &Step, dealt: Span, of_effect: u16) -> Span {
        match amount {
            Amount::Fixed(number) => Span::exactly(number),
            Amount::Between(low, high) => Span { low: low.into(), high: high.into() },
            Amount::OfEffect => Span::exactly(of_effect),
            Amount::Dealt => dealt,
            Amount::Max => Span::exactly(u16::MAX),
            Amount::Share(share, whole) => {
                let (target, stat) = (self.fighter(step.on), step.verb.stat());
                let whole = match whole {
                    Whole::Max => Span::exactly(target.max(self.game, stat)),
                    Whole::Current => Span::exactly(target.stats()[stat]),
                    Whole::Dealt => dealt,
                    Whole::OfEffect => Span::exactly(of_effect),
                };
                whole.map(|whole| share.of(whole as u32) as f64)
            }
        }
    }

    #[inline]
    pub fn fighter(self, who: Who) -> &'a Fighter {
        match who {
            Who::Foe => self.foe,
            Who::Own | Who::Applier => self.own,
        }
    }
}

pub(super) fn chance_to_lead(haste: Ordering) -> f64 {
    match haste {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Less => 0.0,
    }
}
