//! The overworld: a walk over the game's map, with battles on the way.
//!
//! ```
//! use mokepon_core::world::{Adventure, Move};
//! use mokepon_core::{Game, Setup, rules::Direction};
//!
//! let game = Game::classic();
//! let mut adventure = Adventure::start(&game, &Setup::default(), 42)?;
//! for direction in [Direction::Up, Direction::Up, Direction::Left] {
//!     let report = adventure.act(&game, Move::Step(direction))?;
//!     report.lines(&game).iter().for_each(|line| println!("{line}"));
//! }
//! assert_eq!(adventure.legal_moves(&game), [Move::Fight, Move::Run]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod moves;
mod report;
mod rules;
mod situation;
mod state;

use std::collections::BTreeSet;

use mokepon_engine::battle::{Action, Battle, Inventory, Setup, Side};
use mokepon_engine::dice::{Dice, SeededDice};
use mokepon_rules::game::{CreatureId, Game, ItemId, Map, Marker, Point, TerrainId};
pub use moves::{Move, MoveError};
pub(crate) use report::Relay;
pub use report::{MoveReport, WorldEvent};
use serde::{Deserialize, Serialize};
pub(crate) use situation::Situation;
pub use state::{AdventureState, StageState};

use crate::chooser::{ChooseError, Chooser};

/// An adventure in progress, or over. It keeps its own dice, and not its [`Game`].
///
/// Every method that takes a `Game` needs the one that the adventure was started with, and may
/// panic with another. To save an adventure, see [`AdventureState`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adventure {
    seed: u64,
    player: CreatureId,
    position: Point,
    /// Empty during a battle, which then has it.
    inventory: Inventory,
    max_turns: u32,
    /// Markers entered so far. Each entry has the dice of the battle of its number.
    encounters: u32,
    beaten: BTreeSet<Point>,
    opened: BTreeSet<Point>,
    stage: Activity,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Activity {
    Walking,
    Facing { from: Point, enemy: CreatureId },
    Fighting(Box<Fight>),
    Over(Conclusion),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fight {
    from: Point,
    battle: Battle,
    dice: SeededDice,
}

/// How an adventure ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    /// The player reached the exit.
    Finished,
    /// The player lost a battle.
    GameOver,
}

/// The game has no overworld.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("there is no map in this game: an adventure needs `map.tiles.0` and the rows after it")]
pub struct NoMap;

impl Adventure {
    /// Puts the player on the map's starting tile. Of the set-up it takes the player's first
    /// creature, the player's items and the turn limit.
    pub fn start(game: &Game, setup: &Setup, seed: u64) -> Result<Self, NoMap> {
        let mut dice = SeededDice::new(seed, 0);
        let player = setup.draw(game, |n, roll| dice.one_of(n, roll)).0.player;
        let mut adventure = Self {
            seed,
            player,
            position: game.map().ok_or(NoMap)?.start,
            max_turns: setup.turn_limit(game),
            inventory: setup.inventories.player.clone(),
            encounters: 0,
            beaten: BTreeSet::new(),
            opened: BTreeSet::new(),
            stage: Activity::Walking,
        };
        adventure.inventory.pack(game, &game[player].carries);
        Ok(adventure)
    }

    /// Asks a chooser for the next action of the battle. `None` outside a battle.
    pub fn choose(
        &mut self,
        game: &Game,
        chooser: &mut Chooser,
    ) -> Result<Option<Action>, ChooseError> {
        match &mut self.stage {
            Activity::Fighting(fight) => chooser.choose(game, &fight.battle, &mut fight.dice),
            _ => Ok(None),
        }
    }

    /// The player's creature.
    pub fn player(&self) -> CreatureId {
        self.player
    }

    /// Where the player stands.
    pub fn position(&self) -> Point {
        self.position
    }

    /// The map as it was at the start. See [`marker`](Self::marker) and
    /// [`boxed_item`](Self::boxed_item) for what is left on it.
    pub fn map<'g>(&self, game: &'g Game) -> &'g Map {
        game.map().expect("an adventure starts only in a game with a map")
    }

    /// The ground under the player.
    pub fn terrain(&self, game: &Game) -> TerrainId {
        self.map(game).terrain(self.position).expect("no step leaves the ground")
    }

    /// The marker on a tile, unless its enemy has been beaten.
    pub fn marker(&self, game: &Game, at: Point) -> Option<Marker> {
        self.map(game).markers.get(&at).copied().filter(|_| !self.beaten.contains(&at))
    }

    /// What the box on a tile holds, unless it has been collected.
    pub fn boxed_item(&self, game: &Game, at: Point) -> Option<ItemId> {
        self.map(game).boxes.get(&at).copied().filter(|_| !self.opened.contains(&at))
    }

    /// The one inventory of the map and its battles.
    pub fn inventory(&self) -> &Inventory {
        self.battle().map_or(&self.inventory, |battle| battle.inventory(Side::Player))
    }

    /// The fights won.
    pub fn wins(&self) -> u32 {
        self.beaten.len() as u32
    }

    /// The enemy that the player must now fight or run from.
    pub fn facing(&self) -> Option<CreatureId> {
        match self.stage {
            Activity::Facing { enemy, .. } => Some(enemy),
            _ => None,
        }
    }

    /// The battle being fought.
    pub fn battle(&self) -> Option<&Battle> {
        match &self.stage {
            Activity::Fighting(fight) => Some(&fight.battle),
            _ => None,
        }
    }

    /// How the adventure ended, if it has.
    pub fn conclusion(&self) -> Option<Conclusion> {
        match self.stage {
            Activity::Over(conclusion) => Some(conclusion),
            _ => None,
        }
    }
}
