//! The `mokepon` command.

mod commands;
mod data;
mod files;
mod options;
mod output;
mod spreadsheet;
mod table;
mod workers;

use std::process::ExitCode;

fn main() -> ExitCode {
    output::exit_code(commands::Cli::from_arguments().run())
}
