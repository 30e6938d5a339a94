//! A matchup's chances: exact if that can be had, and else sampled.

use mokepon_bots::solver::{DEFAULT_BUDGET, Unsolved};
use mokepon_bots::{Bot, Policy, PolicyError};
use mokepon_engine::Tally;
use mokepon_engine::battle::{BySide, Setup, Side};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_play::batch::Batch;
use mokepon_play::caveat;
use mokepon_rules::game::{CreatureId, Game};
use mokepon_rules::prose::{counted, listed};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::effort::Effort;
use super::error::RunError;
use super::exact::{self, ExactOdds, NotSolved};
use super::sample::{Run, sample_run};

/// How often does the player win? This is the `odds` command.
///
/// ```
/// # use mokepon_core::{*, analysis::*};
/// let game = Loader::new(bundled::DUEL).load()?.game;
/// let monk = game.creature("Monk")?;
/// let question = OddsQuestion::new(&game, Setup::default().player(monk).enemy(monk));
/// let odds = question.answer(|| 42, &OneThread)?;
/// assert!((odds.chance.win() - 0.5445).abs() < 1e-4);
/// assert_eq!(serde_json::to_value(&odds)?["method"], "exact");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OddsQuestion<'g> {
    /// The game.
    pub game: &'g Game,
    /// The matchup. What it leaves out is averaged over.
    pub setup: Setup,
    /// Who chooses; `random` on both sides to begin with.
    pub bots: BySide<Bot>,
    /// The most positions to solve. It also replaces the bots' own budgets.
    pub budget: u32,
    /// How much to sample, if it comes to that. By default to 0.1%, with teams to 0.25%, with
    /// `strong` to 0.5% and with `search` to 2%.
    pub effort: Option<Effort>,
    /// Whether to keep off the vector path. The answer is the same.
    pub general: bool,
}

/// The answer to an [`OddsQuestion`]. It serialises to the JSON of `odds`.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The player's chance to win.
    pub chance: Chance,
    /// The members of each side. One that was averaged over has no name.
    pub teams: BySide<Vec<Option<String>>>,
    /// The terrain, unless it was averaged over.
    pub terrain: Option<String>,
    /// The names of the bots.
    pub policies: BySide<String>,
    /// A warning to show with the chance.
    pub caveat: Option<String>,
}

/// A chance to win, and how it was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    /// By solving the matchup.
    Exact(ExactOdds),
    /// By playing it.
    Sampled {
        /// Why it was not solved.
        why: Unsolved,
        /// The seed whose first battles were played.
        seed: u64,
        /// Their totals.
        tally: Tally,
    },
}

impl<'g> OddsQuestion<'g> {
    /// The question for random play, with the usual budget.
    pub fn new(game: &'g Game, setup: Setup) -> Self {
        let bots = BySide::default();
        Self { game, setup, bots, budget: DEFAULT_BUDGET, effort: None, general: false }
    }

    /// Solves the matchup, or else asks for a seed and samples it.
    pub fn answer(
        &self,
        seed: impl FnOnce() -> u64,
        runner: &dyn Runner,
    ) -> Result<Odds, RunError> {
        let (game, bots) = (self.game, &Bot::renewed_pair(&self.bots, Some(self.budget), 0));
        let batch = Batch::new(game).bots(bots.clone()).general(self.general);
        batch.prepare(&self.setup, runner)?;
        let mut setup = self.setup.clone();
        if game.terrains().len() == 1 {
            setup.terrain = game.terrains().next();
        }
        let chance = match exact::solve(game, &setup, bots, self.budget, runner) {
            Ok(odds) => Chance::Exact(odds),
            Err(NotSolved { why: Unsolved::Cancelled, .. }) => return Err(Cancelled.into()),
            Err(NotSolved { why, stops: Some(policy) }) => {
                return Err(RunError::Policy(PolicyError::Unsolved(policy, why)));
            }
            Err(NotSolved { why, stops: None }) => {
                let seed = seed();
                let tally = sample_run(
                    &batch,
                    Run { setup: &setup, seed, first: 0 },
                    self.effort(),
                    runner,
                )?;
                Chance::Sampled { why, seed, tally }
            }
        };
        let name = |creature: Option<_>| creature.map(|id: CreatureId| game[id].name.clone());
        let team = |side| {
            let members = setup.fixed(side).map(Some).chain(std::iter::repeat(None));
            members.take(setup.size(game, side)).map(name).collect()
        };
        Ok(Odds {
            teams: BySide::from_fn(team),
            chance,
            terrain: setup.terrain.map(|id| game[id].name.clone()),
            policies: BySide::from_fn(|side| bots[side].name().to_owned()),
            caveat: caveat::of_bots(bots, &[(game, &setup)]),
        })
    }

