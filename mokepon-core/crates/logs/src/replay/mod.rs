//! Checks plain-text logs without their seeds, by matching them against the engine's own outcomes.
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
pub(crate) mod follow;
mod house_rules;
pub(crate) mod phrase;
mod rates;
pub(crate) mod read;
pub(crate) mod reasons;

pub use checked::CheckedBattle;
#[doc(hidden)]
pub use checked::Scene;
pub use checker::Checker;
pub(crate) use fault::faults;
pub use fault::{Fault, FaultKind};
pub use mokepon_engine::log::Verdict;
pub(crate) use rates::Count;
pub use rates::{Rates, Stray};
pub use read::{LogReader, LoggedBattle, ReadError, Unusable};
