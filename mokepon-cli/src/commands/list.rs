use std::ffi::OsStr;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use mokepon_core::Game;
use mokepon_core::catalogue::{Catalogue, Kind};
use mokepon_core::text::quote;
use serde_json::Value;

use crate::data::DataArgs;
use crate::options::Format;
use crate::output::{self, Status};
use crate::repeat;
use crate::table::{Column, Table};

/// Show the creatures, skills, effects, items and terrains of a game
#[derive(Args)]
#[command(after_help = "\
Examples:
  mokepon list
  mokepon list effects --data powers
  mokepon list creatures --format json")]
pub struct List {
    /// Show only this
    #[arg(value_parser = AnyWord)]
    what: Option<String>,

    /// The form of the lists
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    game: DataArgs,
}

/// Offers the lists in help and completions, and lets any word through, since only the game can tell
/// whether it is the name of an entry.
#[derive(Clone)]
struct AnyWord;

impl TypedValueParser for AnyWord {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Kind::ALL.iter().map(|kind| kind.name().into())))
    }
}

impl List {
    pub fn run(self) -> Result<Status> {
        let game = self.game.load()?;
        let catalogue = match &self.what {
            Some(word) => Catalogue::of(&game, &[self.kind(&game, word)?]),
            None => Catalogue::of(&game, Kind::ALL),
        };
        output::print(match self.format {
            Format::Json => serde_json::to_string(&catalogue)? + "\n",
            Format::Text => {
                let lists = serde_json::to_value(&catalogue)?;
                let list = |kind: &Kind| table(kind.name(), lists[kind.name()].as_array()?);
                Kind::ALL.iter().filter_map(list).collect::<Vec<_>>().join("\n")
            }
        })?;
        Ok(Status::Done)
    }

    fn kind(&self, game: &Game, word: &str) -> Result<Kind> {
        let kind = word.parse();
        if kind.is_err()
            && let Some(list) = Kind::holding(game, word).map(Kind::name)
        {
            let command = repeat::same_game("list", &self.game).path(list);
            bail!("{} is one of the {list}; to see it among them, run: {command}", quote(word));
        }
        Ok(kind?)
    }
}

/// The rows as a table, without the columns that are empty throughout.
fn table(name: &str, rows: &[Value]) -> Option<String> {
    let fields = rows.first()?.as_object()?.keys();
    let fields: Vec<&String> =
        fields.filter(|&field| rows.iter().any(|row| !cell(&row[field]).is_empty())).collect();
    let heading = |&field: &&String| match field.as_str() {
        "name" => Column::left(name),
        _ if rows.iter().any(|row| row[field].is_number()) => Column::right(field),
        _ => Column::left(field),
    };
    let mut table = Table::with_columns(fields.iter().map(heading));
    for row in rows {
        table.row(fields.iter().map(|&field| cell(&row[field])));
    }
    Some(table.to_string())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(cell).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
