//! Faults that no one line shows: rolls that come up too often or too seldom.

use std::fmt;

use mokepon_engine::battle::{Event, Side};
use mokepon_rules::game::{Fraction, Game, SkillId, Stat};
use mokepon_rules::sorted::Map;

use super::checked::CheckedBattle;
use super::follow::KnownBattle;

/// Counts hits and the enemy's choices over many logs, against what the rules expect.
#[derive(Clone, Debug, Default)]
pub struct Rates(Map<Trial, Count>);

/// Something that happened significantly more or less often than the rules expect.
#[derive(Clone, Debug, PartialEq)]
pub struct Stray {
    /// What was counted, such as `hits by the enemy`.
    pub what: String,
    /// How often it could have happened.
    pub trials: u64,
    /// How often it did.
    pub observed: u64,
    /// How often the rules expect it.
    pub expected: f64,
    /// The difference in standard deviations.
    pub sigmas: f64,
}

/// Hits are counted in several groups, because errors in opposite directions cancel in the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trial {
    HitBy(Side),
    HitByMoreAccurate(bool),
    HitWithMissChance,
    EnemyPicks(SkillId),
}

#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct Count {
    pub trials: f64,
    pub observed: f64,
    pub expected: f64,
    pub variance: f64,
}

impl Count {
    #[inline]
    pub fn add(&mut self, chance: f64, happened: bool) {
        self.trials += 1.0;
        self.observed += f64::from(happened);
        self.expected += chance;
        self.variance += chance * (1.0 - chance);
    }
}

impl Rates {
    /// With some twenty counts, honest logs pass this about one run in a thousand.
    const SIGMAS: f64 = 4.0;
    /// Below this variance a count is too far from normal for its deviation to mean much.
    const LEAST_VARIANCE: f64 = 10.0;

    /// Counts a battle, up to the first line that breaks a rule.
    pub fn add(&mut self, game: &Game, checked: &CheckedBattle) {
        // The log may stop before the last roll of its last action shows.
        let known = checked.history.len().saturating_sub(checked.last_told.is_some().into());
        for pair in checked.history[..known].windows(2) {
            let (before, action) = (&pair[0].0, &pair[1].0);
            action.events.iter().for_each(|event| self.add_event(game, &before.battle, event));
        }
    }

    /// `before` is the battle before the event's action.
    fn add_event(&mut self, game: &Game, before: &KnownBattle, event: &Event) {
        match *event {
            Event::Aimed { side, chance, hit } => {
                let more_accurate =
                    chance.accuracy > before.fighter(side.other()).stats()[Stat::Accuracy];
                let by_stats =
                    chance.formula.is_none().then_some(Trial::HitByMoreAccurate(more_accurate));
                let blinded = (chance.miss != Fraction::ZERO).then_some(Trial::HitWithMissChance);
                for trial in [Some(Trial::HitBy(side)), by_stats, blinded].into_iter().flatten() {
                    self.0.entry(trial).add(chance.probability(), hit);
                }
            }
            Event::SkillUsed { side: Side::Enemy, skill: used, .. }
            | Event::Stopped { side: Side::Enemy, skill: used, .. } => {
                let usable = before.peers(game, Side::Enemy, used);
                let share = 1.0 / usable.len() as f64;
                for skill in usable {
                    self.0.entry(Trial::EnemyPicks(skill)).add(share, skill == used);
                }
            }
            _ => {}
        }
    }

    /// The counts that are at least four standard deviations from what the rules expect.
    pub fn strays(&self, game: &Game) -> Vec<Stray> {
        let stray = |&(trial, Count { trials, observed, expected, variance }): &(Trial, Count)| {
            let sigmas = (observed - expected) / variance.sqrt();
            let (trials, observed) = (trials as u64, observed as u64);
            let what = match trial {
                Trial::HitBy(side) => format!("hits by the {side}"),
                Trial::HitByMoreAccurate(true) => "hits by the more accurate fighter".to_owned(),
                Trial::HitByMoreAccurate(false) => "hits by the less accurate fighter".to_owned(),
                Trial::HitWithMissChance => "hits under a miss chance".to_owned(),
                Trial::EnemyPicks(skill) => format!("the enemy's choices of {}", game[skill].name),
            };
            let strays = variance >= Self::LEAST_VARIANCE && sigmas.abs() >= Self::SIGMAS;
            strays.then_some(Stray { what, trials, observed, expected, sigmas })
        };
        self.0.iter().filter_map(stray).collect()
    }
}

impl fmt::Display for Stray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, trials, observed, expected, sigmas, .. } = self;
        write!(
            f,
            "{what}: {observed} of {trials}, where the rules expect about {expected:.0} ({sigmas:+.1} standard deviations)"
        )
    }
}
