use mokepon_engine::battle::{Ending, Side};

use crate::episode::Episode;

/// What an episode has come to for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Payoff {
    /// 1 for a win, −1 for a loss, and otherwise 0.
    pub reward: f32,
    /// Whether a side has won.
    pub terminated: bool,
    /// Whether it was cut short, as a draw.
    pub truncated: bool,
}

impl Payoff {
    /// That of a side, as the episode stands.
    #[inline]
    pub fn of(episode: &Episode, side: Side) -> Self {
        let (ending, winner) = (episode.ending(), episode.ending().and_then(Ending::winner));
        Self {
            reward: winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 }),
            terminated: winner.is_some(),
            truncated: ending == Some(Ending::Draw),
        }
    }

    /// Whether the episode is over.
    #[inline]
    pub fn is_final(self) -> bool {
        self.terminated || self.truncated
    }
}
