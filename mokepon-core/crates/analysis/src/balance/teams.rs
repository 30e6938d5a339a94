//! What drawn teams come to: each creature's standing, and each pair's.

use mokepon_engine::Z;
use mokepon_rules::game::{CreatureId, Game};
use mokepon_rules::order::Order;
use serde::Serialize;

use super::estimate::{Estimate, as_change, as_win};
use super::summary::{Standing, TerrainSummary};
use super::team_scores::{Figure, Group, TeamScores};

/// How the teams that have two creatures do.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Partners<'g> {
    /// The two.
    pub creatures: [&'g str; 2],
    /// The share of their battles that those teams win.
    #[serde(flatten, serialize_with = "as_win")]
    pub win: Estimate,
    /// That, with a draw as half a win.
    pub score: Estimate,
    /// What the two's own scores predict for that. With a focus, its own score.
    pub predicted: f64,
    /// `score` less `predicted`.
    pub synergy: Estimate,
    /// Whether that is more than noise would give the luckiest of so many pairs, 95 times in 100.
    pub stands_out: bool,
    /// How `score` differs from that in the first version, over the battles that they have in both.
    #[serde(serialize_with = "as_change")]
    pub change: Option<Estimate>,
}

/// One version's scores, with what it takes to read them.
pub(super) struct DrawnTeams<'a, 'g> {
    pub scores: &'a TeamScores<'g>,
    pub game: &'g Game,
    pub size: usize,
    pub focus: Option<&'g str>,
}

impl<'g> DrawnTeams<'_, 'g> {
    /// The ranking by whole teams, given the one that goes by who leads them.
    pub fn ranking(
        &self,
        by_lead: &[Standing],
        terrains: &[TerrainSummary<'g>],
    ) -> Vec<Standing<'g>> {
        let standing = |subject| {
            let creature = match subject {
                Group::Member(id) => Some(self.name(id)).filter(|&it| Some(it) != self.focus)?,
                Group::Focus => self.focus?,
                Group::Field | Group::Pair(..) | Group::FocusWith(_) => return None,
            };
            let as_lead = by_lead.iter().find(|it| it.creature == creature).map(|lead| lead.score);
            let standing = Standing::new(creature, terrains, |it| self.scores.mean(subject, it))?;
            Some(Standing { as_lead, ..standing })
        };
        let mut ranking: Vec<_> = self.scores.subjects().filter_map(standing).collect();
        let lead = |it: &Standing| it.as_lead.map_or(0.0, |lead| lead.value);
        ranking.order_by(|a, b| {
            b.score.value.total_cmp(&a.score.value).then(lead(b).total_cmp(&lead(a)))
        });
        ranking
    }

    pub fn partners(&self) -> Vec<Partners<'g>> {
        let hold_everyone = self.size >= self.game.creatures().len();
        let subjects = self.scores.subjects().filter(|_| !hold_everyone);
        let mut partners: Vec<_> = subjects.filter_map(|it| self.pair(it)).collect();
        partners.order_by(|a, b| b.synergy.value.total_cmp(&a.synergy.value));
        // Z² + 2 ln n is the square of a score that noise passes at most 1/n as often as Z.
        let doublings = f64::from(partners.len().next_power_of_two().ilog2());
        let widening = (Z * Z + 2.0 * std::f64::consts::LN_2 * doublings).sqrt() / Z;
        for Partners { synergy, stands_out, .. } in &mut partners {
            *stands_out = synergy.value.abs() > widening * synergy.margin();
        }
        partners
    }

    fn pair(&self, subject: Group) -> Option<Partners<'g>> {
        let (creatures, predicted) = match (subject, self.focus) {
            (Group::Pair(a, b), None) => ([self.name(a), self.name(b)], self.predict([a, b])?),
            // A creature's own rate is known only against the focus, which says little of it.
            (Group::FocusWith(id), Some(focus)) => {
                ([focus, self.name(id)], self.score(Group::Focus)?.value)
            }
            _ => return None,
        };
        // The prediction counts the pair's own battles, and so takes doubt away and adds none.
        let (score, scores) = (self.score(subject)?, self.scores.mean(subject, Figure::Score));
        let margin = scores.margin_around(predicted).max(score.margin());
        let synergy = Estimate::around(score.value - predicted, margin);
        let win = self.scores.mean(subject, Figure::Wins).share()?;
        let change = self.scores.mean(subject, Figure::Change).difference();
        Some(Partners { creatures, win, score, predicted, synergy, stands_out: false, change })
    }

    /// A pair's score if each multiplies the usual odds as it does alone. Adding their gains
    /// instead would ask more than 100% of two strong creatures.
    fn predict(&self, [a, b]: [CreatureId; 2]) -> Option<f64> {
        let odds = |rate: f64| {
            let rate = rate.clamp(1e-6, 1.0 - 1e-6);
            rate / (1.0 - rate)
        };
        // A strong creature's mates are drawn from a weaker rest, which its own rate has paid for
        // once more often than its pair will.
        let others = (self.game.creatures().len() - 1) as f64;
        let (usual, stretch) = (self.score(Group::Field)?.value, others / (others - 1.0));
        let alone =
            |id| Some(odds(usual + stretch * (self.score(Group::Member(id))?.value - usual)));
        let both = alone(a)? * alone(b)? / odds(usual);
        Some(both / (1.0 + both))
    }

    fn score(&self, subject: Group) -> Option<Estimate> {
        self.scores.mean(subject, Figure::Score).share()
    }

    fn name(&self, creature: CreatureId) -> &'g str {
        &self.game[creature].name
    }
}
