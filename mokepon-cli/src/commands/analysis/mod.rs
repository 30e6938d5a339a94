//! The commands that answer a designer's questions.

mod balance;
mod odds;
mod sampling;
mod tune;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Odds(odds::Odds),
    Balance(balance::Balance),
    Tune(tune::Tune),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Odds(command) => command.run(),
            Self::Balance(command) => command.run(),
            Self::Tune(command) => command.run(),
        }
    }
}
