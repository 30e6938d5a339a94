//! How drawn teams do, by the members and the pairs of members that they have.
//!
//! It holds only whole numbers, so it comes to the same in whatever order threads add to it.

use std::collections::BTreeMap;

use mokepon_engine::battle::{BySide, Ending, Lineup, Setup, Side};
use mokepon_rules::game::{CreatureId, Game};

use super::cell::Matchup;
use super::estimate::Mean;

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
    WinsAs(Side),
    WinsOn(&'g str),
    /// Its wins less those in the first version, over the battles that it has in both.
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
    wins: WeighedCount,
    change: WeighedCount,
}

/// Battles that score 1, −1 or 0, each with a weight.
#[derive(Clone, Copy, Debug, Default)]
struct WeighedCount {
    up: u128,
    down: u128,
    weight: u128,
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
        (lineup, after): (Lineup, Option<Ending>),
        before: Option<(Lineup, Option<Ending>)>,
    ) {
        let ([first_game, game], (earlier, before)) = (self.games, before.unzip());
        self.battles += 1;
        for side in Side::BOTH {
            let won = |ending: Option<Ending>| ending.and_then(Ending::winner) == Some(side);
            let was_there = |&id: &CreatureId| {
                let mut members = earlier.iter().flat_map(|lineup| lineup.members(side));
                members.any(|member| first_game[member].name == game[id].name)
            };
            let mut credit = |subject, members: &[CreatureId]| {
                let counts = self.counts.entry((subject, side)).or_default();
                counts.wins.count(won(after), false);
                if let Some(before) = before.filter(|_| members.iter().all(was_there)) {
                    counts.change.count(won(after), won(before));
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
    fn count(&mut self, plus: bool, minus: bool) {
        self.up += u128::from(plus && !minus);
        self.down += u128::from(minus && !plus);
        self.weight += 1;
        self.squared_weight += 1;
    }

    fn add(&mut self, other: Self, weight: u128) {
        self.up += weight * other.up;
        self.down += weight * other.down;
        self.weight += weight * other.weight;
        self.squared_weight += weight * weight * other.squared_weight;
    }

    /// Unequal weights tell as much as fewer battles of equal weight would (Kish's number).
    fn mean(self) -> Mean {
        let (weight, mut mean) = (self.weight as f64, Mean::default());
        if self.weight > 0 {
            let battles = weight * weight / self.squared_weight as f64;
            let (up, down) = (self.up as f64 / weight, self.down as f64 / weight);
            mean.add_weighed(up * battles, down * battles, battles);
        }
        mean
    }
}

impl<'g> TeamScores<'g> {
    pub fn add(&mut self, cell: CellScores<'g>) {
        let weight = (CELL / u128::from(cell.battles.max(1))).max(1);
        for ((subject, side), Counts { wins, change }) in cell.counts {
            let mut add =
                |figure, score| self.0.entry((subject, figure)).or_default().add(score, weight);
            add(Figure::Wins, wins);
            add(Figure::Change, change);
            if matches!(subject, Group::Member(_) | Group::Focus) {
                add(Figure::WinsAs(side), wins);
                add(Figure::WinsOn(cell.terrain), wins);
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
