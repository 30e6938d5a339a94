use super::AdventureSetup;
use crate::game::Game;
use crate::named_setup::{NamedSetup, SetupError};

impl NamedSetup {
    /// The same for an adventure, which takes one creature, its items and the turn limit.
    pub fn resolve_adventure(&self, game: &Game) -> Result<AdventureSetup, SetupError> {
        let terms = Self { items: self.items.clone(), ..Self::default() }.resolve(game)?;
        let player = self.player.as_deref().map(|name| game.creature(name));
        let player = player.transpose().map_err(SetupError::of("player"))?;
        Ok(AdventureSetup { player, inventory: terms.inventory, max_turns: self.max_turns })
    }
}
