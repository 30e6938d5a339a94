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
//! | play many battles | [`Batch`], or on many threads [`analysis`] |
//! | find odds, or balance a roster | [`analysis`] |
//! | train a bot | [`environment`] |
//! | build a front end | [`play`], [`catalogue`] |
//! | check a log, or find a program's rules | [`replay`], [`diagnose`] |
//!
//! With default features off, it is the engine alone. The features `bots`, `play`, `analysis` and
//! `logs` each add their crates.

#[cfg(feature = "bots")]
pub use mokepon_bots::{Bot, Lessons, LessonsError, Policy, PolicyError, Question};
pub use mokepon_engine::Tally;
pub use mokepon_engine::battle::{
    Action, Bar, Battle, BattleState, BySide, Cause, DamageSum, EffectInstance, EffectState,
    Ending, Event, Fighter, FighterState, Figures, HitChance, Interruption, Inventory,
    InventoryFull, ItemStack, Limit, Outcome, Position, Quotient, Refusal, RoundState, Setup, Side,
    Sink, SkillCount, Skills, StackState, Stage, StateError, TeamState,
};
pub use mokepon_engine::dice::{Dice, Roll, SeededDice};
pub use mokepon_engine::log::{Line, LineKind, Narrator, Tone};
pub use mokepon_engine::named_setup::{NamedSetup, SetupError};
#[cfg(feature = "play")]
pub use mokepon_play::{
    batch::{Batch, BatchError},
    chooser::{ChooseError, Chooser, ScriptError, ScriptFault, Seats},
    environment,
    episode::{Episode, Illegal, RestoreError, SavedEpisode},
    play, record,
    script::Script,
    world,
};
pub use mokepon_rules::command::CommandLine;
pub use mokepon_rules::game::{
    CreatureId, EffectId, FormulaId, Game, ItemId, LineupError, Named, SkillId, Stat, StatId,
    Stats, TeamId, TeamPlace, TerrainId, TypeId,
};
pub use mokepon_rules::load::{Diagnostic, LoadError, Loaded, Loader, Place, Severity, Source};
pub use mokepon_rules::text::{DecodeError, UnknownName};
pub use mokepon_rules::{catalogue, limits};
#[cfg(feature = "logs")]
pub use {mokepon_diagnose as diagnose, mokepon_replay as replay};

/// A designer's questions: who wins this, what should I do now, and what did my change do.
///
/// | To | Start at |
/// |---|---|
/// | total many battles, as `simulate --battles` does | [`BatchQuestion`](analysis::BatchQuestion) |
/// | get one matchup's chances, as `odds` does | [`OddsQuestion`](analysis::OddsQuestion) |
/// | weigh the actions of a battle in progress | [`Advisor`](analysis::Advisor) |
/// | play every matchup in some versions of a game | [`BalanceQuestion`](analysis::BalanceQuestion) |
/// | find the numbers that even a game out | [`TuneQuestion`](analysis::TuneQuestion) |
/// | use a policy of your own in any of these | [`Bot::custom`] |
/// | lend long work threads, show its progress or cancel it | [`Runner`](analysis::Runner) |
pub mod analysis {
    #[cfg(feature = "analysis")]
    pub use mokepon_analysis::{
        BalanceQuestion, BalanceReport, BatchQuestion, Cell, Chance, Effort, Estimate, ExactOdds,
        Highlight, KeyChange, Matchup, Odds, OddsQuestion, Partners, Results, Round, RunError,
        SkillUse, Standing, Sweep, SweepError, Target, TerrainSummary, TuneError, TuneQuestion,
        TunedCreature, Tuning, Vary, VersionError, Worth,
    };
    #[cfg(feature = "bots")]
    pub use mokepon_bots::{ActionChance, Advisor, Hint, HintError, Unsolved};
    pub use mokepon_engine::runner::{Cancelled, Forecast, OneThread, Runner};
}

/// The data files that come with this crate.
pub mod bundled {
    pub use mokepon_data::{
        Bundled, CLASSIC, DUEL, GEAR, HOUSE_RULES, LEAGUE, PACKS, POWERS, RULES, SAGA,
    };
}

/// The definitions that a [`Game`] holds, as read from data.
pub mod rules {
    pub use mokepon_rules::game::{
        Adjustment, Affinity, Amount, AnyStat, Carried, Clock, Condition, Control, Countdown,
        Creature, CreatureType, DamageRoll, Deed, Direction, Effect, EffectKind, Formula, Fraction,
        Group, Holder, Item, ItemKind, Layout, Loot, Map, Marker, Modifier, OwnStat, Point,
        Prevented, Price, Reaction, Rounding, Settings, Share, Skill, Stacking, StatWays, Step,
        Team, Terrain, Tile, Tool, Trait, Trigger, Verb, Who,
    };
}
