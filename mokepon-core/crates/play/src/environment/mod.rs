//! Battles as a learner meets them: numbered actions, a vector of numbers to go by, and a reward.
//!
//! | To | Start at |
//! |---|---|
//! | step many battles against one opponent | [`Environment`] |
//! | number a game's actions, and observe any battle | [`Encoding`] |
//! | take both sides | [`Episode::submit`](crate::episode::Episode::submit), [`Payoff`] |
//! | put what was learnt into a balance run | [`Bot::batched`](mokepon_bots::Bot::batched) |
//!
//! ```
//! use mokepon_core::analysis::OneThread;
//! use mokepon_core::environment::{Environment, Terms};
//! use mokepon_core::Game;
//!
//! let game = Game::classic();
//! let mut battles = Environment::new(&game, Terms::default());
//! battles.reset(&game, (0..64).map(|number| (42, number)), &OneThread)?;
//! let mut score = 0.0;
//! for _ in 0..100 {
//!     let seen = battles.observe(&game);
//!     let masks = seen.masks.chunks(battles.encoding().actions().len());
//!     let firsts: Vec<usize> = masks.flat_map(|mask| mask.iter().position(|&it| it)).collect();
//!     let step = battles.step(&game, &firsts, &OneThread)?;
//!     score += step.payoffs.iter().map(|payoff| payoff.reward).sum::<f32>();
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod features;
mod vector;
mod writer;

pub use encoding::{Encoding, NoSuchAction, Observations, Payoff};
pub use vector::{Environment, OnIllegal, Progress, StepError, StepOutcome, Terms};
pub use writer::Feature;
