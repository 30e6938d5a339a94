//! The `mokepon` command. It is a library only so that cargo can compile it while it still optimises
//! the core, which a binary would wait for.

mod commands;
mod data;
mod files;
mod options;
mod output;
mod tables;
mod workers;

use std::process::ExitCode;

#[doc(hidden)]
pub fn run() -> ExitCode {
    let listening = files::interrupt::listen().map_err(Into::into);
    output::exit_code(listening.and_then(|()| commands::Cli::from_arguments().run()))
}
