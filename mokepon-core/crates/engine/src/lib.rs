//! The dice, the battle and its rules, its events, and their log.
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for its sibling crates.

pub mod battle;
pub mod dice;
#[doc(hidden)]
pub mod lanes;
pub mod log;
pub mod named_setup;
pub mod runner;
mod tally;

pub use tally::{Tally, Z};

/// The candidate with the highest merit, or the first of several.
#[doc(hidden)]
#[inline(always)]
pub fn first_best<T, M: PartialOrd>(merits: impl Iterator<Item = (T, M)>) -> Option<T> {
    let mut best = None;
    for (candidate, merit) in merits {
        if best.as_ref().is_none_or(|(_, most)| merit > *most) {
            best = Some((candidate, merit));
        }
    }
    best.map(|(best, _)| best)
}
