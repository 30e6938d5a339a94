use smallvec::SmallVec;

use super::inventory::Holding;
use super::{
    Action, Battle, Benches, BySide, EffectInstance, Ending, Extras, Fighter, Interruption,
    Inventory, Parts, Phase, Round, Side, Stage,
};
use crate::game::{CreatureId, EffectId, Game, ItemId, SkillId, Stat, TeamPlace, TerrainId};

/// A battle without its turn counter, turn limit and absolute time, packed for use as a key.
///
/// Within one game, two battles with equal positions go on alike until a turn limit is reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(SmallVec<[u16; 32]>);

/// The part of a position that changes most often: the player's hp and energy, then the enemy's.
pub(crate) type Pools = [u16; 4];

const OTHER_STATS: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];
const ENDINGS: [Ending; 3] = [Ending::Win, Ending::Loss, Ending::Draw];

/// In the first word, above the terrain and the phase: whether the extras follow the fighters.
const HAS_EXTRAS: u16 = 1 << 15;
const PHASE_BITS: u16 = 5;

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
        let has_extras = self.extras.has(|it| {
            !(it.benches.is_empty() && it.round.is_empty() && it.enemy_inventory.is_empty())
        });
        put(&[if has_extras { HAS_EXTRAS } else { 0 }
            | self.terrain.0 << PHASE_BITS
            | self.phase.code()]);
        let BySide { player, enemy } = &self.fighters;
        player.pack(&mut put);
        enemy.pack(&mut put);
        if has_extras {
            self.pack_extras(&mut put);
        }
        self.inventory.put_stacks(&mut put);
        [player.hp(), player.energy(), enemy.hp(), enemy.energy()]
    }

    fn pack_extras(&self, put: &mut impl FnMut(&[u16])) {
        self.extras.round.pack(put);
        for side in Side::BOTH {
            let bench = self.extras.benches.of(side);
            put(&[(bench.len() << 3 | self.place(side).index()) as u16]);
            for member in bench {
                put(&[member.hp()]);
                if member.hp() == 0 {
                    put(&[member.creature.0]);
                } else {
                    put(&[member.energy()]);
                    member.pack(put);
                }
            }
        }
        put(&[self.extras.enemy_inventory.holdings.len() as u16]);
        self.extras.enemy_inventory.put_stacks(put);
    }

    /// A battle with the position that [`pack`](Self::pack) wrote, and no turn limit.
    pub(crate) fn unpack(game: &Game, words: &[u16], pools: Pools) -> Self {
        let terrain = TerrainId((words[0] & !HAS_EXTRAS) >> PHASE_BITS);
        let mut reader = Reader { game, terrain, words: words[1..].iter() };
        let pools_of = |side: Side| [pools[2 * side as usize], pools[2 * side as usize + 1]];
        let fighters = BySide::from_fn(|side| reader.fighter(side, pools_of(side)));
        let extras = if words[0] & HAS_EXTRAS == 0 { Extras::default() } else { reader.extras() };
        let inventory = reader.inventory(reader.words.len() / 3);
        let phase = Phase::of_code(words[0] % (1 << PHASE_BITS));
        Self { fighters, inventory, extras, terrain, phase, turn: 1, max_turns: u32::MAX, time: 0 }
    }
}

impl Phase {
    #[inline]
    fn code(self) -> u16 {
        match self {
            Self::ToAct(side) => side as u16,
            Self::Over(ending) => 2 + ending as u16,
            Self::Replacing(side, Interruption { stage, actor }) => {
                8 + ((stage as u16) << 2 | (actor as u16) << 1 | side as u16)
            }
        }
    }

    fn of_code(code: u16) -> Self {
        match usize::from(code) {
            code @ 0..2 => Self::ToAct(Side::BOTH[code]),
            code @ 2..8 => Self::Over(ENDINGS[code - 2]),
            code => {
                let (stage, actor) = (Stage::ALL[(code - 8) >> 2], Side::BOTH[code >> 1 & 1]);
                Self::Replacing(Side::BOTH[code & 1], Interruption { stage, actor })
            }
        }
    }
}

impl Fighter {
    /// All but its hp and its energy.
    #[inline]
    fn pack(&self, put: &mut impl FnMut(&[u16])) {
        put(&[self.creature.0, self.block, self.cooldown, self.instances.len() as u16]);
        let [a, b, c, d] = OTHER_STATS;
        put(&[self.stats[a], self.stats[b], self.stats[c], self.stats[d]]);
        for &EffectInstance { effect, amount, applier, grace, said_last } in &self.instances {
            let flags = u16::from(said_last) << 2 | (applier as u16) << 1 | u16::from(grace);
            put(&[effect.0 << 3 | flags, amount]);
        }
    }
}

impl Inventory {
    #[inline]
    fn put_stacks(&self, put: &mut impl FnMut(&[u16])) {
        for &Holding { item, count, wear, in_hand } in &self.holdings {
            put(&[item.0 << 1 | u16::from(in_hand), count, wear]);
        }
    }
}

