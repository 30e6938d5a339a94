//! One module a command: its arguments, and `run`.

mod balance;
mod check;
mod completions;
mod diagnose;
mod export;
mod learn;
mod list;
mod odds;
mod play;
mod replay;
mod simulate;
mod tune;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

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
  mokepon diagnose logs/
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
    Diagnose(diagnose::Diagnose),
    Play(play::Play),
    Adventure(play::Adventure),
    Odds(odds::Odds),
    Balance(balance::Balance),
    Tune(tune::Tune),
    Learn(learn::Learn),
    Check(check::Check),
    List(list::List),
    Export(export::Export),
    Completions(completions::Completions),
}

impl Cli {
    /// Exits if they are wrong, or ask for help.
    pub fn from_arguments() -> Self {
        Self::try_parse_from(wild::args_os()).unwrap_or_else(|error| point_to_format(error).exit())
    }

    pub fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::Simulate(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Diagnose(command) => command.run(),
            Command::Play(command) => play::while_open(|| command.run()),
            Command::Adventure(command) => play::while_open(|| command.run()),
            Command::Odds(command) => command.run(),
            Command::Balance(command) => command.run(),
            Command::Tune(command) => command.run(),
            Command::Learn(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}

/// Many programs have a `--json`, and clap would suggest passing it as a value.
fn point_to_format(mut error: clap::Error) -> clap::Error {
    if error.get(ContextKind::InvalidArg) == Some(&ContextValue::String("--json".to_owned())) {
        let cli = Cli::command();
        let called = std::env::args_os().skip(1).find_map(|word| cli.find_subcommand(word));
        let has_format = |command: &clap::Command| {
            command.get_arguments().any(|flag| flag.get_long() == Some("format"))
        };
        let tip = match called {
            Some(command) if !has_format(command) => {
                format!("other commands take '--format json', and '{command}' prints only text")
            }
            _ => "for JSON, write '--format json' after the command".to_owned(),
        };
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
