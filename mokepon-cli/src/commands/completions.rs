use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::output::{self, Status};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(mokepon completions bash)
  mokepon completions fish > ~/.config/fish/completions/mokepon.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        // `generate` panics if a write fails, as it does into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "mokepon", &mut script);
        output::print(String::from_utf8(script)?)?;
        Ok(Status::Done)
    }
}
