//! Battles side by side, for a bot that is asked about many at once.

use std::ops::Range;
use std::sync::Arc;

use mokepon_bots::solver::Watch;
use mokepon_engine::battle::{Action, Battle, BySide, Ending, Setup, Side};

use super::{Batch, BatchError};
use crate::episode::{Episode, play_on};

impl Batch<'_> {
    pub(super) fn play_abreast(
        &mut self,
        setup: &Setup,
        seed: u64,
        mut battles: Range<u64>,
        watch: Watch,
        witness: &mut dyn FnMut(&Battle, Side, Action),
        each: &mut dyn FnMut(u64, Option<Ending>, u32),
    ) -> Result<(), BatchError> {
        let (game, setup) = (self.game, Arc::new(setup.clone()));
        while !battles.is_empty() {
            let start = |number| Episode::start(game, Arc::clone(&setup), seed, number);
            let mut episodes: Vec<_> = battles.by_ref().take(self.abreast).map(start).collect();
            let BySide { player, enemy } = &mut self.choosers;
            let bots = BySide { player: player.lone_bot(), enemy: enemy.lone_bot() };
            play_on(game, &mut episodes, bots, watch, &mut *witness)
                .map_err(|(battle, why)| BatchError { battle, cause: why.into() })?;
            episodes.iter().for_each(|it| each(it.number(), it.ending(), it.battle().turn()));
        }
        Ok(())
    }
}
