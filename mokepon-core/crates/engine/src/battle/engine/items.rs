//! Using items, wearing tools, and drops.

use mokepon_rules::game::{ItemId, Loot};

use super::Engine;
use super::scene::Scene;
use crate::battle::{Cause, Event, Limit, Side, Sink, Stage};
use crate::dice::Dice;

impl<D: Dice + ?Sized, S: Sink + ?Sized, const HOOKS: u32> Engine<'_, D, S, HOOKS> {
    #[inline(never)]
    pub(super) fn use_item(&mut self, side: Side, item: ItemId) {
        self.open_round_to_item();
        if let Some(deed) = self.game[item].deed() {
            let left = self.battle.inventory_mut(side).take(item);
            self.sink.emit(Event::ItemUsed { side, item, left });
            self.resolve(deed, &Scene::new(side, Cause::Item { item }));
            self.interrupt(Stage::Item, side);
        } else {
            self.battle.inventory_mut(side).equip(item);
            self.sink.emit(Event::Equipped { side, item });
        }
    }

    #[cold]
    pub(super) fn wear(&mut self, side: Side, item: ItemId) {
        let Some(tool) = self.game[item].tool().filter(|_| !self.game.settings().creative) else {
            return;
        };
        let inventory = self.battle.inventory_mut(side);
        let wear = inventory.wear(item) + 1;
        inventory.put(item, inventory.count(item), wear);
        self.sink.emit(Event::ToolWorn { side, item, wear });
        if wear >= tool.uses {
            let left = inventory.take(item);
            if side == Side::Player {
                self.traces.broken = Some(item);
            }
            self.sink.emit(Event::ToolBroke { side, item, left });
        }
    }

    /// Gives the player what the enemy's fainted fighter leaves.
    #[inline]
    pub(super) fn collect_drop(&mut self) {
        let Some(Loot { item, level }) = self.game[self.battle.fighters.enemy.creature].loot else {
            return;
        };
        let inventory = &mut self.battle.inventory;
        let tool = self.traces.broken.or(inventory.equipped());
        // `None` is below every level, on either side of the comparison.
        if tool.and_then(|tool| self.game[tool].tool()).map(|tool| tool.level) >= level {
            self.sink.emit(match inventory.add(item, 1) {
                Ok(()) => Event::Dropped { item },
                Err(_) => Event::LimitReached { limit: Limit::ItemCount },
            });
        }
    }
}
