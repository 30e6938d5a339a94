//! The rules of Mokepon, a turn-based creature battle game: exact, seedable, and without I/O.
//!
//! ```
//! use mokepon_core::{Battle, Game, Narrator, SeededDice, Setup};
//!
//! let game = Game::classic();
//! let (mut dice, mut events) = (SeededDice::new(42, 0), Vec::new());
//! let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut events);
//! while let Some(action) = battle.random_action(&game, &mut dice) {
//!     battle.act(&game, action, &mut dice, &mut events)?;
//! }
//! print!("{}", Narrator::new(&game, &battle).log(&events));
//! # Ok::<(), mokepon_core::Refusal>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | load a game or change its rules | [`Loader`] |
//! | ask what may be done, and do it | [`Battle::legal_actions`], [`Battle::act`] |
//! | look ahead | [`Battle::outcomes`] |
//! | save a battle, or set one up by hand | [`BattleState`] |
//! | show what happened | [`Event`], [`Narrator`] |
//! | play many battles | [`Batch`] |
//! | find odds, or balance a roster | [`analysis`] |
//! | train a bot | [`environment`] |
//! | build a front end | [`play`], [`catalogue`] |
//! | check a log, or find a program's rules | [`replay`], [`diagnose`] |

pub mod analysis;
mod batch;
mod battle;
pub mod catalogue;
mod chooser;
mod command;
pub mod diagnose;
mod dice;
pub mod environment;
mod episode;
mod game;
mod json;
pub mod limits;
mod load;
mod log;
mod named_setup;
pub mod play;
mod policy;
pub mod properties;
pub mod prose;
pub mod record;
pub mod replay;
mod script;
pub mod seal;
pub mod text;
pub mod world;

/// The data files that come with this crate.
pub mod bundled {
    pub use mokepon_data::{
        Bundled, CLASSIC, DUEL, GEAR, HOUSE_RULES, LEAGUE, PACKS, POWERS, RULES,
    };
}

/// The definitions that a [`Game`] holds, as read from data.
pub mod rules {
    pub use crate::game::{
        Adjustment, Affinity, Amount, Bonus, Carried, Clock, Condition, Countdown, Creature,
        CreatureType, DamageRoll, Deed, Direction, Effect, EffectKind, Fraction, Item, ItemKind,
        Layout, Loot, Map, Marker, Modifier, Point, Prevented, Reaction, Rounding, Settings, Skill,
        Stacking, Step, Team, Terrain, Test, Tile, Tool, Trait, Trigger, Verb, Who, Whole,
    };
}

pub use batch::{Batch, BatchError, Tally};
pub use battle::{
    Action, Battle, BattleState, BySide, Cause, DamageSum, EffectInstance, EffectState, Ending,
    Event, Fighter, FighterState, Figures, HitChance, Interruption, Inventory, InventoryFull,
    ItemStack, Limit, Outcome, Position, Refusal, RoundState, Setup, Side, Sink, StackState, Stage,
    StateError, TeamState,
};
pub use chooser::{ChooseError, Chooser, ScriptError, ScriptFault};
pub use command::CommandLine;
pub use dice::{Answer, Dice, RngDice, Roll, ScriptedDice, ScriptedDiceError, SeededDice};
pub use episode::{Bookmark, Episode, Illegal, RestoreError, SavedEpisode};
pub use game::{
    CreatureId, EffectId, Game, ItemId, LineupError, SkillId, Stat, Stats, TeamId, TeamPlace,
    TerrainId, TypeId,
};
pub use json::HasIds;
pub use load::{
    CheckReport, Diagnostic, LoadError, Loaded, Loader, Place, Recipe, Severity, Source, known_keys,
};
pub use log::{Line, LineKind, Narrator, Tone};
pub use named_setup::{NamedSetup, SetupError};
pub use policy::{Bot, Policy, PolicyError, Question};
/// The version of `rand` whose generators [`RngDice`] takes.
pub use rand;
pub use script::Script;
pub use text::UnknownName;
