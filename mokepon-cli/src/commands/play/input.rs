//! What a line of input asks for.

use anyhow::{Result, bail};
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
use mokepon_core::{Action, Game, UnknownName, text};

use super::view::menu;

/// What a line asks for.
pub enum Request {
    /// A legal move.
    Move(Move),
    Hint,
    Quit,
}

/// Reads a number of the menu, or else a name.
pub fn by_number_or_name(game: &Game, now: &Recorder, line: &str) -> Result<Request> {
    let moves = menu::moves(game, now);
    match line.parse::<usize>() {
        Ok(number) if !moves.is_empty() => match moves.get(number.wrapping_sub(1)) {
            Some(&chosen) => legal(game, now, chosen),
            None => bail!("there is no number {number}: the menu goes from 1 to {}", moves.len()),
        },
        _ => by_name(game, now, line),
    }
}

/// Reads a move's name, `hint` or `quit`.
pub fn by_name(game: &Game, now: &Recorder, name: &str) -> Result<Request> {
    match (now.move_named(game, name), text::fold(name).as_str()) {
        (Ok(chosen), _) => legal(game, now, chosen),
        (_, "hint") => Ok(Request::Hint),
        (_, "quit" | "q") => Ok(Request::Quit),
        _ => Err(UnknownName::new("action", name, legal_names(game, now)).into()),
    }
}

fn legal(game: &Game, now: &Recorder, chosen: Move) -> Result<Request> {
    now.check(game, chosen)?;
    Ok(Request::Move(chosen))
}

pub fn legal_names<'g>(game: &'g Game, now: &Recorder) -> Vec<&'g str> {
    now.legal_moves(game).into_iter().map(|legal| legal.name(game)).collect()
}

/// A pass, where there is nothing else to ask a person.
pub fn forced_pass(game: &Game, now: &Recorder) -> Option<Move> {
    Some(Move::Act(Action::Pass)).filter(|&pass| now.legal_moves(game) == [pass])
}
