//! Why a creature was left away from its target.

use super::dial::Dial;
use super::search::{Attempt, Found};
use crate::prose::listed;

/// The most keys that a reason names.
const NAMED: usize = 3;

/// `error` is how far above its target the check found the creature.
pub(super) fn why(
    dials: &[Dial],
    found: &Found,
    creature: usize,
    error: f64,
    within: f64,
) -> String {
    if found.errors[creature].abs() <= within {
        return "it was near enough while tuning, so this is noise; more battles would settle it"
            .to_owned();
    }
    let slope = |at: usize| found.slopes.get(creature).map_or(0.0, |row| row[at]);
    let is_own = |dial: &Dial| dial.owner.is_some_and(|(owner, _)| owner.index() == creature);
    let bears = |&at: &usize| slope(at) != 0.0 && (is_own(&dials[at]) || dials[at].owner.is_none());
    let mut levers: Vec<usize> = (0..dials.len()).filter(bears).collect();
    levers.sort_by(|&a, &b| slope(b).abs().total_cmp(&slope(a).abs()));
    let Some(&main) = levers.first() else {
        let has_own = dials.iter().any(is_own);
        let why = if has_own {
            "changing its keys within their ranges made no difference that could be measured"
        } else {
            "none of the keys is its own, or was seen to move it"
        };
        return why.to_owned();
    };

    let wanted = |at: usize| found.values[at] + if slope(at) * error > 0.0 { -1 } else { 1 };
    if levers.iter().all(|&at| !dials[at].range.contains(&wanted(at))) {
        let end = |&at: &usize| format!("{} = {}", dials[at].key, dials[at].text(found.values[at]));
        let verb = if levers.len() == 1 {
            "is at the end of its range"
        } else {
            "are at the ends of their ranges"
        };
        return format!("{} {verb}", listed(levers.iter().take(NAMED).map(end)));
    }
    let overshoots =
        |it: &Attempt| it.errors[creature] * error < 0.0 && it.errors[creature].abs() > within;
    let gap = |it: &&Attempt| it.values[main].abs_diff(found.values[main]);
    let nearest = found.attempts.iter().filter(|it| overshoots(it)).min_by_key(gap);
    let (key, now) = (&dials[main].key, dials[main].text(found.values[main]));
    match nearest.filter(|it| gap(it) > 0) {
        Some(other) => format!(
            "its win rate jumps past the target between {key} = {now} and {}; vary another key too",
            dials[main].text(other.values[main])
        ),
        None if slope(main).abs() / dials[main].scale() > within => {
            format!("one step of {key} from {now} is too large; vary a finer key too")
        }
        None => "the changes that would help it put others out; vary another key too".to_owned(),
    }
}
