//! The `mokepon` command.

mod commands;
mod data;
mod files;
mod options;
mod output;
mod tables;
mod workers;

use std::process::ExitCode;

fn main() -> ExitCode {
    let listening = files::interrupt::listen().map_err(Into::into);
    output::exit_code(listening.and_then(|()| commands::Cli::from_arguments().run()))
}
