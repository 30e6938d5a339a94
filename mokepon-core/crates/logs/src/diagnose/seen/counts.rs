//! How far hits, picks and rolls are from their chances.

use std::collections::BTreeMap;

use super::checks::{Check, Kind, Outcome};
use super::context::{Choice, Context};
use crate::diagnose::rules::RuleSearch;

/// Luck alone gives a count this much surprise less than once in 100,000 times, and a diagnosis
/// looks at some hundreds of counts.
pub(super) const STRAY: f64 = 10.0;
/// What a rival gains by being free to pick its circumstance and its rate, as a logarithm.
const FITTED: f64 = 3.0;
/// Battles with the same dice stay in step for about so many turns.
pub(in crate::diagnose) const IN_STEP: u32 = 4;
/// Where dice repeat, each check adds at least this much surprise. Faults that grow with the turns
/// add less than half of it.
const SURPRISE_A_CHECK: f64 = 0.04;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub trials: f64,
    pub observed: f64,
    pub expected: f64,
}

impl Count {
    pub fn of<'c>(checks: impl IntoIterator<Item = &'c Check>) -> Self {
        checks.into_iter().fold(Self::default(), Self::with)
    }

    fn with(self, check: &Check) -> Self {
        let Outcome::Drawn { chance, happened, .. } = check.outcome else { return self };
        let Self { trials, observed, expected } = self;
        Self {
            trials: trials + 1.0,
            observed: observed + f64::from(happened),
            expected: expected + chance,
        }
    }

    /// The logarithm of how much likelier the count is at its own rate than at the rules'.
    pub fn surprise(self) -> f64 {
        let part = |observed: f64, expected: f64| match observed {
            0.0 => 0.0,
            _ => observed * (observed / expected.max(f64::EPSILON)).ln(),
        };
        part(self.observed, self.expected)
            + part(self.trials - self.observed, self.trials - self.expected)
    }
}

pub(super) fn by_context<'c>(
    checks: impl IntoIterator<Item = &'c Check>,
) -> BTreeMap<Context, Count> {
    let mut counts = BTreeMap::<Context, Count>::new();
    for check in checks {
        for &context in &check.contexts {
            let count = counts.entry(context).or_default();
            *count = count.with(check);
        }
    }
    counts
}

/// What is gained by taking some checks to have another rate in one circumstance, or hits to go by
/// the stats in another way.
pub(in crate::diagnose) fn best_shift(
    checks: &[Check],
    kind: Kind,
    is_rival: impl Fn(Context) -> bool,
) -> f64 {
    let of_kind = || checks.iter().filter(|check| check.kind == kind);
    let shot = |check: &Check| match check.outcome {
        Outcome::Drawn { chance, happened, rests_on_stats: true } => Some((chance, happened)),
        Outcome::Drawn { .. } | Outcome::Right | Outcome::Wrong(..) => None,
    };
    let by_stats = || of_kind().filter(|check| shot(check).is_some());
    let reshaped = at_two_rates(by_stats().filter_map(shot)) - likelihood(by_stats(), kind);
    let counts = by_context(of_kind()).into_iter().filter(|&(context, _)| is_rival(context));
    counts.map(|(_, it)| it.surprise() - FITTED).fold(reshaped.max(0.0), f64::max)
}

/// The logarithm of the chance of some shots if the stats matter in some other way, or not at all:
/// those that the rules favour have one rate, and the rest another.
pub(in crate::diagnose) fn at_two_rates(shots: impl Iterator<Item = (f64, bool)>) -> f64 {
    let mut counts = [[0.0_f64; 2]; 2];
    shots.for_each(|(chance, hit)| counts[usize::from(chance >= 0.5)][usize::from(hit)] += 1.0);
    let of_half =
        |half: [f64; 2]| half.map(|it| it * (it.max(1.0) / (half[0] + half[1]).max(1.0)).ln());
    counts.into_iter().flat_map(of_half).sum()
}

/// The logarithm of the chance that the checks of one kind went as they did.
pub(in crate::diagnose) fn likelihood<'c>(
    checks: impl Iterator<Item = &'c Check>,
    kind: Kind,
) -> f64 {
    let chance = |check: &Check| match check.outcome {
        Outcome::Drawn { chance, happened: true, .. } => chance,
        // Of the checks of one pick or one roll, just one happens.
        Outcome::Drawn { chance, .. } if kind == Kind::Hit => 1.0 - chance,
        _ => 1.0,
    };
    checks.filter(|check| check.kind == kind).map(|check| chance(check).ln()).sum()
}

/// Whether what is drawn in the first turns depends on the turn far more than on luck.
pub(in crate::diagnose) fn dice_repeat(search: &RuleSearch) -> bool {
    let checks = search.checks();
    [Kind::Hit, Kind::Pick, Kind::Roll].into_iter().any(|kind| {
        let mut draws = BTreeMap::<_, BTreeMap<u32, Vec<&Check>>>::new();
        for check in checks.iter().flatten().filter(|it| it.kind == kind && it.turn <= IN_STEP) {
            let drawn = check.contexts.iter().find_map(|context| match *context {
                Context::Choice(Choice::Place(place), _) => Some(place),
                Context::Face(face) => Some(face.into()),
                _ => None,
            });
            draws
                .entry((check.side, drawn))
                .or_default()
                .entry(check.turn)
                .or_default()
                .push(check);
        }
        let (mut excess, mut trials) = (0.0, 0.0);
        for turns in draws.values() {
            let all = Count::of(turns.values().flatten().copied());
            let apart: f64 =
                turns.values().map(|it| Count::of(it.iter().copied()).surprise()).sum();
            // Luck alone adds a half for each count, and somewhat more for a small one.
            excess += apart - all.surprise() - 0.6 * (turns.len() - 1) as f64;
            trials += all.trials;
        }
        excess > STRAY.max(SURPRISE_A_CHECK * trials)
    })
}
