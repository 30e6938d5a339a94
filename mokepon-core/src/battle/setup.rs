use std::num::NonZeroU32;

use super::{BySide, Inventory};
use crate::dice::Roll;
use crate::game::{CreatureId, Game, Id, TerrainId};

/// How a battle starts. The dice draw whatever is left out.
///
/// ```
/// # use mokepon_core::{Game, Setup};
/// # let game = Game::classic();
/// let mut setup = Setup::default().player(game.creature("Owlet")?).terrain(game.terrain("path")?);
/// setup.inventory.add(game.item("Coffee")?, 2)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The player's creature.
    pub player: Option<CreatureId>,
    /// The enemy.
    pub enemy: Option<CreatureId>,
    /// The ground.
    pub terrain: Option<TerrainId>,
    /// The player's items, on top of what the creature carries.
    pub inventory: Inventory,
    /// The turn after which the battle is a draw, if not the game's own.
    pub max_turns: Option<NonZeroU32>,
}

impl Setup {
    /// Fixes the player's creature.
    #[must_use]
    pub fn player(self, creature: CreatureId) -> Self {
        Self { player: Some(creature), ..self }
    }

    /// Fixes the enemy.
    #[must_use]
    pub fn enemy(self, creature: CreatureId) -> Self {
        Self { enemy: Some(creature), ..self }
    }

    /// Fixes the ground.
    #[must_use]
    pub fn terrain(self, terrain: TerrainId) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// The turn limit that applies, which is at most [`limits::TURNS`](crate::limits::TURNS).
    #[inline]
    pub fn turn_limit(&self, game: &Game) -> u32 {
        self.max_turns
            .map_or(game.settings().max_turns, |turns| turns.get().min(crate::limits::TURNS))
    }

    #[inline]
    pub(crate) fn draw(
        &self,
        game: &Game,
        mut one_of: impl FnMut(u32, Roll) -> u32,
    ) -> (BySide<CreatureId>, TerrainId) {
        let mut pick = |among: usize, roll| one_of(among as u32, roll) as usize;
        let roster = game.creatures().len();
        let player = self.player.unwrap_or_else(|| Id::at(pick(roster, Roll::Player)));
        let enemy = self.enemy.unwrap_or_else(|| Id::at(pick(roster, Roll::Enemy)));
        let terrain =
            self.terrain.unwrap_or_else(|| Id::at(pick(game.terrains().len(), Roll::Terrain)));
        (BySide { player, enemy }, terrain)
    }
}
