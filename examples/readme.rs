//! Runs the README's Rust example as a test.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
