//! What every front end needs to play a game, or to report a simulated one.
//!
//! | To | Start at |
//! |---|---|
//! | play a battle or an adventure against bots | [`Session`] |
//! | play a battle that can be cloned, or taken up midway | [`Episode::play_on`](crate::episode::Episode::play_on) |
//! | show its numbered choices, and its fighters | [`Session::menu`], [`Panel`] |
//! | understand what a person typed | [`Session::read`] |
//! | talk to a program | [`Message`], [`Session::read_reply`] |
//! | report one battle between bots or scripts, or many | [`Simulation`], [`BatchReport`] |
//!
//! ```
//! use mokepon_core::play::{Request, Session, SessionStep};
//! use mokepon_core::{Game, Setup, record::Recorder};
//!
//! let game = Game::classic();
//! let mut session = Session::new(Recorder::start(&game, &Setup::default(), 42, 0));
//! loop {
//!     match session.step(&game)? {
//!         SessionStep::Moved => {}
//!         SessionStep::Ask(_) => {
//!             let menu = session.menu(&game);
//!             let first = menu.iter().find(|entry| entry.refusal.is_none()).unwrap();
//!             let Request::Move(chosen) = session.read(&game, &first.number.to_string())? else {
//!                 unreachable!("a number is a move");
//!             };
//!             session.act(&game, chosen)?;
//!         }
//!         SessionStep::Stopped => break,
//!     }
//!     session.recorder().report().lines(&game).iter().for_each(|line| println!("{line}"));
//! }
//! assert!(session.recorder().result().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod menu;
mod message;
mod panel;
mod request;
mod session;
mod simulation;
mod view;

pub use menu::MenuEntry;
pub use message::Message;
pub use mokepon_engine::battle::Preview;
pub(crate) use panel::speed_counts;
pub use panel::{Badge, Gauge, Panel};
pub use request::{Request, RequestError};
pub use session::{Session, SessionStep};
pub use simulation::{BatchReport, Simulation};
pub use view::{AdventureView, BattleView, MapView};

pub use crate::episode::BattleReport;
