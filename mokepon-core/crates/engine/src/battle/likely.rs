//! The likely ways that actions can go, for a bot that cannot afford them all.

use mokepon_rules::game::{CreatureId, Game, SkillId, Stat, TerrainId};

use super::outcomes::WalkingDice;
use super::{Action, Battle, BySide, Engine, Lineup, Side};
use crate::dice::{Dice, Roll};

/// A sequence of rolls that is less likely than this is not split any further.
const LEAST_TO_SPLIT: f64 = 0.2;

/// Follows a chance both ways while that is worth it, and after that the likelier way. Of a range
/// it takes the middle.
struct CoarseDice {
    walk: WalkingDice,
    forks_left: u32,
}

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
            let act = |&action: &Action| scratch.act_coarsely(game, action, dice);
            let work = actions.iter().map(act).sum();
            visit(dice.walk.probability as f32, scratch, work);
        });
    }

    #[inline(never)]
    fn act_coarsely(&mut self, game: &Game, action: Action, dice: &mut CoarseDice) -> u32 {
        self.to_act().map_or(0, |side| self.act_and_weigh(game, side, action, dice))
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
            _ = Engine::new(game, &mut battle, dice, &mut ())
                .perform_out_of_line(Side::Player, Action::Skill(skill));
            let BySide { player, enemy } = &battle.fighters;
            let spent = i32::from(energy) - i32::from(player.energy());
            visit(dice.walk.probability as f32, start.fighters.enemy.hp() - enemy.hp(), spent);
        });
    }
}

#[inline(always)]
fn each_likely(forks: u32, mut play: impl FnMut(&mut CoarseDice)) {
    let mut dice = CoarseDice { walk: WalkingDice::new(false), forks_left: forks };
    loop {
        play(&mut dice);
        dice.forks_left = forks;
        if !dice.walk.advance() {
            return;
        }
    }
}

impl Dice for CoarseDice {
    #[inline]
    fn one_of(&mut self, n: u32, _: Roll) -> u32 {
        n / 2
    }

    #[inline]
    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        if a == 0 || a == b || self.forks_left == 0 || self.walk.probability < LEAST_TO_SPLIT {
            return a >= b - a;
        }
        self.forks_left -= 1;
        self.walk.chance(a, b, roll)
    }
}
