//! What may be done in an adventure.

use mokepon_engine::battle::{Action, Refusal, Side};
use mokepon_rules::game::{Direction, Game};
use mokepon_rules::text::{UnknownName, keyword};

use super::{Activity, Adventure};

/// What can be done on the map or in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Step to the next tile.
    Step(Direction),
    /// Take on the enemy that a marker has drawn.
    Fight,
    /// Step back from an enemy, before the battle or in the player's turn of it.
    Run,
    /// A battle's action, for the side to act.
    Act(Action),
}

/// Why a move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message covers it and its fields")]
pub enum MoveError {
    #[error("the game is over")]
    Over,
    #[error("the way {} is blocked", word(*.0))]
    Blocked(Direction),
    #[error("there is no enemy here")]
    NoEnemy,
    #[error("{enemy} is in the way: fight or run")]
    Facing { enemy: String },
    #[error("a battle is going on")]
    InBattle,
    #[error("skills and items are used in a battle")]
    NotInBattle,
    #[error("the player can run only in its own turn")]
    EnemyToAct,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Running has spare names, for a game in which skills or items have taken the others.
const RUN: [&str; 3] = ["run", "run away", "step back"];

fn word(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}

impl Move {
    /// A direction, `fight`, `run`, or the action's name.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Step(direction) => word(direction),
            Self::Fight => "fight",
            Self::Run => {
                let is_free = |name: &&str| Action::named(game, name).is_err();
                RUN.into_iter().find(is_free).unwrap_or(RUN[0])
            }
            Self::Act(action) => action.name(game),
        }
    }

    /// A battle on its own has no moves but its actions.
    pub(crate) fn action(self) -> Result<Action, MoveError> {
        if let Self::Act(action) = self { Ok(action) } else { Err(MoveError::InBattle) }
    }
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Adventure {
    /// The move of this name, in any letter case. Where a skill or item shares its name with a
    /// move of the map, a battle means the one and the map the other.
    pub fn move_named(&self, game: &Game, name: &str) -> Result<Move, UnknownName> {
        let mut words = Direction::ALL.map(|way| (word(way), Move::Step(way))).to_vec();
        words.push(("fight", Move::Fight));
        words.extend(RUN.map(|word| (word, Move::Run)));
        match (Action::named(game, name), keyword("action", name, &words)) {
            (Ok(action), Err(_)) => Ok(action.into()),
            (Ok(action), Ok(_)) if self.battle().is_some() => Ok(action.into()),
            (_, Ok(found)) => Ok(found),
            (Err(_), Err(_)) => {
                let actions =
                    game.skills().map(Action::Skill).chain(game.items().map(Action::Item));
                let known = words.iter().map(|&(word, _)| word);
                Err(UnknownName::new("action", name, known.chain(actions.map(|a| a.name(game)))))
            }
        }
    }

    /// Every move that [`act`](Self::act) accepts now. A battle's actions come before running.
    pub fn legal_moves(&self, game: &Game) -> Vec<Move> {
        let actions = self.battle().into_iter().flat_map(|battle| battle.legal_actions(game));
        let others = Direction::ALL.map(Move::Step).into_iter().chain([Move::Fight, Move::Run]);
        actions.map(Move::Act).chain(others.filter(|&it| self.check(game, it).is_ok())).collect()
    }

    /// Whether a move can be made now.
    pub fn check(&self, game: &Game, chosen: Move) -> Result<(), MoveError> {
        match (&self.stage, chosen) {
            (Activity::Over(_), _) => Err(MoveError::Over),

            (Activity::Walking, Move::Step(way)) => {
                self.map(game).step(self.position, way).map(drop).ok_or(MoveError::Blocked(way))
            }
            (Activity::Walking, Move::Fight | Move::Run) => Err(MoveError::NoEnemy),
            (Activity::Walking, Move::Act(_)) => Err(MoveError::NotInBattle),

            (Activity::Facing { .. }, Move::Fight | Move::Run) => Ok(()),
            (&Activity::Facing { enemy, .. }, _) => {
                Err(MoveError::Facing { enemy: game[enemy].name.clone() })
            }

            (Activity::Fighting(fight), Move::Act(action)) => {
                Ok(fight.battle.check(game, action).map(drop)?)
            }
            (Activity::Fighting(fight), Move::Run) => match fight.battle.to_act() {
                Some(Side::Player) => Ok(()),
                _ => Err(MoveError::EnemyToAct),
            },
            (Activity::Fighting(_), _) => Err(MoveError::InBattle),
        }
    }
}
