use anyhow::Result;
use clap::Args;
use mokepon_core::analysis::{DEFAULT_BUDGET, Effort, ExactOdds, Unsolved, exact_odds, sample};
use mokepon_core::{Bot, BySide, Game, Policy, PolicyError, Setup, Tally};
use serde_json::{Value, json};

use super::sampling::SamplingArgs;
use crate::data::DataArgs;
use crate::options::{self, Format, SetupArgs};
use crate::output::{self, BOLD, Status, counted, paint, percent};
use crate::workers::WorkArgs;

/// Work out the player's chance of winning one matchup
#[derive(Args)]
#[command(after_help = "\
The chance is exact where the battle's states fit the budget and the turn limit does not matter.
Otherwise it is sampled, by default to 0.1%, or with `search` to 2%. What the set-up leaves out is
averaged over.

Examples:
  mokepon odds --player Impike --enemy Brinejaw --terrain path
  mokepon odds --player Impike --enemy Brinejaw --terrain path --policy greedy --items health=1
  mokepon odds --player Owlet --enemy Bubbore --precision 0.05% --format json
  mokepon odds --data duel --player Monk --enemy Blademaster")]
pub struct Odds {
    /// The most states to solve exactly, at up to 500 bytes each
    #[arg(long, value_name = "STATES", default_value_t = DEFAULT_BUDGET)]
    budget: u32,

    /// The form of the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    setup: SetupArgs,

    /// Chooses for the player
    #[arg(long, value_name = "P", default_value_t, value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    policy: Policy,

    /// Chooses for the enemy
    #[arg(long, value_name = "P", default_value_t, value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    enemy_policy: Policy,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    game: DataArgs,
}

enum Answer {
    Exact(ExactOdds),
    Sampled { why: Unsolved, seed: u64, tally: Tally },
}

impl Odds {
    pub fn run(self) -> Result<Status> {
        let game = self.game.load()?;
        let mut setup = self.setup.resolve(&game)?;
        if game.terrains().len() == 1 {
            setup.terrain = game.terrains().next();
        }
        let answer = match exact_odds(&game, &setup, self.policies(), self.budget) {
            Ok(odds) => Answer::Exact(odds),
            Err(why) => self.sample(&game, &setup, why)?,
        };
        let names = [
            setup.player.map(|id| &*game[id].name),
            setup.enemy.map(|id| &*game[id].name),
            setup.terrain.map(|id| &*game[id].name),
        ];
        output::print(match self.format {
            Format::Text => self.text(names, &answer),
            Format::Json => format!("{}\n", self.json(names, &answer)),
        })?;
        Ok(Status::Done)
    }

    fn policies(&self) -> BySide<Policy> {
        BySide { player: self.policy, enemy: self.enemy_policy }
    }

    fn sample(&self, game: &Game, setup: &Setup, why: Unsolved) -> Result<Answer> {
        let policies = self.policies();
        let uses = |policy| self.policy == policy || self.enemy_policy == policy;
        let searches = uses(Policy::Search);
        if uses(Policy::Best) && !searches && matches!(why, Unsolved::TooLarge { .. }) {
            // To be sampled, `best` would have to solve the very same states.
            return Err(PolicyError::Unsolved(why).into());
        }
        let default = Effort::Precision(if searches { 0.02 } else { 0.001 });
        let effort = self.sampling.effort().unwrap_or(default);
        let seed = options::seed_or_fresh(self.sampling.seed);
        let choosers = BySide::from_fn(|side| Bot::with_budget(policies[side], self.budget).into());
        let advice = "ask for less with --battles or --precision";
        let workers = self.work.start()?.refusing_long_runs(self.sampling.force, advice);
        let tally = sample(&self.work.batch(game, choosers), setup, seed, effort, &workers)?;
        Ok(Answer::Sampled { why, seed, tally })
    }

    fn text(&self, [player, enemy, terrain]: [Option<&str>; 3], answer: &Answer) -> String {
        let [player, enemy] = [player, enemy].map(|name| name.unwrap_or("any creature"));
        let (chance, method) = match answer {
            Answer::Exact(ExactOdds { win, states, .. }) => (
                paint(BOLD, format_args!("{:.5}%", 100.0 * win)),
                format!("exact, from {}", counted((*states).into(), "state")),
            ),
            Answer::Sampled { why, seed, tally } => {
                let (low, high) = tally.interval();
                let (win, battles) = (percent(tally.win_rate()), counted(tally.battles, "battle"));
                (
                    format!(
                        "{}  (95% interval {} to {})",
                        paint(BOLD, win),
                        percent(low),
                        percent(high)
                    ),
                    format!("sampled, from {battles} of seed {seed}, since {why}"),
                )
            }
        };
        format!(
            "{player} ({}) against {enemy} ({}) on {}\nwin     {chance}\nmethod  {method}\n",
            self.policy,
            self.enemy_policy,
            terrain.unwrap_or("any terrain"),
        )
    }

    fn json(&self, [player, enemy, terrain]: [Option<&str>; 3], answer: &Answer) -> Value {
        let mut fields = match answer {
            Answer::Exact(ExactOdds { win, states, .. }) => {
                json!({ "method": "exact", "win": win, "low": win, "high": win, "states": states })
            }
            Answer::Sampled { why, seed, tally } => json!({
                "method": "sampled",
                "win": tally.win_rate(),
                "low": tally.interval().0,
                "high": tally.interval().1,
                "battles": tally.battles,
                "draws": tally.draws,
                "seed": seed.to_string(),
                "reason": why.to_string(),
            }),
        };
        for (field, value) in [
            ("player", player),
            ("enemy", enemy),
            ("terrain", terrain),
            ("policy", Some(self.policy.name())),
            ("enemy_policy", Some(self.enemy_policy.name())),
        ] {
            fields[field] = json!(value);
        }
        fields
    }
}
