//! Using items, wearing tools, and drops.

use super::Engine;
use super::steps::Scene;
use crate::battle::{Cause, Event, Limit, Side, Sink};
use crate::dice::Dice;
use crate::game::{ItemId, Loot};

impl<D: Dice, S: Sink> Engine<'_, D, S> {
    pub(super) fn use_item(&mut self, item: ItemId) {
        if let Some(deed) = self.game[item].deed() {
            let left = self.battle.inventory.take(item);
            self.sink.emit(Event::ItemUsed { item, left });
            self.resolve_out_of_line(deed, &Scene::new(Side::Player, Cause::Item { item }));
        } else {
            self.battle.inventory.equipped = Some(item);
            self.sink.emit(Event::Equipped { item });
        }
    }

    #[cold]
    pub(super) fn wear(&mut self, item: ItemId) {
        let Some(tool) = self.game[item].tool().filter(|_| !self.game.settings().creative) else {
            return;
        };
        let inventory = &mut self.battle.inventory;
        let wear = inventory.wear(item) + 1;
        inventory.put(item, inventory.count(item), wear);
        self.sink.emit(Event::ToolWorn { item, wear });
        if wear >= tool.uses {
            let left = inventory.take(item);
            self.traces.broken = Some(item);
            self.sink.emit(Event::ToolBroke { item, left });
        }
    }

    #[inline]
    pub(super) fn collect_drop(&mut self, tool: Option<ItemId>) {
        let Some(Loot { item, level }) = self.game[self.battle.fighters.enemy.creature].loot else {
            return;
        };
        // `None` is below every level, on either side of the comparison.
        if tool.and_then(|tool| self.game[tool].tool()).map(|tool| tool.level) >= level {
            self.sink.emit(match self.battle.inventory.add(item, 1) {
                Ok(()) => Event::Dropped { item },
                Err(_) => Event::LimitReached { limit: Limit::ItemCount },
            });
        }
    }
}
