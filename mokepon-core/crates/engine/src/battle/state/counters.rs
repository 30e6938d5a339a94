//! The checks on what a fighter keeps count of.

use mokepon_rules::game::{Game, Holder, Hooks, OwnStat, TerrainId};

use super::{FighterState, StateError};
use crate::battle::{BySide, Fighter};

impl StateError {
    pub(super) fn counters(
        &mut self,
        game: &Game,
        path: &str,
        state: &FighterState,
        fighter: &mut Fighter,
        terrain: TerrainId,
    ) {
        let field = |name: &str| format!("{path}.{name}");
        for (name, &value) in &state.own_stats {
            let Some(stat) = self.found(&field("own_stats"), game.own_stat(name)) else { continue };
            let (OwnStat { min, max, is_pool, .. }, first) =
                (&game[stat], game.first_value(fighter.creature, stat, terrain));
            let range = match fighter.counters.0.get_mut(stat.index()) {
                Some(counter) => {
                    *counter = value;
                    *min..=if *is_pool { first } else { *max }
                }
                // Nothing in this game changes it.
                None => first..=first,
            };
            self.within(&field(&format!("own_stats.{name}")), value, range);
        }
        let uses = state.uses.iter().map(|entry| ("uses", entry));
        for (kind, (name, &number)) in
            uses.chain(state.cooling.iter().map(|entry| ("cooling", entry)))
        {
            let Some(skill) = self.found(&field(kind), game.skill(name)) else { continue };
            let most = if kind == "uses" { game[skill].uses } else { Some(game[skill].cooldown) };
            let Some(most) = most.filter(|_| fighter.count_of(game, skill).is_some()) else {
                self.add::<()>(
                    &field(kind),
                    format!("{} keeps no such count of {name}", state.creature),
                );
                continue;
            };
            self.within(&field(&format!("{kind}.{name}")), number, 0..=most);
            fighter.change_count(game, skill, |count| match kind {
                "uses" => count.uses = Some(number),
                _ => count.cooling = number,
            });
        }
        if let Some(name) = &state.last_skill {
            let skill = self.found(&field("last_skill"), game.skill(name));
            fighter.set_last_skill(game, skill);
            if !game.hooks.contains(Hooks::FORCES) {
                self.add::<()>(&field("last_skill"), "no effect of this game forces a skill");
            }
        }
    }

    /// Each fighter holds its own copy of a stat that is the field's.
    pub(super) fn field(&mut self, game: &Game, BySide { player, enemy }: &BySide<Fighter>) {
        for stat in game.made_stats().filter(|&it| game[it].holder == Holder::Field) {
            if player.own_stat(game, stat) != enemy.own_stat(game, stat) {
                let fault =
                    format!("{} is the field's, so both must have the same", game[stat].name);
                self.add::<()>("fighters", fault);
            }
        }
    }
}
