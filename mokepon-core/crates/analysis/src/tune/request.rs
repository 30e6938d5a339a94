//! What a designer asks of the tuner, and why that may be refused.

use std::str::FromStr;

use mokepon_rules::load::{LoadError, Number};
use mokepon_rules::order::Order;
use mokepon_rules::text::{UnknownName, quote, trim};

use crate::balance::Estimate;
use crate::error::RunError;

/// Keys that may change: `mokepon.*.hp`, or with a range `skill.tackle.cost=3..8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    pub(super) keys: String,
    pub(super) range: Option<[Number; 2]>,
}

/// A creature's win rate: `Owlet=40%`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub(super) creature: String,
    pub(super) share: f64,
}

/// Why there is no tuning.
#[derive(Clone, Debug, thiserror::Error)]
pub enum TuneError {
    /// A text is not a [`Vary`].
    #[error("write KEY or KEY=FROM..TO, with the lower number first, as in skill.tackle.cost=3..8")]
    NotAVary,
    /// A text is not a [`Target`].
    #[error("write NAME=P, with a percentage above 0% and below 100%, as in Owlet=40%")]
    NotATarget,
    /// The creatures with targets cannot all win so much, since they also meet each other.
    #[error("the highest {creatures} targets cannot be met together: those creatures meet each other, so their mean can be at most {:.1}%", 100.0 * .most)]
    TooHigh {
        /// How many of them it takes.
        creatures: usize,
        /// The highest mean that so many can have.
        most: f64,
    },
    /// The only creature of a game has a target that is not near an even one.
    #[error(
        "the target cannot be met: the game's only creature meets nobody but itself, so it always scores 50%"
    )]
    OnlyCreature,
    /// There is no such creature.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// Keys cannot be varied.
    #[error("{} {why}", quote(.keys))]
    Keys {
        /// The keys as they were given.
        keys: String,
        /// What is wrong with them.
        why: String,
    },
    /// The game does not load with some of the values.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The battles could not be played.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl FromStr for Vary {
    type Err = TuneError;

    fn from_str(text: &str) -> Result<Self, TuneError> {
        let Some((keys, range)) = text.rsplit_once('=') else {
            return Ok(Self { keys: trim(text).to_owned(), range: None });
        };
        let (low, high) = range.split_once("..").ok_or(TuneError::NotAVary)?;
        match [low, high].map(|end| Number::parse(trim(end))) {
            [Some(low), Some(high)] if low.rounded() <= high.rounded() => {
                Ok(Self { keys: trim(keys).to_owned(), range: Some([low, high]) })
            }
            _ => Err(TuneError::NotAVary),
        }
    }
}

impl FromStr for Target {
    type Err = TuneError;

    fn from_str(text: &str) -> Result<Self, TuneError> {
        let (creature, share) = text.rsplit_once('=').ok_or(TuneError::NotATarget)?;
        let points = trim(share).strip_suffix('%').and_then(|points| trim(points).parse().ok());
        let points: f64 =
            points.filter(|&it| 0.0 < it && it < 100.0).ok_or(TuneError::NotATarget)?;
        Ok(Self { creature: trim(creature).to_owned(), share: points / 100.0 })
    }
}

#[derive(Clone)]
pub(super) struct Goal<'a> {
    /// By creature.
    pub targets: &'a [Option<f64>],
    pub within: f64,
    /// The creatures that have been given up on, so that the others can be settled.
    pub excused: Vec<usize>,
}

impl Goal<'_> {
    /// Refuses targets that no game could meet.
    pub fn check(&self) -> Result<(), TuneError> {
        if matches!(self.targets, [Some(only)] if (only - 0.5).abs() > self.within + 1e-9) {
            return Err(TuneError::OnlyCreature);
        }
        let mut targets: Vec<f64> = self.targets.iter().flatten().copied().collect();
        targets.order_by(|a, b| b.total_cmp(a));
        for creatures in 2..=targets.len() {
            let most = 1.0 - (creatures - 1) as f64 / (2 * (self.targets.len() - 1)) as f64;
            if targets[..creatures].iter().sum::<f64>() / creatures as f64 > most + self.within {
                return Err(TuneError::TooHigh { creatures, most });
            }
        }
        Ok(())
    }

    /// Each creature's target. An even one is 50%, unless the other creatures leave too many
    /// wins or too few for that. Those that have no target of their own then share what is left.
    pub fn targets(&self, wins: &[Estimate]) -> Vec<f64> {
        let counted = || (0..wins.len()).filter(|at| !self.excused.contains(at));
        let left: f64 = counted().map(|at| wins[at].value - self.targets[at].unwrap_or(0.0)).sum();
        let share = left / counted().filter(|&at| self.targets[at].is_none()).count().max(1) as f64;
        let is_near = (share - 0.5).abs() <= self.within / 2.0;
        let even = if is_near { 0.5 } else { share.clamp(0.0, 1.0) };
        self.targets.iter().map(|target| target.unwrap_or(even)).collect()
    }
}
