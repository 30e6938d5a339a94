//! The bounds on data and on play. Within them no arithmetic can overflow.

/// Bytes in one data file.
pub const DATA_BYTES: usize = 16 << 20;
/// Keys in one data file.
pub const KEYS: usize = 1_000_000;
/// Creatures in a game.
pub const CREATURES: usize = 10_000;
/// Skills, effects, items, tool kinds, materials, drops or teams in a game, each.
pub const DEFINITIONS: usize = 1_000;
/// Entries in a list of skills, traits, steps, terrains or types.
pub const LIST: usize = 32;
/// Members of a team.
pub const TEAM: usize = 6;
/// Characters in a name.
pub const NAME: usize = 100;
/// Bytes in a message.
pub const MESSAGE: usize = 1_000;
/// Tiles along either side of a map.
pub const MAP_SIDE: usize = 1_000;
/// The highest `stat.<name>.max`, except for hp, and the highest speed.
pub const STAT: u16 = 10_000;
/// The highest cost of a skill, and the most energy that one regains.
pub const COST: i16 = 1_000;
/// The highest priority of a skill, and below 0 the lowest.
pub const PRIORITY: i8 = 10;
/// A fighter's speed under its effects.
pub const SPEED: u32 = 1_000_000_000;
/// The highest hp, block, effect amount, number in a step, and interval in milliseconds.
pub const AMOUNT: u16 = 60_000;
/// Damage from one step.
pub const DAMAGE: u32 = 1_000_000_000;
/// Effect instances on one fighter.
pub const INSTANCES: usize = 200;
/// `onApply`, `onRemove` and `onModify` triggers that one action can set off.
pub const CHAIN: u8 = 100;
/// How many of one item an inventory holds.
pub const ITEM_COUNT: u16 = 9_999;
/// Tools that a bot may take up in a row. That takes no turn, so the turn limit would never stop it.
pub const TOOLS_IN_A_ROW: u32 = 10_000;
/// The highest turn limit.
pub const TURNS: u32 = 1_000_000;
/// Bytes in one record.
pub const RECORD_BYTES: usize = 512 << 20;
/// Bytes in one line of a log.
pub const LOG_LINE: usize = 64 << 10;
/// Bytes in the log of one battle. A file may hold any number of battles.
pub const LOG_BATTLE: usize = 512 << 20;
/// Bytes in all the logs of one program that is diagnosed.
pub const PROGRAM_LOGS: usize = 32 << 20;
/// Stats of a game's own, beside the six and speed.
pub const OWN_STATS: usize = 64;
/// The highest that one of those can be, and below 0 the lowest.
pub const OWN_STAT: i32 = 1_000_000;
/// The same for a number that `let` keeps.
pub const KEPT_NUMBER: i32 = 1_000_000_000;
/// Names that `let` gives in one skill, item or trigger.
pub const KEPT: usize = 32;
/// Numbers, names and signs in one expression, with those of the formulas that it uses.
pub const EXPRESSION: u32 = 500;
/// The same in an effect's modifier, which is worked out far more often.
pub const MODIFIER: u32 = 100;
/// Brackets, blocks, formulas and named steps within one another.
pub const NESTING: u32 = 48;
/// Rounds of one `repeat`.
pub const REPEATS: u16 = 100;
/// The work of one skill, item or trigger: its steps and the parts of their expressions, in all rounds.
pub const DEED_WORK: u32 = 20_000;
/// The work that one action does, with all that it sets off.
pub const ACTION_WORK: u32 = 1_000_000;
/// Steps and parts of expressions in a game.
pub const GAME_PARTS: u32 = 3_000_000;
/// The highest power that an expression gives a `damage` step: 100,000%.
pub const POWER: u32 = 1_000;
/// The most that a multiplier can be: 1000%.
pub const MULTIPLIER: u32 = 10;
