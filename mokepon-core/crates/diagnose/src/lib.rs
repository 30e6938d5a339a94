//! Says what rules a program plays, from its logs alone.
//!
//! ```
//! use mokepon_core::analysis::OneThread;
//! use mokepon_core::diagnose::{FindingKind, Logs, diagnose};
//! use mokepon_core::*;
//!
//! // A program in which Tackle does half as much again.
//! let theirs = Loader::new(bundled::CLASSIC).set("skill.tackle.does=damage 300%").load()?.game;
//! let mut logs = Logs::new("theirs");
//! for number in 0..30 {
//!     let (mut dice, mut events) = (SeededDice::new(1, number), Vec::new());
//!     let mut battle = Battle::start(&theirs, &Setup::default(), &mut dice, &mut events);
//!     battle.play_out(&theirs, &mut dice, &mut events);
//!     logs.add(&format!("{number}.log"), Narrator::new(&theirs, &battle).log(&events).as_bytes())?;
//! }
//! let diagnosis = diagnose(&Game::classic(), &logs, &CommandLine::new("simulate"), &OneThread)?;
//! assert_eq!(diagnosis.findings[0].kind, FindingKind::Rule);
//! assert_eq!(diagnosis.findings[0].summary, "Tackle has power 3, not 2.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crashes;
mod findings;
mod folder;
mod gaps;
mod logs;
mod report;
mod rules;
mod run;
mod seen;
mod untested;
mod wording;

pub use folder::FolderError;
pub use logs::Logs;
pub use report::{Diagnosis, Example, Finding, FindingKind, Sureness, Untested};
pub use run::{DiagnoseError, diagnose};
