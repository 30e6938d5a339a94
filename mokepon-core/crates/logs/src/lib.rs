//! Checking battle logs, and finding the rules that a program plays.
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for its sibling crates.

pub mod diagnose;
pub mod replay;
mod sorted;
