//! Flags that several commands share.

use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use mokepon_analysis::caveat;
use mokepon_core::{
    Bot, BySide, ChooseError, CommandLine, Game, Lessons, NamedSetup, Policy, Script, limits,
};
use mokepon_rules::text;

use crate::{files, output};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Args, Clone, Copy)]
pub struct MarkArgs {
    /// Start the CSV with a byte-order mark even if it is plain ASCII
    #[arg(long)]
    pub bom: bool,
}

impl MarkArgs {
    pub fn check(self, format: TableFormat) -> Result<()> {
        ensure!(!self.bom || format == TableFormat::Csv, "--bom goes with --format csv");
        Ok(())
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Set-up")]
pub struct SetupArgs {
    /// The player's creature, or a team: its name, or up to six creatures between commas
    #[arg(long, value_name = "NAME,…")]
    pub player: Option<String>,

    /// The enemy, or a team in the same way
    #[arg(long, value_name = "NAME,…")]
    pub enemy: Option<String>,

    /// The ground to fight on
    #[arg(long, value_name = "NAME")]
    pub terrain: Option<String>,

    #[command(flatten)]
    pub terms: TermArgs,
}

/// The part of a set-up that every matchup of a run can share.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Set-up")]
pub struct TermArgs {
    /// Draw members until each side has this many [default: the data's, 1 in the classic rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=limits::TEAM as i64))]
    pub team_size: Option<u8>,

    /// The enemy's inventory, in a game with battle.enemyItems
    #[arg(long, value_name = "ITEM=N,…", value_delimiter = ',')]
    pub enemy_items: Vec<String>,

    #[command(flatten)]
    own: PlayerTermArgs,
}

/// The part of a set-up that an adventure has too.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Set-up")]
pub struct PlayerTermArgs {
    /// The player's inventory, such as health=1,coffee=2
    #[arg(long, value_name = "ITEM=N,…", value_delimiter = ',')]
    pub items: Vec<String>,

    /// The turn after which a battle is a draw [default: the data's, 1000 in the classic rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::TURNS.into()))]
    pub max_turns: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Who chooses")]
pub struct LessonArgs {
    /// What `strong` has learnt of this game, as `learn` wrote it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    lessons: Option<PathBuf>,
}

/// Who meets the policy of a command that gives one to both sides.
#[derive(Args)]
#[command(next_help_heading = "Who chooses")]
pub struct RivalArgs {
    /// Chooses for the enemy instead
    #[arg(long, value_name = "P", value_parser = policy_parser(), ignore_case = true)]
    enemy_policy: Option<Policy>,

    #[command(flatten)]
    pub lessons: LessonArgs,
}

impl LessonArgs {
    /// Those of the file, or else empty ones.
    pub fn load(&self, game: &Game) -> Result<Lessons> {
        let Some(path) = &self.lessons else { return Ok(Lessons::default()) };
        let bytes = files::read_input(path, Lessons::MOST_BYTES, "a file of lessons")?;
        Lessons::load(game, &bytes).with_context(|| files::name(path))
    }

    /// Adds this flag to a command.
    pub fn add_to(&self, command: CommandLine) -> CommandLine {
        command.flags("lessons", self.lessons.iter().map(|path| path.display()))
    }
}

impl RivalArgs {
    /// A bot for each of `policies`, and the enemy's if it has one of its own. They share their lessons.
    pub fn bots(&self, game: &Game, policies: &[Policy]) -> Result<(Vec<Bot>, Option<Bot>)> {
        let lessons = self.lessons.load(game)?;
        let bot = |policy| Bot::new(policy).with_lessons(&lessons);
        Ok((policies.iter().copied().map(bot).collect(), self.enemy_policy.map(bot)))
    }
}

impl SetupArgs {
    pub fn named(&self) -> NamedSetup {
        let Self { player, enemy, terrain, terms } = self.clone();
        NamedSetup { player, enemy, terrain, ..terms.named() }
    }

    /// A log has no place to say that the items which were asked for will not be used.
    pub fn note_idle_items(&self, is_random: BySide<bool>) {
        let named = self.named();
        let idle = BySide::from_fn(|side| is_random[side] && named.gives_items(side));
        caveat::of_idle_items(idle).into_iter().for_each(output::note);
    }
}

impl TermArgs {
    pub fn named(&self) -> NamedSetup {
        let Self { team_size, enemy_items, own } = self.clone();
        NamedSetup { team_size: team_size.and_then(NonZeroU8::new), enemy_items, ..own.named() }
    }
}

impl PlayerTermArgs {
    pub fn named(&self) -> NamedSetup {
        let max_turns = self.max_turns.and_then(NonZeroU32::new);
        NamedSetup { items: self.items.clone(), max_turns, ..NamedSetup::default() }
    }
}

/// The seed that was given, or a fresh one, which is then said on standard error.
pub fn seed_or_fresh(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = rand::random();
        output::note(format_args!("repeat this with --seed {seed}"));
        seed
    })
}

/// Steps as they are given, or from the file in `@FILE`.
pub fn script(argument: &str) -> Result<Script> {
    Ok(match argument.strip_prefix('@') {
        Some(path) => Script::parse(&files::read_script(Path::new(path))?),
        None => Script::parse(argument),
    })
}

/// A script's fault. Where `argument` was meant as a file, it says how to name one.
pub fn script_error(error: ChooseError, flag: &str, argument: &str) -> anyhow::Error {
    let path = Path::new(argument);
    let looks_like_a_path = Script::parse(argument).steps().len() == 1
        && !argument.contains(char::is_whitespace)
        && (path.extension().is_some() || argument.contains(['/', '\\']) || argument == "-");
    if error.is_unknown_name()
        && !argument.starts_with('@')
        && (path.is_file() || looks_like_a_path)
    {
        let file = CommandLine::quote(argument);
        return anyhow!(
            "{flag} takes the steps themselves; for those in a file, write `{flag} @{file}`"
        );
    }
    error.into()
}

pub fn note_unused_steps(script: &str, left: &[String]) {
    if let Some(next) = left.first() {
        let (steps, next) = (output::counted(left.len() as u64, "step"), text::quote(next));
        output::note(format_args!("{script} has {steps} left, from {next} on"));
    }
}

pub fn policy_parser() -> impl TypedValueParser<Value = Policy> {
    PossibleValuesParser::new(Policy::ALL.iter().map(|policy| policy.name()))
        .try_map(|name| name.parse::<Policy>())
}
