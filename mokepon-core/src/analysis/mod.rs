//! Odds and balance.
