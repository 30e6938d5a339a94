//! Remembers how actions went, for positions that differ only in the energy of the side that waits.
//!
//! In most games nothing reads or changes that energy, so one run of the engine serves them all.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use mokepon_engine::battle::{Action, Side};
use mokepon_rules::game::Game;

use super::facts::{leaves_waiting_energy_alone, uses_energy};
use super::table::Key;

/// It starts afresh after this many outcomes, so that it stays in the cache.
const ROOM: usize = 1 << 14;

/// One way that an action went.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub probability: f64,
    pub to: Key,
    pub ends_turn: bool,
}

pub(super) struct Recall {
    is_sound: bool,
    known: HashTable<Known>,
    outcomes: Vec<Outcome>,
}

struct Known {
    question: (Key, Action),
    outcomes: Range<u32>,
    work: u32,
}

impl Recall {
    pub fn new(game: &Game) -> Self {
        let is_sound = uses_energy(game) && leaves_waiting_energy_alone(game);
        Self { is_sound, known: HashTable::new(), outcomes: Vec::new() }
    }

    /// The outcomes of `actor`'s action in a position, and the work of finding them that is not yet
    /// counted. If they are not known, `play` must add them, and count and return its work.
    #[inline(always)]
    pub fn outcomes<E>(
        &mut self,
        (from, actor, action): (Key, Side, Action),
        play: impl FnOnce(&mut Vec<Outcome>) -> Result<u64, E>,
    ) -> Result<(&[Outcome], u32), E> {
        let question = (from.with_energy(actor.other(), 0), action);
        let hash =
            |&(key, action): &(Key, Action)| key.hash() ^ FixedState::default().hash_one(action);
        if let Some(known) = self.known.find(hash(&question), |known| known.question == question) {
            let (outcomes, energy) = (known.outcomes.clone(), from.energy(actor.other()));
            let outcomes = &mut self.outcomes[outcomes.start as usize..outcomes.end as usize];
            outcomes.iter_mut().for_each(|it| it.to = it.to.with_energy(actor.other(), energy));
            return Ok((outcomes, known.work));
        }
        if self.outcomes.len() > ROOM || !self.is_sound {
            self.known.clear();
            self.outcomes.clear();
        }
        let start = self.outcomes.len();
        let work = play(&mut self.outcomes)?.try_into().unwrap_or(u32::MAX);
        if self.is_sound {
            let known =
                Known { question, outcomes: start as u32..self.outcomes.len() as u32, work };
            self.known.insert_unique(hash(&question), known, |it| hash(&it.question));
        }
        Ok((&self.outcomes[start..], 0))
    }
}
