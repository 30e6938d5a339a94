//! Learns how a program words its log, from the names in its lines and from where they stand.
//!
//! Lines that differ only in names and numbers have one shape. The engine says what could be told
//! at each point of a battle, and a few passes settle which shape tells what.

mod battles;
mod benches;
mod costs;
mod dictionary;
mod grow;
mod learn;
mod lexer;
mod listen;
mod names;
mod pieces;
mod roles;

use std::collections::BTreeMap;

pub(super) use learn::{Learner, Wording};

/// How often each item comes.
fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// Each item once. Of two that are as common, the lesser is first.
fn commonest_first<T: Ord>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let mut counts = Vec::from_iter(tally(items));
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(item, _)| item)
}
