//! The flags that `play` and `adventure` share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use mokepon_core::play::Session;
use mokepon_core::record::Recorder;
use mokepon_core::{BySide, Chooser, Game, Policy, Side};

use super::FrontEnd;
use super::console::Console;
use super::protocol::Protocol;
use crate::data::{self, DataArgs};
use crate::files::{self, Content, Output};
use crate::options::{self, Format, LessonArgs};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = None::<&str>)]
pub struct PlayArgs {
    /// The seed, any number from 0 to 2^64 - 1 [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Text for people, or JSON Lines for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    /// Save the game here after every action; `replay` shows it and --resume goes on from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Saving")]
    record: Option<PathBuf>,

    /// Go on from a record, and keep saving to it unless --record names another file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Saving")]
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
    lessons: LessonArgs,

    #[command(flatten)]
    game: DataArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Seat {
    Player,
    Enemy,
    Both,
}

/// What a game starts from.
pub struct Opened {
    pub game: Game,
    /// The play so far, with `--resume`.
    pub resumed: Option<Recorder>,
    /// The policy of each side that the user does not take.
    pub policies: BySide<Option<Policy>>,
    /// Where to save.
    pub output: Option<Output>,
}

impl PlayArgs {
    /// Reads the game, and claims the file to save it in. A resumed one must be of this `command`.
    pub fn open(&self, command: &str) -> Result<Opened> {
        let Some(path) = &self.resume else {
            let game = self.game.load()?;
            let policies =
                self.policies(BySide { player: None, enemy: Some(Policy::default()) })?;
            let output = self.open_record(None)?;
            return Ok(Opened { game, resumed: None, policies, output });
        };
        let is_in_place = self.record.as_ref().is_none_or(|other| files::is_same(other, path));
        // Claimed before it is read, so that no other process can move the game on in between.
        let claimed = (is_in_place && path != "-" && path.is_file()).then(|| Output::open(path));
        let (record, name) = (files::read_record(path, files::open(path)?)?, files::name(path));
        let its_command = record.resume_command(&path.to_string_lossy());
        ensure!(
            its_command.arguments()[0] == command,
            "{name} is the record of {}: use `{its_command}`",
            if record.battle_number().is_some() { "a battle" } else { "an adventure" }
        );
        let game = data::load(&record.loader())?;
        let recorder = record.resume(&game).with_context(|| name.clone())?;
        let is_over = recorder.to_act().is_none();
        if is_over {
            output::note(format_args!("the game in {name} is already over"));
        }
        let output = match claimed {
            Some(_) if is_over => None,
            // Adding to `/dev/stdin` would spoil the record that was read from it.
            Some(Ok(claimed)) if claimed.is_stream() => None,
            Some(claimed) => Some(
                claimed
                    .map_err(|why| anyhow!("{why:#}; to play on in a copy, add --record FILE"))?,
            ),
            None => self.open_record(Some(Content::Record(&record)))?,
        };
        let policies = self.policies(record.policies())?;
        Ok(Opened { game, resumed: Some(recorder), policies, output })
    }

    /// A person who repeats the command that started a game most likely wants that game back, and
    /// the game's screen would hide the warning that a file was copied.
    fn open_record(&self, successor: Option<Content>) -> Result<Option<Output>> {
        let Some(path) = &self.record else { return Ok(None) };
        let (output, name) = (Output::open(path)?, files::name(path));
        let loss = if io::stdin().is_terminal() { output.loss(successor)? } else { None };
        match loss.map(|loss| loss.resume_command(path)) {
            Some(Some(resume)) => {
                bail!("{name} holds an unfinished game: go on with `{resume}`, or delete it")
            }
            Some(None) => bail!("{name} holds no sound record: name another file, or delete it"),
            None => Ok(Some(output)),
        }
    }

    /// The policy of each side that the user does not take. The flags win over `recorded`.
    fn policies(&self, recorded: BySide<Option<Policy>>) -> Result<BySide<Option<Policy>>> {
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

    pub fn session(
        &self,
        game: &Game,
        recorder: Recorder,
        policies: BySide<Option<Policy>>,
    ) -> Result<Session> {
        let mut session = Session::new(recorder);
        Side::BOTH
            .into_iter()
            .for_each(|side| session.seat(side, policies[side].map(Chooser::from)));
        session.use_lessons(&self.lessons.load(game)?);
        if self.format == Format::Text {
            session.pass_unasked();
        }
        Ok(session)
    }

    /// The front that reads and writes lines.
    pub fn line_front<'g>(&self, game: &'g Game) -> Box<dyn FrontEnd + 'g> {
        match self.format {
            Format::Text => Box::new(Console::new(game)),
            Format::Json => Box::new(Protocol::new(game)),
        }
    }

    /// Says how to go on with a game that was stopped.
    pub fn note_stop(&self, now: &Recorder, saved_in: Option<&Path>) {
        match saved_in {
            _ if now.to_act().is_none() || self.format == Format::Json => {}
            Some(path) => output::note(format_args!(
                "the game is unfinished; go on with `{}`",
                now.record().resume_command(&path.to_string_lossy())
            )),
            None if self.record.is_some() => output::note("the game is unfinished"),
            None => output::note("the game is unfinished, and without --record it is not saved"),
        }
    }
}
