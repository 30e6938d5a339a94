use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use mokepon_core::{Game, LoadError};
use mokepon_rules::load::CheckReport;

use crate::data::{self, DataArgs};
use crate::options::Format;
use crate::output::{self, BAD, GOOD, Status, counted, paint};

/// Validate game data, and warn of what would play badly
#[derive(Args)]
#[command(after_help = "\
Examples:
  mokepon check my.game
  mokepon check --data gear --patch harder.patch --format json

Exits 1 if the data has errors. Warnings alone exit 0.")]
pub struct Check {
    /// The same as --data
    #[arg(value_name = "FILE|PACK", value_hint = ValueHint::FilePath, conflicts_with = "data")]
    file: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    game: DataArgs,
}

impl Check {
    pub fn run(mut self) -> Result<Status> {
        self.game.data = self.game.data.or(self.file);
        let checked = match self.game.recipe() {
            Ok(recipe) => recipe.loader().check(),
            Err(error) => Err(error.downcast::<LoadError>()?),
        };
        let report = CheckReport::new(&checked);
        match self.format {
            Format::Json => output::print(serde_json::to_string(&report)? + "\n")?,
            Format::Text => {
                data::tell(&report.diagnostics);
                let verdict = match &checked {
                    Ok(loaded) => format!("{} {}", paint(GOOD, "ok:"), contents(&loaded.game)),
                    Err(_) => {
                        format!("{} {}", paint(BAD, "failed:"), counted(report.errors, "error"))
                    }
                };
                output::print(format_args!(
                    "{verdict}; {}\n",
                    counted(report.warnings, "warning")
                ))?;
            }
        }
        Ok(if report.ok { Status::Done } else { Status::No })
    }
}

fn contents(game: &Game) -> String {
    let counts = [
        (game.creatures().len(), "creature"),
        (game.skills().len(), "skill"),
        (game.effects().len(), "effect"),
        (game.items().len(), "item"),
    ];
    let extras = [
        (if game.has_chart() { game.types().len() } else { 0 }, "type"),
        (game.teams().len(), "team"),
    ];
    let counts = counts.into_iter().chain(extras.into_iter().filter(|&(count, _)| count > 0));
    let counts: Vec<String> = counts.map(|(count, noun)| counted(count as u64, noun)).collect();
    let map = game
        .map()
        .map_or("no map".to_owned(), |map| format!("a {} × {} map", map.width, map.height));
    format!("{}, {map}", counts.join(", "))
}