impl Round {
    fn pack(&self, put: &mut impl FnMut(&[u16])) {
        let Self { waiting, has_chosen: BySide { player, enemy }, speeds } = *self;
        let waiting = match waiting {
            None | Some(Action::Item(_)) => 0,
            Some(Action::Pass) => 1,
            Some(Action::Switch(place)) => 2 + place.index() as u16,
            Some(Action::Skill(skill)) => 8 + skill.0,
        };
        let flags = u16::from(speeds.is_some()) << 2 | u16::from(enemy) << 1 | u16::from(player);
        put(&[waiting << 3 | flags]);
        for speed in speeds.into_iter().flat_map(|speeds| [speeds.player, speeds.enemy]) {
            put(&[(speed >> 16) as u16, speed as u16]);
        }
    }
}

/// Reads the parts of a position in the order in which they were packed.
struct Reader<'a> {
    game: &'a Game,
    terrain: TerrainId,
    words: std::slice::Iter<'a, u16>,
}

impl Reader<'_> {
    #[inline]
    fn next(&mut self) -> u16 {
        *self.words.next().expect("a position is whole")
    }

    #[inline]
    fn newcomer(&mut self, side: Side) -> Fighter {
        Fighter::new(self.game, side, CreatureId(self.next()), self.terrain)
    }

    #[inline]
    fn fighter(&mut self, side: Side, [hp, energy]: [u16; 2]) -> Fighter {
        let mut fighter = self.newcomer(side);
        (fighter.block, fighter.cooldown) = (self.next(), self.next());
        let instances = self.next();
        (fighter.stats[Stat::Hp], fighter.stats[Stat::Energy]) = (hp, energy);
        OTHER_STATS.into_iter().for_each(|stat| fighter.stats[stat] = self.next());
        // The traits that it still has are among the instances.
        fighter.instances.clear();
        fighter.sweep(self.game, |_, _| {});
        for _ in 0..instances {
            let (flagged, amount) = (self.next(), self.next());
            let applier = Side::BOTH[usize::from(flagged >> 1 & 1)];
            let (grace, said_last) = (flagged & 1 == 1, flagged >> 2 & 1 == 1);
            let effect = EffectId(flagged >> 3);
            fighter.add(self.game, EffectInstance { effect, amount, applier, grace, said_last });
        }
        fighter
    }

    fn extras(&mut self) -> Extras {
        let (round, benches, stacks) = (self.round(), self.benches(), self.next());
        Parts { round, benches, enemy_inventory: self.inventory(stacks.into()) }.into()
    }

    fn round(&mut self) -> Round {
        let word = self.next();
        let waiting = match word >> 3 {
            0 => None,
            1 => Some(Action::Pass),
            code @ 2..8 => Some(Action::Switch(TeamPlace::at(usize::from(code) - 2))),
            code => Some(Action::Skill(SkillId(code - 8))),
        };
        let speed = |_| u32::from(self.next()) << 16 | u32::from(self.next());
        let speeds = (word >> 2 & 1 == 1).then(|| BySide::from_fn(speed));
        Round { waiting, has_chosen: BySide::from_fn(|side| word >> side as u16 & 1 == 1), speeds }
    }

    fn benches(&mut self) -> Benches {
        let mut benches = Benches::default();
        for side in Side::BOTH {
            let word = self.next();
            benches.places[side] = TeamPlace::at(usize::from(word & 7));
            for _ in 0..word >> 3 {
                let hp = self.next();
                let mut member = if hp == 0 {
                    self.newcomer(side)
                } else {
                    let energy = self.next();
                    self.fighter(side, [hp, energy])
                };
                member.stats[Stat::Hp] = hp;
                benches.push(side, member);
            }
        }
        benches
    }

    #[inline]
    fn inventory(&mut self, stacks: usize) -> Inventory {
        let mut inventory = Inventory::default();
        for _ in 0..stacks {
            let (flagged, count, wear) = (self.next(), self.next(), self.next());
            let (item, in_hand) = (ItemId(flagged >> 1), flagged & 1 == 1);
            inventory.holdings.push(Holding { item, count, wear, in_hand });
        }
        inventory
    }
}

#[cfg(test)]
mod tests {
    use crate::{Battle, Dice, Loader, Roll, SeededDice, Setup, bundled};

    #[test]
    fn a_position_unpacks_to_the_battle_that_it_came_from() {
        for clock in ["turns", "cooldown", "speed"] {
            let clock = format!("battle.clock={clock}");
            let changes = [
                &clock,
                "battle.teamSize=3",
                "battle.enemyItems=true",
                "effect.bleeding.staysOnBench=true",
            ];
            let game = changes
                .into_iter()
                .fold(Loader::new(bundled::GEAR), Loader::set)
                .load()
                .unwrap()
                .game;
            let mut setup = Setup::default();
            game.items().for_each(|item| setup.enemy_inventory.add(item, 1).unwrap());
            for seed in 0..20 {
                let mut dice = SeededDice::new(seed, 0);
                let mut battle = Battle::start(&game, &setup, &mut dice, &mut ());
                while battle.ending().is_none() && battle.turn() < 100 {
                    let legal: Vec<_> = battle.legal_actions(&game).collect();
                    let action = legal[dice.one_of(legal.len() as u32, Roll::Other) as usize];
                    battle.act(&game, action, &mut dice, &mut ()).unwrap();
                    let mut words = Vec::new();
                    let pools = battle.pack(|more| words.extend_from_slice(more));
                    let Battle { turn, max_turns, time, .. } = battle;
                    assert_eq!(
                        Battle { turn, max_turns, time, ..Battle::unpack(&game, &words, pools) },
                        battle
                    );
                }
            }
        }
    }
}
