//! Learns how a program words its log, from the names in its lines and from where they stand.
//!
//! Lines that differ only in names and numbers have one shape. The engine says what could be told
//! at each point of a battle, and a few passes settle which shape tells what.

mod battles;
mod costs;
mod dictionary;
mod grow;
mod learn;
mod lexer;
mod listen;
mod names;
mod pieces;
mod roles;

pub(super) use battles::Corpus;
use battles::Stretch;
use dictionary::{Dictionary, Telling};
use learn::Sample;
use lexer::{Fill, Meaning, ShapeId, Shapes, Unit};
use mokepon_rules::sorted::{Map, sorted};
use roles::{Occasion, Role};

/// How often each item comes.
fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> Map<T, usize> {
    let mut counts = Map::default();
    for item in items {
        *counts.entry(item) += 1;
    }
    counts
}

/// Each shape once. Of two that are as common, the earlier is first.
fn commonest_first(shapes: impl IntoIterator<Item = ShapeId>) -> impl Iterator<Item = ShapeId> {
    sorted(tally(shapes), |&(_, count)| std::cmp::Reverse(count)).into_iter().map(|it| it.0)
}
