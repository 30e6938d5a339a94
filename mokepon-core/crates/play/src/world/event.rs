use mokepon_engine::battle::{BySide, Event, Sink};
use mokepon_rules::game::{Affinity, CreatureId, Direction, ItemId, Marker, Point, TerrainId};
use serde::Serialize;

/// Something that happened on the map, or in a battle there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum WorldEvent {
    /// The player stepped onto a tile.
    Moved { direction: Direction, to: Point, terrain: TerrainId },
    /// A marker drew an enemy. `affinity` is what the ground does to each side.
    Encountered {
        creature: CreatureId,
        marker: Marker,
        terrain: TerrainId,
        affinity: BySide<Affinity>,
    },
    /// The player ran from an enemy, or drew with it, and stepped back.
    RanAway { creature: CreatureId, to: Point },
    /// The player beat an enemy, and its marker is gone.
    Beat { creature: CreatureId, at: Point, wins: u32 },
    /// The player collected a box, and now has `count` of its item.
    PickedUp { item: ItemId, at: Point, count: u16 },
    /// A box stays where it is, since the inventory holds no more of its item.
    BoxLeft { item: ItemId, at: Point },
    /// The player lost a battle, and with it the game.
    GameOver {},
    /// The player reached the exit.
    Finished { wins: u32 },
    /// An event of a battle.
    #[serde(untagged)]
    Battle(Event),
}

/// Passes a battle's events on as the world's. Were `Vec<WorldEvent>` itself a sink, a caller's
/// `Vec::new()` could no longer be inferred.
pub(crate) struct Relay<'e>(pub &'e mut Vec<WorldEvent>);

impl Sink for Relay<'_> {
    fn emit(&mut self, event: Event) {
        self.0.push(WorldEvent::Battle(event));
    }
}
