//! `--compare` and `--sweep`.

use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use mokepon_core::analysis::{Change, Sweep, Versions};
use mokepon_core::{Diagnostic, NamedSetup};

use crate::data::{self, DataArgs};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "What a change does")]
pub struct VersionArgs {
    /// Play again with this change, on the same dice: a file, a house rule or KEY=VALUE; repeatable
    #[arg(long, value_name = "PATCH", value_hint = ValueHint::FilePath)]
    compare: Vec<String>,

    /// Do so for each value of one key, or of a number in its steps: KEY=3..7, KEY=100..200:25 or KEY=25%,50%,75%
    #[arg(long, value_name = "KEY=VALUES", conflicts_with = "compare")]
    sweep: Option<Sweep>,
}

impl VersionArgs {
    /// Loads every version, with the warnings on standard error.
    pub fn load(&self, data: &DataArgs, terms: &NamedSetup) -> Result<Versions> {
        let loader = data.recipe()?.loader();
        let changes = self.compare.iter().map(|it| change(it)).collect::<Result<Vec<_>>>()?;
        let loaded = match &self.sweep {
            Some(sweep) => Versions::sweep(&loader, sweep),
            None => Versions::compare(&loader, changes),
        };
        let mut versions = loaded.map_err(|error| {
            if error.change.is_some() {
                output::note(&error);
            }
            let mut cause = error.cause;
            cause.diagnostics = Diagnostic::grouped(&cause.diagnostics);
            cause
        })?;
        data::tell(versions.warnings());
        versions.set_terms(|game| terms.resolve(game))?;
        Ok(versions)
    }
}

fn change(argument: &str) -> Result<Change> {
    let (name, path) = (argument.to_owned(), Path::new(argument));
    if argument.contains('=') && !path.exists() {
        return Ok(Change::Set(name));
    }
    Ok(Change::Patch { name, source: data::patch(path).context("--compare")? })
}
