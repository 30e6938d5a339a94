use mokepon_rules::game::{
    CreatureId, EffectId, Game, ItemId, SkillId, Stat, Summary, TeamPlace, TerrainId,
};
use smallvec::SmallVec;

use super::inventory::Holding;
use super::{
    Action, Battle, Benches, BySide, EffectInstance, Ending, Extras, Fighter, Interruption,
    Inventory, Parts, Phase, Round, Side, Stage,
};

/// A battle without its turn counter, turn limit and absolute time, packed for use as a key.
///
/// Within one game, two battles with equal positions go on alike until a turn limit is reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(SmallVec<[u64; 8]>);

/// The part of a position that changes most often: the player's hp and energy, then the enemy's.
#[doc(hidden)]
pub type Pools = [u16; 4];

const OTHER_STATS: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];
const ENDINGS: [Ending; 3] = [Ending::Win, Ending::Loss, Ending::Draw];

// The limits on a game leave room for an id, or a count of instances, beside a few flags.
impl Battle {
    /// This battle's position.
    #[inline]
    pub fn position(&self) -> Position {
        let mut words = SmallVec::new();
        let pools = self.pack(|word| words.push(word));
        words.push(joined(pools));
        Position(words)
    }

    /// Returns the position's pools, and gives `put` the rest of it, four numbers to a word.
    #[inline(always)]
    #[doc(hidden)]
    pub fn pack(&self, mut put: impl FnMut(u64)) -> Pools {
        let has_extras = self.extras.has(|it| {
            !(it.benches.is_empty() && it.round.is_empty() && it.enemy_inventory.is_empty())
        });
        put(joined([self.terrain.0, self.phase.code(), has_extras.into(), 0]));
        let BySide { player, enemy } = &self.fighters;
        player.pack(&mut put);
        enemy.pack(&mut put);
        if has_extras {
            self.pack_extras(&mut put);
        }
        self.inventory.put_stacks(&mut put);
        [player.hp(), player.energy(), enemy.hp(), enemy.energy()]
    }

    #[inline(never)]
    fn pack_extras(&self, put: &mut impl FnMut(u64)) {
        let Parts { benches, round, enemy_inventory } = &*self.extras;
        round.pack(put);
        let team = |side| (benches.of(side).len() << 3 | benches.places[side].index()) as u16;
        put(joined([
            team(Side::Player),
            team(Side::Enemy),
            enemy_inventory.holdings.len() as u16,
            0,
        ]));
        for member in Side::BOTH.into_iter().flat_map(|side| benches.of(side)) {
            put(joined([member.creature.0, member.hp(), member.energy(), 0]));
            if member.hp() > 0 {
                member.pack(put);
            }
        }
        enemy_inventory.put_stacks(put);
    }

    /// Takes on the position that [`pack`](Self::pack) wrote, with no turn limit. In place, since
    /// solvers do this by the million.
    #[doc(hidden)]
    pub fn unpack(&mut self, game: &Game, words: &[u64], pools: Pools) {
        let [terrain, phase, has_extras, _] = parted(words[0]);
        let (terrain, phase) = (TerrainId(terrain), Phase::of_code(phase));
        let is_new_terrain = terrain != self.terrain;
        let mut reader = Reader { game, terrain, is_new_terrain, words: words[1..].iter() };
        let [hp, energy, enemy_hp, enemy_energy] = pools;
        reader.fighter(&mut self.fighters.player, hp, energy);
        reader.fighter(&mut self.fighters.enemy, enemy_hp, enemy_energy);
        self.extras = if has_extras == 0 { Extras::default() } else { reader.extras() };
        self.inventory = reader.inventory(reader.words.len());
        (self.terrain, self.phase) = (terrain, phase);
        (self.turn, self.max_turns, self.time) = (1, u32::MAX, 0);
    }
}

#[inline(always)]
fn joined([a, b, c, d]: [u16; 4]) -> u64 {
    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
}

#[inline(always)]
fn parted(word: u64) -> [u16; 4] {
    [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16]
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
    #[inline(always)]
    fn pack(&self, put: &mut impl FnMut(u64)) {
        put(joined([self.creature.0, self.block, self.cooldown, self.instances.len() as u16]));
        let [a, b, c, d] = OTHER_STATS;
        put(joined([self.stats[a], self.stats[b], self.stats[c], self.stats[d]]));
        let half =
            |&EffectInstance { effect, amount, applier, grace, said_last }: &EffectInstance| {
                let flags = u16::from(said_last) << 2 | (applier as u16) << 1 | u16::from(grace);
                joined([effect.0 << 3 | flags, amount, 0, 0])
            };
        let (pairs, odd) = self.instances.as_chunks();
        pairs.iter().for_each(|[first, second]| put(half(first) | half(second) << 32));
        if let [last] = odd {
            put(half(last));
        }
        for pair in self.counters.0.chunks(2) {
            put(pair.iter().rfold(0, |word, &count| word << 32 | u64::from(count as u32)));
        }
    }
}

