//! The checks that let plain data become a battle again.

use std::fmt::Display;
use std::ops::RangeInclusive;

use mokepon_rules::game::{Clock, Game, Stacking, Stat, TerrainId};
use mokepon_rules::limits;
use mokepon_rules::text::UnknownName;

use super::{BattleState, EffectState, FighterState, RoundState, StackState};
use crate::battle::{
    Battle, Benches, BySide, EffectInstance, Ending, Fighter, Interruption, Inventory, Parts,
    Phase, Round, Side, Stage,
};

/// A state that no battle of the game could be in.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .faults.join("; "))]
pub struct StateError {
    /// Every fault, each starting with the field that has it.
    pub faults: Vec<String>,
}

impl Inventory {
    /// Checks plain data, and makes an inventory of it.
    pub fn from_state(
        game: &Game,
        stacks: &[StackState],
        equipped: Option<&str>,
    ) -> Result<Self, StateError> {
        let mut faults = StateError::default();
        let inventory = faults.inventory(game, Side::Player, stacks, equipped);
        faults.or(Some(inventory))
    }
}

impl Battle {
    /// A battle in a given state, or everything that is wrong with that state.
    pub fn from_state(game: &Game, state: &BattleState) -> Result<Self, StateError> {
        let mut faults = StateError::default();
        let battle = faults.battle(game, state);
        faults.or(battle)
    }
}

