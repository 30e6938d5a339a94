use mokepon_engine::{Tally, Z};

/// How much to sample a matchup.
///
/// ```
/// # use mokepon_core::{*, analysis::Effort};
/// let game = Game::classic();
/// let (mut batch, mut tally) = (Batch::new(&game), Tally::default());
/// while let Some(goal) = Effort::Precision(0.02).goal(&tally) {
///     tally += batch.tally(&Setup::default(), 42, tally.battles..goal)?;
/// }
/// assert!(tally.interval().1 - tally.win_rate() <= 0.02);
/// # Ok::<(), BatchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// This many battles.
    Battles(u64),
    /// Until both ends of the 95% interval are this near the win rate.
    Precision(f64),
}

impl Effort {
    /// A precision as people write it: `0.5%` or `0.005`.
    pub fn precision(text: &str) -> Result<Self, &'static str> {
        let share = match text.trim().strip_suffix('%') {
            Some(points) => points.trim().parse().map(|points: f64| points / 100.0),
            None => text.trim().parse(),
        };
        let share = share.ok().filter(|&share| 0.0 < share && share < 0.5);
        share
            .map(Self::Precision)
            .ok_or("give a share above 0 and below a half, such as 0.5% or 0.005")
    }

    /// The most battles that it can take.
    pub fn most(self) -> u64 {
        match self {
            Self::Battles(battles) => battles,
            Self::Precision(precision) => needed(0.5, precision).max(1),
        }
    }

    /// The number of battles to bring `tally` up to before asking again, unless it has enough.
    pub fn goal(self, tally: &Tally) -> Option<u64> {
        let wanted = match self {
            Self::Battles(battles) => battles,
            // Even a matchup that is never won takes about this many.
            Self::Precision(precision) if tally.battles == 0 => (4.0 / precision).max(1.0) as u64,
            Self::Precision(precision) => {
                let (rate, (low, high)) = (tally.win_rate(), tally.interval());
                if (rate - low).max(high - rate) <= precision {
                    return None;
                }
                needed(rate, precision).max(tally.battles.saturating_add(tally.battles / 16 + 1))
            }
        };
        Some(wanted.min(self.most())).filter(|&goal| goal > tally.battles)
    }
}

fn needed(rate: f64, precision: f64) -> u64 {
    (Z * Z * rate * (1.0 - rate) / (precision * precision)).ceil() as u64
}
