//! Files that are worked into one: patches into a game's data, or into each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use mokepon_core::{Game, Loader};
use mokepon_rules::properties;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Notice};
use crate::games::{GameFiles, Text};

#[derive(Deserialize, Tsify)]
pub struct MergeRequest {
    original: Text,
    /// That with its edits, and what is to be worked into it.
    game: GameFiles,
}

#[derive(Serialize, Tsify)]
pub struct Merged {
    /// What `text` is an edit of. A table cannot hold a patch, so it has become a data file.
    original: Text,
    text: String,
    /// Those that overwrite an edit come first. It is not known if the data did not load before.
    changes: Option<Vec<Overwrite>>,
    /// What was doubtful in the files as they came.
    notices: Vec<Notice>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overwrite {
    key: String,
    from: Option<String>,
    to: Option<String>,
    was_edited: bool,
}

pub fn merge(MergeRequest { original, game }: MergeRequest) -> Result<Merged, Failure> {
    let recipe = game.recipe();
    let after = recipe.loader().load().map_err(|error| {
        let names: Vec<_> = game.patches.iter().map(|it| it.name.as_str()).collect();
        let why =
            format_args!("{} does not fit {}, which is as it was", names.join(", "), original.name);
        let help = "mend what is wrong below, or if it is another game's, choose that game first";
        let mut failure = Failure::new(why).help(help);
        failure.notices.extend(Failure::of_data(error).notices);
        failure
    })?;
    let text = game.data.source().merged_with(&recipe.patches).map_err(Failure::of_data)?;
    let values_of = |data: &Text| Loader::new(data.source()).load().ok().map(|it| values(&it.game));
    let changes = values_of(&game.data)
        .map(|before| changes(values_of(&original).as_ref(), &before, &values(&after.game)));
    let original = match original.source().is_table() {
        true => Text {
            name: Path::new(&original.name).with_extension("game").display().to_string(),
            text: original.source().merged_with(&[]).unwrap_or_else(|_| text.clone()),
        },
        false => original,
    };
    Ok(Merged { original, text, changes, notices: Notice::all(&after.warnings) })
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

fn changes(original: Option<&Values>, before: &Values, after: &Values) -> Vec<Overwrite> {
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
        was_edited: original.is_some_and(|original| original.get(key) != before.get(key)),
    };
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let mut changes: Vec<_> =
        keys.into_iter().filter(|key| differs(key) && !is_told_by_name(key)).map(change).collect();
    changes.sort_by_key(|change| !change.was_edited);
    changes
}

/// One patch that does what these do in turn. A key that comes again is kept only in its last place.
pub fn joined(patches: &[&str]) -> String {
    let (mut later, mut parts) = (BTreeSet::new(), Vec::new());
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
