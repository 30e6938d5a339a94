//! An adventure as plain data, and the checks that let such data become an adventure again.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::{Battle, BattleState, Inventory, StackState, StateError};
use mokepon_engine::dice::SeededDice;
use mokepon_rules::game::{Direction, Game, Point};
use mokepon_rules::limits;
use mokepon_rules::text::as_string;
use serde::{Deserialize, Serialize};

use super::{Activity, Adventure, Conclusion, Fight, NoMap};

/// An adventure as plain data, with the position of its dice. It holds names and no ids, so it
/// outlives the [`Game`] that it came from. [`Adventure::from_state`] checks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdventureState {
    /// The seed.
    #[serde(with = "as_string")]
    pub seed: u64,
    /// The name of the player's creature.
    pub player: String,
    /// Where the player stands.
    pub position: Point,
    /// The player's items. A battle in progress has them too, and its own are the ones read.
    pub inventory: Vec<StackState>,
    /// The key of the tool in hand.
    pub equipped: Option<String>,
    /// The turn after which a battle is a draw.
    pub max_turns: u32,
    /// How often a marker has been entered.
    pub encounters: u32,
    /// The markers that are gone, one for each fight won.
    pub beaten: BTreeSet<Point>,
    /// The boxes that have been collected.
    pub opened: BTreeSet<Point>,
    /// What the player is doing.
    pub stage: StageState,
}

/// What the player of an adventure is doing. `from` is the tile that running leads back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum StageState {
    /// Free to step.
    Walking,
    /// About to fight the named enemy, or run.
    Facing { from: Point, enemy: String },
    /// In a battle.
    Fighting { from: Point, battle: Box<BattleState>, dice: Box<SeededDice> },
    /// Nothing any more.
    Over { conclusion: Conclusion },
}

impl Adventure {
    /// This adventure as plain data.
    pub fn state(&self, game: &Game) -> AdventureState {
        let stage = match self.stage {
            Activity::Walking => StageState::Walking,
            Activity::Facing { from, enemy } => {
                StageState::Facing { from, enemy: game[enemy].name.clone() }
            }
            Activity::Fighting(ref fight) => StageState::Fighting {
                from: fight.from,
                battle: fight.battle.state(game).into(),
                dice: fight.dice.clone().into(),
            },
            Activity::Over(conclusion) => StageState::Over { conclusion },
        };
        AdventureState {
            seed: self.seed,
            player: game[self.player].name.clone(),
            position: self.position,
            inventory: self.inventory().state(game),
            equipped: self.inventory().equipped().map(|tool| game[tool].key.clone()),
            max_turns: self.max_turns,
            encounters: self.encounters,
            beaten: self.beaten.clone(),
            opened: self.opened.clone(),
            stage,
        }
    }

    /// An adventure in a given state, or what is wrong with that state.
    pub fn from_state(game: &Game, state: &AdventureState) -> Result<Self, StateError> {
        let map = game.map().ok_or_else(|| StateError { faults: vec![NoMap.to_string()] })?;
        let &AdventureState { seed, position, max_turns, encounters, .. } = state;
        let inventory = match state.stage {
            StageState::Fighting { .. } => Inventory::default(),
            _ => Inventory::from_state(game, &state.inventory, state.equipped.as_deref())?,
        };
        let mut faults = StateError::default();
        faults.within("max_turns", max_turns, 1..=limits::TURNS);
        if map.terrain(position).is_none() {
            faults.add::<()>("position", format!("nobody can stand at {position}"));
        }
        let beaten = placed(&mut faults, "beaten", &state.beaten, &map.markers);
        let opened = placed(&mut faults, "opened", &state.opened, &map.boxes);
        if let StageState::Facing { from, .. } | StageState::Fighting { from, .. } = state.stage {
            if !Direction::ALL.iter().any(|&way| map.step(position, way) == Some(from)) {
                faults.add::<()>("stage.from", format!("{from} is not a step from {position}"));
            }
            if !map.markers.contains_key(&position) || beaten.contains(&position) {
                faults.add::<()>("stage", format!("there is no marker at {position}"));
            }
        }
        let player = faults.found("player", game.creature(&state.player));
        let adventure = player.zip(stage(&mut faults, game, state)).map(|(player, stage)| Self {
            seed,
            player,
            position,
            inventory,
            max_turns,
            encounters,
            beaten,
            opened,
            stage,
        });
        faults.or(adventure)
    }
}

fn placed<T>(
    faults: &mut StateError,
    field: &str,
    points: &BTreeSet<Point>,
    on_map: &BTreeMap<Point, T>,
) -> BTreeSet<Point> {
    for stray in points.iter().filter(|at| !on_map.contains_key(at)) {
        faults.add::<()>(field, format!("the map has no such thing at {stray}"));
    }
    points.clone()
}

fn stage(faults: &mut StateError, game: &Game, state: &AdventureState) -> Option<Activity> {
    Some(match state.stage {
        StageState::Walking => Activity::Walking,
        StageState::Facing { from, ref enemy } => {
            Activity::Facing { from, enemy: faults.found("stage.enemy", game.creature(enemy))? }
        }
        StageState::Fighting { from, ref battle, ref dice } => {
            let battle = match Battle::from_state(game, battle) {
                Ok(battle) if battle.has_teams() => {
                    return faults
                        .add("stage.battle", "an adventure's battles are one against one");
                }
                Ok(battle) if battle.ending().is_none() => battle,
                Ok(_) => return faults.add("stage.battle", "it is over"),
                Err(error) => return faults.add("stage.battle", error),
            };
            Activity::Fighting(Box::new(Fight { from, battle, dice: SeededDice::clone(dice) }))
        }
        StageState::Over { conclusion } => Activity::Over(conclusion),
    })
}
