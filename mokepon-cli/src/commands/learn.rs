use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use mokepon_core::{Lessons, limits};

use crate::data::DataArgs;
use crate::files::{self, Content, Output};
use crate::output::{self, Status};
use crate::workers::Workers;

/// Have `strong` learn a game, and keep that in a file
#[derive(Args)]
#[command(after_help = "\
Give the file to another command with --lessons, and `strong` need not learn the game there.

Examples:
  mokepon learn --data league --out league.lessons
  mokepon play --data league --enemy-policy strong --lessons league.lessons")]
pub struct Learn {
    /// Where to write the lessons
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: PathBuf,

    /// The sizes of team to learn [default: the data's, 1 in the classic rules]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=limits::TEAM as i64))]
    team_size: Vec<u8>,

    /// Each seed gives independent lessons. The default is what `strong` learns by itself
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,

    /// Threads to use; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    game: DataArgs,
}

impl Learn {
    pub fn run(self) -> Result<Status> {
        let game = self.game.load()?;
        let file = Output::open(&self.out).context("--out")?;
        let (lessons, workers) = (Lessons::with_seed(self.seed), Workers::new(self.threads));
        let usual = self.team_size.is_empty().then_some(game.settings().team_size);
        for size in self.team_size.into_iter().chain(usual) {
            lessons.learn_for_balance(&game, size.into(), &workers)?;
        }
        file.write(Content::Lessons(&lessons.save(&game)))?;
        output::print(format!("The lessons are in {}.\n", files::name(&self.out)))?;
        Ok(Status::Done)
    }
}
