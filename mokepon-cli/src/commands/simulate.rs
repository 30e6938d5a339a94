use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use mokepon_core::analysis::{BatchQuestion, RunError};
use mokepon_core::play::Simulation;
use mokepon_core::{
    Bot, BySide, ChooseError, Chooser, Game, Lessons, Policy, Seats, Setup, Side, limits,
};

use crate::data::DataArgs;
use crate::files::{Content, Output};
use crate::options::{self, Format, LessonArgs, SetupArgs};
use crate::output::{self, Status};
use crate::workers::{WorkArgs, Workers};

/// Print one battle's log, or a summary of many battles
#[derive(Args)]
#[command(after_help = "\
What the set-up leaves out is drawn from the seed.

Examples:
  mokepon simulate --seed 42
  mokepon simulate --seed 42 --explain --record game.json
  mokepon simulate --player Impike --items poison=1 --script \"Stun, Poison, Lance\"
  mokepon simulate --player Owlet --battles 1000000 --set mokepon.owlet.hp=140")]
pub struct Simulate {
    /// The seed, any number from 0 to 2^64 - 1 [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Which of the seed's battles to play
    #[arg(long, value_name = "K", default_value_t = 0, conflicts_with = "battles")]
    battle: u64,

    /// Also show hit chances, damage sums, silent damage, and the state after each turn
    #[arg(long, conflicts_with = "battles")]
    explain: bool,

    /// The form of the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Write a record that `replay` can show and verify
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "battles")]
    record: Option<PathBuf>,

    #[command(flatten)]
    setup: SetupArgs,

    /// The player's skills and items in order, or @FILE
    #[arg(long, value_name = "STEPS", help_heading = "Who chooses")]
    script: Option<String>,

    /// The enemy's skills in order, or @FILE
    #[arg(long, value_name = "STEPS", help_heading = "Who chooses")]
    enemy_script: Option<String>,

    /// Chooses for the player, after any script [default: random, or after a script, nobody]
    #[arg(long, value_name = "P", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    policy: Option<Policy>,

    /// Chooses for the enemy, in the same way
    #[arg(long, value_name = "P", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    enemy_policy: Option<Policy>,

    #[command(flatten)]
    lessons: LessonArgs,

    /// Play battles 0 to N-1 of the seed, and print their totals
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Many battles")]
    battles: Option<u64>,

    /// Go ahead even if that many battles would take more than a day
    #[arg(long, requires = "battles", help_heading = "Many battles")]
    force: bool,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    game: DataArgs,
}

impl Simulate {
    pub fn run(self) -> Result<Status> {
        let game = self.game.load()?;
        let setup = self.setup.named().resolve(&game)?;
        let lessons = self.lessons.load(&game)?;
        let choosers = BySide {
            player: chooser(&self.script, self.policy, &lessons)?,
            enemy: chooser(&self.enemy_script, self.enemy_policy, &lessons)?,
        };
        let record = self.record.as_deref().map(Output::open).transpose()?;
        let seed = options::seed_or_fresh(self.seed);
        match self.battles {
            None => self.play_one(&game, &setup, seed, choosers, record)?,
            Some(battles) => self.play_many(&game, setup, seed, choosers, battles)?,
        }
        Ok(Status::Done)
    }

    fn play_one(
        &self,
        game: &Game,
        setup: &Setup,
        seed: u64,
        mut choosers: BySide<Chooser>,
        record: Option<Output>,
    ) -> Result<()> {
        let progress = Workers::new(Some(1));
        let played = Simulation::play(game, setup, seed, self.battle, &mut choosers, &progress)?;
        // A record that cannot be written does not cost the log.
        let record = record.filter(|_| played.failure.is_none());
        let saved = record.map_or(Ok(()), |it| it.write(Content::Record(&played.record(game)?)));

        let mut out = output::live_stdout();
        let printed = match (self.format, &played.failure) {
            (Format::Text, Some(failure)) if failure.is_unknown_name() => Ok(()),
            (Format::Text, _) => played
                .episode
                .lines(game, self.explain)
                .try_for_each(|line| output::write_lines(&mut out, &[line])),
            (Format::Json, Some(_)) => Ok(()),
            (Format::Json, None) => {
                output::write_json(&mut out, &played.episode.report(game, self.explain))
            }
        };
        let printed = printed.and_then(|()| out.flush());
        if let Some(failure) = &played.failure {
            return Err(self.explain_failure(failure.clone()));
        }
        saved.and(printed.map_err(Into::into))?;

        if let Some(side) = played.episode.to_act() {
            let flag = BySide { player: "--policy", enemy: "--enemy-policy" }[side];
            output::note(format_args!(
                "the {side}'s script ran out; add `{flag} random` to play on"
            ));
        } else if played.episode.battle().ending().is_none() {
            output::note(format_args!(
                "the battle was stopped after {} tools in a row, since taking one up takes no turn",
                output::grouped(limits::TOOLS_IN_A_ROW.into())
            ));
        }
        self.setup.note_idle_items(BySide::from_fn(|side| choosers[side].is_random()));
        for side in Side::BOTH {
            options::note_unused_steps(&format!("the {side}'s script"), choosers[side].unused());
        }
        Ok(())
    }

    fn play_many(
        &self,
        game: &Game,
        setup: Setup,
        seed: u64,
        seats: Seats,
        battles: u64,
    ) -> Result<()> {
        let question =
            BatchQuestion { setup, battles: 0..battles, seats, general: self.work.is_general() };
        let workers = self.work.start(self.force, "ask for fewer --battles");
        let report = question.answer(game, seed, &workers).map_err(|error| match error {
            RunError::Script(typo) => self.explain_failure(typo),
            other => other.into(),
        })?;
        question.typo(game, seed).into_iter().for_each(output::warn);
        let mut out = output::stdout();
        match self.format {
            Format::Text => write!(out, "{report}")?,
            Format::Json => output::write_json(&mut out, &report)?,
        }
        Ok(out.flush()?)
    }

    fn explain_failure(&self, failure: ChooseError) -> anyhow::Error {
        let (flag, script) = match &failure {
            ChooseError::Script(fault) if fault.side == Side::Enemy => {
                ("--enemy-script", &self.enemy_script)
            }
            _ => ("--script", &self.script),
        };
        options::script_error(failure, flag, script.as_deref().unwrap_or_default())
    }
}

fn chooser(script: &Option<String>, policy: Option<Policy>, lessons: &Lessons) -> Result<Chooser> {
    let bot = policy.map(|policy| Bot::new(policy).with_lessons(lessons));
    Ok(Chooser::or_random(script.as_deref().map(options::script).transpose()?, bot))
}
