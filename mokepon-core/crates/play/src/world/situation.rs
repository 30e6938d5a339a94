//! Where moves are made: in a battle on its own, or in an adventure.

use mokepon_engine::battle::{Battle, Side};
use mokepon_rules::game::Game;
use mokepon_rules::text::UnknownName;

use super::{Adventure, Move, MoveError};

#[derive(Clone, Copy)]
pub(crate) enum Situation<'a> {
    Battle(&'a Battle),
    Adventure(&'a Adventure),
}

impl<'a> Situation<'a> {
    pub fn battle(self) -> Option<&'a Battle> {
        match self {
            Self::Battle(battle) => Some(battle),
            Self::Adventure(adventure) => adventure.battle(),
        }
    }

    pub fn to_act(self) -> Option<Side> {
        match self {
            Self::Adventure(adventure) if adventure.battle().is_none() => {
                adventure.conclusion().is_none().then_some(Side::Player)
            }
            _ => self.battle()?.to_act(),
        }
    }

    /// As a script means it, in which a forced pass takes no step. `side` is whose members a
    /// `switch` may name.
    pub fn move_named(self, game: &Game, side: Side, name: &str) -> Result<Move, UnknownName> {
        match self {
            Self::Battle(battle) => battle.action_named(game, side, name).map(Move::Act),
            Self::Adventure(adventure) => adventure.move_named(game, name),
        }
    }

    pub fn check(self, game: &Game, chosen: Move) -> Result<(), MoveError> {
        match self {
            Self::Battle(battle) => Ok(battle.check(game, chosen.action()?).map(drop)?),
            Self::Adventure(adventure) => adventure.check(game, chosen),
        }
    }

    pub fn legal_moves(self, game: &Game) -> Vec<Move> {
        match self {
            Self::Battle(battle) => battle.legal_actions(game).map(Move::Act).collect(),
            Self::Adventure(adventure) => adventure.legal_moves(game),
        }
    }

    /// A move's name for people, in which a switch names the member.
    pub fn label(self, game: &Game, chosen: Move) -> String {
        match (chosen, self.battle().zip(self.to_act())) {
            (Move::Act(action), Some((battle, side))) => {
                battle.action_name(game, side, action).into()
            }
            _ => chosen.name(game).to_owned(),
        }
    }

    pub fn legal_labels(self, game: &Game) -> Vec<String> {
        self.legal_moves(game).into_iter().map(|legal| self.label(game, legal)).collect()
    }
}
