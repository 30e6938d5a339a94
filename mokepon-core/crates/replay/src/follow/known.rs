//! A battle as someone who reads its log knows it.
//!
//! Under the speed clock a log shows a turn one action at a time, and never a choice that was
//! cancelled or came to a pass. So a turn is taken in halves, and between them the second side's
//! choice is any that would have let the first side go first.

use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use mokepon_engine::battle::{Action, Battle, BySide, Event, Haste, Phase, Refusal, Side};
use mokepon_rules::game::{Clock, Game, SkillId};
use smallvec::SmallVec;

use super::Act;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownBattle {
    pub battle: Battle,
    /// Only between the two actions of a turn under the speed clock.
    pub race: Option<Race>,
}

/// How the turn stood when both sides chose.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Race {
    first: Side,
    /// Of the first action. `None` if no choice would have let it go first.
    haste: Option<Haste>,
    pub speeds: BySide<u32>,
    /// The skills that were open to the second fighter.
    open: SmallVec<[SkillId; 8]>,
}

impl From<Battle> for KnownBattle {
    fn from(battle: Battle) -> Self {
        Self { battle, race: None }
    }
}

impl Deref for KnownBattle {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for KnownBattle {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }
}

impl KnownBattle {
    /// Whether the next action that a log shows may be this side's.
    #[inline]
    pub fn may_act(&self, game: &Game, side: Side) -> bool {
        self.to_act() == Some(side) || self.is_before_race(game)
    }

    /// Why the rules refuse an action of a side that may act, whatever the order of the turn.
    pub fn refusal(&self, game: &Game, side: Side, action: Action) -> Option<Refusal> {
        match (&self.race, action) {
            (Some(_), Action::Item(_)) => Some(Refusal::TooLateForItems),
            (Some(_), Action::Pass) if self.is_in_order(game, side, action) => None,
            (Some(_), Action::Skill(_)) if self.choice_stands(game, side, action) => None,
            _ if self.to_act() == Some(side) => self.check(game, action).err(),
            _ => {
                let mut battle = self.battle.clone();
                battle.set_phase(Phase::ToAct(side));
                battle.check(game, action).err()
            }
        }
    }

    /// The skills that a side may be seen to use next.
    pub fn skills_in_question(&self, game: &Game, side: Side) -> SmallVec<[SkillId; 8]> {
        let mut skills = SmallVec::from_slice(&self.skills_open_to(game, side));
        for &chosen in self.race.iter().flat_map(|race| &race.open) {
            if !skills.contains(&chosen) && self.choice_stands(game, side, Action::Skill(chosen)) {
                skills.push(chosen);
            }
        }
        skills
    }

    /// Whether the second side could choose this, and the first action has left it so.
    fn choice_stands(&self, game: &Game, side: Side, action: Action) -> bool {
        self.could_choose(side, action) && self.if_still_possible(game, side, action) == action
    }

    /// Whether some choices would put an action at this point of the turn.
    pub fn is_in_order(&self, game: &Game, side: Side, action: Action) -> bool {
        self.order_chance(game, side, action) > 0.0
    }

    /// The chance that a lawful action comes next. The enemy picks evenly among its skills, and the
    /// player may be a person.
    pub fn chance_of(&self, game: &Game, side: Side, action: Action) -> f64 {
        let among = match (side, action, &self.race) {
            (Side::Enemy, Action::Skill(_), None) => self.skills_open_to(game, side).len(),
            _ => 1,
        };
        self.order_chance(game, side, action) / among as f64
    }

    /// The skills that a side which picks evenly was as likely to be seen using as this one.
    pub fn peers(&self, game: &Game, side: Side, used: SkillId) -> SmallVec<[SkillId; 8]> {
        let is_peer = |&skill: &SkillId| {
            game.settings().clock != Clock::Speed
                || game[skill].priority == game[used].priority
                    && self.could_choose(side, Action::Skill(skill))
        };
        let usable = self.skills_in_question(game, side);
        usable.iter().copied().filter(is_peer).filter(|_| self.may_act(game, side)).collect()
    }

