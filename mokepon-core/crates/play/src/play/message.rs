//! The protocol: what a program that plays is told.

use mokepon_bots::{Hint, Policy};
use mokepon_engine::battle::{BySide, Event, Side};
use mokepon_rules::game::{Game, Named};
use serde::{Serialize, Serializer};

use super::{AdventureView, BattleView, MapView, Session};
use crate::record::GameResult;
use crate::world::WorldEvent;

/// One message of the protocol. Serialised, it is one line of `mokepon play --format json`.
///
/// ```
/// # use mokepon_core::{*, play::*, record::Recorder};
/// let game = Game::classic();
/// let session = Session::new(Recorder::start(&game, &Setup::default(), 42, 0));
/// let line = serde_json::to_string(&Message::choose(&game, &session))?;
/// assert!(line.starts_with(r#"{"type":"choose","side":"player","legal":["#));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the manual's page on the protocol covers each field")]
pub enum Message<'a> {
    /// A game starts, or is resumed.
    Start {
        protocol: u32,
        seed: String,
        number: Option<String>,
        policies: BySide<Option<Policy>>,
        map: Option<MapView<'a>>,
        events: Named<'a, &'a [WorldEvent]>,
        log: &'a [String],
    },
    /// The program is to answer with a move.
    Choose {
        side: Option<Side>,
        legal: Vec<&'a str>,
        battle: Option<BattleView<'a>>,
        adventure: Option<AdventureView<'a>>,
    },
    /// A move has been made, by either side. Under the speed clock one message tells of both choices.
    Events {
        side: Option<Side>,
        action: Option<&'a str>,
        actions: Option<BySide<&'a str>>,
        events: Named<'a, &'a [WorldEvent]>,
        log: Vec<String>,
    },
    /// The answer to `hint`.
    Hint(Hint),
    /// A reply was refused, and nothing has changed.
    Error { message: String },
    /// The game is over. With no `result` it was stopped, which serialises as `unfinished`.
    End {
        #[serde(serialize_with = "or_unfinished")]
        result: Option<GameResult>,
        battle: Option<BattleView<'a>>,
        adventure: Option<AdventureView<'a>>,
    },
}

impl<'a> Message<'a> {
    /// Raised only by a change that could break a client. New fields and messages are not such.
    pub const PROTOCOL: u32 = 1;

    /// The first message of a game.
    pub fn start(game: &'a Game, session: &'a Session) -> Self {
        let (now, record) = (session.recorder(), session.recorder().record());
        let events = if record.actions().is_empty() { now.report().events() } else { &[] };
        Self::Start {
            protocol: Self::PROTOCOL,
            seed: record.seed().to_string(),
            number: record.battle_number().map(|number| number.to_string()),
            policies: record.policies(),
            map: now.adventure().map(|adventure| MapView::new(game, adventure.map(game))),
            events: game.named(events),
            log: record.log(),
        }
    }

    /// The question to the side to act.
    pub fn choose(game: &'a Game, session: &Session) -> Self {
        let (battle, adventure) = views(game, session);
        let (side, legal) = (session.recorder().to_act(), session.legal_names(game));
        Self::Choose { side, legal, battle, adventure }
    }

    /// What the last move did. Of one that [is secret](Session::is_last_move_secret) it tells
    /// nothing, and need not be sent.
    pub fn events(game: &'a Game, session: &'a Session) -> Self {
        let now = session.recorder();
        let revealed = now.report().events().iter().find_map(|event| match *event {
            WorldEvent::Battle(Event::Revealed { actions, .. }) => Some(actions),
            _ => None,
        });
        let action = now.record().actions().last().filter(|_| !session.is_last_move_secret());
        Self::Events {
            side: session.last_mover,
            action: action.map(String::as_str),
            actions: revealed.map(|both| BySide::from_fn(|side| both[side].name(game))),
            events: game.named(now.report().events()),
            log: now.report().lines(game).iter().map(ToString::to_string).collect(),
        }
    }

    /// The refusal of a reply.
    pub fn error(why: impl std::fmt::Display) -> Self {
        Self::Error { message: why.to_string() }
    }

    /// The last message of a game.
    pub fn end(game: &'a Game, session: &Session) -> Self {
        let (battle, adventure) = views(game, session);
        Self::End { result: session.recorder().result(), battle, adventure }
    }
}

fn views<'g>(
    game: &'g Game,
    session: &Session,
) -> (Option<BattleView<'g>>, Option<AdventureView<'g>>) {
    let now = session.recorder();
    (
        now.battle().map(|battle| BattleView::new(game, battle)),
        now.adventure().map(|adventure| AdventureView::new(game, adventure)),
    )
}

fn or_unfinished<S: Serializer>(result: &Option<GameResult>, to: S) -> Result<S::Ok, S::Error> {
    match result {
        Some(result) => result.serialize(to),
        None => to.serialize_str("unfinished"),
    }
}
