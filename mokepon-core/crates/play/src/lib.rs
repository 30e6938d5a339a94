//! Games in progress: batches, the world, records, the protocol and environments.
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for its sibling crates.

pub mod batch;
pub mod caveat;
pub mod chooser;
pub mod environment;
pub mod episode;
pub mod play;
pub mod record;
pub mod script;
pub mod world;
