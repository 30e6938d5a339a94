//! One module a command: its arguments, and `run`.

mod analysis;
mod check;
mod completions;
mod export;
mod list;
mod play;
mod replay;
mod simulate;

use clap::{Parser, Subcommand};

use crate::output::Status;

/// Simulate, replay, play and balance Mokepon battles.
#[derive(Parser)]
#[command(
    name = "mokepon",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  mokepon simulate --seed 42
  mokepon replay battle.log --explain
  mokepon play
  mokepon odds --player Impike --enemy Brinejaw --terrain path

Exit codes: 0 done, 1 the answer is no, 2 the call or its input could not be used."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Simulate(simulate::Simulate),
    Replay(replay::Replay),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Analysis(analysis::Command),
    Check(check::Check),
    List(list::List),
    Export(export::Export),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::Simulate(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Analysis(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
