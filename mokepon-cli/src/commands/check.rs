use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use mokepon_core::{Diagnostic, Game, LoadError, Severity};
use serde_json::json;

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
        let checked = match self.game.loader(None) {
            Ok(loader) => loader.check(),
            Err(error) => Err(error.downcast::<LoadError>()?),
        };
        let (game, diagnostics) = match checked {
            Ok(loaded) => (Some(loaded.game), loaded.warnings),
            Err(error) => (None, error.diagnostics),
        };
        let count = |severity| {
            diagnostics.iter().filter(|d: &&Diagnostic| d.severity == severity).count() as u64
        };
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        match self.format {
            Format::Json => {
                let report = json!({ "ok": game.is_some(), "errors": errors, "warnings": warnings, "diagnostics": diagnostics });
                output::print(format_args!("{report}\n"))?;
            }
            Format::Text => {
                data::tell(&diagnostics);
                let verdict = match &game {
                    Some(game) => format!("{} {}", paint(GOOD, "ok:"), contents(game)),
                    None => format!("{} {}", paint(BAD, "failed:"), counted(errors, "error")),
                };
                output::print(format_args!("{verdict}; {}\n", counted(warnings, "warning")))?;
            }
        }
        Ok(if game.is_some() { Status::Done } else { Status::No })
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
