//! Checks plain-text logs without their seeds, by matching them against the engine's own outcomes.
//! What is hidden from these docs is for `diagnose`.
//!
//! ```
//! use mokepon_core::replay::{Checker, LogReader, Verdict};
//! # let game = mokepon_core::Game::classic();
//! let log = "Player chose Owlet. Began a fight against enemy Impike!
//!            Player's Owlet used Bite!
//!            Hit Impike for 48 damage!";
//! for battle in LogReader::read(&game, log.as_bytes())? {
//!     let report = Checker::new(&game).check(&battle?);
//!     assert_eq!(report.verdict, Verdict::Unfinished);
//!     assert_eq!(report.terrains.len(), 3); // Impike is neither strong nor weak here
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checked;
mod checker;
mod fault;
#[doc(hidden)]
pub mod follow;
mod house_rules;
#[doc(hidden)]
pub mod phrase;
mod rates;
#[doc(hidden)]
pub mod read;
#[doc(hidden)]
pub mod reasons;

pub use checked::CheckedBattle;
#[doc(hidden)]
pub use checked::Scene;
pub use checker::Checker;
#[doc(hidden)]
pub use fault::faults;
pub use fault::{Fault, FaultKind};
pub use mokepon_engine::log::Verdict;
#[doc(hidden)]
pub use rates::Count;
pub use rates::{Rates, Stray};
pub use read::{LogReader, LoggedBattle, ReadError, Unusable};
