//! The loop of a game: ask whoever is to act, make the move, save, show.

use std::path::PathBuf;

use anyhow::{Context, Result};
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
use mokepon_core::{BySide, Chooser, Game, Policy};

use super::Front;
use super::flags::Flags;
use crate::files::{Output, Save};

pub struct Host<'a> {
    game: &'a Game,
    policies: BySide<Option<Policy>>,
    bots: BySide<Option<Chooser>>,
}

impl<'a> Host<'a> {
    pub fn new(game: &'a Game, flags: &Flags, resumed: Option<&Recorder>) -> Result<Self> {
        let usual = BySide { player: None, enemy: Some(Policy::default()) };
        let policies = flags.policies(resumed.map_or(usual, |now| now.record().policies()))?;
        let bots = BySide::from_fn(|side| policies[side].map(Chooser::from));
        Ok(Self { game, policies, bots })
    }

    /// Plays until the game is over or the front stops. Returns the file that it is saved in.
    pub fn run(
        &mut self,
        now: &mut Recorder,
        front: &mut dyn Front,
        output: Option<Output>,
    ) -> Result<Option<PathBuf>> {
        now.set_policies(self.policies);
        let save = output.map(|output| Save::start(output, now.record())).transpose()?;
        let played = self.play(now, front, save.as_ref());
        let saved_in = save.map_or(Ok(None), Save::finish)?;
        played.and_then(|()| front.end(now)).map(|()| saved_in)
    }

    fn play(
        &mut self,
        now: &mut Recorder,
        front: &mut dyn Front,
        save: Option<&Save>,
    ) -> Result<()> {
        front.begin(now)?;
        while let Some(side) = now.to_act() {
            let chosen = match &mut self.bots[side] {
                Some(bot) if now.battle().is_some() => {
                    let chosen = now.choose(self.game, bot);
                    chosen.with_context(|| format!("the {side}'s policy"))?.map(Move::Act)
                }
                _ => front.ask(now)?,
            };
            let Some(chosen) = chosen else { break };
            now.act(self.game, chosen)?;
            save.map_or(Ok(()), |save| save.update(now.record()))?;
            front.show(now)?;
        }
        Ok(())
    }
}
