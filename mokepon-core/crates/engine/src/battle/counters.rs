//! What a fighter keeps count of in a game that needs it: its own stats, its last skill, and each
//! skill's uses and cooldown. They lie in one list, in that order, which other games leave empty.

use mokepon_rules::game::{AnyStat, Game, Holder, Hooks, Id, SkillId, StatId, TerrainId};
use mokepon_rules::limits;

use super::{Battle, Fighter};

/// A skill that a fighter keeps count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkillCount {
    /// The uses that are left, if they are limited.
    pub uses: Option<u16>,
    /// How many more of its user's actions it is barred from.
    pub cooling: u16,
}

/// The list. An empty one is never handed to `memcpy` or `memcmp`, which are slowest with none.
#[derive(Debug, Default, Eq)]
pub(super) struct Counters(pub Box<[i32]>);

impl Clone for Counters {
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.0.is_empty() { Self::default() } else { Self(self.0.clone()) }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        if self.0.len() | source.0.len() != 0 {
            self.0.clone_from(&source.0);
        }
    }
}

impl PartialEq for Counters {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().eq(&other.0)
    }
}

impl Fighter {
    #[doc(hidden)]
    pub fn counters(&self) -> &[i32] {
        &self.counters.0
    }

    #[cold]
    pub(super) fn start_counters(&mut self, game: &Game, terrain: TerrainId) {
        let stats = game.own_stats().map(|stat| game.first_value(self.creature, stat, terrain));
        let skills = game[self.creature].skills.iter().map(|&it| game[it].uses.unwrap_or(0).into());
        self.counters.0 = stats.chain([0]).chain(skills).collect();
    }

    /// A stat beyond the six as it is now, before the effects that multiply it.
    #[inline]
    pub fn own_stat(&self, game: &Game, stat: StatId) -> i32 {
        match self.counters.0.get(stat.index()) {
            Some(&value) => value,
            None => game[self.creature].own_stats[stat.index()],
        }
    }

    /// The skill that it chose last, if the game has an effect that forces one.
    pub fn last_skill(&self, game: &Game) -> Option<SkillId> {
        let number = *self.counters.0.get(game.own_stats().len())?;
        (number > 0).then(|| SkillId::at(number as usize - 1))
    }

    pub(super) fn set_last_skill(&mut self, game: &Game, skill: Option<SkillId>) {
        if game.hooks.contains(Hooks::FORCES) {
            self.counters.0[game.own_stats().len()] = skill.map_or(0, |it| it.index() as i32 + 1);
        }
    }

    /// What is left of a skill, if it is one of its own with `uses` or a `cooldown`.
    #[inline(always)]
    pub fn count_of(&self, game: &Game, skill: SkillId) -> Option<SkillCount> {
        let both = self.counters.0[self.place_of(game, skill)?] as u32;
        Some(SkillCount {
            uses: game[skill].uses.map(|_| both as u16),
            cooling: (both >> 16) as u16,
        })
    }

    pub(super) fn change_count(
        &mut self,
        game: &Game,
        skill: SkillId,
        change: impl FnOnce(&mut SkillCount),
    ) {
        if let Some((place, mut count)) = self.place_of(game, skill).zip(self.count_of(game, skill))
        {
            change(&mut count);
            self.counters.0[place] =
                (u32::from(count.cooling) << 16 | u32::from(count.uses.unwrap_or(0))) as i32;
        }
    }

    #[inline]
    fn place_of(&self, game: &Game, skill: SkillId) -> Option<usize> {
        let known = game[skill].is_counted().then_some(&game[self.creature].skills)?;
        Some(game.own_stats().len() + 1 + known.iter().position(|&it| it == skill)?)
    }

    /// Counts one of its actions against every cooldown.
    #[inline]
    pub(super) fn cool_down(&mut self, game: &Game) {
        if game.hooks.contains(Hooks::COOLDOWNS) {
            let counts = &mut self.counters.0[game.own_stats().len() + 1..];
            counts
                .iter_mut()
                .filter(|it| **it as u32 >> 16 > 0)
                .for_each(|it| *it = it.wrapping_sub(1 << 16));
        }
    }

    /// Takes from `fighting` the counts that outlast a switch.
    pub(super) fn keep_counters(&mut self, game: &Game, fighting: &Self) {
        let stats = game.own_stats().len();
        for (place, (own, &its)) in self.counters.0.iter_mut().zip(&fighting.counters.0).enumerate()
        {
            let stat = (place < stats).then(|| &game[StatId::at(place)]);
            if stat.map_or(place > stats, |it| {
                it.holder == Holder::Fighter && !it.ways.resets_on_switch
            }) {
                *own = its;
            }
        }
    }

    /// Takes over the stats and effects that are a side's or the field's.
    pub(super) fn inherit(&mut self, game: &Game, leaver: &Self) {
        for stat in game.made_stats().filter(|&it| game[it].holder != Holder::Fighter) {
            self.counters.0[stat.index()] = leaver.counters.0[stat.index()];
        }
        for &instance in
            leaver.live_instances().filter(|it| game[it.effect].holder != Holder::Fighter)
        {
            if self.instances.len() < limits::INSTANCES {
                self.add(game, instance);
            }
        }
    }

    /// Any stat as it is now, before the effects that multiply it.
    #[inline(always)]
    pub(super) fn current(&self, game: &Game, stat: AnyStat, skill: Option<SkillId>) -> i32 {
        match stat {
            AnyStat::Classic(stat) => self.stats[stat].into(),
            AnyStat::Own(stat) => self.own_stat(game, stat),
            AnyStat::Uses => skill.and_then(|it| self.uses_left(game, it)).unwrap_or(0).into(),
        }
    }

    #[inline(never)]
    pub(super) fn uses_left(&self, game: &Game, skill: SkillId) -> Option<u16> {
        self.count_of(game, skill)?.uses
    }
}

impl Battle {
    /// The most that a member's stat beyond the six can be in this battle.
    #[inline]
    pub fn own_max(&self, game: &Game, member: &Fighter, stat: StatId) -> i32 {
        match game[stat].is_pool {
            true => game.first_value(member.creature, stat, self.terrain),
            false => game[stat].max,
        }
    }

    /// The bottom and the top of any stat's range.
    #[inline(always)]
    pub(super) fn range(
        &self,
        game: &Game,
        member: &Fighter,
        stat: AnyStat,
        skill: Option<SkillId>,
    ) -> [i32; 2] {
        match stat {
            AnyStat::Classic(stat) => [stat.lowest(), member.max(game, stat)].map(i32::from),
            AnyStat::Own(stat) => [game[stat].min, self.own_max(game, member, stat)],
            AnyStat::Uses => [0, skill.and_then(|it| game[it].uses).unwrap_or(0).into()],
        }
    }
}
