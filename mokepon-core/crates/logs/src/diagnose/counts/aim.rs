//! Tests the hits and misses against the ways in which the formula is easily mixed up.

use mokepon_engine::battle::{BySide, Event, HitChance, Side};
use mokepon_rules::game::Stat;
use mokepon_rules::prose::grouped;

use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Rules, Survey};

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
    tops: [u16; 2],
    mix_ups: Vec<MixUp>,
    profit: f64,
}

/// What a mixed-up formula gains over the rules', less its price.
pub(in crate::diagnose) fn aim_is_off_by(surveys: &[Survey], rules: &Rules) -> f64 {
    Aim::new(surveys, rules).profit
}

impl Aim {
    pub fn new(surveys: &[Survey], rules: &Rules) -> Self {
        let mut shots = Vec::new();
        for (battle, survey) in surveys.iter().enumerate() {
            for pair in survey.history.windows(2) {
                let stats = BySide::from_fn(|side| pair[0].moment.battle.fighter(side).stats());
                shots.extend(pair[1].moment.events.iter().filter_map(|event| match *event {
                    Event::Aimed { side, chance, hit } => Some(Shot {
                        battle,
                        side,
                        chance,
                        others: (stats[side][Stat::Dodge], stats[side.other()][Stat::Accuracy]),
                        hit,
                    }),
                    _ => None,
                }));
            }
        }
        let tops = [Stat::Accuracy, Stat::Dodge].map(|stat| rules.game.settings().stat_caps[stat]);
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
            MixUp::AtTop(side, stat) => {
                Some((side, stat, self.tops[usize::from(stat == Stat::Dodge)]))
            }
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
            let rule = Some("The hit chance is the user's accuracy² ÷ (that + the target's dodge²).".to_owned());
            Some(Finding { rule, ..Finding::new(FindingKind::Rate, format!("hit chance: {cause}"), summary, self.battles()) })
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
        let (user, target) = (shot.side, shot.side.other());
        let (aimer, accuracy) = if has(MixUp::TargetsAccuracy) {
            (target, shot.others.1)
        } else {
            (user, shot.chance.accuracy)
        };
        let (dodger, dodge) =
            if has(MixUp::OwnDodge) { (user, shot.others.0) } else { (target, shot.chance.dodge) };
        let accuracy =
            if has(MixUp::AtTop(aimer, Stat::Accuracy)) { self.tops[0] } else { accuracy };
        let dodge = if has(MixUp::AtTop(dodger, Stat::Dodge)) { self.tops[1] } else { dodge };
        let (aim, evasion, sight) = (
            f64::from(accuracy),
            f64::from(dodge),
            shot.chance.miss.complement().to_f64() * shot.chance.skill.to_f64(),
        );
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
