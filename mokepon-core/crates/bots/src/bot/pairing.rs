//! Seating a bot against another.

use mokepon_engine::battle::BySide;

use super::{Bot, Method};
use crate::Policy;
use crate::exact::Solutions;

impl Bot {
    /// The same bot with another budget, which shares only its lessons with this one.
    fn renewed(&self, budget: Option<u32>, learning: usize) -> Self {
        let mut bot = Self::of(self.method.clone(), budget.unwrap_or(self.budget));
        (bot.strong.lessons, bot.strong.learning) = (self.lessons().clone(), learning);
        bot
    }

    /// Both bots [renewed](Self::renewed) and [paired](Self::pair). `strong` goes by this learning.
    #[doc(hidden)]
    pub fn renewed_pair(bots: &BySide<Self>, budget: Option<u32>, learning: usize) -> BySide<Self> {
        let mut bots = BySide::from_fn(|side| bots[side].renewed(budget, learning));
        Self::pair(bots.as_mut().map(Some));
        bots
    }

    /// Seats two bots, or one and someone else, against each other. `best` is told what it meets, and
    /// bots that would work the same things out share them. Whatever takes both seats' bots does this.
    pub fn pair(BySide { mut player, mut enemy }: BySide<Option<&mut Self>>) {
        if let (Some(player), Some(enemy)) = (&mut player, &mut enemy)
            && player.learns() == enemy.learns()
            && player.lessons().are_like(enemy.lessons())
        {
            let (from, to) =
                if enemy.lessons().is_empty() { (player, enemy) } else { (enemy, player) };
            if to.lessons().is_empty() {
                to.strong.lessons = from.lessons().clone();
            }
        }
        player.iter_mut().for_each(|it| it.meet(enemy.as_deref()));
        enemy.iter_mut().for_each(|it| it.meet(player.as_deref()));
        if let (Some(player), Some(enemy)) = (player, enemy)
            && player.is_perfect()
            && enemy.is_perfect()
            && player.budget == enemy.budget
        {
            enemy.solutions = player.solutions.clone();
        }
    }

    fn meet(&mut self, rival: Option<&Self>) {
        if self.built_in() != Some(Policy::Best) {
            return;
        }
        // Someone whose play cannot be known may play as well as anyone can.
        let flawless = Self::new(Policy::Perfect);
        let rival =
            rival.filter(|it| !matches!(&it.method, Method::Custom(own) if !own.is_known()));
        let rival = Some(rival.unwrap_or(&flawless)).filter(|it| it.policy() != Policy::Random);
        let is_same = match (&self.rival, rival) {
            (Some(old), Some(new)) => old.plays_as(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if !is_same {
            self.rival = rival.map(|it| it.renewed(None, it.strong.learning).into());
            self.solutions = Solutions::default();
        }
    }

    fn plays_as(&self, other: &Self) -> bool {
        match (&self.method, &other.method) {
            (Method::Custom(own), Method::Custom(others)) => own.is(others),
            _ => {
                (self.built_in(), self.strong.learning) == (other.built_in(), other.strong.learning)
                    && self.lessons().are_like(other.lessons())
            }
        }
    }

    /// Whether it plays for both sides' best. That is the best reply to another bot that solves.
    #[doc(hidden)]
    pub fn is_perfect(&self) -> bool {
        self.built_in() == Some(Policy::Perfect)
            || self.rival.as_ref().is_some_and(|it| it.solving_budget().is_some())
    }

    /// This bot, or `strong` in its place if it must solve in order to play.
    #[doc(hidden)]
    #[must_use]
    pub fn stand_in(&self) -> Self {
        let strong = || Self::new(Policy::Strong).with_lessons(self.lessons());
        self.solving_budget().map_or_else(|| self.clone(), |_| strong())
    }
}
