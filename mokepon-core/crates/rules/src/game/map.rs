use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ItemId, TerrainId};

/// The overworld as it is before anyone walks it.
#[derive(Clone, Debug)]
pub struct Map {
    /// Tiles in a row.
    pub width: u16,
    /// Rows.
    pub height: u16,
    /// Where the player starts.
    pub start: Point,
    /// Where the game is finished.
    pub exit: Point,
    /// Where enemies wait.
    pub markers: BTreeMap<Point, Marker>,
    /// Where items lie.
    pub boxes: BTreeMap<Point, ItemId>,
    pub(crate) tiles: Vec<Tile>,
}

/// A tile's position, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// One square of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// It can be walked and fought on.
    Ground(TerrainId),
    /// It cannot be entered. The letter is the map's own.
    Impassable(char),
}

/// Which creatures a marker draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Marker {
    /// Any.
    Random,
    /// Those that the tile favours.
    Strong,
    /// Those that the tile hinders.
    Weak,
}

/// A way to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

impl Map {
    /// The tile at a point, if that is on the map.
    pub fn tile(&self, Point { x, y }: Point) -> Option<Tile> {
        let index = usize::from(y) * usize::from(self.width) + usize::from(x);
        self.tiles.get(index).copied().filter(|_| x < self.width)
    }

    /// The terrain at a point, if that can be walked on.
    pub fn terrain(&self, at: Point) -> Option<TerrainId> {
        match self.tile(at)? {
            Tile::Ground(terrain) => Some(terrain),
            Tile::Impassable(_) => None,
        }
    }

    /// Where a step leads, unless the edge or an impassable tile is in the way.
    pub fn step(&self, Point { x, y }: Point, direction: Direction) -> Option<Point> {
        let to = match direction {
            Direction::Up => Point { x, y: y.checked_sub(1)? },
            Direction::Down => Point { x, y: y.checked_add(1)? },
            Direction::Left => Point { x: x.checked_sub(1)?, y },
            Direction::Right => Point { x: x.checked_add(1)?, y },
        };
        self.terrain(to).map(|_| to)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
