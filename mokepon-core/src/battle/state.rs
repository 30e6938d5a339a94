//! A battle as plain data, and the checks that let such data become a battle again.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Battle, BySide, EffectInstance, Ending, Fighter, Inventory, Phase, Side};
use crate::game::{Clock, Game, Stacking, Stat, TerrainId};
use crate::limits;
use crate::text::UnknownName;

/// A battle as plain data, for saving, showing and editing. It holds names and no ids, so it
/// outlives the [`Game`] that it came from. [`Battle::from_state`] checks it.
///
/// ```
/// # use mokepon_core::*;
/// # let game = Game::classic();
/// let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(7, 0), &mut ());
/// let mut state = battle.state(&game);
/// state.fighters.enemy.stats.insert(Stat::Hp, 12);
/// state.fighters.enemy.effects.push(EffectState::new("bleeding", 2, Side::Player));
/// assert_eq!(Battle::from_state(&game, &state)?.fighter(Side::Enemy).hp(), 12);
/// # Ok::<(), StateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BattleState {
    /// The terrain's name.
    pub terrain: String,
    /// The turn being played, from 1.
    pub turn: u32,
    /// The turn after which the battle is a draw.
    pub max_turns: u32,
    /// The simulated milliseconds so far.
    #[serde(default)]
    pub time: u64,
    /// Who acts next. `None` if the battle is over.
    pub to_act: Option<Side>,
    /// The two fighters.
    pub fighters: BySide<FighterState>,
    /// The player's items, one entry for each.
    #[serde(default)]
    pub inventory: Vec<StackState>,
    /// The key of the tool in hand.
    pub equipped: Option<String>,
}

/// A [`Fighter`] as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FighterState {
    /// The creature's name.
    pub creature: String,
    /// Its stats now. One that is left out is as the battle began.
    #[serde(default)]
    pub stats: BTreeMap<Stat, u16>,
    /// Its block.
    #[serde(default)]
    pub block: u16,
    /// The milliseconds until it acts, under the cooldown clock.
    #[serde(default)]
    pub cooldown: u16,
    /// Its effects and traits, oldest first.
    #[serde(default)]
    pub effects: Vec<EffectState>,
}

/// An [`EffectInstance`] as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EffectState {
    /// The effect's key.
    pub effect: String,
    /// Its amount, which for most effects is the turns left.
    pub amount: u16,
    /// Who applied it.
    pub applier: Side,
    /// Whether it will skip its next countdown.
    #[serde(default)]
    pub grace: bool,
    /// Whether its `saysLast` has been said already, which only the cooldown clock needs to know.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub said_last: bool,
}

/// All of one item, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StackState {
    /// The item's key.
    pub item: String,
    /// How many.
    pub count: u16,
    /// The uses that the top one has had.
    #[serde(default)]
    pub wear: u16,
}

/// A state that no battle of the game could be in.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .faults.join("; "))]
#[non_exhaustive]
pub struct StateError {
    /// Every fault, each starting with the field that has it.
    pub faults: Vec<String>,
}

impl EffectState {
    /// An effect that skips no countdown.
    pub fn new(effect: impl Into<String>, amount: u16, applier: Side) -> Self {
        Self { effect: effect.into(), amount, applier, grace: false, said_last: false }
    }
}

impl StackState {
    /// Unworn items.
    pub fn new(item: impl Into<String>, count: u16) -> Self {
        Self { item: item.into(), count, wear: 0 }
    }
}

impl Inventory {
    /// The items as plain data, in battle order.
    pub fn state(&self, game: &Game) -> Vec<StackState> {
        let held = game.items_in_battle_order().iter().filter(|&&item| self.count(item) > 0);
        held.map(|&item| StackState {
            item: game[item].key.clone(),
            count: self.count(item),
            wear: self.wear(item),
        })
        .collect()
    }

    /// Checks plain data, and makes an inventory of it.
    pub fn from_state(
        game: &Game,
        stacks: &[StackState],
        equipped: Option<&str>,
    ) -> Result<Self, StateError> {
        let mut faults = StateError::default();
        let inventory = faults.inventory(game, stacks, equipped);
        faults.or(Some(inventory))
    }
}

impl Battle {
    /// This battle as plain data.
    pub fn state(&self, game: &Game) -> BattleState {
        let effect =
            |&EffectInstance { effect, amount, applier, grace, said_last }: &EffectInstance| {
                EffectState {
                    grace,
                    said_last,
                    ..EffectState::new(&game[effect].key, amount, applier)
                }
            };
        let fighter = |fighter: &Fighter| FighterState {
            creature: game[fighter.creature].name.clone(),
            stats: fighter.stats.into(),
            block: fighter.block,
            cooldown: fighter.cooldown,
            effects: fighter.instances.iter().map(effect).collect(),
        };
        BattleState {
            terrain: game[self.terrain].name.clone(),
            turn: self.turn,
            max_turns: self.max_turns,
            time: self.time,
            to_act: self.to_act(),
            fighters: BySide::from_fn(|side| fighter(&self.fighters[side])),
            inventory: self.inventory.state(game),
            equipped: self.inventory.equipped().map(|tool| game[tool].key.clone()),
        }
    }

