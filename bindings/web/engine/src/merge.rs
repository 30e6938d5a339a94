//! Patches that are worked into a game's data.

use std::path::Path;

use mokepon_analysis::edits::{Overwrite, overwrites};
use mokepon_core::Loader;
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
    let load = |data: &Text| Loader::new(data.source()).load().ok().map(|it| it.game);
    let changes = load(&game.data).map(|it| overwrites(load(&original).as_ref(), &it, &after.game));
    let original = match original.source().is_table() {
        true => Text {
            name: Path::new(&original.name).with_extension("game").display().to_string(),
            text: original.source().merged_with(&[]).unwrap_or_else(|_| text.clone()),
        },
        false => original,
    };
    Ok(Merged { original, text, changes, notices: Notice::all(&after.warnings) })
}
