//! What the speed clock keeps between the two choices of a turn, and what a chooser may see of it.

use std::borrow::Cow;

use mokepon_rules::game::{Clock, Game};

use super::{Action, Battle, BySide, Phase, Side};

/// It is empty at a turn's start, and under the other clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Round {
    /// The choice of the side that is not to act.
    pub waiting: Option<Action>,
    /// A side that has chosen can use no more items, even if it has to choose again.
    pub has_chosen: BySide<bool>,
    /// The speeds at the turn's start, kept only once an item may have changed them.
    pub speeds: Option<BySide<u32>>,
}

impl Round {
    pub const EMPTY: Self =
        Self { waiting: None, has_chosen: BySide { player: false, enemy: false }, speeds: None };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.has_chosen == BySide::default() && self.speeds.is_none()
    }
}

/// A priority and a speed. The greater moves first.
#[doc(hidden)]
pub type Haste = (i8, u32);

impl Action {
    #[doc(hidden)]
    pub fn haste(self, game: &Game, side: Side, speed: u32) -> Haste {
        match self {
            Self::Switch(_) => (i8::MAX, u32::from(side == Side::Player)),
            Self::Skill(skill) => (game[skill].priority, speed),
            Self::Pass | Self::Item(_) => (0, speed),
        }
    }
}

impl Battle {
    /// What a choice comes to when its moment comes.
    #[doc(hidden)]
    pub fn if_still_possible(&self, game: &Game, side: Side, action: Action) -> Action {
        let Action::Skill(skill) = action else { return action };
        match (self.fighters[side].forcing(game), &*self.skills_open_to(game, side)) {
            (_, []) => Action::Pass,
            (Some(Some(forced)), _) => Action::Skill(forced),
            // The skill that it has just chosen is its last.
            (Some(None), _) => action,
            (None, usable) if usable.contains(&skill) => action,
            (None, _) => Action::Pass,
        }
    }

    /// The battle as the side to act may see it: without the choice that the other side has waiting
    /// under the speed clock. In that battle the side to act chooses first, and the other still has to.
    ///
    /// A bot is given nothing else. Show nothing else to a chooser of your own.
    #[inline]
    pub fn as_seen(&self) -> Cow<'_, Self> {
        let mut seen = Cow::Borrowed(self);
        if self.has_waiting_choice() {
            seen.to_mut().extras.round.waiting = None;
        }
        seen
    }

    /// The battle as a side sees it when it chooses, if it has a choice now. Under the speed clock
    /// both have one at a turn's start.
    #[inline]
    pub fn as_chosen_by(&self, game: &Game, side: Side) -> Option<Cow<'_, Self>> {
        if self.to_act() == Some(side) {
            return Some(self.as_seen());
        }
        let is_open = self.phase == Phase::ToAct(side.other()) && !self.has_waiting_choice();
        (is_open && game.settings().clock == Clock::Speed)
            .then(|| Cow::Owned(Self { phase: Phase::ToAct(side), ..self.clone() }))
    }

    /// Whether the side that is not to act has a secret choice waiting.
    #[inline]
    pub fn has_waiting_choice(&self) -> bool {
        self.extras.has(|it| it.round.waiting.is_some())
    }

    /// Whether the side to act has chosen in this turn already. Under the speed clock items come
    /// before all choices, so the player chooses again when the enemy uses one.
    pub fn is_choosing_again(&self) -> bool {
        self.to_act().is_some_and(|side| self.extras.round.has_chosen[side]) && !self.is_replacing()
    }

    /// The speeds that order this turn's skills under the speed clock.
    pub fn speeds(&self, game: &Game) -> BySide<u32> {
        self.extras.round.speeds.unwrap_or_else(|| {
            BySide::from_fn(|side| self.speed_of(game, side, &self.fighters[side]))
        })
    }
}
