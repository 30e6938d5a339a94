//! A [`Setup`] as a record stores it: by names, and with nothing left to draw.

use std::num::{NonZeroU8, NonZeroU32};

use mokepon_engine::battle::{Battle, BySide, Inventory, Setup, Side, StackState};
use mokepon_rules::game::{CreatureId, Game};
use mokepon_rules::text::as_string;
use serde::{Deserialize, Serialize};

use super::RecordError;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Start {
    Battle {
        #[serde(with = "as_string")]
        battle: u64,
        enemy: String,
        terrain: String,
        #[serde(flatten)]
        player: PlayerStart,
        /// The members of each team after its first. Version 1 has nothing from here on.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        benches: Option<BySide<Vec<String>>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        enemy_inventory: Vec<StackState>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        enemy_equipped: Option<String>,
    },
    Adventure(PlayerStart),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PlayerStart {
    player: String,
    /// Without what the creature carries, which is in the data.
    inventory: Vec<StackState>,
    equipped: Option<String>,
    /// Only if the set-up overrode the data's.
    max_turns: Option<NonZeroU32>,
}

impl Start {
    /// `battle` has just begun from `setup`.
    pub fn of_battle(game: &Game, setup: &Setup, number: u64, battle: &Battle) -> Self {
        let name = |creature: CreatureId| game[creature].name.clone();
        let bench = |side| battle.bench(side).map(|(_, it)| name(it.creature())).collect();
        Self::Battle {
            battle: number,
            enemy: name(battle.creatures().enemy),
            terrain: game[battle.terrain()].name.clone(),
            player: PlayerStart::new(game, setup, battle.creatures().player),
            benches: battle.has_teams().then(|| BySide::from_fn(bench)),
            enemy_inventory: setup.inventories.enemy.state(game),
            enemy_equipped: equipped(game, &setup.inventories.enemy),
        }
    }

    pub fn setup(&self, game: &Game) -> Result<Setup, RecordError> {
        let (Self::Battle { player: own, .. } | Self::Adventure(own)) = self;
        let mut setup = Setup::default().player(game.creature(&own.player)?);
        (setup.team_size, setup.max_turns) = (Some(NonZeroU8::MIN), own.max_turns);
        setup.inventories.player =
            Inventory::from_state(game, &own.inventory, own.equipped.as_deref())?;
        if let Self::Battle { enemy, terrain, benches, enemy_inventory, enemy_equipped, .. } = self
        {
            setup = setup.enemy(game.creature(enemy)?).terrain(game.terrain(terrain)?);
            for side in Side::BOTH {
                for name in benches.iter().flat_map(|benches| &benches[side]) {
                    setup.teams[side].push(game.creature(name)?);
                }
            }
            setup.inventories.enemy =
                Inventory::from_state(game, enemy_inventory, enemy_equipped.as_deref())?;
        }
        Ok(setup)
    }
}

impl PlayerStart {
    pub fn new(game: &Game, setup: &Setup, player: CreatureId) -> Self {
        Self {
            player: game[player].name.clone(),
            inventory: setup.inventories.player.state(game),
            equipped: equipped(game, &setup.inventories.player),
            max_turns: setup.max_turns,
        }
    }
}

fn equipped(game: &Game, inventory: &Inventory) -> Option<String> {
    inventory.equipped().map(|tool| game[tool].key.clone())
}
