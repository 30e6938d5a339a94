use smallvec::SmallVec;

use super::{Battle, BySide, EffectInstance, Ending, Fighter, Inventory, ItemStack, Phase, Side};
use crate::game::{CreatureId, EffectId, Game, ItemId, Stat, TerrainId};

/// A battle without its turn counter, turn limit and absolute time, packed for use as a key.
///
/// Within one game, two battles with equal positions go on alike until a turn limit is reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(SmallVec<[u16; 32]>);

/// The part of a position that changes most often: the player's hp and energy, then the enemy's.
pub(crate) type Pools = [u16; 4];

const OTHER_STATS: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];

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
        let mut words = SmallVec::new();
        let pools = self.pack(|more| words.extend_from_slice(more));
        words.extend_from_slice(&pools);
        Position(words)
    }

    /// Returns the position's pools, and gives `put` the rest of it.
    #[inline]
    pub(crate) fn pack(&self, mut put: impl FnMut(&[u16])) -> Pools {
        let phase = match self.phase {
            Phase::ToAct(side) => side as u16,
            Phase::Over(ending) => 2 + ending as u16,
        };
        put(&[self.terrain.0 << 3 | phase]);
        let BySide { player, enemy } = &self.fighters;
        for fighter in [player, enemy] {
            let instances = fighter.effects();
            put(&[fighter.creature.0, fighter.block, fighter.cooldown, instances.len() as u16]);
            let [a, b, c, d] = OTHER_STATS;
            put(&[fighter.stats[a], fighter.stats[b], fighter.stats[c], fighter.stats[d]]);
            for &EffectInstance { effect, amount, applier, grace, said_last } in instances {
                let flags = u16::from(said_last) << 2 | (applier as u16) << 1 | u16::from(grace);
                put(&[effect.0 << 3 | flags, amount]);
            }
        }
        for &ItemStack { item, count, wear } in &self.inventory.holdings {
            put(&[item.0 << 1 | u16::from(self.inventory.equipped == Some(item)), count, wear]);
        }
        [player.hp(), player.energy(), enemy.hp(), enemy.energy()]
    }

    /// A battle with the position that [`pack`](Self::pack) wrote, and no turn limit.
    pub(crate) fn unpack(game: &Game, words: &[u16], pools: Pools) -> Self {
        let (terrain, phase) = (TerrainId(words[0] >> 3), PHASES[usize::from(words[0] & 7)]);
        let mut words = words[1..].iter().copied();
        let mut next = || words.next().expect("a position is whole");
        let fighters = BySide::from_fn(|side| {
            let mut fighter = Fighter::new(game, side, CreatureId(next()), terrain);
            (fighter.block, fighter.cooldown) = (next(), next());
            let instances = next();
            fighter.stats[Stat::Hp] = pools[2 * side as usize];
            fighter.stats[Stat::Energy] = pools[2 * side as usize + 1];
            OTHER_STATS.into_iter().for_each(|stat| fighter.stats[stat] = next());
            // The traits that it still has are among the instances.
            fighter.instances.clear();
            fighter.sweep(game, |_, _| {});
            for _ in 0..instances {
                let (flagged, amount) = (next(), next());
                let applier = Side::BOTH[usize::from(flagged >> 1 & 1)];
                let (grace, said_last) = (flagged & 1 == 1, flagged >> 2 & 1 == 1);
                let effect = EffectId(flagged >> 3);
                fighter.add(game, EffectInstance { effect, amount, applier, grace, said_last });
            }
            fighter
        });
        let mut inventory = Inventory::default();
        while let (Some(flagged), Some(count), Some(wear)) =
            (words.next(), words.next(), words.next())
        {
            let item = ItemId(flagged >> 1);
            inventory.holdings.push(ItemStack { item, count, wear });
            inventory.equipped = inventory.equipped.or((flagged & 1 == 1).then_some(item));
        }
        Self { fighters, inventory, terrain, phase, turn: 1, max_turns: u32::MAX, time: 0 }
    }
}
