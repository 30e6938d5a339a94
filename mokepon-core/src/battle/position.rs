use smallvec::SmallVec;

use super::{Battle, Phase};
use crate::game::Stat;

/// A battle without its turn counter, turn limit and absolute time, packed for use as a key.
///
/// Within one game, two battles with equal positions go on alike until a turn limit is reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(SmallVec<[u8; 40]>);

impl Battle {
    /// This battle's position.
    pub fn position(&self) -> Position {
        let mut position = Position(SmallVec::new());
        position.push(match self.phase {
            Phase::ToAct(side) => side as u32,
            Phase::Over(ending) => 2 + ending as u32,
        });
        position.push(self.terrain.0.into());
        for fighter in [&self.fighters.player, &self.fighters.enemy] {
            let stats = Stat::ALL.map(|stat| fighter.stats[stat]);
            for number in
                stats.into_iter().chain([fighter.creature.0, fighter.block, fighter.cooldown])
            {
                position.push(number.into());
            }
            position.push(fighter.instances.len() as u32);
            for instance in &fighter.instances {
                let flags = (instance.applier as u32) << 1 | u32::from(instance.grace);
                position.push(u32::from(instance.effect.0) << 2 | flags);
                position.push(instance.amount.into());
            }
        }
        for stack in &self.inventory.holdings {
            let in_hand = self.inventory.equipped == Some(stack.item);
            position.push(u32::from(stack.item.0) << 1 | u32::from(in_hand));
            position.push(stack.count.into());
            position.push(stack.wear.into());
        }
        position
    }
}

impl Position {
    /// Seven bits a byte, so that the usual small numbers take one.
    #[inline]
    fn push(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }
}
