//! What patches do to the data that they are laid over, and to each other.
#![allow(missing_docs, reason = "it is for the project's own front ends")]

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use mokepon_rules::game::Game;
use mokepon_rules::order::Order;
use mokepon_rules::properties;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Overwrite {
    key: String,
    from: Option<String>,
    to: Option<String>,
    was_edited: bool,
}

type Values = BTreeMap<String, String>;

/// A game's data with each creature under its name, since a patch may change the numbers.
fn values(game: &Game) -> Values {
    let by_name = |key: &str| {
        let (number, field) = key.strip_prefix("mokepon.")?.split_once('.')?;
        Some(format!("mokepon.{}.{field}", game.data().get(&format!("mokepon.{number}.name"))?))
    };
    let entry = |(key, value): (&String, &String)| {
        let items: Vec<_> = value.split('|').map(str::trim).collect();
        (by_name(key).unwrap_or_else(|| key.clone()), items.join(" | "))
    };
    game.data().iter().map(entry).collect()
}

/// What differs between `before`, which is an edit of `original`, and `after`. The keys whose edit
/// is overwritten come first.
pub fn overwrites(original: Option<&Game>, before: &Game, after: &Game) -> Vec<Overwrite> {
    let (original, before, after) = (original.map(values), values(before), values(after));
    let differs = |key: &String| before.get(key) != after.get(key);
    // The name alone tells of a thing that has come or gone.
    let is_told_by_name = |key: &String| {
        let name = key.rsplit_once('.').map(|(owner, _)| format!("{owner}.name"));
        name.is_some_and(|it| it != *key && before.contains_key(&it) != after.contains_key(&it))
    };
    let change = |key: &String| Overwrite {
        key: key.clone(),
        from: before.get(key).cloned(),
        to: after.get(key).cloned(),
        was_edited: original.as_ref().is_some_and(|original| original.get(key) != before.get(key)),
    };
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let mut changes: Vec<_> =
        keys.into_iter().filter(|key| differs(key) && !is_told_by_name(key)).map(change).collect();
    changes.order_by_key(|change| !change.was_edited);
    changes
}

/// One patch that does what these do in turn. A key that comes again is kept only in its last place.
pub fn joined(patches: &[&str]) -> String {
    let (mut later, mut parts) = (HashSet::default(), Vec::new());
    for &patch in patches.iter().rev() {
        let (entries, mut text): (Vec<_>, _) =
            (properties::entries(patch).collect(), patch.to_owned());
        for entry in entries.iter().rev().filter(|it| !later.insert(it.key.to_lowercase())) {
            text.replace_range(entry.key_span.start..entry.value_span.end, "# It is set below.");
        }
        parts.push(text);
    }
    parts.reverse();
    // An empty line ends even a value with a backslash at its end.
    parts.join("\n\n")
}
