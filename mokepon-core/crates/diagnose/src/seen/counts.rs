//! How far hits, picks and rolls are from their chances.

use mokepon_replay::Count;
use mokepon_rules::sorted::{Map, groups, sorted};

use super::context::Choice;
use super::{Check, Context, Kind};
use crate::rules::{RuleSearch, Subject};

/// Luck alone gives a count this much surprise less than once in 100,000 times, and a diagnosis
/// looks at some hundreds of counts.
pub(super) const STRAY: f64 = 10.0;
/// What a rival gains by being free to pick its circumstance and its rate, as a logarithm.
const FITTED: f64 = 3.0;
/// Battles with the same dice stay in step for about so many turns.
pub(crate) const IN_STEP: u32 = 4;
/// Where dice repeat, each check adds at least this much surprise. Faults that grow with the turns
/// add less than half of it.
const SURPRISE_A_CHECK: f64 = 0.04;

/// The logarithm of how much likelier a count is at its own rate than at the rules'.
pub(super) fn surprise(Count { trials, observed, expected, .. }: Count) -> f64 {
    let part = |observed: f64, expected: f64| match observed {
        0.0 => 0.0,
        _ => observed * (observed / expected.max(f64::EPSILON)).ln(),
    };
    part(observed, expected) + part(trials - observed, trials - expected)
}

pub(super) fn count_of<'c>(checks: impl IntoIterator<Item = &'c Check>) -> Count {
    let mut count = Count::default();
    checks.into_iter().filter_map(Check::odds).for_each(|it| count.add(it.0, it.1));
    count
}

/// The surprise of the checks in each context.
pub(super) fn by_context<'c>(checks: impl Iterator<Item = &'c Check>) -> Vec<(Context, f64)> {
    let mut counts = Map::<_, Count>::default();
    for (check, (chance, happened)) in checks.filter_map(|it| Some((it, it.odds()?))) {
        check.contexts.iter().for_each(|&context| counts.entry(context).add(chance, happened));
    }
    counts.into_iter().map(|(context, count)| (context, surprise(count))).collect()
}

/// What is gained by taking some checks to have another rate in one circumstance, or hits to go by
/// the stats in another way.
pub(crate) fn best_shift(checks: &[Check], kind: Kind, is_rival: impl Fn(Context) -> bool) -> f64 {
    let of_kind = || checks.iter().filter(|check| check.kind == kind);
    let by_stats = || of_kind().filter(|check| check.has(Context::ByStats));
    let odds: Vec<_> = by_stats().filter_map(Check::odds).collect();
    let reshaped = at_two_rates(&odds) - luck_of_hits(by_stats());
    let counts = by_context(of_kind()).into_iter().filter(|&(context, _)| is_rival(context));
    counts.map(|(_, surprise)| surprise - FITTED).fold(reshaped.max(0.0), f64::max)
}

/// The logarithm of the chance of some shots if the stats matter in some other way, or not at all:
/// those that the rules favour have one rate, and the rest another.
pub(crate) fn at_two_rates(shots: &[(f64, bool)]) -> f64 {
    let mut counts = [[0.0_f64; 2]; 2];
    shots.iter().for_each(|it| counts[usize::from(it.0 >= 0.5)][usize::from(it.1)] += 1.0);
    let term = |own: f64, other: f64| own * (own.max(1.0) / (own + other).max(1.0)).ln();
    counts.iter().map(|&[misses, hits]| term(misses, hits) + term(hits, misses)).sum()
}

/// The logarithm of the chance that the shots among some checks went as they did.
pub(crate) fn luck_of_hits<'c>(checks: impl Iterator<Item = &'c Check>) -> f64 {
    let shots = checks.filter(|check| check.kind == Kind::Hit).filter_map(Check::odds);
    shots.map(|(chance, hit)| if hit { chance } else { 1.0 - chance }).map(f64::ln).sum()
}

/// The creatures in whose battles hits, or the enemy's rests, are far from what the rules expect.
/// The furthest is first.
pub(crate) fn creatures_out_of_luck(search: &RuleSearch) -> Vec<Subject> {
    let (game, checks) = (&search.rules.game, search.checks().concat());
    let is_rest =
        |it: &Context| matches!(*it, Context::Choice(Choice::Skill(id), _) if game[id].cost <= 0);
    let hits = by_context(checks.iter().filter(|it| it.kind == Kind::Hit));
    let rests = by_context(checks.iter().filter(|it| it.contexts.iter().any(is_rest)));
    let strays = hits.iter().chain(rests.iter()).filter(|it| it.1 > STRAY / 2.0);
    let strays = sorted(strays, |it| -it.1).into_iter();
    strays.filter_map(|it| it.0.subject()).filter(|it| matches!(it, Subject::Creature(_))).collect()
}

/// Whether what is drawn in the first turns depends on the turn far more than on luck.
pub(crate) fn dice_repeat(search: &RuleSearch) -> bool {
    let checks = search.checks();
    let drawn = |context: &Context| match *context {
        Context::Choice(Choice::Place(place), _) => Some(place),
        Context::Face(face) => Some(face.into()),
        _ => None,
    };
    let excess = |(_, all): &(_, Vec<&Check>)| {
        let turns = groups(all.iter().map(|&check| (check.turn, check)));
        let surprise = |checks: &[&Check]| surprise(count_of(checks.iter().copied()));
        let apart: f64 = turns.iter().map(|(_, checks)| surprise(checks)).sum();
        // Luck alone adds a half for each count, and somewhat more for a small one.
        apart - surprise(all) - 0.6 * (turns.len() - 1) as f64
    };
    [Kind::Hit, Kind::Pick, Kind::Roll].into_iter().any(|kind| {
        let early = checks.iter().flatten().filter(|it| it.kind == kind && it.turn <= IN_STEP);
        let draws =
            groups(early.clone().map(|it| ((it.side, it.contexts.iter().find_map(drawn)), it)));
        draws.iter().map(excess).sum::<f64>() > STRAY.max(SURPRISE_A_CHECK * early.count() as f64)
    })
}
