use super::Cancelled;
use crate::batch::BatchError;

/// Why a run has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The runner stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The runner did not [approve](super::Runner::approve) it, for this reason.
    #[error("{0}")]
    Refused(String),
    /// A side could not choose in one battle.
    #[error(transparent)]
    Battle(#[from] BatchError),
}
