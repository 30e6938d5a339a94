//! The trials that have been made, so that a ring is played only once.

use std::ops::Index;

use foldhash::HashMap;
use mokepon_engine::battle::{Battle, Position};
use mokepon_rules::game::{Game, ItemId, Stat};

use super::View;
use super::trials::{Trials, digest};

/// Past so many rings, all are forgotten before the next choice that is not in haste.
const ROOM: usize = 1 << 13;

/// It makes choices quicker. Except in haste, it changes neither a choice nor its work.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    fingerprint: u64,
    all: Vec<Trials>,
    /// A ring's position is all that its trials depend on.
    by_position: HashMap<Position, TrialsId>,
    /// [In haste](super::Greedy::in_haste), the first trials of each rough likeness.
    by_likeness: Option<HashMap<u64, TrialsId>>,
    /// The latest ring, and a battle to play it in.
    rings: Option<Box<[Battle; 2]>>,
    /// Of the trials that this choice has asked for.
    work: u32,
}

/// It holds until the next choice begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct TrialsId(usize);

impl Index<TrialsId> for Memory {
    type Output = Trials;

    #[inline(always)]
    fn index(&self, TrialsId(place): TrialsId) -> &Trials {
        &self.all[place]
    }
}

impl Memory {
    #[inline]
    pub fn begin_choice(&mut self, game: &Game) {
        self.work = 0;
        let is_full = self.all.len() >= ROOM && self.by_likeness.is_none();
        if is_full || self.fingerprint != game.fingerprint {
            self.fingerprint = game.fingerprint;
            self.all.clear();
            self.by_position.clear();
            self.by_likeness.iter_mut().for_each(HashMap::clear);
        }
    }

    pub fn set_haste(&mut self, is_in_haste: bool) {
        self.by_likeness = is_in_haste.then(HashMap::default);
    }

    pub fn work(&self) -> u32 {
        self.work
    }

    /// The trials of a view's fighters with this hp, when its own has this energy and item.
    pub fn trials(
        &mut self,
        view: View,
        hp: [u16; 2],
        energy: u16,
        item: Option<ItemId>,
    ) -> TrialsId {
        let likeness = self.by_likeness.is_some().then(|| self.likeness(view, hp, energy, item));
        if let Some(&seen) = likeness.and_then(|it| self.by_likeness.as_ref()?.get(&it)) {
            self.work = self.work.saturating_add(self[seen].all.len() as u32);
            return seen;
        }
        self.ring(view, hp, energy, item);
        let [ring, scratch] = self.rings.as_deref_mut().expect("it has just been set");
        let id = *self.by_position.entry(ring.position()).or_insert_with(|| {
            self.all.push(Trials::new(view.game, ring, scratch));
            TrialsId(self.all.len() - 1)
        });
        self.work = self.work.saturating_add(self[id].work);
        if let (Some(by_likeness), Some(likeness)) = (&mut self.by_likeness, likeness) {
            by_likeness.insert(likeness, id);
        }
        id
    }

    /// A digest of a ring's fighters, effects and usable skills.
    #[inline]
    fn likeness(&mut self, view: View, hp: [u16; 2], energy: u16, item: Option<ItemId>) -> u64 {
        let View { game, battle, side, own, foe } = view;
        let items =
            [item, battle.inventory(side).equipped()].map(|it| it.map_or(0, |it| it.index() + 1));
        let mut sum =
            [hp[0], hp[1], energy, side as u16].map(u64::from).into_iter().fold(0, digest);
        sum = digest(sum, (items[0] << 16 | items[1]) as u64);
        for fighter in [own, foe] {
            sum = digest(sum, !(fighter.creature().index() as u64));
            sum = fighter.effects().iter().map(|it| it.effect.index() as u64).fold(sum, digest);
        }
        if game.is_elaborate() {
            let usable = self.ring(view, hp, energy, item).usable_skills(game);
            sum = usable.iter().map(|skill| skill.index() as u64).fold(sum, digest);
        }
        sum
    }

    #[inline(always)]
    pub fn ring(&mut self, view: View, hp: [u16; 2], energy: u16, item: Option<ItemId>) -> &Battle {
        let View { game, battle, side, own, foe } = view;
        let empty = || Battle::ring(game, [own.creature(); 2], battle.terrain());
        let [ring, _] = &mut **self.rings.get_or_insert_with(|| Box::new([empty(), empty()]));
        let foes = [hp[1], foe.max(game, Stat::Energy)];
        ring.pair_off(game, battle, side, [(own, [hp[0], energy]), (foe, foes)], item);
        ring
    }
}