impl Inventory {
    #[inline(always)]
    fn put_stacks(&self, put: &mut impl FnMut(u64)) {
        for &Holding { item, count, wear, in_hand } in &self.holdings {
            put(joined([item.0, count, wear, in_hand.into()]));
        }
    }
}

impl Round {
    fn pack(&self, put: &mut impl FnMut(u64)) {
        let Self { waiting, has_chosen: BySide { player, enemy }, speeds } = *self;
        let waiting = match waiting {
            None | Some(Action::Item(_)) => 0,
            Some(Action::Pass) => 1,
            Some(Action::Switch(place)) => 2 + place.index() as u16,
            Some(Action::Skill(skill)) => 8 + skill.0,
        };
        put(joined([waiting, player.into(), enemy.into(), speeds.is_some().into()]));
        if let Some(BySide { player, enemy }) = speeds {
            put(u64::from(player) << 32 | u64::from(enemy));
        }
    }
}

/// Reads the parts of a position in the order in which they were packed.
struct Reader<'a> {
    game: &'a Game,
    terrain: TerrainId,
    /// Whether the fighters that are written over stood on another.
    is_new_terrain: bool,
    words: std::slice::Iter<'a, u64>,
}

impl Reader<'_> {
    #[inline(always)]
    fn word(&mut self) -> u64 {
        *self.words.next().expect("a position is whole")
    }

    #[inline(always)]
    fn fighter(&mut self, fighter: &mut Fighter, hp: u16, energy: u16) {
        let [creature, block, cooldown, instances] = parted(self.word());
        if fighter.creature != CreatureId(creature) || self.is_new_terrain {
            fighter.renew(self.game, Side::Player, CreatureId(creature), self.terrain);
        }
        // The traits that it still has are among the instances, with their own side.
        fighter.instances.clear();
        fighter.summary = Summary::default();
        (fighter.block, fighter.cooldown) = (block, cooldown);
        (fighter.stats[Stat::Hp], fighter.stats[Stat::Energy]) = (hp, energy);
        let others = OTHER_STATS.into_iter().zip(parted(self.word()));
        others.for_each(|(stat, value)| fighter.stats[stat] = value);
        let mut word = 0;
        for index in 0..instances {
            word = if index % 2 == 0 { self.word() } else { word >> 32 };
            let [flagged, amount, ..] = parted(word);
            let applier = Side::BOTH[usize::from(flagged >> 1 & 1)];
            let (grace, said_last) = (flagged & 1 == 1, flagged >> 2 & 1 == 1);
            let effect = EffectId(flagged >> 3);
            fighter.add(self.game, EffectInstance { effect, amount, applier, grace, said_last });
        }
        for pair in fighter.counters.0.chunks_mut(2) {
            let word = self.word();
            pair.iter_mut().zip([word, word >> 32]).for_each(|(count, half)| *count = half as i32);
        }
    }

    fn extras(&mut self) -> Extras {
        let (round, [player, enemy, stacks, _]) = (self.round(), parted(self.word()));
        let mut benches = Benches::default();
        for (side, team) in Side::BOTH.into_iter().zip([player, enemy]) {
            benches.places[side] = TeamPlace::at(usize::from(team & 7));
            (0..team >> 3).for_each(|_| benches.push(side, self.member(side)));
        }
        Parts { round, benches, enemy_inventory: self.inventory(stacks.into()) }.into()
    }

    fn round(&mut self) -> Round {
        let [waiting, player, enemy, has_speeds] = parted(self.word());
        let waiting = match waiting {
            0 => None,
            1 => Some(Action::Pass),
            code @ 2..8 => Some(Action::Switch(TeamPlace::at(usize::from(code) - 2))),
            code => Some(Action::Skill(SkillId(code - 8))),
        };
        let speeds = (has_speeds == 1).then(|| self.word());
        let speeds = speeds.map(|both| BySide { player: (both >> 32) as u32, enemy: both as u32 });
        Round { waiting, has_chosen: BySide { player: player == 1, enemy: enemy == 1 }, speeds }
    }

    fn member(&mut self, side: Side) -> Fighter {
        let [creature, hp, energy, _] = parted(self.word());
        let mut member = Fighter::new(self.game, side, CreatureId(creature), self.terrain);
        match hp {
            0 => member.stats[Stat::Hp] = 0,
            _ => self.fighter(&mut member, hp, energy),
        }
        member
    }

    #[inline]
    fn inventory(&mut self, stacks: usize) -> Inventory {
        let mut inventory = Inventory::EMPTY;
        for _ in 0..stacks {
            let [item, count, wear, in_hand] = parted(self.word());
            inventory.holdings.push(Holding {
                item: ItemId(item),
                count,
                wear,
                in_hand: in_hand == 1,
            });
        }
        inventory
    }
}
