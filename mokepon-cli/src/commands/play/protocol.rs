//! The front for programs: JSON Lines, as docs/protocol.md describes them.

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result};
use mokepon_core::record::Recorder;
use mokepon_core::rules::{Map, Point, Tile};
use mokepon_core::world::Move;
use mokepon_core::{Action, Battle, Game, Line, Side, Stat, TerrainId};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Front;
use super::hints::Hints;
use super::input::{self, Request};
use super::lines::Lines;
use super::view::menu::Forecast;

/// Raised only by a change that could break a client. New fields and types of message are not such.
const VERSION: u32 = 1;

pub struct Protocol<'g> {
    game: &'g Game,
    out: BufWriter<Stdout>,
    lines: Lines,
    hints: Hints,
    /// Who made the move that is shown next.
    mover: Option<Side>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    action: String,
}

impl<'g> Protocol<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self {
            game,
            out: BufWriter::new(io::stdout()),
            lines: Lines::default(),
            hints: Hints::default(),
            mover: None,
        }
    }

    fn send(&mut self, message: &Value) -> Result<()> {
        Ok(writeln!(self.out, "{message}")?)
    }

    fn hint(&mut self, now: &Recorder) -> Result<Value> {
        let hint = self.hints.ask(self.game, now)?;
        let chance = |&(action, win): &(Action, f64)| json!({ "action": action.name(self.game), "win": win });
        let chances: Value = hint.chances.iter().map(chance).collect();
        Ok(json!({ "type": "hint", "exact": hint.exact, "chances": chances }))
    }

    /// A message with the state of the battle and of the adventure, each where there is one.
    fn with_state(&self, mut message: Value, now: &Recorder) -> Value {
        let game = self.game;
        message["battle"] = now.battle().map(|battle| battle_state(game, battle)).into();
        message["adventure"] = now
            .adventure()
            .map(|adventure| {
                let state = adventure.state(game);
                json!({
                    "player": state.player,
                    "position": state.position,
                    "terrain": game[adventure.terrain(game)].name,
                    "facing": adventure.facing().map(|enemy| &game[enemy].name),
                    "wins": adventure.wins(),
                    "inventory": state.inventory,
                    "equipped": state.equipped,
                    "beaten": state.beaten,
                    "opened": state.opened,
                })
            })
            .into();
        message
    }
}

impl Front for Protocol<'_> {
    fn begin(&mut self, now: &Recorder) -> Result<()> {
        let record = now.record();
        let events = if record.actions().is_empty() { now.report().events() } else { &[] };
        self.mover = now.to_act();
        let message = json!({
            "type": "start",
            "protocol": VERSION,
            "seed": record.seed().to_string(),
            "number": record.battle_number().map(|number| number.to_string()),
            "policies": record.policies(),
            "map": now.adventure().map(|adventure| map(self.game, adventure.map(self.game))),
            "events": self.game.to_json(&events),
            "log": record.log(),
        });
        self.send(&message)
    }

    fn show(&mut self, now: &Recorder) -> Result<()> {
        let message = json!({
            "type": "events",
            "side": std::mem::replace(&mut self.mover, now.to_act()),
            "action": now.record().actions().last(),
            "events": self.game.to_json(&now.report().events()),
            "log": now.report().lines(self.game).iter().map(Line::to_string).collect::<Vec<_>>(),
        });
        self.send(&message)
    }

    fn ask(&mut self, now: &Recorder) -> Result<Option<Move>> {
        let legal = input::legal_names(self.game, now);
        let question = json!({ "type": "choose", "side": now.to_act(), "legal": legal });
        let question = self.with_state(question, now);
        loop {
            self.send(&question)?;
            self.out.flush()?;
            let Some(line) = self.lines.read()? else { return Ok(None) };
            let request =
                line.and_then(action).and_then(|name| input::by_name(self.game, now, &name));
            let answer = match request {
                Ok(Request::Move(chosen)) => return Ok(Some(chosen)),
                Ok(Request::Quit) => return Ok(None),
                Ok(Request::Hint) => self.hint(now),
                Err(why) => Err(why),
            };
            let error = |why| json!({ "type": "error", "message": format!("{why:#}") });
            self.send(&answer.unwrap_or_else(error))?;
        }
    }

    fn end(&mut self, now: &Recorder) -> Result<()> {
        let result = if now.to_act().is_some() { json!("unfinished") } else { ending(now) };
        self.send(&self.with_state(json!({ "type": "end", "result": result }), now))?;
        Ok(self.out.flush()?)
    }
}

/// How a battle or an adventure ended, or null if it has not.
pub fn ending(now: &Recorder) -> Value {
    match now.adventure() {
        Some(adventure) => json!(adventure.conclusion()),
        None => json!(now.battle().and_then(Battle::ending)),
    }
}

/// The name in `{"action": "Lance"}`, `"Lance"` or `Lance`.
fn action(line: String) -> Result<String> {
    let name = match line.chars().next() {
        Some('"') => serde_json::from_str(&line),
        None | Some('{') => serde_json::from_str(&line).map(|reply: Reply| reply.action),
        Some(_) => Ok(line),
    };
    name.context(r#"expected {"action": NAME}"#)
}

/// The battle's state, and for each fighter what the menus of `play` show.
fn battle_state(game: &Game, battle: &Battle) -> Value {
    let mut state = json!(battle.state(game));
    for side in Side::BOTH {
        let fighter = battle.fighter(side);
        let skills = game[fighter.creature()].skills.iter().map(|&skill| {
            let Forecast { hit_chance, damage } = Forecast::of(game, battle, side, skill);
            json!({
                "name": game[skill].name,
                "cost": game[skill].cost,
                "hit_chance": hit_chance,
                "damage": damage,
            })
        });
        let entry = &mut state["fighters"][side.to_string()];
        entry["max_hp"] = fighter.max(game, Stat::Hp).into();
        entry["max_energy"] = fighter.max(game, Stat::Energy).into();
        entry["skills"] = skills.collect();
    }
    state
}

/// What a box holds is left out: a person cannot see it either.
fn map(game: &Game, map: &Map) -> Value {
    let letter = |x, y| match map.tile(Point { x, y })? {
        Tile::Ground(terrain) => game[terrain].tile,
        Tile::Impassable(letter) => Some(letter),
    };
    let row = |y| (0..map.width).filter_map(|x| letter(x, y)).collect::<String>();
    let terrain = |id: TerrainId| Some((game[id].tile?.to_string(), json!(game[id].name)));
    let marker = |(at, kind)| json!({ "at": at, "kind": kind });
    json!({
        "rows": (0..map.height).map(row).collect::<Value>(),
        "terrains": game.terrains().filter_map(terrain).collect::<Value>(),
        "start": map.start,
        "exit": map.exit,
        "markers": map.markers.iter().map(marker).collect::<Value>(),
        "boxes": map.boxes.keys().collect::<Vec<_>>(),
    })
}
