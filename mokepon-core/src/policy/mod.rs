//! Ways of choosing actions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::battle::{Action, Battle};
use crate::dice::Dice;
use crate::game::Game;
use crate::text::{UnknownName, keyword};

/// A way of choosing actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Policy {
    /// Any usable skill, evenly, and never an item.
    #[default]
    Random,
}

impl Policy {
    /// Every policy.
    pub const ALL: &[Self] = &[Self::Random];

    /// The word for it on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
        }
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Policy {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let words: Vec<_> = Self::ALL.iter().map(|&policy| (policy.name(), policy)).collect();
        keyword("policy", name, &words)
    }
}

/// Why a policy cannot choose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// There is nothing to choose.
    #[error("the battle is over")]
    Over,
}

/// A policy at work. Keep one for many battles of one game.
#[derive(Clone, Debug)]
pub struct Bot {
    policy: Policy,
}

impl Bot {
    /// A bot that follows `policy`.
    pub fn new(policy: Policy) -> Self {
        Self { policy }
    }

    /// The policy that it follows.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// An action for the side to act. Only [`Policy::Random`] touches the dice.
    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
    ) -> Result<Action, PolicyError> {
        match self.policy {
            Policy::Random => battle.random_action(game, dice).ok_or(PolicyError::Over),
        }
    }
}
