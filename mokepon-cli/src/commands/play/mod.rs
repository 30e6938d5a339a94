//! `play` and `adventure`. A [`host`] runs the game, and a [`Front`] shows it and asks for moves.

mod adventure;
mod battle;
mod console;
mod flags;
mod hints;
mod host;
mod input;
mod lines;
mod protocol;
mod screen;
mod script;
mod view;

use anyhow::Result;
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
pub use protocol::ending;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(battle::Play),
    Adventure(adventure::Adventure),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Play(command) => command.run(),
            Self::Adventure(command) => command.run(),
        }
        .map(|()| Status::Done)
    }
}

/// What a person or a program sees of a game, and plays it through.
trait Front {
    /// A game starts, or is resumed.
    fn begin(&mut self, now: &Recorder) -> Result<()>;

    /// A move has been made, by either side.
    fn show(&mut self, now: &Recorder) -> Result<()>;

    /// A legal move for the side to act, or `None` to stop.
    fn ask(&mut self, now: &Recorder) -> Result<Option<Move>>;

    /// The game is over, or has been stopped.
    fn end(&mut self, now: &Recorder) -> Result<()>;
}
