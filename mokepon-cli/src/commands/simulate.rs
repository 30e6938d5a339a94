use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mokepon_core::record::Recorder;
use mokepon_core::{BySide, ChooseError, Chooser, Game, Line, Policy, Setup, Side, Tally};
use serde_json::json;

use crate::data::DataArgs;
use crate::files::Output;
use crate::options::{self, Format, SetupArgs};
use crate::output::{self, Status, counted, grouped, percent};
use crate::workers::{Progress, WorkArgs};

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
    #[arg(long, value_name = "FILE", conflicts_with = "battles")]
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

    /// Play battles 0 to N-1 of the seed, and print their totals
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Many battles")]
    battles: Option<u64>,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    game: DataArgs,
}

impl Simulate {
    pub fn run(self) -> Result<Status> {
        let game = self.game.load()?;
        let setup = self.setup.resolve(&game)?;
        let choosers = BySide {
            player: chooser(&self.script, self.policy)?,
            enemy: chooser(&self.enemy_script, self.enemy_policy)?,
        };
        let record = self.record.as_deref().map(Output::open).transpose()?;
        let seed = options::seed_or_fresh(self.seed);
        match self.battles {
            None => self.play_one(&game, &setup, seed, choosers, record)?,
            Some(battles) => {
                let batch = self.work.batch(&game, choosers);
                let tally = self.work.start()?.tally(
                    &batch,
                    &setup,
                    seed,
                    0..battles,
                    &Progress::new(battles),
                )?;
                output::print(self.summary(seed, &tally)?)?;
            }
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
        let mut recorder = Recorder::start(game, setup, seed, self.battle);
        let enemy = Some(self.enemy_policy.unwrap_or_default());
        recorder.set_policies(BySide { player: None, enemy });
        let (mut lines, mut events) = (Vec::<Line>::new(), Vec::new());
        let stop: Option<ChooseError> = loop {
            let report = recorder.report();
            lines.extend(output::narrate(game, report, self.explain));
            if self.format == Format::Json {
                events.extend_from_slice(report.events());
            }
            let Some(side) = recorder.to_act() else { break None };
            match recorder.choose(game, &mut choosers[side]) {
                Ok(Some(action)) => recorder.act(game, action)?,
                stopped => break stopped.err(),
            }
        };
        let battle = recorder.battle().expect("it was started as a battle");
        let stop = stop.or_else(|| {
            Side::BOTH
                .iter()
                .find_map(|&side| choosers[side].check_unused(game, battle, side).err())
        });
        if let Some(output) = record.filter(|_| stop.is_none()) {
            output.write_record(recorder.record())?;
        }

        let mut out = output::stdout();
        match self.format {
            Format::Text => output::write_lines(&mut out, &lines)?,
            Format::Json if stop.is_some() => {}
            Format::Json => {
                let result = json!({
                    "seed": seed.to_string(),
                    "battle": self.battle.to_string(),
                    "player": game[battle.creatures().player].name,
                    "enemy": game[battle.creatures().enemy].name,
                    "terrain": game[battle.terrain()].name,
                    "ending": battle.ending(),
                    "turns": battle.turn(),
                    "log": lines.iter().map(Line::to_string).collect::<Vec<_>>(),
                    "events": game.to_json(&events),
                    "state": battle.state(game),
                });
                writeln!(out, "{result}")?;
            }
        }
        out.flush()?;
        if let Some(error) = stop {
            return Err(error.into());
        }
        note_loose_ends(&choosers, battle.to_act());
        Ok(())
    }

    fn summary(&self, seed: u64, tally: &Tally) -> Result<String> {
        let (low, high) = tally.interval();
        let mean_turns = tally.per_battle(tally.turns);
        let [policy, enemy_policy] =
            [(&self.script, self.policy), (&self.enemy_script, self.enemy_policy)].map(|side| {
                match side {
                    (None, policy) => policy.unwrap_or_default().to_string(),
                    (Some(_), None) => "script".to_owned(),
                    (Some(_), Some(policy)) => format!("script then {policy}"),
                }
            });
        if self.format == Format::Json {
            let mut fields = serde_json::to_value(tally)?;
            for (name, value) in [
                ("mean_turns", json!(mean_turns)),
                ("win", json!(tally.win_rate())),
                ("low", json!(low)),
                ("high", json!(high)),
                ("seed", json!(seed.to_string())),
                ("policy", json!(policy)),
                ("enemy_policy", json!(enemy_policy)),
            ] {
                fields[name] = value;
            }
            return Ok(format!("{fields}\n"));
        }
        let width = grouped(tally.battles).len();
        let row = |name: &str, count| {
            format!(
                "{name:<10}  {:>width$}  {:>7}",
                grouped(count),
                percent(tally.per_battle(count))
            )
        };
        let mut lines = vec![
            format!(
                "{} of seed {seed}, {policy} against {enemy_policy}",
                counted(tally.battles, "battle")
            ),
            format!(
                "{}  (95% interval {} to {})",
                row("wins", tally.wins),
                percent(low),
                percent(high)
            ),
            row("losses", tally.losses),
            row("draws", tally.draws),
        ];
        lines.extend((tally.unfinished > 0).then(|| row("unfinished", tally.unfinished)));
        lines.push(format!("mean turns  {mean_turns:.2}\n"));
        Ok(lines.join("\n"))
    }
}

fn chooser(script: &Option<String>, policy: Option<Policy>) -> Result<Chooser> {
    Ok(match script {
        Some(script) => Chooser::new(options::script(script)?, policy),
        None => policy.unwrap_or_default().into(),
    })
}

fn note_loose_ends(choosers: &BySide<Chooser>, to_act: Option<Side>) {
    if let Some(side) = to_act {
        let flag = BySide { player: "--policy", enemy: "--enemy-policy" }[side];
        output::note(format_args!("the {side}'s script ran out; add `{flag} random` to play on"));
    }
    for side in Side::BOTH {
        if let left @ [_, ..] = choosers[side].unused() {
            let steps = counted(left.len() as u64, "step");
            output::note(format_args!(
                "the {side}'s script has {steps} left, from `{}` on",
                left[0]
            ));
        }
    }
}
