//! The states that a battle could be in, by how much of the log they have explained.

use std::sync::Arc;

use foldhash::HashSet;
use mokepon_engine::battle::Position;
use mokepon_rules::sorted::Map;

use super::repair::Repair;
use super::{Cost, Cursor, KnownBattle, Move, Race};

/// How well an explanation does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// Of its departures.
    pub cost: Cost,
    /// How far off they are, in all. It falls smoothly as a wrong number nears the right one.
    pub distance: f64,
    /// The logarithm of the chance of its rolls and of the enemy's choices.
    pub likelihood: f64,
}

/// A state that the battle could be in.
#[derive(Clone, Default)]
pub(super) struct Candidate {
    /// `None` before the opening lines are matched.
    pub battle: Option<KnownBattle>,
    pub score: Score,
    /// Where it first broke a rule.
    pub first_breach: Option<Cursor>,
    /// Whether it has had a skill that the rules refuse.
    pub has_overspent: bool,
    /// How it came about, and the index of the link before that.
    pub link: Option<Link>,
}

/// One step of an explanation, small enough to keep for every candidate.
#[derive(Clone)]
pub(super) struct Link {
    pub before: Option<u32>,
    pub from: Cursor,
    pub by: Via,
}

#[derive(Clone)]
pub(super) enum Via {
    /// A move, and which of its ways. It is played again when it is wanted.
    Lawful(Move, u32),
    Repaired(Arc<Repair>),
}

type Key = Option<(Position, u32, u64, Option<Race>)>;

#[derive(Default)]
pub(super) struct Frontier {
    waiting: Map<Cursor, Vec<Candidate>>,
    /// The last place that was taken. An action that prints nothing comes back to it.
    latest: Option<Cursor>,
    seen_there: HashSet<(Key, Cost)>,
}

impl Candidate {
    fn key(&self) -> Key {
        self.battle.as_ref().map(|it| (it.position(), it.turn(), it.time(), it.race.clone()))
    }
}

impl Frontier {
    /// Returns false if more than `most` states now wait at that place.
    pub fn add(&mut self, at: Cursor, candidate: Candidate, most: usize) -> bool {
        let there = self.waiting.entry(at);
        // Most places get one, and room for four is slow to allocate.
        there.reserve_exact(usize::from(there.is_empty()));
        there.push(candidate);
        if there.len() > most.saturating_mul(2).max(64) {
            merge(there);
            return there.len() <= most;
        }
        true
    }

    /// The lowest cost of any candidate.
    pub fn floor(&self) -> Option<Cost> {
        self.waiting.iter().flat_map(|it| &it.1).map(|candidate| candidate.score.cost).min()
    }

    /// The first breach of the cheapest candidates, if all of them have one.
    pub fn first_breach(&self, floor: Cost) -> Option<Cursor> {
        let cheapest = self.waiting.iter().flat_map(|it| &it.1).filter(|it| it.score.cost == floor);
        cheapest.map(|candidate| candidate.first_breach).min().flatten()
    }

    /// The earliest place, its candidates that are new there, and how many it has had in all.
    pub fn take(&mut self) -> Option<(Cursor, Vec<Candidate>, usize)> {
        let (at, mut candidates) = self.waiting.pop_first()?;
        merge(&mut candidates);
        if self.latest.replace(at) == Some(at) {
            candidates.retain(|it| self.seen_there.insert((it.key(), it.score.cost)));
        } else {
            self.seen_there = HashSet::default();
        }
        let count = candidates.len().max(self.seen_there.len());
        Some((at, candidates, count))
    }
}

/// Keeps the cheapest way to each state. The chances of equally cheap ways add up.
fn merge(candidates: &mut Vec<Candidate>) {
    if candidates.len() < 2 {
        return;
    }
    candidates.sort_by_cached_key(|candidate| (candidate.key(), candidate.score.cost));
    candidates.dedup_by(|later, kept| {
        let is_same = later.battle == kept.battle;
        if is_same && later.score.cost == kept.score.cost {
            kept.score.add_chance(later.score.likelihood);
        }
        is_same
    });
}

impl Score {
    pub fn add_chance(&mut self, likelihood: f64) {
        let (high, low) = (self.likelihood.max(likelihood), self.likelihood.min(likelihood));
        self.likelihood = high + (low - high).exp().ln_1p();
    }
}
