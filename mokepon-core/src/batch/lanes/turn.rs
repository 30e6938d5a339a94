//! One turn in every lane at once.

use fearless_simd::prelude::*;

use super::numbers::{Modified, Rules, packed};
use super::rules::{DEAREST, MOST_EFFECTS, RAISABLE};
use crate::battle::BySide;
use crate::game::{Stat, Stats};
use crate::limits;

/// One side's fighter in each lane.
pub(super) struct Fighters<S: Simd> {
    stats: [S::i32s; Stat::ALL.len()],
    max_energy: S::i32s,
    timers: [S::i32s; MOST_EFFECTS],
    skills: [[S::i32s; 4]; limits::LIST / 4],
}

/// Returns the lanes that the player won and lost in this turn. A lane plays the whole turn even
/// after a faint, and the first faint counts.
#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    rules: &Rules,
    BySide { player, enemy }: &mut BySide<Fighters<S>>,
    &[choice, roll, enemy_choice, enemy_roll]: &[S::u32s; 4],
) -> (S::mask32s, S::mask32s) {
    player.act(simd, rules, enemy, choice, roll);
    let mut win = enemy.has_fainted();
    enemy.act(simd, rules, player, enemy_choice, enemy_roll);
    let mut loss = !win & player.has_fainted();
    enemy.bleed(simd, rules, player);
    win |= !loss & enemy.has_fainted();
    player.bleed(simd, rules, enemy);
    loss |= !win & player.has_fainted();
    enemy.count_down(rules);
    player.count_down(rules);
    (win, loss)
}

