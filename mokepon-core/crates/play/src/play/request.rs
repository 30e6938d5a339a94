//! What a line from a person or a program asks for.

use mokepon_rules::game::Game;
use mokepon_rules::text::{UnknownName, fold, trim};
use serde::Deserialize;

use super::Session;
use super::menu::numbered_moves;
use crate::world::{Move, MoveError};

/// What a line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A move that can be made now.
    Move(Move),
    /// See [`Session::hint`].
    Hint,
    /// What can be typed. Only a person asks for it.
    Help,
    /// To stop playing.
    Quit,
}

/// Why a line asks for nothing.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    /// The menu has no such number.
    #[error("there is no number {number}: the menu goes from 1 to {last}")]
    NoSuchNumber {
        /// The number that was given.
        number: usize,
        /// The menu's last.
        last: usize,
    },
    /// The number is that of a skill which only other members of the team have.
    #[error("this fighter has no skill number {number}")]
    NoSuchSkill {
        /// The number that was given.
        number: usize,
    },
    /// It names nothing.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// It names a move that cannot be made now.
    #[error(transparent)]
    Refused(#[from] MoveError),
    /// A program's reply is not JSON of the right shape.
    #[error(r#"expected {{"action": NAME}}: {0}"#)]
    Malformed(serde_json::Error),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    action: String,
}

impl Session {
    /// Reads what a person typed: a number of the [menu](Self::menu), a move's name, `hint`, `help`
    /// or `quit`. After a faint, a member's name alone picks it. A name comes before a command,
    /// which can then be written as `/hint`.
    pub fn read(&self, game: &Game, line: &str) -> Result<Request, RequestError> {
        let (line, moves) = (trim(line), numbered_moves(game, self.recorder().situation()));
        if let Some(number) = line.parse::<usize>().ok().filter(|_| !moves.is_empty()) {
            return match moves.get(number.wrapping_sub(1)) {
                Some(&Some(chosen)) => self.request(game, chosen),
                Some(None) => Err(RequestError::NoSuchSkill { number }),
                None => Err(RequestError::NoSuchNumber { number, last: moves.len() }),
            };
        }
        if let Some(chosen) = self.replacement_named(game, line) {
            return self.request(game, chosen);
        }
        match self.read_name(game, line) {
            Err(RequestError::Unknown(_)) if matches!(&*command(line), "help" | "?") => {
                Ok(Request::Help)
            }
            request => request,
        }
    }

    /// Reads a program's answer to [`Message::Choose`](super::Message::Choose):
    /// `{"action": "Lance"}`, `"Lance"` or `Lance`. The name may also be `hint` or `quit`.
    pub fn read_reply(&self, game: &Game, line: &str) -> Result<Request, RequestError> {
        let line = trim(line);
        let name = match line.chars().next() {
            Some('"') => serde_json::from_str(line),
            None | Some('{') => serde_json::from_str(line).map(|reply: Reply| reply.action),
            Some(_) => Ok(line.to_owned()),
        };
        self.read_name(game, &name.map_err(RequestError::Malformed)?)
    }

    fn read_name(&self, game: &Game, name: &str) -> Result<Request, RequestError> {
        match (self.recorder().move_named(game, name), &*command(name)) {
            (Ok(chosen), _) => self.request(game, chosen),
            (_, "hint") => Ok(Request::Hint),
            (_, "quit" | "q") => Ok(Request::Quit),
            _ => {
                let legal = self.recorder().situation().legal_labels(game);
                Err(UnknownName::new("action", name, legal.iter().map(String::as_str)).into())
            }
        }
    }

    fn replacement_named(&self, game: &Game, name: &str) -> Option<Move> {
        self.recorder().battle().filter(|battle| battle.is_replacing())?;
        self.recorder().move_named(game, &format!("switch {name}")).ok()
    }

    fn request(&self, game: &Game, chosen: Move) -> Result<Request, RequestError> {
        self.recorder().check(game, chosen)?;
        Ok(Request::Move(chosen))
    }
}

fn command(line: &str) -> String {
    fold(line.strip_prefix('/').unwrap_or(line))
}
