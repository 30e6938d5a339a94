use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use mokepon_core::bundled::{self, Bundled};

use crate::output::{self, Status};

/// Print a bundled data file, comments and all, as a start for your own
#[derive(Args)]
#[command(after_help = "\
Examples:
  mokepon export classic > my.game    the roster and the map
  mokepon export rules                the skills, effects, items and messages under every game
  mokepon export refresh              a house rule")]
pub struct Export {
    /// A game, the classic `rules`, or a house rule
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(everything().map(|file| file.name)))]
    name: String,
}

fn everything() -> impl Iterator<Item = &'static Bundled> {
    bundled::PACKS.iter().chain([&bundled::RULES]).chain(bundled::HOUSE_RULES)
}

impl Export {
    pub fn run(self) -> Result<Status> {
        everything()
            .filter(|file| file.name.eq_ignore_ascii_case(&self.name))
            .try_for_each(|file| output::print(file.text))?;
        Ok(Status::Done)
    }
}
