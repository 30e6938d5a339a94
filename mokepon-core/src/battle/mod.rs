//! A battle, and the one engine that advances it.

mod action;
mod ending;
mod engine;
mod event;
mod fighter;
mod forced;
mod formula;
mod inventory;
mod outcomes;
mod position;
mod preview;
mod random;
mod setup;
mod state;

pub use action::{Action, Refusal};
pub use ending::Ending;
use engine::Engine;
pub use event::{Cause, Event, Figures, Limit, Sink};
pub use fighter::{EffectInstance, Fighter};
pub(crate) use forced::Fact;
pub use formula::{DamageSum, HitChance};
pub use inventory::{Inventory, InventoryFull, ItemStack};
pub use outcomes::Outcome;
pub(crate) use position::Pools;
pub use position::Position;
pub use preview::Preview;
pub use setup::Setup;
pub use state::{BattleState, EffectState, FighterState, StackState, StateError};

use crate::dice::Dice;
pub use crate::game::{BySide, Side};
use crate::game::{CreatureId, Game, TerrainId};

/// A battle in progress, or over. It holds neither its [`Game`] nor its dice, so it is cheap to
/// clone, and whoever is handed one cannot see the coming rolls.
///
/// Every method that takes a `Game` needs the one that the battle was started with, and may panic
/// with another. To save a battle, or to carry it to another game, see [`BattleState`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    fighters: BySide<Fighter>,
    inventory: Inventory,
    terrain: TerrainId,
    phase: Phase,
    turn: u32,
    max_turns: u32,
    time: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    ToAct(Side),
    Over(Ending),
}

impl Battle {
    /// Starts a battle, drawing what `setup` leaves open.
    #[inline(always)]
    pub fn start(game: &Game, setup: &Setup, dice: &mut impl Dice, sink: &mut impl Sink) -> Self {
        let (creatures, terrain) = setup.draw(game, |n, roll| dice.one_of(n, roll));
        let mut inventory = setup.inventory.clone();
        inventory.pack(game, &game[creatures.player].carries);
        Self::begin(game, creatures, terrain, inventory, setup.turn_limit(game), dice, sink)
    }

    /// Starts a battle with exactly this inventory.
    #[inline(always)]
    pub(crate) fn begin(
        game: &Game,
        creatures: BySide<CreatureId>,
        terrain: TerrainId,
        inventory: Inventory,
        max_turns: u32,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Self {
        sink.emit(Event::Began { creatures, terrain, tool: inventory.equipped() });
        let fighters = BySide {
            player: Fighter::new(game, Side::Player, creatures.player, terrain),
            enemy: Fighter::new(game, Side::Enemy, creatures.enemy, terrain),
        };
        let phase = Phase::ToAct(Side::Player);
        let mut battle = Self { fighters, inventory, terrain, phase, turn: 1, max_turns, time: 0 };
        Engine::new(game, &mut battle, dice, sink).begin();
        battle
    }

    /// Takes an action for the side to act, with all that follows before anyone must choose again.
    /// A refused action changes neither the battle nor the dice.
    pub fn act(
        &mut self,
        game: &Game,
        action: Action,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        let side = self.check(game, action)?;
        Engine::new(game, self, dice, sink).act(side, action);
        Ok(())
    }

    /// Who must choose an action, unless the battle is over.
    #[inline]
    pub fn to_act(&self) -> Option<Side> {
        match self.phase {
            Phase::ToAct(side) => Some(side),
            Phase::Over(_) => None,
        }
    }

    /// How the battle ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::ToAct(_) => None,
            Phase::Over(ending) => Some(ending),
        }
    }

    /// One of the two fighters.
    #[inline]
    pub fn fighter(&self, side: Side) -> &Fighter {
        &self.fighters[side]
    }

    /// Which creatures are fighting.
    pub fn creatures(&self) -> BySide<CreatureId> {
        BySide::from_fn(|side| self.fighters[side].creature)
    }

    /// The player's items.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// The ground.
    pub fn terrain(&self) -> TerrainId {
        self.terrain
    }

    /// The turn being played, from 1, or the one in which the battle ended.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The turn after which the battle is a draw.
    pub fn max_turns(&self) -> u32 {
        self.max_turns
    }

    /// The simulated milliseconds since the battle began.
    pub fn time(&self) -> u64 {
        self.time
    }

    pub(crate) fn inventory_mut(&mut self) -> &mut Inventory {
        &mut self.inventory
    }

    /// Moves the turn limit, which must not be before the current turn.
    pub(crate) fn set_max_turns(&mut self, max_turns: u32) {
        self.max_turns = max_turns;
    }
}
