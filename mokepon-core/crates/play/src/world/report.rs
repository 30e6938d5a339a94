//! What one move did, as events and as text.

use mokepon_engine::battle::{Battle, BySide, Event, Limit, Side, Sink};
use mokepon_engine::log::{Line, LineKind, Narrator, Saying, Thing};
use mokepon_rules::game::{
    Affinity, CreatureId, Direction, Game, Id, ItemId, Marker, Message, Point, TerrainId,
};
use serde::Serialize;

use super::Move;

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

/// What one move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReport {
    player: CreatureId,
    events: Vec<WorldEvent>,
    battle: Option<Battle>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Log,
    Story,
    Explained,
}

impl MoveReport {
    pub(crate) fn new(player: CreatureId, events: Vec<WorldEvent>, battle: Option<Battle>) -> Self {
        Self { player, events, battle }
    }

    pub(crate) fn of_battle(battle: &Battle, events: Vec<WorldEvent>) -> Self {
        Self::new(battle.creatures().player, events, Some(battle.clone()))
    }

    /// The events, in order.
    pub fn events(&self) -> &[WorldEvent] {
        &self.events
    }

    /// Those of the battle, which always come before the map's.
    pub fn battle_events(&self) -> Vec<Event> {
        let of_battle = |event: &WorldEvent| match *event {
            WorldEvent::Battle(event) => Some(event),
            _ => None,
        };
        self.events.iter().map_while(of_battle).collect()
    }

    /// The battle that the move was part of, as the move left it, even if it has ended.
    pub fn battle(&self) -> Option<&Battle> {
        self.battle.as_ref()
    }

    /// The battle's log and the map's messages.
    pub fn lines(&self, game: &Game) -> Vec<Line> {
        self.tell(game, Detail::Log)
    }

    /// The same, with the changes that the log passes over. See [`Narrator::story`].
    pub fn story(&self, game: &Game) -> Vec<Line> {
        self.tell(game, Detail::Story)
    }

    /// The log, and with `explain` each step and all that [`Narrator::explain`] adds.
    pub fn told(&self, game: &Game, explain: bool) -> Vec<Line> {
        self.tell(game, if explain { Detail::Explained } else { Detail::Log })
    }

    fn tell(&self, game: &Game, depth: Detail) -> Vec<Line> {
        let mut lines = self.battle_lines(game, depth);
        let battle_end = lines.len();
        for (index, event) in self.events.iter().enumerate() {
            let line = |kind, text: &str| Line::plain(kind, text.to_owned(), index);
            let said = self.messages(game, event).join("\n");
            // An empty line sets a battle's log apart from the messages after it.
            let follows_battle = self.battle.is_some() && lines.len() == battle_end;
            if follows_battle && !said.is_empty() {
                lines.push(line(LineKind::Blank, ""));
            }
            lines.extend(said.lines().map(|text| line(LineKind::Headline, text)));
            let note = note(game, event).filter(|_| depth == Detail::Explained);
            lines.extend(note.map(|n| line(LineKind::Note, &n)));
        }
        lines
    }

    fn battle_lines(&self, game: &Game, depth: Detail) -> Vec<Line> {
        let Some(battle) = &self.battle else { return Vec::new() };
        let events = self.battle_events();
        let narrator = Narrator::new(game, battle);
        match depth {
            Detail::Log => narrator.lines(&events),
            Detail::Story => narrator.story(&events),
            Detail::Explained => narrator.explain(&events, battle),
        }
    }

    fn messages(&self, game: &Game, event: &WorldEvent) -> Vec<String> {
        let say = |message| Saying::new(message, Side::Player);
        // A message has no placeholder for an enemy or a terrain that its event lacks.
        let (mut enemy, mut ground) = (self.player, TerrainId::at(0));
        let sayings = match *event {
            WorldEvent::Encountered { creature, terrain, affinity, .. } => {
                (enemy, ground) = (creature, terrain);
                let edges = Side::BOTH.into_iter().filter_map(|side| edge(side, affinity[side]));
                [Message::Encounter].into_iter().chain(edges).map(say).collect()
            }
            WorldEvent::RanAway { creature, .. } => {
                enemy = creature;
                vec![say(Message::RanAway)]
            }
            WorldEvent::Beat { creature, .. } => {
                enemy = creature;
                vec![say(Message::Beat)]
            }
            WorldEvent::PickedUp { item, .. } => {
                vec![say(Message::PickedUp).about(Thing::Item(item))]
            }
            WorldEvent::BoxLeft { .. } => {
                vec![say(Message::Limit).about(Thing::Limit(Limit::ItemCount))]
            }
            WorldEvent::GameOver {} => vec![say(Message::GameOver)],
            WorldEvent::Finished { wins } => vec![say(Message::Finished).amount(wins)],
            WorldEvent::Moved { .. } | WorldEvent::Battle(_) => return Vec::new(),
        };
        let narrator = Narrator::between(game, BySide { player: self.player, enemy }, ground);
        sayings.iter().filter_map(|saying| narrator.say(saying)).collect()
    }
}

fn edge(side: Side, affinity: Affinity) -> Option<Message> {
    let (player, enemy) = match affinity {
        Affinity::Advantage => (Message::PlayerAdvantage, Message::EnemyAdvantage),
        Affinity::Neutral => return None,
        Affinity::Disadvantage => (Message::PlayerDisadvantage, Message::EnemyDisadvantage),
    };
    Some(BySide { player, enemy }[side])
}

fn note(game: &Game, event: &WorldEvent) -> Option<String> {
    Some(match *event {
        WorldEvent::Moved { direction, to, terrain } => {
            format!("{} to {to}, on {}", Move::Step(direction).name(game), game[terrain].name)
        }
        WorldEvent::RanAway { to, .. } => format!("back to {to}"),
        WorldEvent::PickedUp { item, count, .. } => {
            format!("{} {} → {count}", game[item].name, count - 1)
        }
        _ => return None,
    })
}
