//! The flags that `play` and `adventure` share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use mokepon_core::record::Recorder;
use mokepon_core::{BySide, Game, Policy, Side};

use super::Front;
use super::console::Console;
use super::protocol::Protocol;
use crate::data::{self, DataArgs};
use crate::options::{self, Format};
use crate::{files, output};

#[derive(Args)]
#[command(next_help_heading = None::<&str>)]
pub struct Flags {
    /// The seed, any number from 0 to 2^64 - 1 [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Text for people, or JSON Lines for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    /// Save the game here after every action; `replay` shows it and --resume goes on from it
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    record: Option<PathBuf>,

    /// Go on from a record, and keep saving to it unless --record names another file
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    #[arg(conflicts_with_all = ["seed", "player", "items", "max_turns", "data", "patch", "set"])]
    resume: Option<PathBuf>,

    /// The side that you take in battle [default: player]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Who chooses")]
    side: Option<Seat>,

    /// Chooses for the enemy [default: random]
    #[arg(long, value_name = "P", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    enemy_policy: Option<Policy>,

    /// Chooses for the player in battle, with --side enemy [default: random]
    #[arg(long, value_name = "P", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    policy: Option<Policy>,

    #[command(flatten)]
    game: DataArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Seat {
    Player,
    Enemy,
    Both,
}

impl Flags {
    /// The game, and with `--resume` the play so far, which must be of this `command`.
    pub fn load(&self, command: &str) -> Result<(Game, Option<Recorder>)> {
        self.protect_saved_game()?;
        let Some(path) = &self.resume else { return Ok((self.game.load()?, None)) };
        let record = files::read_record(path, files::open(path)?)?;
        let (what, its_command) = match record.battle_number() {
            Some(_) => ("a battle", "play"),
            None => ("an adventure", "adventure"),
        };
        let name = files::name(path);
        ensure!(
            its_command == command,
            "{name} is the record of {what}: use `mokepon {its_command} --resume {name}`"
        );
        let game = data::load(&record.loader())?;
        let recorder = record.resume(&game).with_context(|| name.clone())?;
        if recorder.to_act().is_none() {
            output::note(format_args!("the game in {name} is already over"));
        }
        Ok((game, Some(recorder)))
    }

    /// A person who repeats the command that started a game must not lose that game.
    fn protect_saved_game(&self) -> Result<()> {
        let is_unfinished = |path: &Path| {
            let record = files::read_record(path, files::open(path).ok()?).ok()?;
            record.resume(&record.loader().load().ok()?.game).ok()?.to_act()
        };
        match &self.record {
            Some(path)
                if self.resume.is_none()
                    && io::stdin().is_terminal()
                    && path.is_file()
                    && is_unfinished(path).is_some() =>
            {
                let name = files::name(path);
                bail!("{name} holds an unfinished game: go on with `--resume {name}`, or delete it")
            }
            _ => Ok(()),
        }
    }

    /// The file to keep up to date.
    pub fn save_file(&self) -> Option<&Path> {
        self.record.as_deref().or(self.resume.as_deref().filter(|path| path.is_file()))
    }

    /// The policy of each side that the user does not take. The flags win over `recorded`.
    pub fn policies(&self, recorded: BySide<Option<Policy>>) -> Result<BySide<Option<Policy>>> {
        let policy = |side: Side| {
            let (given, flag, other_seat, other_flag) = match side {
                Side::Player => (self.policy, "--policy", Seat::Enemy, "--enemy-policy"),
                Side::Enemy => (self.enemy_policy, "--enemy-policy", Seat::Player, "--policy"),
            };
            let taken = self.side.map_or(recorded[side].is_none(), |seat| seat != other_seat);
            ensure!(
                !taken || given.is_none(),
                "{flag} chooses for the {side}, whose side you take: see --side and {other_flag}"
            );
            Ok((!taken).then(|| given.or(recorded[side]).unwrap_or_default()))
        };
        Ok(BySide { player: policy(Side::Player)?, enemy: policy(Side::Enemy)? })
    }

    /// The front that reads and writes lines.
    pub fn line_front<'g>(&self, game: &'g Game) -> Box<dyn Front + 'g> {
        match self.format {
            Format::Text => Box::new(Console::new(game)),
            Format::Json => Box::new(Protocol::new(game)),
        }
    }

    /// Says how to go on with a game that was stopped.
    pub fn note_stop(&self, command: &str, now: &Recorder) {
        match self.save_file() {
            _ if now.to_act().is_none() || self.format == Format::Json => {}
            Some(path) => output::note(format_args!(
                "the game is unfinished; go on with `mokepon {command} --resume {}`",
                files::name(path)
            )),
            None => output::note("the game is unfinished, and without --record it is not saved"),
        }
    }
}
