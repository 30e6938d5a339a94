use anyhow::{Result, bail};
use clap::Args;
use mokepon_analysis::DEFAULT_BUDGET;
use mokepon_core::analysis::{self, Chance, ExactOdds, OddsQuestion};
use mokepon_core::{Bot, BySide, CommandLine, Policy};

use crate::data::DataArgs;
use crate::options::{self, Format, LessonArgs, SetupArgs};
use crate::output::{self, BOLD, Status, counted, paint, percent};
use crate::workers::SamplingArgs;

/// Work out the player's chance of winning one matchup
#[derive(Args)]
#[command(after_help = "\
The chance is exact where the battle's states fit the budget and the turn limit does not matter.
Otherwise it is sampled, by default to 0.1%, with teams to 0.25%, with `strong` to 0.5% and with
`search` to 2%. What the set-up leaves out is averaged over.

Examples:
  mokepon odds --player Impike --enemy Brinejaw --terrain path
  mokepon odds --player Impike --enemy Brinejaw --terrain path --policy greedy --items health=1
  mokepon odds --player Owlet --enemy Bubbore --precision 0.05% --format json
  mokepon odds --data duel --player Monk --enemy Blademaster
  mokepon odds --data duel --player Monk,Blademaster --team-size 2")]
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
    lessons: LessonArgs,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    game: DataArgs,

    /// Names that were meant for --player, --enemy and --terrain
    #[arg(hide = true)]
    strays: Vec<String>,
}

impl Odds {
    pub fn run(self) -> Result<Status> {
        if !self.strays.is_empty() {
            bail!("each name needs its flag, as in: {}", self.as_it_was_meant());
        }
        let game = self.game.load()?;
        let mut question = OddsQuestion::new(&game, self.setup.named().resolve(&game)?);
        let (lessons, policies) =
            (self.lessons.load(&game)?, BySide { player: self.policy, enemy: self.enemy_policy });
        question.bots = policies.map(|policy| Bot::new(policy).with_lessons(&lessons));
        question.budget = self.budget;
        question.effort = self.sampling.effort();
        question.general = self.sampling.work.is_general();

        let advice = "ask for less with --battles or --precision";
        let workers = self.sampling.workers(advice);
        let seed = || options::seed_or_fresh(self.sampling.seed);
        let odds = question.answer(seed, &workers).inspect_err(|error| {
            if error.is_past_budget() {
                output::note(way_to_solve(question.setup.has_teams(&game)));
            }
        })?;
        output::print(match self.format {
            Format::Text => text(&odds),
            Format::Json => serde_json::to_string(&odds)? + "\n",
        })?;
        Ok(Status::Done)
    }

    /// This command with its stray names in the seats that are free, and then as the terrain.
    fn as_it_was_meant(&self) -> CommandLine {
        let is_filler = |word: &str| ["v", "vs", "vs.", "versus", "against", "on"].contains(&word);
        let mut strays = self.strays.iter().filter(|word| !is_filler(word));
        let mut named = self.setup.named();
        for name in [&mut named.player, &mut named.enemy, &mut named.terrain] {
            *name = name.take().or_else(|| strays.next().cloned());
        }
        let policies = BySide { player: self.policy, enemy: self.enemy_policy };
        let command = Policy::add_to(policies, named.add_to(self.game.command("odds")))
            .flags("budget", Some(self.budget).filter(|&it| it != DEFAULT_BUDGET))
            .flags("format", (self.format == Format::Json).then_some("json"));
        self.sampling.add_to(self.lessons.add_to(command))
    }
}

fn way_to_solve(has_teams: bool) -> &'static str {
    match has_teams {
        true => {
            "each member multiplies the states, so solving needs smaller teams or a larger --budget"
        }
        false => "a larger --budget may let it be solved, at up to 500 bytes a state",
    }
}

fn text(odds: &analysis::Odds) -> String {
    let (chance, method) = match odds.chance {
        Chance::Exact(ExactOdds { win, states, .. }) => (
            paint(BOLD, format_args!("{:.5}%", 100.0 * win)),
            format!("exact, from {}", counted(states.into(), "state")),
        ),
        Chance::Sampled { why, seed, tally, .. } => {
            let (win, (low, high)) = (paint(BOLD, percent(tally.win_rate())), tally.interval());
            let battles = counted(tally.battles, "battle");
            (
                format!("{win}  (95% interval {} to {})", percent(low), percent(high)),
                format!("sampled, from {battles} of seed {seed}, since {why}"),
            )
        }
    };
    let BySide { player, enemy } =
        BySide::from_fn(|side| format!("{} ({})", odds.fielded(side), odds.policies[side]));
    let terrain = odds.terrain.as_deref().unwrap_or("any terrain");
    let caveat = String::from_iter(odds.caveat.iter().map(|it| format!("caveat  {it}\n")));
    let draw = match (odds.chance.draw(), odds.chance) {
        (0.0, _) => String::new(),
        (draw, Chance::Exact(_)) => format!("draw    {}  (sampled)\n", percent(draw)),
        (draw, Chance::Sampled { .. }) => format!("draw    {}\n", percent(draw)),
    };
    format!(
        "{player} against {enemy} on {terrain}\nwin     {chance}\n{draw}method  {method}\n{caveat}"
    )
}
