//! A report as the JSON of `balance`.

use std::collections::BTreeMap;

use mokepon_engine::battle::BySide;
use mokepon_play::Caveat;
use serde::{Serialize, Serializer};

use super::cell::{Cell, Matchup};
use super::estimate::Estimate;
use super::highlights::Highlight;
use super::report::{Matrix, Pairing, Report};
use super::skills::SkillUse;
use super::summary::{Standing, TerrainSummary};
use super::teams::Partners;
use crate::effort::Effort;

#[derive(Serialize)]
struct Document<'a> {
    seed: String,
    #[serde(flatten)]
    effort: Effort,
    player: Option<&'a str>,
    results: Vec<Results<'a>>,
}

#[derive(Serialize)]
struct Results<'a> {
    policy: &'a str,
    enemy_policy: &'a str,
    version: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team_size: Option<usize>,
    ranking: Vec<Place<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partners: Option<Vec<Pair<'a>>>,
    skills: &'a [SkillUse<'a>],
    overall: TerrainSummary,
    terrains: Vec<Ground<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lopsided: Option<Vec<Highlight<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn_out: Option<Vec<Highlight<'a>>>,
    /// Written one at a time, since there can be millions.
    #[serde(serialize_with = "cells")]
    cells: &'a [Cell<'a>],
    #[serde(skip_serializing_if = "Option::is_none")]
    caveat: Option<Caveat>,
}

#[derive(Serialize)]
struct Place<'a> {
    creature: &'a str,
    win: f64,
    low: f64,
    high: f64,
    seats: BySide<Option<Estimate>>,
    terrains: &'a BTreeMap<&'a str, Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    as_lead: Option<Estimate>,
    change: Option<Difference>,
}

#[derive(Serialize)]
struct Pair<'a> {
    creatures: [&'a str; 2],
    win: f64,
    low: f64,
    high: f64,
    predicted: f64,
    synergy: Estimate,
    stands_out: bool,
    change: Option<Difference>,
}

#[derive(Serialize)]
struct Ground<'a> {
    terrain: &'a str,
    #[serde(flatten)]
    summary: TerrainSummary,
}

#[derive(Serialize)]
struct Figures<'a> {
    #[serde(flatten)]
    matchup: Matchup<'a>,
    seed: String,
    battles: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    turns: u64,
    win: f64,
    low: f64,
    high: f64,
    change: Option<Difference>,
}

#[derive(Serialize)]
struct Difference {
    #[serde(flatten)]
    estimate: Estimate,
    within_noise: bool,
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let results = self.pairings.iter().flat_map(|pairing| {
            pairing.matrices.iter().map(|matrix| results(self, pairing, matrix))
        });
        let (seed, results) = (self.seed.to_string(), results.collect());
        Document { seed, effort: self.effort, player: self.focus, results }.serialize(serializer)
    }
}

fn results<'a>(report: &Report, pairing: &'a Pairing, matrix: &'a Matrix) -> Results<'a> {
    let ground = |&(terrain, summary)| Ground { terrain, summary };
    let is_unchanged = matrix.change.is_none();
    Results {
        policy: &pairing.names.player,
        enemy_policy: &pairing.names.enemy,
        version: matrix.change,
        ranking: matrix.summary.ranking.iter().map(place).collect(),
        team_size: matrix.teams.as_ref().map(|teams| teams.size),
        partners: matrix.teams.as_ref().map(|teams| teams.partners.iter().map(pair).collect()),
        skills: &matrix.skills,
        overall: matrix.summary.overall,
        terrains: matrix.summary.terrains.iter().map(ground).collect(),
        lopsided: is_unchanged.then(|| report.lopsided(pairing, matrix)),
        drawn_out: is_unchanged.then(|| report.drawn_out(pairing, matrix)),
        cells: &matrix.cells,
        caveat: pairing.caveat,
    }
}

fn place<'a>(standing: &'a Standing) -> Place<'a> {
    Place {
        creature: standing.creature,
        win: standing.win.value,
        low: standing.win.low,
        high: standing.win.high,
        seats: standing.by_seat,
        terrains: &standing.by_terrain,
        as_lead: standing.as_lead,
        change: standing.change.map(difference),
    }
}

fn pair<'a>(partners: &Partners<'a>) -> Pair<'a> {
    let &Partners { names, win, predicted, synergy, stands_out, change } = partners;
    let (Estimate { value: win, low, high }, change) = (win, change.map(difference));
    Pair { creatures: names, win, low, high, predicted, synergy, stands_out, change }
}

fn cells<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|cell @ Cell { tally, .. }| Figures {
        matchup: cell.matchup,
        seed: cell.seed.to_string(),
        battles: tally.battles,
        wins: tally.wins,
        losses: tally.losses,
        draws: tally.draws,
        turns: tally.turns,
        win: tally.win_rate(),
        low: tally.interval().0,
        high: tally.interval().1,
        change: cell.change().map(difference),
    }))
}

fn difference(estimate: Estimate) -> Difference {
    Difference { estimate, within_noise: estimate.is_within_noise() }
}
