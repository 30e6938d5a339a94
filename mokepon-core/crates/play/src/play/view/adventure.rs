use std::collections::BTreeSet;

use mokepon_engine::battle::StackState;
use mokepon_rules::game::{Game, Map, Marker, Point, Tile};
use serde::{Serialize, Serializer};

use crate::world::Adventure;

/// An adventure, without its dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AdventureView<'g> {
    /// The player's creature.
    pub player: String,
    /// Where it stands.
    pub position: Point,
    /// The ground there.
    pub terrain: &'g str,
    /// The enemy to fight or run from.
    pub facing: Option<&'g str>,
    /// The fights won.
    pub wins: u32,
    /// The player's items.
    pub inventory: Vec<StackState>,
    /// The key of the tool in hand.
    pub equipped: Option<String>,
    /// The markers that are gone.
    pub beaten: BTreeSet<Point>,
    /// The boxes that are gone.
    pub opened: BTreeSet<Point>,
}

impl<'g> AdventureView<'g> {
    /// The adventure as it stands.
    pub fn new(game: &'g Game, adventure: &Adventure) -> Self {
        let state = adventure.state(game);
        Self {
            player: state.player,
            position: state.position,
            terrain: &game[adventure.terrain(game)].name,
            facing: adventure.facing().map(|enemy| game[enemy].name.as_str()),
            wins: adventure.wins(),
            inventory: state.inventory,
            equipped: state.equipped,
            beaten: state.beaten,
            opened: state.opened,
        }
    }
}

/// A map before anyone walked it. What a box holds is left out, since a person cannot see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MapView<'g> {
    /// One letter a tile.
    pub rows: Vec<String>,
    /// Each letter's terrain. Any other letter is impassable.
    #[serde(serialize_with = "as_object")]
    pub terrains: Vec<(char, &'g str)>,
    /// Where the player starts.
    pub start: Point,
    /// Where the game is finished.
    pub exit: Point,
    /// Where enemies wait.
    pub markers: Vec<MarkerView>,
    /// Where items lie.
    pub boxes: Vec<Point>,
}

/// A place where an enemy waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MarkerView {
    /// The place.
    pub at: Point,
    /// Which creatures the enemy is drawn from.
    pub kind: Marker,
}

impl<'g> MapView<'g> {
    /// `map` must be the game's.
    pub fn new(game: &'g Game, map: &Map) -> Self {
        let letter = |x, y| match map.tile(Point { x, y })? {
            Tile::Ground(terrain) => game[terrain].tile,
            Tile::Impassable(letter) => Some(letter),
        };
        let row = |y| (0..map.width).filter_map(|x| letter(x, y)).collect();
        let terrains = game.terrains().map(|id| &game[id]);
        Self {
            rows: (0..map.height).map(row).collect(),
            terrains: terrains.filter_map(|it| Some((it.tile?, it.name.as_str()))).collect(),
            start: map.start,
            exit: map.exit,
            markers: map.markers.iter().map(|(&at, &kind)| MarkerView { at, kind }).collect(),
            boxes: map.boxes.keys().copied().collect(),
        }
    }
}

fn as_object<S: Serializer>(pairs: &[(char, &str)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().copied())
}
