use std::ffi::OsStr;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use mokepon_analysis::document::{Column, Grid};
use mokepon_core::Game;
use mokepon_core::catalogue::{Catalogue, Kind};
use mokepon_core::rules::Fraction;
use mokepon_rules::text::quote;
use serde::Deserialize;
use serde_json::Value;

use crate::data::DataArgs;
use crate::options::{MarkArgs, TableFormat};
use crate::output::{self, Status};
use crate::tables::{self, Rows, as_text};

/// Show the creatures, skills, effects, items, terrains, types and teams of a game
#[derive(Args)]
#[command(after_help = "\
Examples:
  mokepon list
  mokepon list effects --data powers
  mokepon list creatures --format json
  mokepon list creatures --format csv > roster.csv    a table to edit, and to give to --patch")]
pub struct List {
    /// Show only this
    #[arg(value_parser = AnyWord)]
    what: Option<String>,

    /// The form of the lists
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    mark: MarkArgs,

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
        self.mark.check(self.format)?;
        let game = self.game.load()?;
        let kinds = match &self.what {
            Some(word) => vec![self.kind(&game, word)?],
            None => Kind::used_in(&game),
        };
        let mut lists = serde_json::to_value(Catalogue::of(&game, &kinds))?;
        if let Some(creatures) = lists.get_mut("creatures").and_then(Value::as_array_mut)
            && self.format == TableFormat::Text
        {
            creatures.iter_mut().for_each(spread_own_stats);
        }
        let rows = |kind: &Kind| lists[kind.name()].as_array().map_or(&[][..], Vec::as_slice);
        match self.format {
            TableFormat::Json => output::print(format_args!("{lists}\n"))?,
            TableFormat::Text => {
                let filled = kinds.iter().filter(|kind| !rows(kind).is_empty());
                let texts: Vec<_> = filled.map(|kind| table(kind.name(), rows(kind))).collect();
                output::print(texts.join("\n"))?;
            }
            TableFormat::Csv => {
                let csv = match &kinds[..] {
                    [Kind::Creatures] => game.roster_csv().into_bytes(),
                    [kind] if rows(kind).is_empty() => Vec::new(),
                    [kind] => tables::csv(|writer| write_csv(writer, rows(kind)))?,
                    _ => {
                        let command = self.game.command("list").path("creatures");
                        bail!("CSV holds one list, so name it: {}", command.flag("format", "csv"))
                    }
                };
                tables::write_csv(&mut output::stdout(), &csv, self.mark)?;
            }
        }
        Ok(Status::Done)
    }

    fn kind(&self, game: &Game, word: &str) -> Result<Kind> {
        let kind = word.parse();
        if kind.is_err()
            && let Some(list) = Kind::holding(game, word).map(Kind::name)
        {
            let command = self.game.command("list").path(list);
            bail!("{} is one of the {list}; to see it among them, run: {command}", quote(word));
        }
        Ok(kind?)
    }
}

/// Gives each stat of the game's own a column.
fn spread_own_stats(creature: &mut Value) {
    let Some(fields) = creature.as_object() else { return };
    let spread = |(field, value): (&String, &Value)| match value.as_object() {
        Some(stats) if field == "own_stats" => stats.clone().into_iter().collect(),
        _ => vec![(field.clone(), value.clone())],
    };
    *creature = fields.iter().flat_map(spread).collect();
}

/// The fields that are not empty throughout. `types` and `price` stand in for `type` and `cost`.
fn columns(rows: &[Value]) -> Vec<&str> {
    let is_stand_in =
        |row: &Value, field: &str| ["types", "price"].contains(&field) && !row[field].is_number();
    let fields = rows.first().and_then(Value::as_object).into_iter().flat_map(|row| row.keys());
    let is_shown = |&field: &&str| {
        rows.iter().any(|row| !is_stand_in(row, field) && !cell(row, field).is_empty())
    };
    fields.map(String::as_str).filter(is_shown).collect()
}

fn table(name: &str, rows: &[Value]) -> String {
    let fields = columns(rows);
    let heading = |&field: &&str| match field {
        "name" => Column::left(name),
        _ if field == "accuracy" || rows.iter().any(|row| row[field].is_number()) => {
            Column::right(field)
        }
        _ => Column::left(field),
    };
    let cells = |row| fields.iter().map(|field| cell(row, field)).collect();
    tables::lined_up(&Grid::new(fields.iter().map(heading), rows.iter().map(cells)))
}

fn write_csv(writer: &mut Rows, rows: &[Value]) -> csv::Result<()> {
    let fields = columns(rows);
    writer.write_record(&fields)?;
    for row in rows {
        writer.write_record(fields.iter().map(|&field| match &row[field] {
            Value::Number(number) if stand_in(row, field).is_none() => number.to_string(),
            _ => as_text(&cell(row, field)),
        }))?;
    }
    Ok(())
}

fn cell(row: &Value, field: &str) -> String {
    stand_in(row, field).unwrap_or_else(|| words(&row[field]))
}

fn stand_in(row: &Value, field: &str) -> Option<String> {
    match field {
        "type" => row["types"].as_array().map(|types| joined(types, "/")),
        "cost" => row["price"].as_str().map(str::to_owned),
        _ => None,
    }
}

fn words(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Object(fields) => joined(fields.values(), " "),
        Value::Array(values) => {
            Fraction::deserialize(value).map_or_else(|_| joined(values, ", "), Fraction::percent)
        }
    }
}

fn joined<'v>(values: impl IntoIterator<Item = &'v Value>, separator: &str) -> String {
    values.into_iter().map(words).collect::<Vec<_>>().join(separator)
}
