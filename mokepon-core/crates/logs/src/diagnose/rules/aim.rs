//! Tests the hits and misses against the ways in which the formula is easily mixed up.

use mokepon_engine::battle::{Event, HitChance, Side};
use mokepon_rules::game::{Stat, Stats};
use mokepon_rules::prose::grouped;

use super::Fit;
use crate::diagnose::report::{Finding, FindingKind};
use crate::replay::follow::Ruleset;

pub(crate) const HIT_CHANCE: &str =
    "The hit chance is the user's accuracy² ÷ (that + the target's dodge²).";

/// How unlikely one mix-up is beforehand, and how much more than that all must gain, as logarithms.
const PRICE: f64 = 6.0;
const PROOF: f64 = 5.0;

/// One aimed skill.
struct Shot {
    battle: usize,
    side: Side,
    chance: HitChance,
    /// The user's own dodge, and the target's own accuracy.
    others: (u16, u16),
    hit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MixUp {
    TargetsAccuracy,
    OwnDodge,
    NotSquared,
    AccuracyAlone,
    Inverted,
    /// One side's stat is at its top.
    AtTop(Side, Stat),
}

/// The hits and misses of all the battles, and the mix-ups that account for them best.
pub(in crate::diagnose) struct Aim {
    shots: Vec<Shot>,
    tops: Stats,
    mix_ups: Vec<MixUp>,
    /// What the mixed-up formula gains over the rules', less its price.
    pub profit: f64,
}

impl Aim {
    pub fn new(fits: &[Fit], rules: &Ruleset) -> Self {
        let mut shots = Vec::new();
        for (battle, fit) in fits.iter().enumerate() {
            for (before, event) in fit.events() {
                let Event::Aimed { side, chance, hit } = *event else { continue };
                let stat = |side, stat| before.fighter(side).stats()[stat];
                let others = (stat(side, Stat::Dodge), stat(side.other(), Stat::Accuracy));
                shots.push(Shot { battle, side, chance, others, hit });
            }
        }
        let tops = rules.game.settings().stat_caps;
        let mut aim = Self { shots, tops, mix_ups: Vec::new(), profit: 0.0 };
        let plain = aim.likelihood(&[]);
        for mix_ups in combinations() {
            let profit = aim.likelihood(&mix_ups) - plain - PRICE * mix_ups.len() as f64;
            if profit > aim.profit.max(PROOF) {
                (aim.mix_ups, aim.profit) = (mix_ups, profit);
            }
        }
        aim
    }

    pub fn is_mixed_up(&self) -> bool {
        !self.mix_ups.is_empty()
    }

    /// The stats that are at their top for a side, whatever its creature.
    pub fn at_top(&self) -> impl Iterator<Item = (Side, Stat, u16)> {
        self.mix_ups.iter().filter_map(|&mix_up| match mix_up {
            MixUp::AtTop(side, stat) => Some((side, stat, self.tops[stat])),
            _ => None,
        })
    }

    pub fn battles(&self) -> usize {
        self.shots.chunk_by(|a, b| a.battle == b.battle).count()
    }

    /// One for each mix-up of the formula itself.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.mix_ups.iter().filter_map(|&mix_up| {
            let (cause, what) = match mix_up {
                MixUp::TargetsAccuracy => ("target's accuracy", "uses the target's accuracy, not the user's"),
                MixUp::OwnDodge => ("user's dodge", "uses the user's dodge, not the target's"),
                MixUp::NotSquared => ("not squared", "does not square accuracy and dodge"),
                MixUp::AccuracyAlone => ("accuracy alone", "is the accuracy as a percentage, and leaves dodge out"),
                MixUp::Inverted => ("inverted", "is taken for the chance to miss"),
                MixUp::AtTop(..) => return None,
            };
            let without: Vec<MixUp> = self.mix_ups.iter().copied().filter(|&other| other != mix_up).collect();
            let count = |side: Side| {
                let shots = self.shots.iter().filter(|shot| shot.side == side);
                let expected: f64 = shots.clone().map(|shot| self.chance(shot, &without)).sum();
                (side, shots.clone().filter(|shot| shot.hit).count() as u64, shots.count() as u64, expected)
            };
            let [player, enemy] = Side::BOTH.map(count);
            let gap = |(_, hits, _, expected): (Side, u64, u64, f64)| (hits as f64 - expected).abs();
            let (side, hits, shots, expected) = if gap(player) >= gap(enemy) { player } else { enemy };
            let summary = format!(
                "The hit chance {what}: the {side} hit {} times of {}, where the right formula would give about {expected:.0}.",
                grouped(hits), grouped(shots)
            );
            let finding = Finding::new(FindingKind::Rate, format!("hit chance: {cause}"), summary, self.battles());
            Some(finding.breaking(HIT_CHANCE))
        })
    }

    fn likelihood(&self, mix_ups: &[MixUp]) -> f64 {
        let of = |shot: &Shot| {
            if shot.hit { self.chance(shot, mix_ups) } else { 1.0 - self.chance(shot, mix_ups) }
        };
        self.shots.iter().map(|shot| of(shot).max(1e-4).ln()).sum()
    }

    fn chance(&self, shot: &Shot, mix_ups: &[MixUp]) -> f64 {
        let has = |mix_up| mix_ups.contains(&mix_up);
        let (user, target, Shot { chance, others, .. }) = (shot.side, shot.side.other(), shot);
        let stat = |stat, (side, value)| {
            if has(MixUp::AtTop(side, stat)) { self.tops[stat] } else { value }
        };
        let aimer =
            if has(MixUp::TargetsAccuracy) { (target, others.1) } else { (user, chance.accuracy) };
        let dodger = if has(MixUp::OwnDodge) { (user, others.0) } else { (target, chance.dodge) };
        let (accuracy, dodge) = (stat(Stat::Accuracy, aimer), stat(Stat::Dodge, dodger));
        let (aim, evasion) = (f64::from(accuracy), f64::from(dodge));
        let sight = chance.miss.complement().to_f64() * chance.skill.to_f64();
        match () {
            _ if has(MixUp::NotSquared) => sight * aim / (aim + evasion).max(1.0),
            _ if has(MixUp::AccuracyAlone) => sight * (aim / 100.0).min(1.0),
            _ if has(MixUp::Inverted) => {
                HitChance { accuracy: dodge, dodge: accuracy, ..shot.chance }.probability()
            }
            _ => HitChance { accuracy, dodge, ..shot.chance }.probability(),
        }
    }
}

fn combinations() -> impl Iterator<Item = Vec<MixUp>> {
    let forms = [None, Some(MixUp::NotSquared), Some(MixUp::AccuracyAlone), Some(MixUp::Inverted)];
    forms.into_iter().flat_map(|form| {
        Side::BOTH.into_iter().flat_map(move |side| {
            let optional = [
                MixUp::TargetsAccuracy,
                MixUp::OwnDodge,
                MixUp::AtTop(side, Stat::Accuracy),
                MixUp::AtTop(side, Stat::Dodge),
            ];
            (0..1 << optional.len()).map(move |set| {
                let chosen =
                    optional.into_iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
                chosen.map(|(_, mix_up)| mix_up).chain(form).collect()
            })
        })
    })
}
