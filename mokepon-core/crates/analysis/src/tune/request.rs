//! What a designer asks of the tuner, and why that may be refused.

use std::str::FromStr;

use mokepon_engine::runner::Cancelled;
use mokepon_rules::load::{LoadError, Number};
use mokepon_rules::text::{UnknownName, quote, trim};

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

impl From<Cancelled> for TuneError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Run(cancelled.into())
    }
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