    /// A battle in a given state, or everything that is wrong with that state.
    pub fn from_state(game: &Game, state: &BattleState) -> Result<Self, StateError> {
        let mut faults = StateError::default();
        let &BattleState { turn, max_turns, time, .. } = state;
        faults.within("max_turns", max_turns, 1..=limits::TURNS);
        faults.within("turn", turn, 1..=max_turns);
        faults.within("time", time, 0..=u64::MAX / 2);
        let inventory = faults.inventory(game, &state.inventory, state.equipped.as_deref());
        let terrain = faults.found("terrain", game.terrain(&state.terrain));
        let [player, enemy] =
            Side::BOTH.map(|side| faults.fighter(game, side, &state.fighters[side], terrain?));
        let battle = player.zip(enemy).zip(terrain).and_then(|((player, enemy), terrain)| {
            let fighters = BySide { player, enemy };
            let phase = faults.phase(state, &fighters)?;
            Some(Self { fighters, inventory, terrain, phase, turn, max_turns, time })
        });
        faults.or(battle)
    }
}

impl StateError {
    pub(crate) fn or<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| self.faults.is_empty()).ok_or(self)
    }

    pub(crate) fn add<T>(&mut self, field: &str, fault: impl Display) -> Option<T> {
        self.faults.push(format!("{field}: {fault}"));
        None
    }

    pub(crate) fn found<T>(&mut self, field: &str, lookup: Result<T, UnknownName>) -> Option<T> {
        lookup.map_or_else(|unknown| self.add(field, unknown), Some)
    }

    pub(crate) fn within<T: PartialOrd + Display>(
        &mut self,
        field: &str,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            self.add::<()>(
                field,
                format!("{value} is not from {} to {}", range.start(), range.end()),
            );
        }
    }

    fn phase(&mut self, state: &BattleState, fighters: &BySide<Fighter>) -> Option<Phase> {
        let fainted: Vec<Side> =
            Side::BOTH.into_iter().filter(|&side| fighters[side].hp() == 0).collect();
        match (state.to_act, fainted.as_slice()) {
            (Some(side), []) => Some(Phase::ToAct(side)),
            (None, []) if state.turn == state.max_turns => Some(Phase::Over(Ending::Draw)),
            (None, []) => {
                self.add("to_act", "someone must act, since both stand and turns are left")
            }
            (None, &[side]) => Some(Phase::Over(Ending::after_faint_of(side))),
            (Some(_), &[side]) => {
                self.add("to_act", format!("nobody can act, since the {side} has fainted"))
            }
            _ => self.add("fighters", "both have 0 hp, and both never faint"),
        }
    }

    fn fighter(
        &mut self,
        game: &Game,
        side: Side,
        state: &FighterState,
        terrain: TerrainId,
    ) -> Option<Fighter> {
        let field = |name: &str| format!("fighters.{side}.{name}");
        let creature = self.found(&field("creature"), game.creature(&state.creature))?;
        let mut fighter = Fighter::new(game, side, creature, terrain);
        for (&stat, &value) in &state.stats {
            let lowest = if stat == Stat::Hp { 0 } else { stat.lowest() };
            self.within(&field(stat.name()), value, lowest..=fighter.max(game, stat));
            fighter.stats[stat] = value;
        }
        let longest = match game.settings().clock {
            Clock::Turns => 0,
            Clock::Cooldown => game[creature].interval,
        };
        self.within(&field("cooldown"), state.cooldown, 0..=longest);
        self.within(&field("block"), state.block, 0..=limits::AMOUNT);
        self.within(&field("effects.length"), state.effects.len(), 0..=limits::INSTANCES);
        (fighter.cooldown, fighter.block) = (state.cooldown, state.block);
        fighter.instances.clear();
        for &EffectState { ref effect, amount, applier, grace, said_last } in
            state.effects.iter().take(limits::INSTANCES)
        {
            self.within(&field("effects.amount"), amount, 1..=limits::AMOUNT);
            let Some(effect) = self.found(&field("effects"), game.effect(effect)) else { continue };
            let repeated = fighter.instances.iter().any(|earlier| earlier.effect == effect);
            if repeated && game[effect].stacking != Stacking::Separate {
                self.add::<()>(
                    &field("effects"),
                    format!("{} has only one instance", game[effect].name),
                );
            }
            fighter.instances.push(EffectInstance { effect, amount, applier, grace, said_last });
        }
        fighter.summarise(game);
        Some(fighter)
    }

    fn inventory(
        &mut self,
        game: &Game,
        stacks: &[StackState],
        equipped: Option<&str>,
    ) -> Inventory {
        let mut inventory = Inventory::default();
        for stack in stacks {
            let Some(item) = self.found("inventory", game.item(&stack.item)) else { continue };
            self.within(
                "inventory.wear",
                stack.wear,
                0..=game[item].tool().map_or(0, |tool| tool.uses - 1),
            );
            if inventory.count(item) > 0 {
                self.add::<()>("inventory", format!("{} is listed twice", game[item].name));
            }
            self.within("inventory.count", stack.count, 0..=limits::ITEM_COUNT);
            if stack.count > 0 {
                inventory.put(item, stack.count, stack.wear);
            }
        }
        inventory.equipped =
            equipped.and_then(|name| match self.found("equipped", game.item(name))? {
                item if game[item].tool().is_some() && inventory.count(item) > 0 => Some(item),
                item => self
                    .add("equipped", format!("{} is not a tool in the inventory", game[item].name)),
            });
        inventory
    }
}
