use mokepon_engine::runner::Cancelled;

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// The positions, or the outcomes that join them, do not fit the budget.
    #[error("it does not fit a budget of {budget} states")]
    TooLarge {
        /// The most positions that were allowed.
        budget: u32,
    },
    /// The battle can go round in circles for so long that its chances do not settle.
    #[error("it can go on for too long")]
    TooLong,
    /// The turn limit, which exact chances ignore, could change them.
    #[error("the turn limit could change the result")]
    TurnLimit,
    /// Dice are rolled before anyone acts.
    #[error("dice are rolled before the first action")]
    UncertainStart,
    /// A [custom bot](crate::Bot::custom) has not promised to choose by the position alone, or in
    /// some position it rolls too many dice or picks an illegal action.
    #[error("a custom policy's choices cannot be listed")]
    OwnPolicy,
    /// Whoever was waiting for it gave up.
    #[error("it was cancelled")]
    Cancelled,
    /// Members are drawn, and the teams that they can make would not all fit the budget.
    #[error("the drawn teams make too many matchups to solve")]
    TooManyMatchups,
}

impl From<Cancelled> for Unsolved {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
