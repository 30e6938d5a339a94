//! Why a creature was left away from its target.

use mokepon_rules::prose::listed;

use super::search::Found;
use super::steering::Attempt;
use super::variable::Variable;

/// The most keys that a reason names.
const NAMED: usize = 3;

pub(super) fn why(variables: &[Variable], found: &Found, creature: usize) -> String {
    let (values, error, within) =
        (&found.best.values, found.best.errors[creature], found.goal.within);
    let setting = |at: usize| format!("{} = {}", variables[at].key, variables[at].text(values[at]));
    if error.abs() <= within + found.best.luck[creature] {
        return "it was near enough while tuning, but not in the check; allow more points"
            .to_owned();
    }
    if let Some(keys) = found.spent_keys(variables, creature) {
        let verb = if keys.len() == 1 {
            "is at the end of its range"
        } else {
            "are at the ends of their ranges"
        };
        return format!("{} {verb}", listed(keys.into_iter().take(NAMED).map(setting)));
    }
    let Some(&(main, _)) = found.levers(variables, creature).first() else {
        let is_own =
            |variable: &Variable| variable.owner().is_some_and(|owner| owner.index() == creature);
        return match variables.iter().any(is_own) {
            true => "no change of its keys that was tried made a difference that could be measured",
            false => "none of the keys is its own, or was seen to move it within its range",
        }
        .to_owned();
    };
    let jumps = |it: &&Attempt| {
        let other = it.errors[creature];
        other * error < 0.0 && other.abs() > within && it.values[main].abs_diff(values[main]) == 1
    };
    if let Some(other) = found.attempts.iter().find(jumps) {
        let beyond = variables[main].text(other.values[main]);
        format!(
            "its win rate jumps past the target between {} and {beyond}; vary another key too",
            setting(main)
        )
    } else {
        "no change that was tried brought it near without putting others out; vary another key too, or allow more points".to_owned()
    }
}
