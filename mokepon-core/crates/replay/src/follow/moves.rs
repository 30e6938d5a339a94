//! What can come next in a battle, and which of that the text could be telling of.

use std::borrow::Cow;

use mokepon_engine::battle::{Action, Refusal, Side};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{CreatureId, Game};
use smallvec::SmallVec;

use super::{Act, Cursor, KnownBattle, Off, Scenario, hidden};

/// What takes a battle from one state to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Begin,
    Act(Side, Action),
    /// A switch to a member that the log has not shown before.
    Recruit(Side, CreatureId),
}

type Staged<'b> = (Cow<'b, KnownBattle>, Act);
type Moves = SmallVec<[Move; 4]>;

impl Move {
    /// The battle that it is made in, with any new member on the bench, and the action.
    pub fn in_battle<'b>(self, game: &Game, battle: &'b KnownBattle) -> Option<Staged<'b>> {
        match self {
            Self::Begin => None,
            Self::Act(side, action) => Some((Cow::Borrowed(battle), (side, action))),
            Self::Recruit(side, creature) => {
                let mut battle = battle.clone();
                let place = battle.add_member(game, side, creature)?;
                Some((Cow::Owned(battle), (side, Action::Switch(place))))
            }
        }
    }

    /// What may be said of it first: a skill has other words if it is stopped.
    pub fn headings(self, game: &Game, battle: &KnownBattle) -> impl Iterator<Item = Saying> {
        let usual = match self {
            Self::Begin => None,
            Self::Act(side, action) => Some(Saying::heading(game, battle, side, action)),
            Self::Recruit(side, creature) => Some(Saying::arrival(battle, side, creature)),
        };
        let stopped = match self {
            Self::Act(side, Action::Skill(skill)) if game.is_elaborate() => {
                Some(Saying::stopped(side, skill, battle.time()).among(battle.creatures()))
            }
            Self::Begin | Self::Act(..) | Self::Recruit(..) => None,
        };
        usual.into_iter().chain(stopped)
    }
}

impl Scenario<'_> {
    /// The moves that the rules allow, without those that the text here cannot be telling of.
    pub(super) fn lawful_moves(&self, battle: Option<&KnownBattle>, at: Option<Cursor>) -> Moves {
        let Some(battle) = battle else { return [Move::Begin][..].into() };
        let (game, mut moves) = (self.game, SmallVec::new());
        let mut offer = |next, may_be_silent| {
            let is_told = at.map_or(Some(true), |at| self.is_told(battle, next, at));
            if is_told.unwrap_or(may_be_silent) && self.objection(battle, next).is_none() {
                moves.push(next);
            }
        };
        for side in Side::BOTH.into_iter().filter(|&side| battle.may_act(game, side)) {
            let skills = battle.skills_in_question(game, side);
            let pass = (skills.is_empty() || battle.race.is_some()).then_some(Action::Pass);
            let own = skills.iter().copied().map(Action::Skill).chain(pass);
            for action in own.chain(battle.reserves(side).map(Action::Switch)) {
                offer(Move::Act(side, action), true);
            }
            for creature in game.creatures().take_while(|_| self.hides_bench[side]) {
                offer(Move::Recruit(side, creature), self.far_fetched || battle.is_replacing());
            }
            // The inventory is unknown, so any item may come.
            for &item in hidden::items(game, side) {
                offer(Move::Act(side, Action::Item(item)), self.far_fetched);
            }
        }
        moves
    }

    /// What the rules have against a move.
    pub fn objection(&self, battle: &KnownBattle, next: Move) -> Option<Off> {
        let played = next.in_battle(self.game, battle);
        if let Move::Recruit(side, creature) = next
            && (played.is_none() || !self.hides_bench[side])
        {
            return Some(Off::NoMember { side, creature });
        }
        let (battle, (side, action)) = played?;
        let is_late_item = battle.race.is_some() && matches!(action, Action::Item(_));
        if !battle.may_act(self.game, side) && !is_late_item {
            Some(Off::OutOfTurn { side })
        } else if self.refusal(&battle, (side, action)).is_some() {
            Some(Off::Refused { side, action })
        } else {
            (!battle.is_in_order(self.game, side, action))
                .then_some(Off::OutOfOrder { side, action })
        }
    }

    /// Why the rules refuse an action, whatever the inventory.
    pub fn refusal(&self, battle: &KnownBattle, (side, action): Act) -> Option<Refusal> {
        let mut battle = Cow::Borrowed(battle);
        match action {
            Action::Item(item) => hidden::stock(battle.to_mut(), side, item, 1),
            // A member that was not known has no place yet, and any would be refused alike.
            Action::Switch(place) if battle.member(side, place).is_none() => {
                let creature = battle.creatures()[side];
                battle.to_mut().add_member(self.game, side, creature);
            }
            Action::Skill(_) | Action::Pass | Action::Switch(_) => {}
        }
        battle.refusal(self.game, side, action)
    }

    /// Whether the text here starts as a move does. `None` if it may start with nothing said.
    fn is_told(&self, battle: &KnownBattle, next: Move, at: Cursor) -> Option<bool> {
        let told = next.headings(self.game, battle).map(|it| self.starts_with(&it, at));
        told.max_by_key(|told| told.map_or(1, |is_told| 2 * u8::from(is_told)))?
    }

    /// The moves that the text here announces, whether or not the rules allow them.
    pub fn announced(&self, battle: &KnownBattle, at: Cursor) -> impl Iterator<Item = Move> {
        let game = self.game;
        let of_side = move |side| {
            let skills = game.skills().map(Action::Skill).chain([Action::Pass]);
            let switches = battle.bench(side).map(|(place, _)| Action::Switch(place));
            let items = hidden::items(game, side).iter().copied().map(Action::Item);
            let is_stranger = move |&id: &CreatureId| {
                self.hides_bench[side] || battle.bench(side).all(|(_, it)| it.creature() != id)
            };
            let strangers = game.creatures().take_while(|_| self.has_teams).filter(is_stranger);
            (skills.chain(switches).chain(items).map(move |action| Move::Act(side, action)))
                .chain(strangers.map(move |creature| Move::Recruit(side, creature)))
        };
        let moves = Side::BOTH.into_iter().flat_map(of_side);
        moves.filter(move |&next| self.is_told(battle, next, at) == Some(true))
    }
}
