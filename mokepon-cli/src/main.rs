//! The `mokepon` command.

mod commands;
mod data;
mod files;
mod options;
mod output;
mod table;
mod workers;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    output::exit_code(commands::Cli::parse().run())
}
