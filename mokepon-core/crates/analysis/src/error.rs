use mokepon_bots::PolicyError;
use mokepon_bots::solver::Unsolved;
use mokepon_engine::runner::Cancelled;
use mokepon_play::batch::BatchError;
use mokepon_play::chooser::ChooseError;
use mokepon_rules::prose::grouped;

/// Why a run has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The runner stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The runner did not [approve](mokepon_engine::runner::Runner::approve) it, for this reason.
    #[error("{0}")]
    Refused(String),
    /// A side could not choose in one battle.
    #[error(transparent)]
    Battle(BatchError),
    /// A script has a step that names nothing.
    #[error(transparent)]
    Script(ChooseError),
    /// A policy cannot play the matchup.
    #[error(transparent)]
    Policy(PolicyError),
    /// A side could not choose in one matchup of a balance run.
    #[error("{matchup}: {cause}")]
    Matchup {
        /// Who fought, and where.
        matchup: String,
        /// What went wrong.
        cause: ChooseError,
    },
    /// A balance run has more matchups, versions and policies than a report can hold.
    #[error("a report holds at most {} cells, and this has more", grouped(*.most))]
    TooManyCells {
        /// The limit.
        most: u64,
    },
}

impl RunError {
    /// Whether a policy that solves met a matchup with more positions than its budget.
    pub fn is_past_budget(&self) -> bool {
        matches!(self.why_unsolved(), Some(Unsolved::TooLarge { .. }))
    }

    pub(super) fn why_unsolved(&self) -> Option<Unsolved> {
        match self {
            Self::Policy(why)
            | Self::Battle(BatchError { cause: ChooseError::Policy(why), .. })
            | Self::Matchup { cause: ChooseError::Policy(why), .. } => why.why_unsolved(),
            _ => None,
        }
    }

    pub(super) fn in_matchup(error: BatchError, matchup: impl ToString) -> Self {
        match error.into() {
            Self::Battle(BatchError { cause, .. }) => {
                Self::Matchup { matchup: matchup.to_string(), cause }
            }
            other => other,
        }
    }
}

impl From<BatchError> for RunError {
    fn from(error: BatchError) -> Self {
        match error.cause {
            ChooseError::Policy(ref why) if why.why_unsolved() == Some(Unsolved::Cancelled) => {
                Cancelled.into()
            }
            _ => Self::Battle(error),
        }
    }
}