impl<S: Simd> Fighters<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let one = S::i32s::splat(simd, 1);
        Self { stats: [one; _], max_energy: one, timers: [one; _], skills: [[one; _]; _] }
    }

    #[inline(always)]
    pub fn seat(&mut self, lane: usize, stats: Stats, skills: &[[i32; 4]]) {
        for stat in Stat::ALL {
            self.stats[stat as usize][lane] = stats[stat].into();
        }
        self.max_energy[lane] = stats[Stat::Energy].into();
        for (slots, four) in self.skills.iter_mut().zip(skills) {
            // Opaque, or the compiler turns these stores into a scatter, which is slower.
            let slots = std::hint::black_box(slots);
            slots.iter_mut().zip(four).for_each(|(slot, &skill)| slot[lane] = skill);
        }
    }

    #[inline(always)]
    pub fn clear_effects(&mut self, rules: &Rules, lanes: S::mask32s) {
        for timer in &mut self.timers[..rules.timers.len()] {
            *timer = only::<S>(!lanes, *timer);
        }
    }

    #[inline(always)]
    fn stat(&self, stat: Stat) -> S::i32s {
        self.stats[stat as usize]
    }

    #[inline(always)]
    fn has_fainted(&self) -> S::mask32s {
        self.stat(Stat::Hp).simd_le(0)
    }

    #[inline(always)]
    fn act(&mut self, simd: S, rules: &Rules, target: &mut Self, choice: S::u32s, roll: S::u32s) {
        let skill = self.choose(simd, rules, choice);
        let energy = self.stat(Stat::Energy) - (skill >> packed::COST_SHIFT);
        self.stats[Stat::Energy as usize] = energy.min(self.max_energy);

        let aim = self.stat(Stat::Accuracy) * self.stat(Stat::Accuracy);
        let evasion = target.stat(Stat::Dodge) * target.stat(Stat::Dodge);
        let hits = one_of::<S>(roll, (aim + evasion) * rules.sight.usual)
            .simd_lt(aim * self.modified(simd, &rules.sight));
        let lands = hits | (skill & packed::AIMED).simd_eq(0);
        let strikes = lands & (skill & packed::RAISES).simd_eq(0);
        let damage = self.damage(simd, rules, target, (skill & packed::POWER).to_float());
        target.stats[Stat::Hp as usize] -= only::<S>(strikes, damage);

        let aimed_at = skill & packed::TARGET;
        for (index, (timer, rule)) in target.timers.iter_mut().zip(&rules.timers).enumerate() {
            let sum = (*timer & rule.kept) + rule.added;
            let applied = if rule.has_bits { sum } else { sum.min(i32::from(limits::AMOUNT)) };
            *timer =
                (lands & aimed_at.simd_eq(packed::effect_target(index))).select(applied, *timer);
        }
        let raise = (skill >> 8 & 0xff) + one_of::<S>(roll, skill & 0xff);
        for (index, stat) in RAISABLE.into_iter().enumerate() {
            let raised = (self.stat(stat) + raise).min(i32::from(rules.caps[stat]));
            self.stats[stat as usize] =
                aimed_at.simd_eq(packed::stat_target(index)).select(raised, self.stat(stat));
        }
    }

    /// The random policy's skill, or 0, which costs and does nothing, for a pass.
    #[inline(always)]
    fn choose(&self, simd: S, rules: &Rules, choice: S::u32s) -> S::i32s {
        let skills = &self.skills[..rules.fours];
        let too_dear = (self.stat(Stat::Energy).min(DEAREST) + 1) << packed::COST_SHIFT;
        let zero = S::i32s::splat(simd, 0);
        let mut affordable = zero;
        for four in skills {
            for skill in four {
                affordable = skill.simd_lt(too_dear).select(affordable + 1, affordable);
            }
        }
        let pick = one_of::<S>(choice, affordable);
        let (mut chosen, mut before) = (zero, zero);
        for four in skills {
            for &skill in four {
                let can = skill.simd_lt(too_dear);
                chosen = (can & before.simd_eq(pick)).select(skill, chosen);
                before = can.select(before + 1, before);
            }
        }
        chosen
    }

    #[inline(always)]
    fn modified(&self, simd: S, number: &Modified) -> S::i32s {
        let mut value = S::i32s::splat(simd, number.usual);
        for &(timer, instead) in &number.by_timer {
            value = self.timers[timer].simd_eq(0).select(value, S::i32s::splat(simd, instead));
        }
        value
    }

    #[inline(always)]
    fn damage(&self, simd: S, rules: &Rules, target: &Self, power: S::f32s) -> S::i32s {
        let force: S::f32s =
            (self.stat(Stat::Strength) * self.modified(simd, &rules.multiplier)).to_float();
        let defence: S::f32s = target.stat(Stat::Defence).to_float();
        (force * power / (defence * rules.divisor)).to_int()
    }

    #[inline(always)]
    fn bleed(&mut self, simd: S, rules: &Rules, applier: &Self) {
        for &(index, power) in &rules.bleeds {
            let timer = self.timers[index];
            let instances =
                if rules.timers[index].has_bits { timer.count_ones() } else { timer.min(1) };
            // No more than the highest hp, so that many instances cannot overflow.
            let each = applier
                .damage(simd, rules, self, S::f32s::splat(simd, power))
                .min(i32::from(limits::AMOUNT));
            self.stats[Stat::Hp as usize] -= instances * each;
        }
    }

    #[inline(always)]
    fn count_down(&mut self, rules: &Rules) {
        for (timer, rule) in self.timers.iter_mut().zip(&rules.timers) {
            *timer = if rule.has_bits { *timer >> 1 } else { (*timer - 1).max(0) };
        }
    }
}

#[inline(always)]
fn only<S: Simd>(lanes: S::mask32s, value: S::i32s) -> S::i32s {
    lanes.select(value, S::i32s::splat(value.token(), 0))
}

/// The seed contract's `(word × n) >> 32`, for the even lanes and the odd ones.
#[inline(always)]
fn one_of<S: Simd>(word: S::u32s, n: S::i32s) -> S::i32s {
    const LOW: u64 = 0xffff_ffff;
    let (word, n): (S::u64s, S::u64s) = (word.bitcast(), n.bitcast());
    (((word & LOW) * (n & LOW)) >> 32 | ((word >> 32) * (n >> 32)) & !LOW).bitcast()
}
