//! One `KEY=VALUE` as it is typed on a command line.

use super::keys;
use crate::properties::ends_key;

/// The same as a line of a file. Only `=` ends the key here, so that a creature's name can hold
/// spaces and colons. Escapes work as in a file.
pub(super) fn as_line(assignment: &str) -> String {
    let signs: Vec<usize> =
        unescaped(assignment).filter(|&(_, c)| c == '=').map(|(at, _)| at).collect();
    let Some(&first) = signs.first() else { return assignment.to_owned() };
    // A name may hold an `=` too. Its key then ends at a field, or at the sign that removes it.
    let ends_at_field = |&at: &usize| {
        assignment[..at].rsplit_once('.').is_some_and(|(_, field)| keys::is_creature_field(field))
    };
    let is_creature = keys::normalise(&assignment[..first]).starts_with("mokepon.");
    let candidates = || signs.iter().copied().take(crate::limits::NAME + 1).filter(|_| is_creature);
    let removes = |&at: &usize| at + 1 == assignment.len();
    let sign = candidates().find(ends_at_field).or(candidates().find(removes)).unwrap_or(first);

    let mut line = assignment[..sign].trim().to_owned();
    let separators: Vec<_> = unescaped(&line).filter(|&(_, c)| ends_key(c)).collect();
    separators.into_iter().rev().for_each(|(at, _)| line.insert(at, '\\'));
    line + &assignment[sign..]
}

/// The characters that have no backslash before them, with their offsets.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut escaped = false;
    text.char_indices().filter(move |&(_, c)| {
        let was_escaped = escaped;
        escaped = c == '\\' && !was_escaped;
        !was_escaped
    })
}
