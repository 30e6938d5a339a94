//! A battle as plain data.

mod check;
mod counters;

use std::collections::BTreeMap;

pub use check::StateError;
use mokepon_rules::game::{Game, SkillId, Stat, TeamPlace};
use serde::{Deserialize, Serialize};

use super::{
    Battle, BySide, EffectInstance, Fighter, Interruption, Inventory, Phase, Round, Side,
    SkillCount,
};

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
    /// The key of the tool in the player's hand.
    pub equipped: Option<String>,
    /// The enemy's items.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub enemy_inventory: Vec<StackState>,
    /// The key of the tool in the enemy's hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enemy_equipped: Option<String>,
    /// The rest of each team, if either has more than one member.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<BySide<TeamState>>,
    /// Where the turn stopped, while a replacement is picked. If it is left out, the turn is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interruption: Option<Interruption>,
    /// How far the choosing has got, in the middle of a turn of the speed clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<RoundState>,
}

/// The members of a side that are not fighting, as plain data.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TeamState {
    /// The place of the member that is fighting.
    #[serde(default)]
    pub place: TeamPlace,
    /// The others, in the order of the team. One with 0 hp has fainted.
    #[serde(default)]
    pub bench: Vec<FighterState>,
}

/// The middle of a turn of the speed clock, as plain data.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundState {
    /// The name of the action that the side not to act has chosen. It is a secret from the other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
    /// Who has made a choice, and so can use no more items.
    #[serde(default)]
    pub has_chosen: BySide<bool>,
    /// The speeds at the turn's start, if an item has been used since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speeds: Option<BySide<u32>>,
}

/// A [`Fighter`] as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FighterState {
    /// The creature's name.
    pub creature: String,
    /// Its stats now. One that is left out is as the battle began.
    #[serde(default)]
    pub stats: BTreeMap<Stat, u16>,
    /// The same for its speed and the stats that the data makes, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own_stats: BTreeMap<String, i32>,
    /// The uses that are left of its skills that have a limit, by key. One that is left out has all.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uses: BTreeMap<String, u16>,
    /// How many more of its actions each skill on cooldown is barred from, by key.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub cooling: BTreeMap<String, u16>,
    /// The key of the skill that it chose last, in a game with an effect that forces one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_skill: Option<String>,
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
pub struct StackState {
    /// The item's key.
    pub item: String,
    /// How many.
    pub count: u16,
    /// The uses that the top one has had.
    #[serde(default)]
    pub wear: u16,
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
        let counts = |fighter: &Fighter, part: fn(SkillCount) -> Option<u16>| {
            let entry =
                |&id: &SkillId| Some((game[id].key.clone(), part(fighter.count_of(game, id)?)?));
            game[fighter.creature].skills.iter().filter_map(entry).collect()
        };
        let fighter = |fighter: &Fighter| FighterState {
            creature: game[fighter.creature].name.clone(),
            stats: fighter.stats.into(),
            own_stats: (game.own_stats().zip(&fighter.counters.0))
                .map(|(stat, &value)| (game[stat].name.clone(), value))
                .collect(),
            uses: counts(fighter, |count| count.uses),
            cooling: counts(fighter, |count| Some(count.cooling).filter(|&left| left > 0)),
            last_skill: fighter.last_skill(game).map(|skill| game[skill].key.clone()),
            block: fighter.block,
            cooldown: fighter.cooldown,
            effects: fighter.instances.iter().map(effect).collect(),
        };
        let team = |side| TeamState {
            place: self.place(side),
            bench: self.extras.benches.of(side).iter().map(fighter).collect(),
        };
        let equipped = |side| Some(game[self.tool(side)?].key.clone());
        let Round { waiting, has_chosen, speeds } = self.extras.round;
        let waiting = waiting.map(|action| action.name(game).to_owned());
        BattleState {
            terrain: game[self.terrain].name.clone(),
            turn: self.turn,
            max_turns: self.max_turns,
            time: self.time,
            to_act: self.to_act(),
            fighters: BySide::from_fn(|side| fighter(&self.fighters[side])),
            inventory: self.inventory.state(game),
            equipped: equipped(Side::Player),
            enemy_inventory: self.extras.enemy_inventory.state(game),
            enemy_equipped: equipped(Side::Enemy),
            teams: self.has_teams().then(|| BySide::from_fn(team)),
            interruption: if let Phase::Replacing(_, at) = self.phase { Some(at) } else { None },
            round: (!self.extras.round.is_empty()).then_some(RoundState {
                waiting,
                has_chosen,
                speeds,
            }),
        }
    }
}
