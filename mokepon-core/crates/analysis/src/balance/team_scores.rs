//! How drawn teams do, by the members and the pairs of members that they have.
//!
//! It holds only whole numbers, so it comes to the same in whatever order threads add to it.

use std::collections::BTreeMap;

use mokepon_bots::LEARNINGS;
use mokepon_engine::battle::{BySide, Ending, Lineup, Setup, Side};
use mokepon_rules::game::{CreatureId, Game};

use super::cell::{Counting, Matchup};
use super::estimate::{Halves, Mean};

/// What a cell's battles weigh together. Every cell counts equally, however many it has.
const CELL: u128 = 1 << 40;

/// Some of the teams of a run. With a focus, *the field* is the teams that face it; else it is all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Field,
    /// Those of the field that have this creature.
    Member(CreatureId),
    /// Those of the field that have both. The lower id is first.
    Pair(CreatureId, CreatureId),
    Focus,
    /// Those of the focus that drew this creature.
    FocusWith(CreatureId),
}

/// Which of a subject's battles, and what of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Figure<'g> {
    Wins,
    Score,
    ScoreAs(Side),
    ScoreOn(&'g str),
    /// Its score less that in the first version, over the battles that it has in both.
    Change,
}

/// The battles of one cell, while it is being played.
pub(super) struct CellScores<'g> {
    /// The first version's game, and the cell's own.
    games: [&'g Game; 2],
    terrain: &'g str,
    is_focus: BySide<bool>,
    is_field: BySide<bool>,
    battles: u64,
    counts: BTreeMap<(Group, Side), Counts>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    wins: Halves,
    score: Halves,
    change: Halves,
}

/// As [`Halves`], with a weight for each battle.
#[derive(Clone, Copy, Debug, Default)]
struct WeighedCount {
    weights: [u128; LEARNINGS],
    sums: [i128; LEARNINGS],
    squares: u128,
    squared_weight: u128,
}

/// The battles of one version of a game.
#[derive(Clone, Debug, Default)]
pub(super) struct TeamScores<'g>(BTreeMap<(Group, Figure<'g>), WeighedCount>);

impl<'g> CellScores<'g> {
    pub fn new(games: [&'g Game; 2], matchup: Matchup<'g>, focus: Option<&str>) -> Self {
        let is_focus = BySide::from_fn(|side| Some(matchup.creature(side)) == focus);
        let is_field = BySide::from_fn(|side| focus.is_none() || is_focus[side.other()]);
        let (terrain, counts) = (matchup.terrain, BTreeMap::new());
        Self { games, terrain, is_focus, is_field, battles: 0, counts }
    }

    /// Takes a battle's teams and ending, and those that it had in the first version.
    pub fn record(
        &mut self,
        setup: &Setup,
        learning: usize,
        (lineup, after): (Lineup, Option<Ending>),
        before: Option<(Lineup, Option<Ending>)>,
    ) {
        let ([first_game, game], (earlier, before)) = (self.games, before.unzip());
        self.battles += 1;
        for side in Side::BOTH {
            let score = |ending| Counting::Score.halves(ending, side);
            let was_there = |&id: &CreatureId| {
                let mut members = earlier.iter().flat_map(|lineup| lineup.members(side));
                members.any(|member| first_game[member].name == game[id].name)
            };
            let mut credit = |subject, members: &[CreatureId]| {
                let counts = self.counts.entry((subject, side)).or_default();
                counts.wins.add(learning, Counting::Wins.halves(after, side), 1);
                counts.score.add(learning, score(after), 1);
                if let Some(before) = before.filter(|_| members.iter().all(was_there)) {
                    counts.change.add(learning, score(after) - score(before), 1);
                }
            };
            let mut members: Vec<_> = lineup.members(side).collect();
            members.sort_unstable();
            members.dedup();
            if self.is_field[side] {
                credit(Group::Field, &[]);
                for (place, &one) in members.iter().enumerate() {
                    credit(Group::Member(one), &[one]);
                    for &other in &members[place + 1..] {
                        credit(Group::Pair(one, other), &[one, other]);
                    }
                }
            }
            if self.is_focus[side] {
                credit(Group::Focus, &[]);
                members.retain(|&member| setup.fixed(side).all(|fixed| fixed != member));
                members.into_iter().for_each(|id| credit(Group::FocusWith(id), &[id]));
            }
        }
    }
}

impl WeighedCount {
    fn add(&mut self, halves: Halves, weight: u128) {
        for (at, battles) in halves.battles.map(u128::from).into_iter().enumerate() {
            self.weights[at] += weight * battles;
            self.sums[at] += weight as i128 * i128::from(halves.sums[at]);
            self.squared_weight += weight * weight * battles;
        }
        self.squares += weight * u128::from(halves.squares);
    }

    /// Unequal weights tell as much as fewer battles of equal weight would (Kish's number).
    fn mean(self) -> Mean {
        let (weight, mut mean) = (self.weights.iter().sum::<u128>() as f64, Mean::default());
        if weight > 0.0 {
            let (weights, sums) = (self.weights.map(|it| it as f64), self.sums.map(|it| it as f64));
            let battles = weight * weight / self.squared_weight as f64;
            mean.add_weighed(weights, sums, self.squares as f64, battles);
        }
        mean
    }
}

impl<'g> TeamScores<'g> {
    pub fn add(&mut self, cell: CellScores<'g>) {
        let weight = (CELL / u128::from(cell.battles.max(1))).max(1);
        for ((subject, side), Counts { wins, score, change }) in cell.counts {
            let mut add =
                |figure, halves| self.0.entry((subject, figure)).or_default().add(halves, weight);
            add(Figure::Wins, wins);
            add(Figure::Score, score);
            add(Figure::Change, change);
            if matches!(subject, Group::Member(_) | Group::Focus) {
                add(Figure::ScoreAs(side), score);
                add(Figure::ScoreOn(cell.terrain), score);
            }
        }
    }

    pub fn subjects(&self) -> impl Iterator<Item = Group> {
        self.0.keys().filter(|&&(_, figure)| figure == Figure::Wins).map(|&(subject, _)| subject)
    }

    pub fn mean(&self, subject: Group, figure: Figure<'g>) -> Mean {
        self.0.get(&(subject, figure)).copied().unwrap_or_default().mean()
    }
}
