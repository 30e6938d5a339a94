//! The loop of a game: ask whoever is to act, make the move, save, show.

use anyhow::{Context, Result};
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
use mokepon_core::{BySide, Chooser, Game, Policy};

use super::Front;
use super::flags::Flags;
use crate::files;

pub struct Host<'a> {
    game: &'a Game,
    flags: &'a Flags,
    policies: BySide<Option<Policy>>,
    bots: BySide<Option<Chooser>>,
}

impl<'a> Host<'a> {
    pub fn new(game: &'a Game, flags: &'a Flags, resumed: Option<&Recorder>) -> Result<Self> {
        let usual = BySide { player: None, enemy: Some(Policy::default()) };
        let policies = flags.policies(resumed.map_or(usual, |now| now.record().policies()))?;
        let bots = BySide::from_fn(|side| policies[side].map(Chooser::from));
        Ok(Self { game, flags, policies, bots })
    }

    /// Plays until the game is over or the front stops.
    pub fn run(&mut self, now: &mut Recorder, front: &mut dyn Front) -> Result<()> {
        now.set_policies(self.policies);
        self.save(now)?;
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
            self.save(now)?;
            front.show(now)?;
        }
        front.end(now)
    }

    fn save(&self, now: &Recorder) -> Result<()> {
        self.flags.save_file().map_or(Ok(()), |path| files::write(path, &now.record().to_json()))
    }
}
