//! A set-up as people give it: by names, and for any game that has them.

use std::fmt::Display;
use std::num::{NonZeroU8, NonZeroU32};

use mokepon_rules::command::CommandLine;
use mokepon_rules::game::Game;
use mokepon_rules::limits;
use mokepon_rules::text::quote;
use serde::{Deserialize, Serialize};

use crate::battle::{BySide, Inventory, Setup, Side};

/// The set-up flags of `simulate`, each under its own name.
///
/// ```
/// # use mokepon_core::*;
/// let mut names = NamedSetup::default();
/// (names.player, names.items) = (Some("owlet".into()), vec!["coffee=2".into()]);
/// let game = Game::classic();
/// assert_eq!(names.resolve(&game)?.teams.player, [game.creature("Owlet")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NamedSetup {
    /// The player's creature or team, as [`Game::lineup`] reads one.
    pub player: Option<String>,
    /// The enemy's.
    pub enemy: Option<String>,
    /// The ground.
    pub terrain: Option<String>,
    /// The members that a smaller team is made up to.
    pub team_size: Option<NonZeroU8>,
    /// The player's items, each as `NAME` or `NAME=COUNT`.
    pub items: Vec<String>,
    /// The enemy's.
    pub enemy_items: Vec<String>,
    /// The turn after which the battle is a draw.
    pub max_turns: Option<NonZeroU32>,
}

/// A part of a [`NamedSetup`] that does not fit a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("--{flag}: {why}")]
pub struct SetupError {
    /// The part, as the command's flag.
    pub flag: &'static str,
    /// What is wrong with it.
    pub why: String,
}

impl SetupError {
    fn of<E: Display>(flag: &'static str) -> impl Fn(E) -> Self {
        move |why| Self { flag, why: why.to_string() }
    }
}

impl NamedSetup {
    /// The set-up that these names mean in a game.
    pub fn resolve(&self, game: &Game) -> Result<Setup, SetupError> {
        let mut setup = Setup {
            inventories: BySide {
                player: inventory(game, &self.items).map_err(SetupError::of("items"))?,
                enemy: enemy_inventory(game, &self.enemy_items)
                    .map_err(SetupError::of("enemy-items"))?,
            },
            max_turns: self.max_turns,
            team_size: self.team_size,
            ..Setup::default()
        };
        let sides = [(Side::Player, "player", &self.player), (Side::Enemy, "enemy", &self.enemy)];
        for (side, flag, names) in sides {
            if let Some(names) = names {
                setup = setup.team(side, game.lineup(names).map_err(SetupError::of(flag))?);
            }
        }
        let terrain = self.terrain.as_deref().map(|name| game.terrain(name));
        setup.terrain = terrain.transpose().map_err(SetupError::of("terrain"))?;
        Ok(setup)
    }

    /// The same for an adventure, whose player is one creature and never a team.
    pub fn resolve_adventure(&self, game: &Game) -> Result<Setup, SetupError> {
        let player = self.player.as_deref().map(|name| game.creature(name));
        let player = player.transpose().map_err(SetupError::of("player"))?;
        Ok(Self { player: None, ..self.clone() }.resolve(game)?.team(Side::Player, player))
    }

    /// Whether it gives a side any items by name.
    pub fn gives_items(&self, side: Side) -> bool {
        !BySide { player: &self.items, enemy: &self.enemy_items }[side].is_empty()
    }

    /// Adds its flags to a command.
    pub fn add_to(&self, command: CommandLine) -> CommandLine {
        let list = |items: &[String]| (!items.is_empty()).then(|| items.join(","));
        command
            .flags("player", &self.player)
            .flags("enemy", &self.enemy)
            .flags("terrain", &self.terrain)
            .flags("team-size", self.team_size)
            .flags("items", list(&self.items))
            .flags("enemy-items", list(&self.enemy_items))
            .flags("max-turns", self.max_turns)
    }
}

fn enemy_inventory(game: &Game, entries: &[String]) -> Result<Inventory, String> {
    let inventory = inventory(game, entries)?;
    match inventory.is_empty() || game.settings().enemy_items {
        true => Ok(inventory),
        false => {
            Err("the enemy has no items in this game; add `--set battle.enemyItems=true`".into())
        }
    }
}

fn inventory(game: &Game, entries: &[String]) -> Result<Inventory, String> {
    let mut inventory = Inventory::default();
    for entry in entries.iter().filter(|entry| !entry.trim().is_empty()) {
        let (name, count) = entry.split_once('=').unwrap_or((entry, "1"));
        let item = game.item(name).map_err(|why| why.to_string())?;
        let not_a_count =
            |_| format!("{} is not a count from 0 to {}", quote(count), limits::ITEM_COUNT);
        let count = count.trim().parse().map_err(not_a_count)?;
        inventory.add(item, count).map_err(|why| why.to_string())?;
    }
    Ok(inventory)
}