    /// Whether a skill could be used when the sides chose, if that is past.
    pub fn could_choose(&self, side: Side, action: Action) -> bool {
        let has_chosen = |race: &&Race| race.first != side && matches!(action, Action::Skill(_));
        self.race
            .as_ref()
            .filter(has_chosen)
            .is_none_or(|race| race.choices().any(|chosen| chosen == action))
    }

    /// The other side's choice that comes nearest to letting this side go first.
    pub fn slowest_rival(&self, game: &Game, side: Side, action: Action) -> Option<Action> {
        let race = self.race_opened_by(game, side, action);
        race.choices().min_by_key(|&chosen| race.haste_of_second(game, chosen))
    }

    /// The race and its event, if this action is the first of a turn under the speed clock.
    pub fn start_race(&self, game: &Game, (first, action): Act) -> Option<(Race, Event)> {
        let is_second = self.race.is_some() && self.to_act() == Some(first);
        let is_free = matches!(action, Action::Item(_)) || self.replaces(first, action);
        if game.settings().clock != Clock::Speed || is_second || is_free {
            return None;
        }
        let race = self.race_opened_by(game, first, action);
        let later = race.choices().filter(|&chosen| race.chance(game, chosen) > 0.0);
        let guess = later.max_by_key(|&chosen| race.haste_of_second(game, chosen));
        let actions =
            BySide::from_fn(|side| if side == first { action } else { guess.unwrap_or(action) });
        let revealed = Event::Revealed { actions, speeds: race.speeds, first };
        Some((Race { haste: race.haste.filter(|_| guess.is_some()), ..race }, revealed))
    }

    pub(super) fn replaces(&self, side: Side, action: Action) -> bool {
        self.is_replacing() && self.to_act() == Some(side) && matches!(action, Action::Switch(_))
    }

    #[inline]
    fn is_before_race(&self, game: &Game) -> bool {
        game.settings().clock == Clock::Speed
            && self.race.is_none()
            && matches!(self.phase(), Phase::ToAct(_))
    }

    fn order_chance(&self, game: &Game, side: Side, action: Action) -> f64 {
        match (&self.race, action) {
            (_, Action::Item(_)) => 1.0,
            (None, _) if !self.is_before_race(game) => 1.0,
            (None, _) => self.weigh(game, &self.race_opened_by(game, side, action), |_| true),
            (Some(race), Action::Switch(_)) => race.chance(game, action),
            (Some(race), _) => {
                let comes_to_it = |chosen| self.if_still_possible(game, side, chosen) == action;
                self.weigh(game, race, comes_to_it) / self.weigh(game, race, |_| true)
            }
        }
    }

    /// The chance that the second side is second, with one of some choices.
    fn weigh(&self, game: &Game, race: &Race, counts: impl Fn(Action) -> bool) -> f64 {
        let choices = race.choices();
        let chances = choices.clone().filter(|&it| counts(it)).map(|it| race.chance(game, it));
        match race.first {
            Side::Player => chances.sum::<f64>() / choices.count() as f64,
            Side::Enemy => chances.fold(0.0, f64::max),
        }
    }

    fn race_opened_by(&self, game: &Game, first: Side, action: Action) -> Race {
        let (speeds, open) =
            (self.speeds(game), self.skills_open_to(game, first.other())[..].into());
        Race { first, haste: Some(action.haste(game, first, speeds[first])), speeds, open }
    }
}

impl Race {
    /// What the second side had to choose from, switches apart.
    fn choices(&self) -> impl Iterator<Item = Action> + Clone {
        let pass = self.open.is_empty().then_some(Action::Pass);
        self.open.iter().copied().map(Action::Skill).chain(pass)
    }

    fn haste_of_second(&self, game: &Game, chosen: Action) -> Haste {
        chosen.haste(game, self.first.other(), self.speeds[self.first.other()])
    }

    /// That the first side goes first against this choice.
    fn chance(&self, game: &Game, chosen: Action) -> f64 {
        match self.haste.map(|haste| haste.cmp(&self.haste_of_second(game, chosen))) {
            Some(Ordering::Greater) | None => 1.0,
            Some(Ordering::Equal) => 0.5,
            Some(Ordering::Less) => 0.0,
        }
    }
}
