//! Text to a checked [`Game`](game::Game).
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for its sibling crates.

pub mod catalogue;
pub mod command;
pub mod game;
pub mod limits;
pub mod load;
pub mod order;
pub mod properties;
pub mod prose;
pub mod seal;
#[doc(hidden)]
pub mod sorted;
pub mod text;
