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
mod pieces;
mod renames;
mod roles;
mod strangers;

pub(super) use learn::{Learner, Wording};
