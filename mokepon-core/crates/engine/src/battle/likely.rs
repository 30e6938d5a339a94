//! The likely ways that actions can go, for a bot that cannot afford them all.

use mokepon_rules::game::{CreatureId, Game, SkillId, Stat, TerrainId};

use super::outcomes::WalkingDice;
use super::{Action, Battle, BySide, Lineup};

impl Battle {
    /// Takes some legal actions in a row in `scratch`, and shows `visit` each likely outcome, with its
    /// probability and its work. The probabilities add up to 1.
    #[inline]
    #[doc(hidden)]
    pub fn visit_likely(
        &self,
        game: &Game,
        actions: &[Action],
        forks: u32,
        scratch: &mut Self,
        mut visit: impl FnMut(f32, &Self, u32),
    ) {
        each_likely(forks, |dice| {
            scratch.clone_from(self);
            let act = |&action: &Action| {
                scratch.to_act().map_or(0, |side| scratch.act_one_way(game, side, action, dice))
            };
            let work = actions.iter().map(act).sum();
            visit(dice.probability as f32, scratch, work);
        });
    }

    /// Two fresh creatures with no items, for the first to [`spar`](Self::spar) with the second.
    #[doc(hidden)]
    pub fn ring(game: &Game, [player, enemy]: [CreatureId; 2], terrain: TerrainId) -> Self {
        Self::lined_up(game, &Lineup::pair(BySide { player, enemy }, terrain), 1)
    }

    /// Has the player use a skill with just the energy for it, if it can have that much. `visit` is
    /// shown each likely outcome: its probability, the hp that it took and the energy that it spent.
    #[doc(hidden)]
    pub fn spar(&self, game: &Game, skill: SkillId, mut visit: impl FnMut(f32, u16, i32)) {
        let mut start = self.clone();
        let energy = game[skill].cost.try_into().unwrap_or(0);
        if energy > start.fighters.player.energy() {
            return;
        }
        start.fighters.player.stats[Stat::Energy] = energy;
        each_likely(4, |dice| {
            let mut battle = start.clone();
            battle.perform_one_way(game, Action::Skill(skill), dice);
            let BySide { player, enemy } = &battle.fighters;
            let spent = i32::from(energy) - i32::from(player.energy());
            visit(dice.probability as f32, start.fighters.enemy.hp() - enemy.hp(), spent);
        });
    }
}

#[inline(always)]
fn each_likely(forks: u32, mut play: impl FnMut(&mut WalkingDice)) {
    let mut dice = WalkingDice::new(false);
    dice.most_forks = Some(forks);
    loop {
        play(&mut dice);
        if !dice.advance() {
            return;
        }
    }
}
