//! `hint`: each action's chance of winning.

use anyhow::{Context, Result};
use mokepon_core::analysis::{Advisor, Hint};
use mokepon_core::record::Recorder;
use mokepon_core::{BySide, Game};

/// Keeps each side's advisor, since one that has solved a battle answers at once.
#[derive(Default)]
pub struct Hints(BySide<Option<Advisor>>);

impl Hints {
    /// For the side to act, best action first. A side that has no policy is taken to be random.
    pub fn ask(&mut self, game: &Game, now: &Recorder) -> Result<Hint> {
        let hint = now.battle().zip(now.to_act()).and_then(|(battle, side)| {
            let opponent = now.record().policies()[side.other()].unwrap_or_default();
            self.0[side].get_or_insert_with(|| Advisor::new(opponent)).hint(game, battle)
        });
        let mut hint = hint.context("hints are for battles")?;
        hint.chances.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Ok(hint)
    }

    /// The same in a sentence.
    pub fn tell(&mut self, game: &Game, now: &Recorder) -> Result<String> {
        let hint = self.ask(game, now)?;
        let (how, decimals) = match hint.exact {
            true => ("exact, with best play after it", 1),
            false => ("estimated, with greedy play after it", 0),
        };
        let chances = hint.chances.iter().map(|&(action, chance)| {
            format!("{} {:.decimals$}%", action.name(game), 100.0 * chance)
        });
        Ok(format!("Chance of winning: {} ({how}).", chances.collect::<Vec<_>>().join(", ")))
    }
}
