//! `play` and `adventure`. The [`host`] runs a game, and a [`Front`] shows it and asks for moves.

mod adventure;
mod battle;
mod console;
mod flags;
mod host;
mod lines;
mod protocol;
mod screen;
mod terminal;
mod view;

use std::io::{self, IsTerminal};

use anyhow::Result;
use mokepon_core::play::Session;
use mokepon_core::world::Move;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(battle::Play),
    Adventure(adventure::Adventure),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        let had_terminal = io::stdin().is_terminal();
        let played = match self {
            Self::Play(command) => command.run(),
            Self::Adventure(command) => command.run(),
        };
        // A terminal that closes is an end of input, even if a write is the first to notice.
        let has_closed = had_terminal && !io::stdin().is_terminal();
        played.or_else(|error| if has_closed { Ok(()) } else { Err(error) }).map(|()| Status::Done)
    }
}

/// What a person or a program sees of a game, and plays it through.
trait Front {
    /// A game starts, or is resumed.
    fn begin(&mut self, session: &Session) -> Result<()>;

    /// A move has been made, by either side, and is no secret.
    fn show(&mut self, session: &Session) -> Result<()>;

    /// A legal move for the side to act, or `None` to stop.
    fn ask(&mut self, session: &mut Session) -> Result<Option<Move>>;

    /// The game is over, or has been stopped.
    fn end(&mut self, session: &Session) -> Result<()>;
}
