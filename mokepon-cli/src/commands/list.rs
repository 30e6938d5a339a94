use anyhow::Result;
use clap::{Args, ValueEnum};
use mokepon_core::rules::{Clock, Creature, EffectKind};
use mokepon_core::{Game, Stat};
use serde_json::{Map, Value, json};

use crate::data::DataArgs;
use crate::options::Format;
use crate::output::{self, Status};
use crate::table::Table;

/// Show the creatures, skills, effects, items and terrains of a game
#[derive(Args)]
#[command(after_help = "\
Examples:
  mokepon list
  mokepon list effects --data powers
  mokepon list creatures --format json")]
pub struct List {
    /// Show only this
    what: Option<Kind>,

    /// The form of the lists
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    game: DataArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    Creatures,
    Skills,
    Effects,
    Items,
    Terrains,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let game = self.game.load()?;
        let kinds = Kind::value_variants()
            .iter()
            .filter(|&&kind| self.what.is_none_or(|what| what == kind));
        let lists = kinds.map(|kind| kind.list(&game));
        match self.format {
            Format::Json => {
                let all: Map<String, Value> =
                    lists.map(|(name, rows)| (name.to_owned(), rows.into())).collect();
                output::print(format_args!("{}\n", Value::Object(all)))?;
            }
            Format::Text => {
                let tables: Vec<String> =
                    lists.filter_map(|(name, rows)| table(name, &rows)).collect();
                output::print(tables.join("\n"))?;
            }
        }
        Ok(Status::Done)
    }
}

impl Kind {
    /// The list's name, and a JSON object for each entry.
    fn list(self, game: &Game) -> (&'static str, Vec<Value>) {
        let skill = |id| {
            let skill: &mokepon_core::rules::Skill = &game[id];
            json!({ "name": skill.name, "key": skill.key, "cost": skill.cost, "aimed": skill.aimed, "does": game.describe_skill(id) })
        };
        let effect = |id| {
            let effect: &mokepon_core::rules::Effect = &game[id];
            let kind = if effect.kind == EffectKind::Buff { "buff" } else { "debuff" };
            let (lasts, does) = (game.describe_duration(id), game.describe_effect(id));
            json!({ "name": effect.name, "key": effect.key, "kind": kind, "lasts": lasts, "does": does })
        };
        let item = |&id: &mokepon_core::ItemId| json!({ "name": game[id].name, "key": game[id].key, "stack": game[id].stack, "does": game.describe_item(id) });
        let terrain = |id: mokepon_core::TerrainId| {
            let [favours, hinders] = [&game[id].favours, &game[id].hinders]
                .map(|types| types.iter().map(|&id| &game[id].name).collect::<Vec<_>>());
            json!({ "name": game[id].name, "tile": game[id].tile, "favours": favours, "hinders": hinders })
        };
        match self {
            Self::Creatures => {
                ("creatures", game.creatures().map(|id| creature(game, &game[id])).collect())
            }
            Self::Skills => ("skills", game.skills().map(skill).collect()),
            Self::Effects => ("effects", game.effects().map(effect).collect()),
            Self::Items => ("items", game.items_in_map_order().iter().map(item).collect()),
            Self::Terrains => ("terrains", game.terrains().map(terrain).collect()),
        }
    }
}

fn creature(game: &Game, creature: &Creature) -> Value {
    let times = |name: &str, count: u16| {
        if count == 1 { name.to_owned() } else { format!("{name} {count}") }
    };
    let mut row = json!({ "name": creature.name, "type": game[creature.creature_type].name });
    for stat in Stat::ALL {
        row[stat.name()] = creature.stats[stat].into();
    }
    row["interval"] =
        (game.settings().clock == Clock::Cooldown).then_some(creature.interval).into();
    row["skills"] = creature.skills.iter().map(|&id| game[id].name.as_str()).collect();
    row["traits"] =
        creature.traits.iter().map(|it| times(&game[it.effect].name, it.amount)).collect();
    row["carries"] =
        creature.carries.iter().map(|it| times(&game[it.item].name, it.count)).collect();
    row["drops"] = creature.loot.map(|drop| game[drop.item].name.as_str()).into();
    row["drop_level"] = creature.loot.and_then(|drop| drop.level).into();
    row
}

/// The rows as a table, without the columns that are empty throughout.
fn table(name: &str, rows: &[Value]) -> Option<String> {
    let fields = rows.first()?.as_object()?.keys();
    let fields: Vec<&String> =
        fields.filter(|&field| rows.iter().any(|row| !cell(&row[field]).is_empty())).collect();
    let heading = |&field: &&String| match field.as_str() {
        "name" => name.to_owned(),
        _ if rows.iter().any(|row| row[field].is_number()) => format!(">{field}"),
        _ => field.clone(),
    };
    let mut table = Table::new(fields.iter().map(heading));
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
