//! Files the keys of one definition together, however each composes the accents of its id.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::text::{fold, spelling};

/// The fields that it takes to define one of each kind.
const REQUIRED: &[(&str, &[&str])] = &[
    ("skill", &["name", "cost"]),
    ("effect", &["name"]),
    ("item", &["name"]),
    ("tool", &["damage"]),
    ("material", &["uses"]),
    ("drop", &["from", "item"]),
    ("team", &["name"]),
];

/// The spelling that stands in for a prefix such as `skill.é`. One that defines something on its
/// own has none, since a game may have two ids that only look alike.
pub(super) struct Accents(HashMap<String, String>);

impl Accents {
    /// Takes the keys and values of every layer, lowest first.
    pub fn new<'a>(entries: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut prefixes, mut given, mut terrains) =
            (Vec::new(), HashSet::default(), BTreeSet::new());
        for (key, value) in entries {
            if key == "battle.terrains" {
                let listed = value.split(['|', ',']).filter(|name| !name.is_ascii());
                terrains.extend(listed.map(|name| format!("terrain.{}", spelling(name))));
            } else if !key.is_ascii() && !key.starts_with("mokepon.") {
                prefixes.push(split(key).0);
                given.extend((!value.is_empty()).then_some(key));
            }
        }
        let defines = |prefix: &str| {
            let has = |field: &&str| given.contains(format!("{prefix}.{field}").as_str());
            let required = REQUIRED.iter().find(|(kind, _)| prefix.split('.').next() == Some(kind));
            required.map_or(terrains.contains(prefix), |(_, fields)| fields.iter().all(has))
        };
        let (whole, partial): (Vec<&str>, Vec<&str>) =
            prefixes.into_iter().partition(|prefix| defines(prefix));
        let mut firsts = HashMap::default();
        for prefix in terrains.iter().map(String::as_str).chain(whole).chain(partial.clone()) {
            firsts.entry(fold(prefix)).or_insert(prefix);
        }
        let stand_in = |prefix: &str| (prefix.to_owned(), firsts[&fold(prefix)].to_owned());
        Self(partial.into_iter().map(stand_in).collect())
    }

    pub fn respell(&self, key: String) -> String {
        let (prefix, rest) = split(&key);
        self.0.get(prefix).map(|stand_in| format!("{stand_in}{rest}")).unwrap_or(key)
    }
}

/// `skill.bite` and `.cost`.
fn split(key: &str) -> (&str, &str) {
    key.split_at(key.match_indices('.').nth(1).map_or(key.len(), |(at, _)| at))
}
