use smallvec::SmallVec;

use super::{Battle, BySide, Ending, Fighter, Instance, Inventory, Phase, Side, Stack};
use crate::game::{CreatureId, EffectId, Game, ItemId, Stat, Stats, TerrainId};

/// A battle without its turn counter, turn limit and absolute time, packed for use as a key.
///
/// Within one game, two battles with equal positions go on alike until a turn limit is reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(SmallVec<[u16; 32]>);

const PHASES: [Phase; 5] = [
    Phase::ToAct(Side::Player),
    Phase::ToAct(Side::Enemy),
    Phase::Over(Ending::Win),
    Phase::Over(Ending::Loss),
    Phase::Over(Ending::Draw),
];

// The limits on a game leave room for an id, or a count of instances, beside a few flags.
impl Battle {
    /// This battle's position.
    pub fn position(&self) -> Position {
        let mut position = Position(SmallVec::new());
        self.pack(|words| position.0.extend_from_slice(words));
        position
    }

    /// Gives `put` the words of the position, for a solver to store end to end.
    #[inline]
    pub(crate) fn pack(&self, mut put: impl FnMut(&[u16])) {
        let phase = match self.phase {
            Phase::ToAct(side) => side as u16,
            Phase::Over(ending) => 2 + ending as u16,
        };
        put(&[self.terrain.0 << 3 | phase]);
        for fighter in [&self.fighters.player, &self.fighters.enemy] {
            let instances = fighter.effects();
            put(&[fighter.creature.0, fighter.block, fighter.cooldown, instances.len() as u16]);
            put(&Stat::ALL.map(|stat| fighter.stats[stat]));
            for &Instance { effect, amount, applier, grace } in instances {
                put(&[effect.0 << 2 | (applier as u16) << 1 | u16::from(grace), amount]);
            }
        }
        for &Stack { item, count, wear } in &self.inventory.holdings {
            put(&[item.0 << 1 | u16::from(self.inventory.equipped == Some(item)), count, wear]);
        }
    }

    /// A battle with the position that [`pack`](Self::pack) wrote, and no turn limit.
    pub(crate) fn unpack(game: &Game, words: &[u16]) -> Self {
        let (terrain, phase) = (TerrainId(words[0] >> 3), PHASES[usize::from(words[0] & 7)]);
        let mut words = words[1..].iter().copied();
        let mut next = || words.next().expect("a position is whole");
        let fighters = BySide::from_fn(|side| {
            let mut fighter = Fighter::new(game, side, CreatureId(next()), terrain);
            (fighter.block, fighter.cooldown) = (next(), next());
            let instances = next();
            fighter.stats = Stats::from_fn(|_| next());
            // The traits that it still has are among the instances.
            fighter.instances.clear();
            fighter.sweep(game, |_, _| {});
            for _ in 0..instances {
                let (flagged, amount) = (next(), next());
                let applier = Side::BOTH[usize::from(flagged >> 1 & 1)];
                let (effect, grace) = (EffectId(flagged >> 2), flagged & 1 == 1);
                fighter.add(game, Instance { effect, amount, applier, grace });
            }
            fighter
        });
        let mut inventory = Inventory::default();
        while let (Some(flagged), Some(count), Some(wear)) =
            (words.next(), words.next(), words.next())
        {
            let item = ItemId(flagged >> 1);
            inventory.holdings.push(Stack { item, count, wear });
            inventory.equipped = inventory.equipped.or((flagged & 1 == 1).then_some(item));
        }
        Self { fighters, inventory, terrain, phase, turn: 1, max_turns: u32::MAX, time: 0 }
    }
}
