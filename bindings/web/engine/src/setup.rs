//! A battle's set-up as a form or a link holds it.

use std::num::{NonZeroU8, NonZeroU32};
use std::ops::RangeInclusive;

use mokepon_core::play::Simulation;
use mokepon_core::{BySide, CommandLine, Game, NamedSetup, Policy, SetupError, limits};
use mokepon_rules::text::quote;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::Failure;
use crate::games::bot;
use crate::host::Worker;

/// The flags of `simulate`. One that is empty is left out.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Flags {
    pub seed: String,
    pub battle: String,
    pub player: String,
    pub enemy: String,
    pub terrain: String,
    pub team_size: String,
    pub items: String,
    pub enemy_items: String,
    pub max_turns: String,
    pub policy: String,
    pub enemy_policy: String,
}

fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

pub fn whole(field: &str, text: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, Failure> {
    let refuse = || {
        let (text, from, to) = (quote(text), range.start(), range.end());
        Failure::new(format_args!("{field}: {text} is not a whole number from {from} to {to}"))
    };
    let read = |text: &str| text.parse().ok().filter(|it| range.contains(it)).ok_or_else(refuse);
    given(text).map(read).transpose()
}

pub fn policy(field: &str, name: &str) -> Result<Policy, Failure> {
    given(name).map_or(Ok(Policy::default()), |it| it.parse().map_err(Failure::at(field)))
}

impl Flags {
    /// Plays their battle, and adds them to a `simulate` command that prints it.
    pub fn play(
        &self,
        game: &Game,
        simulate: CommandLine,
    ) -> Result<(Simulation, CommandLine), Failure> {
        let (mut names, name) = (NamedSetup::default(), |it| given(it).map(str::to_owned));
        let list = |it| given(it).iter().flat_map(|it| it.split(',')).map(str::to_owned).collect();
        (names.player, names.enemy) = (name(&self.player), name(&self.enemy));
        (names.items, names.enemy_items) = (list(&self.items), list(&self.enemy_items));
        names.terrain = name(&self.terrain);
        let size = whole("Team size", &self.team_size, 1..=limits::TEAM as u64)?;
        names.team_size = size.and_then(|size| NonZeroU8::new(size as u8));
        let turns = whole("Turn limit", &self.max_turns, 1..=limits::TURNS.into())?;
        names.max_turns = turns.and_then(|turns| NonZeroU32::new(turns as u32));
        let seed = whole("Seed", &self.seed, 0..=u64::MAX)?.unwrap_or(0);
        let battle = whole("Battle of the seed", &self.battle, 0..=u64::MAX)?.unwrap_or(0);
        let policies = BySide {
            player: policy("Player’s policy", &self.policy)?,
            enemy: policy("Enemy’s policy", &self.enemy_policy)?,
        };
        let setup = names.resolve(game).map_err(|error| blame_field(game, error))?;
        let seats = &mut policies.map(|policy| bot(policy).into());
        let played = Simulation::play(game, &setup, seed, battle, seats, &Worker::default())?;
        let command = Policy::add_to(policies, names.add_to(simulate)).flag("seed", seed);
        Ok((played, command.flags("battle", (battle > 0).then_some(battle))))
    }
}

/// An error names the form's field, where the core's names the command's flag.
fn blame_field(game: &Game, error: SetupError) -> Failure {
    let field = match error.flag {
        "enemy-items" if !game.settings().enemy_items => {
            let help = "empty that field, or add the line `battle.enemyItems=true` on the Design screen and choose the edited game here";
            return Failure::new("Enemy’s items: the enemy has none in this game").help(help);
        }
        "enemy-items" => "Enemy’s items",
        "items" => "Player’s items",
        "player" => "Player",
        "enemy" => "Enemy",
        "terrain" => "Terrain",
        other => other,
    };
    Failure::new(format_args!("{field}: {}", error.why))
}
