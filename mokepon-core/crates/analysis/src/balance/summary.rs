use std::collections::BTreeMap;

use mokepon_engine::battle::{BySide, Side};

use super::cell::Cell;
use super::estimate::{Estimate, Mean};

/// What the cells of one version of a game come to. Every cell counts equally.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary<'g> {
    /// The creatures, best first.
    pub ranking: Vec<Standing<'g>>,
    /// All the cells together.
    pub overall: TerrainSummary,
    /// Each terrain's cells, in the order in which they came.
    pub terrains: Vec<(&'g str, TerrainSummary)>,
}

/// How one creature does, in both seats. Its battles with itself count only if it has no others.
///
/// In a [`Report`](super::Report) on teams it is how all the teams that have it do.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing<'g> {
    /// Its name.
    pub creature: &'g str,
    /// The share of its battles that it wins.
    pub win: Estimate,
    /// The same in each seat that it has had.
    pub by_seat: BySide<Option<Estimate>>,
    /// The same on each terrain.
    pub by_terrain: BTreeMap<&'g str, Estimate>,
    /// In a report on teams, the same for those that it leads.
    pub as_lead: Option<Estimate>,
    /// How `win` differs from that in the survey's first version, over the matchups of both.
    pub change: Option<Estimate>,
}

/// How battles go on one terrain or on all, whoever fights them.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct TerrainSummary {
    /// The share that the player's seat wins. It moves first, unless the clock is `cooldown`.
    pub first_mover: Estimate,
    /// That, less the share that it loses.
    pub advantage: Estimate,
    /// The share that reach the turn limit.
    pub draws: f64,
    /// The mean length.
    pub mean_turns: f64,
}

impl<'g> Summary<'g> {
    /// Sums up cells, if there are any. A team's battles count for its lead alone.
    pub fn of(cells: &[Cell<'g>]) -> Option<Self> {
        let has_rivals = cells.iter().any(|cell| cell.matchup.player != cell.matchup.enemy);
        let mut records = BTreeMap::<_, Record>::new();
        let mut terrains = Vec::new();
        for cell in cells {
            if !has_rivals || cell.matchup.player != cell.matchup.enemy {
                for side in Side::BOTH {
                    records.entry(cell.matchup.creature(side)).or_default().add(cell, side);
                }
            }
            if !terrains.contains(&cell.matchup.terrain) {
                terrains.push(cell.matchup.terrain);
            }
        }
        let mut ranking: Vec<_> =
            records.into_iter().filter_map(|(name, record)| record.standing(name)).collect();
        ranking.sort_by(|a, b| b.win.value.total_cmp(&a.win.value));
        let ground = |terrain| {
            Some((
                terrain,
                TerrainSummary::of(cells.iter().filter(|it| it.matchup.terrain == terrain))?,
            ))
        };
        let terrains = terrains.into_iter().filter_map(ground).collect();
        Some(Self { ranking, overall: TerrainSummary::of(cells.iter())?, terrains })
    }

    /// One creature's standing.
    pub fn standing(&self, creature: &str) -> Option<&Standing<'g>> {
        self.ranking.iter().find(|standing| standing.creature == creature)
    }
}

impl TerrainSummary {
    fn of<'a>(cells: impl Iterator<Item = &'a Cell<'a>>) -> Option<Self> {
        let (mut first_mover, mut advantage) = (Mean::default(), Mean::default());
        let (mut count, mut draws, mut turns) = (0.0, 0.0, 0.0);
        for Cell { tally, .. } in cells {
            first_mover.add(tally.wins, 0, tally.battles);
            advantage.add(tally.wins, tally.losses, tally.battles);
            count += 1.0;
            draws += tally.per_battle(tally.draws);
            turns += tally.per_battle(tally.turns);
        }
        Some(Self {
            first_mover: first_mover.share()?,
            advantage: advantage.difference()?,
            draws: draws / count,
            mean_turns: turns / count,
        })
    }
}

#[derive(Default)]
struct Record<'g> {
    win: Mean,
    by_seat: BySide<Mean>,
    by_terrain: BTreeMap<&'g str, Mean>,
    change: Mean,
}

impl<'g> Record<'g> {
    fn add(&mut self, cell: &Cell<'g>, side: Side) {
        let by_terrain = self.by_terrain.entry(cell.matchup.terrain).or_default();
        for mean in [&mut self.win, &mut self.by_seat[side], by_terrain] {
            mean.add(cell.wins(side), 0, cell.tally.battles);
        }
        if let Some(flips) = cell.flips {
            self.change.add(flips[side].gained, flips[side].lost, cell.tally.battles);
        }
    }

    fn standing(self, creature: &'g str) -> Option<Standing<'g>> {
        let by_terrain = self.by_terrain.into_iter();
        Some(Standing {
            creature,
            win: self.win.share()?,
            by_seat: BySide::from_fn(|side| self.by_seat[side].share()),
            by_terrain: by_terrain.filter_map(|(name, mean)| Some((name, mean.share()?))).collect(),
            as_lead: None,
            change: self.change.difference(),
        })
    }
}
