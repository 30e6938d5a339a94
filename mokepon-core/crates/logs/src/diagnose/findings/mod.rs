//! One finding for each cause, in the game's words.

mod changes;
mod evidence;
mod figures;
mod gather;
mod residue;
mod statements;
mod words;

pub(super) use gather::all;
pub(super) use statements::statement;
