use std::fmt;
use std::str::FromStr;

use mokepon_engine::battle::{BySide, Refusal};
use mokepon_rules::command::CommandLine;
use mokepon_rules::text::{UnknownName, keyword, quote};
use serde::{Deserialize, Serialize};

use crate::solver::Unsolved;

/// A way of choosing actions. All but `Random` use items, and choose by the battle's
/// [position](mokepon_engine::battle::Battle::position) alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// Any usable skill, evenly, and never an item.
    #[default]
    Random,
    /// A rule of thumb: the skill that promises the most harm, or else a rest.
    Greedy,
    /// The action that wins most often in a fixed amount of imagined play against `Random`.
    Search,
    /// The best reply to the policy in the other seat, which is `Random` until it is
    /// [paired](crate::Bot::pair). Against itself, `Perfect` or someone with no policy it is `Perfect`.
    /// It refuses a battle that is too large to solve.
    Best,
    /// Best play against best play: for the highest chance that the player can force, or in the
    /// enemy's seat for the lowest. It too refuses a battle that is too large to solve.
    Perfect,
    /// Learns the game by playing it against itself, and then looks one action ahead. It plays any
    /// game, at any size. What it has learnt are its [`Lessons`](crate::Lessons).
    Strong,
}

impl Policy {
    /// Every policy.
    pub const ALL: &[Self] =
        &[Self::Random, Self::Greedy, Self::Search, Self::Best, Self::Perfect, Self::Strong];

    /// The word for it on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
            Self::Best => "best",
            Self::Perfect => "perfect",
            Self::Strong => "strong",
        }
    }

    /// Adds the flags that seat these, where they are not the default.
    #[doc(hidden)]
    pub fn add_to(policies: BySide<Self>, command: CommandLine) -> CommandLine {
        let unusual = policies.map(|policy| Some(policy).filter(|&it| it != Self::default()));
        command.flags("policy", unusual.player).flags("enemy-policy", unusual.enemy)
    }

    /// Whether it must solve a matchup in order to play it.
    pub fn solves(self) -> bool {
        match self {
            Self::Best | Self::Perfect => true,
            Self::Random | Self::Greedy | Self::Search | Self::Strong => false,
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
pub enum PolicyError {
    /// There is nothing to choose.
    #[error("the battle is over")]
    Over,
    /// A policy that [solves](Policy::solves) cannot solve the battle.
    #[error("`{0}` cannot solve this matchup, since {1}; use `strong`, which plays nearly as well")]
    Unsolved(Policy, Unsolved),
    /// A [custom bot](crate::Bot::custom) picked an action that the rules refuse.
    #[error("the policy {} picked an illegal action: {why}", quote(.policy))]
    Illegal {
        /// The bot's name.
        policy: String,
        /// Why the rules refuse it.
        why: Refusal,
    },
    /// A [custom bot](crate::Bot::custom) swaps tools, which takes no turn, without end.
    #[error("the policy {} does nothing but swap tools", quote(.policy))]
    Endless {
        /// The bot's name.
        policy: String,
    },
    /// A [batched bot](crate::Bot::batched) gave up.
    #[error("the policy {} failed: {why}", quote(.policy))]
    Failed {
        /// The bot's name.
        policy: String,
        /// Its reason.
        why: String,
    },
}

impl PolicyError {
    /// Why a policy could not solve the battle, if that is what went wrong.
    pub fn why_unsolved(&self) -> Option<Unsolved> {
        match *self {
            Self::Unsolved(_, why) => Some(why),
            Self::Over | Self::Illegal { .. } | Self::Endless { .. } | Self::Failed { .. } => None,
        }
    }
}
