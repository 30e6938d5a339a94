//! Choices that are handed in by side, whoever is to act.

use mokepon_engine::battle::{Action, BySide, Refusal, Side};
use mokepon_rules::game::Game;
use mokepon_rules::text::quote;

use super::Episode;

/// A side's choice that the rules refuse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {side}'s action {} is illegal: {why}", quote(.action))]
pub struct Illegal {
    /// Whose it is.
    pub side: Side,
    /// Its name.
    pub action: String,
    /// Why it is refused.
    pub why: Refusal,
}

impl Episode {
    /// Whether a side may hand in this choice now. One that has nothing to choose may only pass.
    #[inline]
    pub fn check(&self, game: &Game, side: Side, action: Action) -> Result<(), Illegal> {
        let checked = match self.to_act() {
            Some(acting) if acting == side => self.battle.check(game, action).map(drop),
            _ => match self.to_act().and_then(|_| self.battle.as_chosen_by(game, side)) {
                Some(battle) => battle.check(game, action).map(drop),
                None if action == Action::Pass => Ok(()),
                None => Err(Refusal::NotAsked),
            },
        };
        checked.map_err(|why| Illegal { side, action: action.name(game).to_owned(), why })
    }

    /// Hands in the choices of one side or both, and says which were taken. If either is
    /// [illegal](Self::check), nothing changes.
    ///
    /// Both are taken only under the speed clock. Items come before all choices there, so a side
    /// is asked again when the other uses one.
    pub fn submit(
        &mut self,
        game: &Game,
        choices: BySide<Option<Action>>,
    ) -> Result<BySide<bool>, Illegal> {
        let first = self.to_act().unwrap_or(Side::Player);
        let mut taken = BySide::default();
        for side in [first, first.other()] {
            choices[side].map_or(Ok(()), |action| self.check(game, side, action))?;
        }
        for side in [first, first.other()] {
            let is_due = side == first || taken[first] && self.battle.has_waiting_choice();
            taken[side] = is_due && choices[side].is_some_and(|it| self.act(game, it).is_ok());
        }
        let is_taken_back = matches!(choices[first.other()], Some(Action::Item(_)));
        taken[first] &= !(taken[first.other()] && is_taken_back);
        Ok(taken)
    }
}
