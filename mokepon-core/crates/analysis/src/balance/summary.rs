//! What cells come to, by creature and by terrain.

use std::collections::BTreeMap;

use foldhash::HashSet;
use mokepon_engine::battle::{BySide, Side};
use mokepon_rules::order::Order;
use mokepon_rules::sorted::Map;
use serde::Serialize;

use super::cell::{Cell, Counting};
use super::estimate::{Estimate, Mean, as_change, as_win};
use super::team_scores::Figure;

/// How one creature does, in both seats. Its battles with itself count only if it has no others.
///
/// With teams it is how all the teams that have it do.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing<'g> {
    /// Its name.
    pub creature: &'g str,
    /// The share of its battles that it wins.
    #[serde(flatten, serialize_with = "as_win")]
    pub win: Estimate,
    /// The share that are drawn.
    pub draw: f64,
    /// Its wins and half of its draws, as a share. It is ranked by this.
    pub score: Estimate,
    /// Its score in each seat that it has had.
    pub seats: BySide<Option<Estimate>>,
    /// The same on each terrain.
    pub terrains: BTreeMap<&'g str, Estimate>,
    /// With teams, the same for those that it leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_lead: Option<Estimate>,
    /// How `score` differs from that in the game as it is, over the matchups of both.
    #[serde(serialize_with = "as_change")]
    pub change: Option<Estimate>,
}

/// How battles go on one terrain or on all, whoever fights them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TerrainSummary<'g> {
    /// The terrain, unless it is all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<&'g str>,
    /// The share that the player's seat wins. It moves first, unless the clock is `cooldown`.
    pub first_mover: Estimate,
    /// That, less the share that it loses.
    pub advantage: Estimate,
    /// The share that reach the turn limit.
    pub draws: f64,
    /// The mean length.
    pub mean_turns: f64,
}

/// The creatures, best first. A team's battles count for its lead alone.
pub(super) fn ranking<'g>(
    cells: &[Cell<'g>],
    terrains: &[TerrainSummary<'g>],
) -> Vec<Standing<'g>> {
    let is_mirror = |cell: &Cell| cell.matchup.player == cell.matchup.enemy;
    let (has_rivals, mut all) = (!cells.iter().all(is_mirror), BTreeMap::<_, Map<_, Mean>>::new());
    for cell in cells.iter().filter(|cell| !has_rivals || !is_mirror(cell)) {
        for side in Side::BOTH {
            let means = all.entry(cell.matchup.creature(side)).or_default();
            let score = cell.count(Counting::Score, side);
            for figure in
                [Figure::Score, Figure::ScoreAs(side), Figure::ScoreOn(cell.matchup.terrain)]
            {
                means.entry(figure).add(score);
            }
            means.entry(Figure::Wins).add(cell.count(Counting::Wins, side));
            cell.gain(side).into_iter().for_each(|gain| means.entry(Figure::Change).add(gain));
        }
    }
    let standings = all.into_iter().filter_map(|(name, means)| {
        Standing::new(name, terrains, |figure| means.get(&figure).copied().unwrap_or_default())
    });
    let mut ranking: Vec<_> = standings.collect();
    ranking.order_by(|a, b| b.score.value.total_cmp(&a.score.value));
    ranking
}

impl<'g> Standing<'g> {
    pub(super) fn new(
        creature: &'g str,
        terrains: &[TerrainSummary<'g>],
        mean: impl Fn(Figure<'g>) -> Mean,
    ) -> Option<Self> {
        let share = |figure| mean(figure).share();
        let on = |it: &TerrainSummary<'g>| it.terrain.zip(share(Figure::ScoreOn(it.terrain?)));
        let (win, score) = (share(Figure::Wins)?, share(Figure::Score)?);
        Some(Self {
            creature,
            win,
            draw: 2.0 * (score.value - win.value),
            score,
            seats: BySide::from_fn(|side| share(Figure::ScoreAs(side))),
            terrains: terrains.iter().filter_map(on).collect(),
            as_lead: None,
            change: mean(Figure::Change).difference(),
        })
    }
}

impl<'g> TerrainSummary<'g> {
    /// In the order in which the terrains came.
    pub(super) fn of_each(cells: &[Cell<'g>]) -> Vec<Self> {
        let mut seen = HashSet::default();
        let terrains = cells.iter().map(|it| it.matchup.terrain).filter(|&it| seen.insert(it));
        terrains.filter_map(|terrain| Self::of(cells, Some(terrain))).collect()
    }

    pub(super) fn of(cells: &[Cell], terrain: Option<&'g str>) -> Option<Self> {
        let (mut first_mover, mut advantage) = (Mean::default(), Mean::default());
        let (mut count, mut draws, mut turns) = (0.0, 0.0, 0.0);
        for cell @ Cell { tally, .. } in cells.iter().filter(|cell| cell.is_on(terrain)) {
            first_mover.add(cell.count(Counting::Wins, Side::Player));
            advantage.add(cell.count(Counting::Lead, Side::Player));
            count += 1.0;
            draws += tally.per_battle(tally.draws);
            turns += tally.per_battle(tally.turns);
        }
        Some(Self {
            terrain,
            first_mover: first_mover.share()?,
            advantage: advantage.difference()?,
            draws: draws / count,
            mean_turns: turns / count,
        })
    }
}
