//! `balance`: the arguments and the run, then one renderer a format.

mod csv;
mod html;
mod json;
mod repeat;
mod report;
mod tables;
mod text;
mod versions;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use mokepon_core::analysis::{Cell, Effort, Matchup, Survey};
use mokepon_core::{BySide, Policy};
use report::{Matrix, Pairing, Report};
use versions::VersionArgs;

use super::sampling::{self, SamplingArgs};
use crate::data::DataArgs;
use crate::files;
use crate::options::{self, TermArgs};
use crate::output::{self, Status, grouped};
use crate::workers::{Progress, WorkArgs, Workers};

const DEFAULT_EFFORT: Effort = Effort::Battles(1_000);
/// A report is held in memory, at about 200 bytes a cell.
const MOST_CELLS: usize = 3_000_000;

/// Play every matchup, and rank the creatures or show what a change does
#[derive(Args)]
#[command(after_help = "\
Every creature meets every other in both seats on every terrain, by default 1,000 times.

Examples:
  mokepon balance --seed 1 --html balance.html
  mokepon balance --player Owlet --policy greedy --precision 1%
  mokepon balance --compare refresh
  mokepon balance --sweep skill.tackle.cost=3..7
  mokepon balance --player Owlet --sweep mokepon.owlet.hp=100..200:25
  mokepon balance --data powers --format csv")]
pub struct Balance {
    /// The form of the result; json and csv hold every matchup
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write the report as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    versions: VersionArgs,

    /// Play only this creature's matchups, in both seats
    #[arg(long, value_name = "NAME", help_heading = "Set-up")]
    player: Option<String>,

    #[command(flatten)]
    terms: TermArgs,

    /// Chooses for both sides; each one listed gets a report of its own
    #[arg(long, value_name = "P,…", value_delimiter = ',', default_value = "random,greedy", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    policy: Vec<Policy>,

    /// Chooses for the enemy instead
    #[arg(long, value_name = "P", value_parser = options::policy_parser(), ignore_case = true, help_heading = "Who chooses")]
    enemy_policy: Option<Policy>,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    game: DataArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

impl Balance {
    pub fn run(self) -> Result<Status> {
        let versions = self.versions.load(&self.game, &self.terms)?;
        let focus = self.player.as_deref().map(|name| versions::creature(&versions, name));
        let focus = focus.transpose().context("--player")?;
        if let Some(folder) = self.html.as_ref().and_then(|path| path.parent()) {
            let name = files::name(folder);
            ensure!(folder == "" || folder.is_dir(), "--html: there is no folder {name}");
        }
        let (seed, effort) = (options::seed_or_fresh(self.sampling.seed), self.effort());
        // Each thread has bots of its own, since each is at work on another matchup.
        let survey = |policies: BySide<Policy>| {
            versions.iter().fold(Survey::new(seed), |survey, version| {
                let choosers = BySide::from_fn(|side| policies[side].into());
                let batch = self.work.batch(&version.game, choosers);
                survey.version(batch, version.terms.clone())
            })
        };

        let pairings = self.pairings();
        let most = MOST_CELLS / versions.len() / pairings.len();
        let matchups: Vec<_> = survey(pairings[0]).matchups(focus).take(most + 1).collect();
        ensure!(
            matchups.len() <= most,
            "a report holds at most {} cells, and this has more; look at one creature with --player",
            grouped(MOST_CELLS as u64)
        );
        let workers = self.work.start()?;
        let battles = effort.most() as f64 * (matchups.len() * versions.len()) as f64;
        let mut seconds = 0.0;
        for &policies in &pairings {
            let mut survey = survey(policies);
            seconds += sampling::time_trial(battles, policies, |round, battles| {
                let (matchup, mut played) = (matchups[round * 7919 % matchups.len()], 0);
                play(&mut survey, matchup, Effort::Battles(battles), |more| played += more)?;
                Ok(played)
            })?;
        }
        self.sampling.announce(battles * pairings.len() as f64, seconds, &workers)?;

        let pairings = pairings.into_iter().map(|policies| {
            // Policies differ too much in speed to share one bar.
            let progress = Progress::new(battles as u64);
            let cells = self.play_all(&matchups, || survey(policies), &workers, &progress)?;
            Ok(Pairing { policies, matrices: Matrix::of_each(&versions, cells) })
        });
        let pairings = pairings.collect::<Result<_>>()?;
        let (sweep, flags) = (self.versions.swept_key(), repeat::flags(&self.game, &self.terms));
        self.write(&Report { seed, effort, focus, sweep, flags, pairings })?;
        Ok(Status::Done)
    }

    fn effort(&self) -> Effort {
        self.sampling.effort().unwrap_or(DEFAULT_EFFORT)
    }

    fn pairings(&self) -> Vec<BySide<Policy>> {
        let firsts =
            self.policy.iter().enumerate().filter(|(at, it)| !self.policy[..*at].contains(it));
        firsts
            .map(|(_, &player)| BySide { player, enemy: self.enemy_policy.unwrap_or(player) })
            .collect()
    }

    /// Each matchup's cells, in the matchups' order.
    fn play_all<'g>(
        &self,
        matchups: &[Matchup<'g>],
        survey: impl Fn() -> Survey<'g> + Sync,
        workers: &Workers,
        progress: &Progress,
    ) -> Result<impl Iterator<Item = Vec<Option<Cell<'g>>>>> {
        let effort = self.effort();
        let work = |(survey, done): &mut (Survey<'g>, Vec<_>), job| {
            let cells = play(survey, matchups[job as usize], effort, |more| progress.add(more))?;
            for cell in &cells {
                progress.add(effort.most() - cell.as_ref().map_or(0, |cell| cell.tally.battles));
            }
            done.push((job, cells));
            anyhow::Ok(())
        };
        let states = workers.share(matchups.len() as u64, || (survey(), Vec::new()), work)?;
        let mut done: Vec<_> = states.into_iter().flat_map(|(_, done)| done).collect();
        done.sort_unstable_by_key(|&(job, _)| job);
        Ok(done.into_iter().map(|(_, cells)| cells))
    }

    fn write(&self, report: &Report) -> Result<()> {
        // Neither a closed pipe nor a bad path may cost the other form of a long run's result.
        let page = self.html.as_ref().map_or(Ok(()), |it| files::write(it, &html::page(report)));
        let mut out = output::stdout();
        let printed = match self.format {
            Format::Text => text::write(&mut out, report),
            Format::Json => json::write(&mut out, report),
            Format::Csv => csv::write(&mut out, report),
        };
        let printed = printed.and_then(|()| out.flush());
        page.and(printed.map_err(Into::into))
    }
}

fn play<'g>(
    survey: &mut Survey<'g>,
    matchup: Matchup<'g>,
    effort: Effort,
    progress: impl FnMut(u64),
) -> Result<Vec<Option<Cell<'g>>>> {
    let cells = survey.play(matchup, effort, progress);
    cells.map_err(|error| error.cause).with_context(|| report::describe(matchup))
}
