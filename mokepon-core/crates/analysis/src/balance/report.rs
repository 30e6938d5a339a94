//! What a balance run found.

use mokepon_bots::Bot;
use mokepon_engine::battle::BySide;
use mokepon_play::caveat;
use mokepon_rules::game::Clock;
use mokepon_rules::prose::counted;
use mokepon_rules::text::as_string;
use serde::Serialize;

use super::batches::Totals;
use super::cell::Cell;
use super::highlights::Highlight;
use super::question::BalanceQuestion;
use super::skills::SkillUse;
use super::summary::{self, Standing, TerrainSummary};
use super::teams::{DrawnTeams, Partners};
use super::versions::Version;
use crate::effort::Effort;

/// The answer to a [`BalanceQuestion`]. It serialises to the JSON of `balance`.
#[derive(Clone, Debug, Serialize)]
pub struct BalanceReport<'g> {
    /// The seed that each matchup's own is made from.
    #[serde(with = "as_string")]
    pub seed: u64,
    /// How much each matchup was played.
    #[serde(flatten)]
    pub effort: Effort,
    /// The creature or the team that every matchup has, if there is one.
    #[serde(rename = "player")]
    pub focus: Option<&'g str>,
    /// Under each pair of bots in turn, those of each version that has any of the matchups.
    pub results: Vec<Results<'g>>,
    #[serde(skip)]
    pub(crate) question: &'g BalanceQuestion,
}

/// How one version of a game goes under one pair of bots. Every cell counts equally.
#[derive(Clone, Debug, Serialize)]
pub struct Results<'g> {
    /// The name of the player's bot.
    pub policy: &'g str,
    /// The name of the enemy's.
    pub enemy_policy: &'g str,
    /// What was changed, unless it is the game as it is.
    #[serde(rename = "version")]
    pub change: Option<&'g str>,
    /// The members of a drawn team, if it is played in teams.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_size: Option<usize>,
    /// The creatures, best first.
    pub ranking: Vec<Standing<'g>>,
    /// With teams, the pairs that were drawn together, from the most synergy to the least.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partners: Option<Vec<Partners<'g>>>,
    /// How often each skill is picked, by each policy. It is empty if nobody had anything to choose.
    pub skills: Vec<SkillUse<'g>>,
    /// All the cells together.
    pub overall: TerrainSummary<'g>,
    /// Each terrain's cells.
    pub terrains: Vec<TerrainSummary<'g>>,
    /// In the game as it is, the matchups with the widest gap between the sides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lopsided: Option<Vec<Highlight<'g>>>,
    /// In the game as it is, the matchups whose battles take the most turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn_out: Option<Vec<Highlight<'g>>>,
    /// One for each matchup.
    pub cells: Vec<Cell<'g>>,
    /// A warning to show with the results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    #[serde(skip)]
    pub(crate) version: &'g Version,
    #[serde(skip)]
    pub(crate) bots: &'g BySide<Bot>,
}

impl BalanceReport<'_> {
    /// Whether any version is played in teams.
    pub fn has_teams(&self) -> bool {
        self.results.iter().any(|it| it.team_size.is_some())
    }
}

impl<'g> Results<'g> {
    /// Takes each matchup's cells, one for each version.
    pub(super) fn of_each_version(
        question: &'g BalanceQuestion,
        bots: &'g BySide<Bot>,
        by_matchup: Vec<Vec<Option<Cell<'g>>>>,
        totals: Vec<Totals<'g>>,
    ) -> Vec<Self> {
        let mut by_version = vec![Vec::new(); totals.len()];
        for cells in by_matchup {
            by_version.iter_mut().zip(cells).for_each(|(all, cell)| all.extend(cell));
        }
        let battles: Vec<_> = question.versions.iter().map(|it| (&it.game, &it.terms)).collect();
        let of_version =
            |((version, cells), totals): ((&'g Version, Vec<Cell<'g>>), Totals<'g>)| {
                let (game, setup) = (&version.game, cells.first()?.matchup.setup(version)?);
                let (size, focus) =
                    (setup.team_size.map_or(1, |it| it.get().into()), question.focus.as_deref());
                let teams = setup.has_teams(game).then_some(DrawnTeams {
                    scores: &totals.teams,
                    game,
                    size,
                    focus,
                });
                let terrains = TerrainSummary::of_each(&cells);
                let by_lead = summary::ranking(&cells, &terrains);
                Some(Self {
                    policy: bots.player.name(),
                    enemy_policy: bots.enemy.name(),
                    change: version.change.as_deref(),
                    team_size: teams.as_ref().map(|_| size),
                    ranking: teams
                        .as_ref()
                        .map(|it| it.ranking(&by_lead, &terrains))
                        .unwrap_or(by_lead),
                    partners: teams.as_ref().map(DrawnTeams::partners),
                    skills: totals.picks.uses(game, bots),
                    overall: TerrainSummary::of(&cells, None)?,
                    terrains,
                    lopsided: None,
                    drawn_out: None,
                    caveat: (caveat::of_bots(bots, &battles).into_iter().chain(unsolved(&cells)))
                        .reduce(|first, second| format!("{first}, and {second}")),
                    cells,
                    version,
                    bots,
                })
            };
        let mut all: Vec<_> =
            question.versions.iter().zip(by_version).zip(totals).filter_map(of_version).collect();
        if let [base @ Self { change: None, .. }, changed @ ..] = all.as_mut_slice() {
            base.lopsided = Some(base.most_lopsided(&question.simulate));
            base.drawn_out = Some(base.most_drawn_out(&question.simulate));
            let resized = changed
                .iter_mut()
                .filter(|it| it.team_size.unwrap_or(1) != base.team_size.unwrap_or(1));
            resized.for_each(|results| results.compare_unpaired(base));
        }
        all
    }

    /// Teams of another size are other teams, so their battles cannot be compared one by one.
    fn compare_unpaired(&mut self, base: &Self) {
        for Standing { creature, score, change, .. } in &mut self.ranking {
            *change = base.standing(creature).map(|before| score.less(before.score));
        }
        self.partners.iter_mut().flatten().for_each(|it| it.change = None);
    }

    /// One creature's standing.
    pub fn standing(&self, creature: &str) -> Option<&Standing<'g>> {
        self.ranking.iter().find(|standing| standing.creature == creature)
    }

    /// Whether the player always acts before the enemy. Under the other clocks the quicker does.
    pub(crate) fn player_moves_first(&self) -> bool {
        self.version.game.settings().clock == Clock::Turns
    }
}

fn unsolved(cells: &[Cell]) -> Option<String> {
    let mut all = cells.iter().filter(|it| it.unsolved);
    let (first, more) = (all.next()?.matchup, all.count() as u64);
    let others =
        if more > 0 { format!(" and {}", counted(more, "other matchup")) } else { String::new() };
    Some(format!("`strong` stands in for the solver in {first}{others}, which could not be solved"))
}