impl StateError {
    #[doc(hidden)]
    pub fn or<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| self.faults.is_empty()).ok_or(self)
    }

    #[doc(hidden)]
    pub fn add<T>(&mut self, field: &str, fault: impl Display) -> Option<T> {
        self.faults.push(format!("{field}: {fault}"));
        None
    }

    #[doc(hidden)]
    pub fn found<T>(&mut self, field: &str, lookup: Result<T, UnknownName>) -> Option<T> {
        lookup.map_or_else(|unknown| self.add(field, unknown), Some)
    }

    #[doc(hidden)]
    pub fn within<T: PartialOrd + Display>(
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

    fn battle(&mut self, game: &Game, state: &BattleState) -> Option<Battle> {
        let &BattleState { turn, max_turns, time, .. } = state;
        self.within("max_turns", max_turns, 1..=limits::TURNS);
        self.within("turn", turn, 1..=max_turns);
        self.within("time", time, 0..=u64::MAX / 2);
        let BySide { player: inventory, enemy: enemy_inventory } = BySide::from_fn(|side| {
            let (stacks, equipped) = match side {
                Side::Player => (&state.inventory, &state.equipped),
                Side::Enemy => (&state.enemy_inventory, &state.enemy_equipped),
            };
            self.inventory(game, side, stacks, equipped.as_deref())
        });
        let terrain = self.found("terrain", game.terrain(&state.terrain))?;
        let [player, enemy] = Side::BOTH.map(|side| {
            self.fighter(game, (side, &format!("fighters.{side}")), &state.fighters[side], terrain)
        });
        let benches = self.benches(game, state, terrain)?;
        let mut battle = Battle {
            fighters: BySide { player: player?, enemy: enemy? },
            inventory,
            extras: Parts { benches, enemy_inventory, round: Round::EMPTY }.into(),
            terrain,
            phase: Phase::ToAct(Side::Player),
            turn,
            max_turns,
            time,
        };
        self.field(game, &battle.fighters);
        battle.phase = self.phase(game, state, &battle)?;
        if let Some(round) = &state.round {
            battle.extras.round = self.round(game, round, &battle)?;
        }
        Some(battle)
    }

    fn benches(&mut self, game: &Game, state: &BattleState, terrain: TerrainId) -> Option<Benches> {
        let (mut benches, faults) = (Benches::default(), self.faults.len());
        for (side, team) in
            state.teams.iter().flat_map(|it| Side::BOTH.map(|side| (side, &it[side])))
        {
            let path = format!("teams.{side}.bench");
            self.within(&format!("{path}.length"), team.bench.len(), 0..=limits::TEAM - 1);
            self.within(
                &format!("teams.{side}.place"),
                team.place.number(),
                1..=team.bench.len() + 1,
            );
            benches.places[side] = team.place;
            for (index, state) in team.bench.iter().enumerate().take(limits::TEAM - 1) {
                let path = format!("{path}.{index}");
                let Some(member) = self.fighter(game, (side, &path), state, terrain) else {
                    continue;
                };
                let benched = member.benched(game, side, terrain);
                if member.hp() > 0 && member != benched {
                    let kept = "its hp, its energy and other stats that a switch leaves, its traits and the effects with `staysOnBench`";
                    self.add::<()>(&path, format!("a member on the bench keeps only {kept}"));
                }
                benches.push(side, benched);
            }
        }
        (self.faults.len() == faults).then_some(benches)
    }

    fn phase(&mut self, game: &Game, state: &BattleState, battle: &Battle) -> Option<Phase> {
        let fainted: Vec<Side> =
            Side::BOTH.into_iter().filter(|&side| battle.fighters[side].hp() == 0).collect();
        let phase = match (state.to_act, fainted.as_slice()) {
            (Some(side), []) => Phase::ToAct(side),
            (None, []) if state.turn == state.max_turns || game.has_draw_step() => {
                Phase::Over(Ending::Draw)
            }
            (None, []) => {
                self.add("to_act", "someone must act, since both stand and turns are left")?
            }
            (to_act, &[side]) if battle.reserves(side).next().is_some() => {
                if to_act != Some(side) {
                    self.add("to_act", format!("the {side} must pick a replacement"))?
                }
                Phase::Replacing(side, self.interruption(game, state.interruption)?)
            }
            (None, &[side]) => Phase::Over(Ending::after_faint_of(side)),
            (Some(_), &[side]) => {
                self.add("to_act", format!("nobody can act, since the {side} has fainted"))?
            }
            _ if !game.is_elaborate() => {
                self.add("fighters", "both have 0 hp, and both never faint")?
            }
            (to_act, _) => match (to_act, battle.after_faints()) {
                (None, Err(ending)) => Phase::Over(ending),
                (Some(side), Ok(due)) if side == due => {
                    Phase::Replacing(side, self.interruption(game, state.interruption)?)
                }
                (_, Ok(due)) => self.add("to_act", format!("the {due} must pick a replacement"))?,
                (_, Err(_)) => self.add("to_act", "nobody can act, since both have fainted")?,
            },
        };
        if state.interruption.is_some() && !matches!(phase, Phase::Replacing(..)) {
            self.add("interruption", "no replacement is being picked")?
        }
        Some(phase)
    }

    fn interruption(&mut self, game: &Game, given: Option<Interruption>) -> Option<Interruption> {
        let at = given.unwrap_or(Interruption::new(Stage::TurnEnd, Side::Enemy));
        match (game.settings().clock, at.stage, at.actor) {
            (Clock::Turns | Clock::Speed, Stage::Cooldown, _) => {
                self.add("interruption.stage", "this game has no cooldowns")
            }
            (Clock::Turns, Stage::TurnEnd, Side::Player) => {
                self.add("interruption.actor", "a turn ends after the enemy's action")
            }
            _ => Some(at),
        }
    }

    fn round(&mut self, game: &Game, state: &RoundState, battle: &Battle) -> Option<Round> {
        let &RoundState { has_chosen, speeds, .. } = state;
        let is_open = match battle.phase {
            Phase::Replacing(_, at) => at.stage == Stage::Item && state.waiting.is_none(),
            Phase::ToAct(_) => true,
            Phase::Over(_) => state.waiting.is_none(),
        };
        if game.settings().clock != Clock::Speed || !is_open {
            self.add("round", "nobody is choosing under the speed clock")?
        }
        let Some((name, side)) = state.waiting.as_ref().zip(battle.to_act().map(Side::other))
        else {
            return Some(Round { waiting: None, has_chosen, speeds });
        };
        // The waiting choice must be one that the other side could make.
        let mut before = Battle { phase: Phase::ToAct(side), ..battle.clone() };
        before.extras.round.has_chosen[side] = true;
        let action = match before.forced_pass_named(game, name) {
            Some(pass) => pass,
            None => self.found("round.waiting", before.action_named(game, side, name))?,
        };
        if let Err(refusal) = before.check(game, action) {
            self.add("round.waiting", refusal)?
        }
        let has_chosen = BySide::from_fn(|of| has_chosen[of] || of == side);
        Some(Round { waiting: Some(action), has_chosen, speeds })
    }

    fn fighter(
        &mut self,
        game: &Game,
        (side, path): (Side, &str),
        state: &FighterState,
        terrain: TerrainId,
    ) -> Option<Fighter> {
        let field = |name: &str| format!("{path}.{name}");
        let creature = self.found(&field("creature"), game.creature(&state.creature))?;
        let mut fighter = Fighter::new(game, side, creature, terrain);
        for (&stat, &value) in &state.stats {
            let lowest = if stat == Stat::Hp { 0 } else { stat.lowest() };
            self.within(&field(stat.name()), value, lowest..=fighter.max(game, stat));
            fighter.stats[stat] = value;
        }
        self.counters(game, path, state, &mut fighter, terrain);
        let longest = match game.settings().clock {
            Clock::Turns | Clock::Speed => 0,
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
        side: Side,
        stacks: &[StackState],
        equipped: Option<&str>,
    ) -> Inventory {
        let whose = BySide { player: "", enemy: "enemy_" }[side];
        let field = |name: &str| format!("{whose}{name}");
        let mut inventory = Inventory::default();
        for stack in stacks {
            let Some(item) = self.found(&field("inventory"), game.item(&stack.item)) else {
                continue;
            };
            self.within(
                &field("inventory.wear"),
                stack.wear,
                0..=game[item].tool().map_or(0, |tool| tool.uses - 1),
            );
            if inventory.count(item) > 0 {
                self.add::<()>(&field("inventory"), format!("{} is listed twice", game[item].name));
            }
            self.within(&field("inventory.count"), stack.count, 0..=limits::ITEM_COUNT);
            if stack.count > 0 {
                inventory.put(item, stack.count, stack.wear);
            }
        }
        let tool =
            equipped.and_then(|name| match self.found(&field("equipped"), game.item(name))? {
                item if game[item].tool().is_some() && inventory.count(item) > 0 => Some(item),
                item => self.add(
                    &field("equipped"),
                    format!("{} is not a tool in the inventory", game[item].name),
                ),
            });
        tool.into_iter().for_each(|tool| inventory.equip(tool));
        inventory
    }
}
