//! `--data`, `--patch` and `--set`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use mokepon_core::{CommandLine, Diagnostic, Game, Loader, Source, UnknownName, limits};
use mokepon_rules::load::Recipe;

use crate::{files, output};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Game data")]
pub struct DataArgs {
    /// The game: a file, a table of creatures (CSV or TSV), or a bundled pack (classic, duel, powers, gear, league, saga) [default: classic]
    #[arg(long, value_name = "FILE|PACK", value_hint = ValueHint::FilePath)]
    pub data: Option<PathBuf>,

    /// Overrides to lay on top: a file, a table of creatures, or a house rule such as `refresh`; repeatable
    #[arg(long, value_name = "FILE|NAME", value_hint = ValueHint::FilePath)]
    pub patch: Vec<PathBuf>,

    /// One key to override, after the patches; an empty value removes it; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_hint = ValueHint::Other)]
    pub set: Vec<String>,
}

impl DataArgs {
    /// Loads the game, with its warnings on standard error.
    pub fn load(&self) -> Result<Game> {
        load(&self.recipe()?.loader())
    }

    /// Reads the files that the flags name.
    pub fn recipe(&self) -> Result<Recipe> {
        let data = self.data.as_deref().map(|it| source(it, "pack", Source::pack)).transpose()?;
        let patches = self.patch.iter().map(|path| patch(path)).collect::<Result<_>>()?;
        Ok(Recipe { data, patches, sets: self.set.clone() })
    }

    /// A command with the same flags.
    pub fn command(&self, subcommand: &str) -> CommandLine {
        CommandLine::new(subcommand)
            .flags("data", self.data.iter().map(|path| path.display()))
            .flags("patch", self.patch.iter().map(|path| path.display()))
            .flags("set", &self.set)
    }

    pub fn is_given(&self) -> bool {
        self.data.is_some() || !self.patch.is_empty() || !self.set.is_empty()
    }
}

/// Loads a game, with its warnings on standard error.
pub fn load(loader: &Loader) -> Result<Game> {
    let loaded = loader.load().map_err(|mut error| {
        error.diagnostics = Diagnostic::grouped(&error.diagnostics);
        error
    })?;
    tell(&loaded.warnings);
    Ok(loaded.game)
}

/// Writes diagnostics to standard error, with repeated warnings as one.
pub fn tell(diagnostics: &[Diagnostic]) {
    let grouped = Diagnostic::grouped(diagnostics);
    grouped.iter().for_each(|diagnostic| output::tell(output::render(diagnostic)));
    if grouped.len() < diagnostics.len() {
        output::note("`check` with `--format json` gives each warning on its own");
    }
}

/// A house rule's name, or a file of overrides.
pub fn patch(path: &Path) -> Result<Source> {
    source(path, "house rule", Source::house_rule)
}

/// A bundled name always means the bundled file, so that a command means the same in every folder.
fn source(
    path: &Path,
    kind: &str,
    bundled: fn(&str) -> Result<Source, UnknownName>,
) -> Result<Source> {
    let name = files::name(path);
    match bundled(&name) {
        Ok(found) => {
            if path.is_file() {
                output::note(format_args!(
                    "`{name}` is the bundled {kind}; write ./{name} for the file"
                ));
            }
            return Ok(found);
        }
        Err(unknown)
            if path != "-" && !path.exists() && !name.contains(['.', '/', '\\', '*', '?']) =>
        {
            bail!("there is no file `{name}`, and {unknown}")
        }
        Err(_) => {}
    }
    let bytes = files::read_input(path, limits::DATA_BYTES, "a data file")?;
    if bytes.trim_ascii().is_empty() {
        output::note(format_args!("{name} is empty"));
    }
    Ok(Source::decode(&name, &bytes)?)
}
