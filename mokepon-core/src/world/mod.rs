//! The overworld.