    fn effort(&self) -> Effort {
        let precision = |side: Side| match self.bots[side].built_in() {
            Some(Policy::Search) => 0.02,
            Some(Policy::Strong) => 0.005,
            _ if self.setup.has_teams(self.game) => 0.0025,
            _ => 0.001_f64,
        };
        let precision = precision(Side::Player).max(precision(Side::Enemy));
        self.effort.unwrap_or(Effort::Precision(precision))
    }
}

impl Odds {
    /// Who fights for a side: `Owlet`, `any creature` or `Owlet, Impike and 2 drawn creatures`.
    pub fn fielded(&self, side: Side) -> String {
        let members = &self.teams[side];
        let drawn = match members.iter().filter(|member| member.is_none()).count() {
            0 => None,
            _ if members.len() == 1 => Some("any creature".to_owned()),
            drawn => Some(counted(drawn as u64, "drawn creature")),
        };
        listed(members.iter().flatten().chain(&drawn))
    }
}

impl Chance {
    /// The chance, from 0 to 1.
    pub fn win(&self) -> f64 {
        match self {
            Self::Exact(odds) => odds.win,
            Self::Sampled { tally, .. } => tally.win_rate(),
        }
    }

    /// The share of battles that are drawn. Even beside an exact chance it comes of sampling.
    pub fn draw(&self) -> f64 {
        match self {
            Self::Exact(odds) => odds.draw,
            Self::Sampled { tally, .. } => tally.per_battle(tally.draws),
        }
    }

    /// Its 95% interval, low end first. The ends of an exact chance are equal.
    pub fn interval(&self) -> (f64, f64) {
        match self {
            Self::Exact(odds) => (odds.win, odds.win),
            Self::Sampled { tally, .. } => tally.interval(),
        }
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { chance, teams, terrain, policies, caveat } = self;
        let mut map = serializer.serialize_map(None)?;
        let is_exact = matches!(chance, Chance::Exact(_));
        map.serialize_entry("method", if is_exact { "exact" } else { "sampled" })?;
        map.serialize_entry("win", &chance.win())?;
        map.serialize_entry("low", &chance.interval().0)?;
        map.serialize_entry("high", &chance.interval().1)?;
        map.serialize_entry("draw", &chance.draw())?;
        match chance {
            Chance::Exact(odds) => map.serialize_entry("states", &odds.states)?,
            Chance::Sampled { why, seed, tally } => {
                map.serialize_entry("battles", &tally.battles)?;
                map.serialize_entry("draws", &tally.draws)?;
                map.serialize_entry("seed", &seed.to_string())?;
                map.serialize_entry("reason", &why.to_string())?;
            }
        }
        map.serialize_entry("player", &teams.player[0])?;
        map.serialize_entry("enemy", &teams.enemy[0])?;
        if teams.player.len().max(teams.enemy.len()) > 1 {
            map.serialize_entry("teams", teams)?;
        }
        map.serialize_entry("terrain", terrain)?;
        map.serialize_entry("policy", &policies.player)?;
        map.serialize_entry("enemy_policy", &policies.enemy)?;
        if let Some(caveat) = caveat {
            map.serialize_entry("caveat", caveat)?;
        }
        map.end()
    }
}
