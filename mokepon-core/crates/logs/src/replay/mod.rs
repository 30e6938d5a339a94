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

mod checker;
mod fault;
pub(crate) mod follow;
mod hidden_cause;
mod house_rules;
mod ledger;
pub(crate) mod phrase;
mod rates;
pub(crate) mod read;
mod reasons;
mod report;
mod summary;
mod team_reasons;
mod type_reasons;

pub use checker::Checker;
pub(crate) use fault::faults;
pub use fault::{Fault, FaultKind};
pub use mokepon_engine::log::Verdict;
pub(crate) use rates::Trial;
pub use rates::{Rates, Stray};
pub use read::{LogReader, LoggedBattle, ReadError, Unusable};
pub use report::{Report, Scene};
pub use summary::Summary;
