use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {}
    }
}
